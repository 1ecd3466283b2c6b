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

const ifIntended = "Nothing, if that was intended."

var errPushing = &app.Refusal{Reason: "The run has begun to push, and finishes that.", Remedy: "Close the pull request if you don't want it."}

// halt is an order to stop an issue's work.
type halt struct {
	// before spares what was asked for later, as deliveries come in any order.
	before time.Time
	// These, if set, spare a run of another id, kind or pull request.
	onlyRun int64
	only    store.Kind
	onPull  int

	reason, remedy string
	// silently is for when GitHub would take no comment.
	silently bool
}

// forever is later than any request.
var forever = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

func (h halt) covers(run store.Run) bool {
	return run.AskedAt.Before(h.before) && (h.onlyRun == 0 || h.onlyRun == run.ID) &&
		(h.only == "" || h.only == run.Kind) && (h.onPull == 0 || h.onPull == run.PullNumber)
}

// stopWork ends the issue's live run and cancels what waits behind it. The run's worker notices when it
// next renews its lease. The result is that run as it now stands, or zero if the order covers none.
func (d *delivery) stopWork(ctx context.Context, repositoryID int64, issue int, order halt) (run store.Run, err error) {
	err = d.transactOnIssue(ctx, repositoryID, issue, func(tx pgx.Tx, queries *store.Queries) error {
		// Without the lock, the outcome that is written back could be older than one that the worker stores meanwhile.
		live, err := queries.LockLiveRun(ctx, repositoryID, issue)
		if errors.Is(err, pgx.ErrNoRows) || err == nil && !order.covers(live) {
			return nil
		} else if err != nil {
			return err
		}
		run = live
		stopped, err := outcomeOf(live)
		if err != nil {
			return err
		}
		stopped.Reason, stopped.Remedy = order.reason, order.remedy
		encoded, err := json.Marshal(stopped)
		if err != nil {
			return err
		}
		stop := record.Action{Name: record.RunStop, Outcome: record.Done, Actor: d.event.Sender.Login, Detail: map[string]any{"delivery": d.guid, "event": d.event.Kind}}
		ended, err := queries.StopRun(ctx, live.ID, order.reason, encoded)
		if errors.Is(err, pgx.ErrNoRows) {
			stop.Outcome, stop.Detail["reason"] = record.Refused, "it has begun to push"
		} else if err != nil {
			return err
		}
		cancel := store.CancelRequestsParams{RunID: live.ID, RepositoryID: repositoryID, Issue: issue, Before: order.before}
		if err := errors.Join(queries.CancelRequests(ctx, cancel), d.Audit.Append(ctx, tx, scopeOf(live), stop)); err != nil || stop.Outcome == record.Refused {
			return err
		}
		run = ended
		if err := d.announceEnd(ctx, tx, ended, order.remedy, !order.silently); err != nil {
			return err
		}
		return d.startNext(ctx, tx, repositoryID, issue)
	})
	return run, err
}

// callOff is stopWork that lasts: it also ends the wait for an answer, and stops an earlier request that is still on its way.
func (d *delivery) callOff(ctx context.Context, order halt) (store.Run, error) {
	stop := store.SaveStopParams{RepositoryID: d.event.Repository.ID, Issue: d.issue, AskedBefore: order.before, Reason: order.reason}
	if err := store.New(d.DB).SaveStop(ctx, stop); err != nil {
		return store.Run{}, err
	}
	return d.stopWork(ctx, stop.RepositoryID, d.issue, order)
}

// checkNotCalledOff spares a proof and a repair, which no person has asked for.
func (r *run) checkNotCalledOff(ctx context.Context) error {
	if r.row.Kind == store.Prove || r.row.Kind == store.Repair {
		return nil
	}
	reason, err := store.New(r.DB).StopSince(ctx, r.row.RepositoryID, r.row.Issue, r.row.AskedAt)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return &ending{store.Stopped, reason, ifIntended}
}

func (d *delivery) stopOnCommand(ctx context.Context) error {
	last, err := store.New(d.DB).LastWork(ctx, d.event.Repository.ID, d.issue, 0)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	run, err := d.callOff(ctx, halt{
		before: d.event.At().Add(time.Second), reason: fmt.Sprintf("`%s` stopped the run.", d.event.Sender.Login), remedy: "The work so far is kept.",
	})
	switch {
	case err != nil:
		return err
	case run.ID == 0 && (last.Awaits == store.PlanApproval || last.Awaits == store.PushApproval):
		return d.note(ctx, "What waited for approval is called off.", "To have it shown again, comment `/draftproof retry`.")
	case run.ID == 0 && last.Awaits == store.Answer:
		return d.note(ctx, "The question no longer waits for an answer, so comments here start nothing.", "To go on after all, comment `/draftproof retry`.")
	case run.ID == 0:
		return d.note(ctx, "No run is at work here.", "")
	case run.EndedAt == nil:
		return d.note(ctx, errPushing.Reason, errPushing.Remedy)
	}
	return nil
}

// withdraw needs no permission: whoever can take the label off or close the issue can end its run.
func (d *delivery) withdraw(ctx context.Context) error {
	order := halt{before: d.event.At(), reason: withdrawn, remedy: ifIntended}
	switch d.event.Kind {
	case store.IssueDeleted:
		order = halt{before: forever, reason: "The issue was deleted.", silently: true}
	case store.IssueTransferred:
		order = halt{before: forever, reason: "The issue was moved to another repository.", remedy: "Label it there.", silently: true}
	default:
		// Times are in whole seconds, and only what stands now tells which of two came last in one.
		live, err := store.New(d.DB).LiveRun(ctx, d.event.Repository.ID, d.issue)
		if err == nil && live.AskedAt.Equal(order.before) && endingOf(d.checkWanted(ctx, d.repo, live)) != nil {
			order.before = order.before.Add(time.Second)
		}
		// A merge closes the issue too, and either delivery may come first.
		if err == nil && live.FollowUp && d.event.Kind == store.IssueClosed {
			if pull, err := d.repo.Pull(ctx, live.PullNumber); err == nil && !pull.Open {
				order.reason = pullClosed
			}
		}
	}
	_, err := d.callOff(ctx, order)
	return err
}
