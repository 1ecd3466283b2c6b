package jobs

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// followGoneIssue stops the run of a deleted or transferred issue, and gives its comment the ending wherever that still is.
func (d *delivery) followGoneIssue(ctx context.Context) error {
	if err := d.withdraw(ctx); err != nil {
		return err
	}
	run, err := store.New(d.DB).LastRun(ctx, d.event.Repository.ID, d.issue)
	switch {
	case err != nil && !errors.Is(err, pgx.ErrNoRows):
		return err
	case run.EndedAt == nil || run.ToldEnding:
		return nil
	case run.AskedOnPull:
		return d.enqueueNow(ctx, store.StatusJob{RunID: run.ID})
	case d.event.Changes.NewRepository.ID != 0:
		if err := d.givingUpOnRefusal(ctx, d.endMovedComment(ctx, run), "cannot comment on the moved issue", d.scope()); err != nil {
			return err
		}
	}
	// This repository has no comment left to edit.
	return store.New(d.DB).SaveStatusComment(ctx, store.SaveStatusCommentParams{ID: run.ID, ToldEnding: true})
}

// endMovedComment finds the comment by its marker, as a transfer gives it a new id.
func (d *delivery) endMovedComment(ctx context.Context, run store.Run) error {
	stopped, err := outcomeOf(run)
	if err != nil {
		return err
	}
	// Other people may read that repository, so none of the work goes along.
	text, err := withCost(ctx, store.New(d.DB), d.commentOf(run, outcome{Outcome: attempt.Outcome{Reason: stopped.Reason, Remedy: stopped.Remedy}}))
	if err != nil {
		return err
	}
	// And what is done there goes on that repository's record, which this one's writers may not be allowed to read.
	moved, installationID := d.event.Changes, d.event.Installation.ID
	scope := audit.Scope{RepositoryID: moved.NewRepository.ID, Issue: moved.NewIssue.Number, Actor: d.event.Sender.Login}
	repo := d.App.Repo(installationID, scope.RepositoryID, func(ctx context.Context, action record.Action) error {
		return d.recorder(installationID, scope)(ctx, action)
	})
	defer repo.Close(ctx)
	info, err := repo.Info(ctx)
	if err != nil {
		return err
	}
	scope.Repository = info.FullName
	_, err = repo.PutComment(ctx, app.Place{Number: scope.Issue}, markerOf(run), 0, report.Comment(text))
	return err
}
