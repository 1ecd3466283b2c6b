package jobs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// delivery is one event, while it is acted on.
type delivery struct {
	*Workers
	guid       string
	receivedAt time.Time
	event      store.Event
	repo       *app.Repo
	// issue is the one that the work belongs to, also for an event on its pull request.
	issue int
	// branch is set for an event on a pull request of ours.
	branch store.Branch
	// base is the branch that the sender names to start afresh from.
	base string
}

func (w *Workers) actOnDelivery(ctx context.Context, job *river.Job[store.DeliveryJob]) error {
	stored, err := store.New(w.DB).GetDelivery(ctx, job.Args.GUID)
	if err != nil {
		return err
	}
	d := &delivery{Workers: w, guid: job.Args.GUID, receivedAt: stored.ReceivedAt}
	// An event of no kind was erased while its job waited.
	if err := decode(stored.Event, &d.event); err != nil || d.event.Kind == "" {
		return err
	}
	d.repo = w.App.Repo(d.event.Installation.ID, d.event.Repository.ID, d.record)
	defer d.repo.Close(ctx)
	if err := d.findIssue(ctx); err != nil {
		return err
	}
	return d.act(ctx)
}

func (d *delivery) act(ctx context.Context) error {
	switch d.event.Kind {
	case store.IssueLabeled:
		return d.label(ctx)
	case store.Commented, store.CommentedInline, store.Reviewed:
		return d.comment(ctx)
	case store.IssueUnlabeled, store.IssueClosed:
		return d.withdraw(ctx)
	case store.IssueDeleted, store.IssueTransferred:
		return d.followGoneIssue(ctx)
	case store.PullReady, store.PullPushed, store.PullClosed, store.PullReopened, store.CIFinished:
		return d.followPull(ctx)
	case store.Pushed:
		return d.followPush(ctx)
	default:
		return d.followInstallation(ctx)
	}
}

func (d *delivery) followPush(ctx context.Context) error {
	if len(d.event.Commits) > 0 {
		return d.reportMarkerOnBase(ctx)
	}
	return d.enqueueNow(ctx, store.WarmJob{InstallationID: d.event.Installation.ID, Repository: d.event.Repository})
}

// findIssue leaves the issue 0 for a pull request that is not ours.
func (d *delivery) findIssue(ctx context.Context) error {
	queries, repository := store.New(d.DB), d.event.Repository
	if d.event.Kind != store.CIFinished && d.event.PullNumber() == 0 {
		d.issue = d.event.Issue.Number
		return nil
	}
	// Asked first, so that a pull request stored between the two queries is not missed.
	opening, err := queries.IsOpeningPull(ctx, repository.ID)
	if err != nil {
		return err
	}
	if d.event.Kind == store.CIFinished {
		d.branch, err = queries.GetBranch(ctx, repository.ID, d.event.WorkflowRun.HeadBranch)
	} else {
		d.branch, err = queries.BranchOfPull(ctx, repository.ID, d.event.PullNumber())
	}
	switch {
	case err != nil && !errors.Is(err, pgx.ErrNoRows):
		return err
	case d.branch.PullNumber != 0:
		d.issue = d.branch.Issue
		// The App may have been installed anew since the branch was pushed.
		if d.branch.InstallationID != d.event.Installation.ID || d.branch.Repository != repository.FullName {
			return queries.MoveRepository(ctx, repository.ID, d.event.Installation.ID, repository.FullName)
		}
	case opening:
		return river.JobSnooze(time.Second)
	}
	return nil
}

func (d *delivery) scope() audit.Scope {
	scope := d.event.Scope()
	scope.Issue = d.issue
	return scope
}

func (d *delivery) record(ctx context.Context, action record.Action) error {
	return d.recorder(d.event.Installation.ID, d.scope())(ctx, action)
}

func (d *delivery) place() app.Place { return placeOf(d.issue, d.event.PullNumber()) }

// placeOf is the pull request's conversation if there is one, else the issue's.
func placeOf(issue, pull int) app.Place {
	if pull != 0 {
		return app.Place{Number: pull, Pull: true}
	}
	return app.Place{Number: issue}
}

// say answers the event with a comment, once.
func (d *delivery) say(ctx context.Context, text string) error {
	marker := fmt.Sprintf("draftproof-note-%.8x", sha256.Sum256([]byte(d.guid)))
	_, err := d.repo.PutComment(ctx, d.place(), marker, 0, text)
	return d.givingUpOnRefusal(ctx, err, "cannot answer", d.scope())
}

func (d *delivery) note(ctx context.Context, reason, remedy string) error {
	return d.say(ctx, report.Note(d.Audit.Text(reason), d.Audit.Text(remedy)))
}
