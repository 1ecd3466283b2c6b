package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// control is what someone asks on a run's page, as if GitHub had delivered it. The caller has checked who they are.
func (w *Workers) control(ctx context.Context, runID int64, kind store.EventKind, by string) (*delivery, store.Run, error) {
	run, err := store.New(w.DB).GetRun(ctx, runID)
	d := &delivery{Workers: w, guid: fmt.Sprint(kind, "-", run.ID), receivedAt: time.Now(), issue: run.Issue}
	d.event.Kind, d.event.Sender.Login, d.event.Installation.ID = kind, by, run.InstallationID
	d.event.Repository = store.Repository{ID: run.RepositoryID, FullName: run.Repository}
	return d, run, err
}

// StopRun is `/draftproof stop` for one run. It needs nothing of GitHub, so it also works during a pause.
func (w *Workers) StopRun(ctx context.Context, runID int64, by string) error {
	d, run, err := w.control(ctx, runID, store.StopPressed, by)
	if err != nil {
		return err
	}
	order := halt{before: forever, onlyRun: run.ID, reason: fmt.Sprintf("`%s` stopped the run.", by), remedy: "The work so far is kept."}
	switch run, err = d.stopWork(ctx, run.RepositoryID, run.Issue, order); {
	case err != nil:
		return err
	case run.ID == 0:
		return &app.Refusal{Reason: "The run has ended already.", Remedy: "There is nothing to stop."}
	case run.EndedAt == nil:
		return errPushing
	}
	return nil
}

// RetryRun is `/draftproof retry` for an issue's latest run. It reads no newer text from GitHub, as nobody has seen that here.
func (w *Workers) RetryRun(ctx context.Context, runID int64, by string) error {
	d, run, err := w.control(ctx, runID, store.RetryPressed, by)
	if err != nil {
		return err
	}
	if err := d.checkRetriable(ctx, run); err != nil {
		return err
	}
	// The operator has no access of their own, so the run goes on in the name of whoever had asked for it.
	requester := by
	if by == store.Operator {
		requester = run.Requester
	}
	d.repo = w.App.Repo(run.InstallationID, run.RepositoryID, d.record)
	defer d.repo.Close(ctx)
	if err := d.requireWriter(ctx, requester); errors.Is(err, errPaused) {
		return &app.Refusal{Reason: "Work is paused.", Remedy: "Resume it first."}
	} else if err != nil {
		return err
	}
	if err := d.keepRetry(ctx, run); err != nil {
		return err
	}
	if run.AskedOnPull {
		d.branch.PullNumber = run.PullNumber
	}
	_, err = d.askFor(ctx, kindOfRetry(run), requester)
	return err
}

func (d *delivery) checkRetriable(ctx context.Context, run store.Run) error {
	const onGitHub = "Comment `/draftproof retry` on GitHub instead."
	served, err := d.serves(ctx, run.Repository)
	if err != nil {
		return err
	}
	// A request that was turned away is not among these.
	last, err := store.New(d.DB).LastRun(ctx, run.RepositoryID, run.Issue)
	switch {
	case err != nil && !errors.Is(err, pgx.ErrNoRows):
		return err
	case !served || last.ID != run.ID:
		return &app.Refusal{Reason: "Only an issue's latest run can be retried here, and only if it was let in.", Remedy: onGitHub}
	case run.EndedAt == nil:
		return &app.Refusal{Reason: "The run is still at work.", Remedy: "Wait for it, or stop it."}
	case run.State == store.Published || run.State == store.Asked:
		return &app.Refusal{Reason: "The run waits for a person on GitHub.", Remedy: "Review or answer it there."}
	}
	return nil
}

// keepRetry stores the press as a delivery. It has the issue as the run's requester saw it, in case there is no work to go on from.
func (d *delivery) keepRetry(ctx context.Context, run store.Run) error {
	stored := d.event
	if !run.AskedOnPull && (run.Kind == store.Label || run.Kind == store.Steer) {
		var asked store.Event
		earlier, err := store.New(d.DB).GetDelivery(ctx, run.Delivery)
		if err := errors.Join(err, decode(earlier.Event, &asked)); err != nil {
			return err
		}
		if asked.Issue.Title == "" {
			return &app.Refusal{Reason: "The issue's text is no longer kept.", Remedy: "Comment `/draftproof retry` on GitHub instead."}
		}
		// The words stay their author's. Who pressed is in the run.retry row.
		stored.Issue, stored.Comment, stored.Sender = asked.Issue, asked.Comment, asked.Sender
	}
	encoded, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return d.transact(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		if added, err := queries.InsertDeliveries(ctx, []string{d.guid}, [][]byte{digestOf(d.guid)}, [][]byte{encoded}); err != nil || added == 0 {
			return err
		}
		scope := scopeOf(run)
		scope.Actor = d.event.Sender.Login
		return d.Audit.Append(ctx, tx, scope, record.Action{Name: record.RunRetry, Outcome: record.Done, Detail: map[string]any{"delivery": d.guid}})
	})
}
