package jobs

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// triesAtRefusedStatus spans about a day.
const triesAtRefusedStatus = 300

// updateStatus writes the run as it stands now, one writer at a time, so the order of these jobs does not matter.
func (w *Workers) updateStatus(ctx context.Context, job *river.Job[store.StatusJob]) error {
	var run store.Run
	err := w.transactAlone(ctx, fmt.Sprint("status ", job.Args.RunID), func(_ pgx.Tx, queries *store.Queries) (err error) {
		if run, err = queries.GetRun(ctx, job.Args.RunID); err != nil || isQuiet(run) {
			return err
		}
		outcome, err := outcomeOf(run)
		if err != nil {
			return err
		}
		text, err := withCost(ctx, queries, w.commentOf(run, outcome))
		if err != nil {
			return err
		}
		if step := job.Args.Step; run.State == store.Attempting {
			text.Progress = report.Progress(step.For, w.Audit.Redactor.String(step.Dir), step.After)
		}
		if run.WaitsFor == store.ModelDown {
			text.Progress = report.WaitingForModel
		}
		body := report.Comment(text)
		saved := store.SaveStatusCommentParams{ID: run.ID, CommentDigest: digestOf(body), ToldEnding: run.EndedAt != nil}
		known := run.CommentID
		if job.Args.Look {
			known = 0
		} else if bytes.Equal(saved.CommentDigest, run.CommentDigest) {
			return nil
		}

		repo := w.App.Repo(run.InstallationID, run.RepositoryID, w.recorder(run.InstallationID, scopeOf(run)))
		defer repo.Close(ctx)
		if saved.CommentID, err = repo.PutComment(ctx, placeOfRun(run), markerOf(run), known, body); err != nil {
			return err
		}
		return queries.SaveStatusComment(ctx, saved)
	})
	// The lock went with the connection, so a later text may have been written first. The retry would trust its digest.
	if store.IsDown(err) && !errors.Is(err, app.ErrUnavailable) {
		return insist(ctx, func() error { return w.enqueueNow(ctx, store.StatusJob{RunID: job.Args.RunID, Look: true}) })
	}
	// A comment that exists must not be left saying "working", so that refusal is tried again in case access returns.
	if err != nil && job.Attempt < triesAtRefusedStatus && w.mayHaveCommented(ctx, run) {
		return err
	}
	return w.givingUpOnRefusal(ctx, err, "cannot comment", scopeOf(run))
}

func (w *Workers) mayHaveCommented(ctx context.Context, run store.Run) bool {
	if run.CommentID != 0 {
		return true
	}
	tries, err := store.New(w.DB).TriesAt(ctx, run.ID, string(record.CommentCreate))
	return err != nil || anyWithoutRefusal(tries)
}

// isQuiet spares people a comment on each push of theirs: the check run and the text say how it went.
func isQuiet(run store.Run) bool {
	return run.Kind == store.Prove && (run.EndedAt == nil || run.State == store.Published || run.State == store.Stopped)
}

func placeOfRun(run store.Run) app.Place {
	if run.AskedOnPull {
		return placeOf(run.Issue, run.PullNumber)
	}
	return placeOf(run.Issue, 0)
}

// markerOf has the time, which keeps it apart from that of a run with the same id in an earlier database.
func markerOf(run store.Run) string {
	return fmt.Sprintf("draftproof-run-%d-%d", run.ID, run.CreatedAt.Unix())
}
