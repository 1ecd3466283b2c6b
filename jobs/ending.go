package jobs

import (
	"context"
	"errors"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// The fault's own text stays in the log: it may name the operator's paths and hosts.
const askTheOperator = "An alert has been raised. Ask the operator to look this run up in the service's log."

// ending is an error that ends a run, since trying again cannot help.
type ending struct {
	state          store.State
	reason, remedy string
}

func (e *ending) Error() string { return e.reason }

// endingOf is nil for an error that may pass.
func endingOf(err error) *ending {
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		return &ending{store.Refused, refusal.Reason, refusal.Remedy}
	}
	if refusal, ok := errors.AsType[*workspace.Refusal](err); ok {
		return &ending{store.Refused, "The repository cannot be checked out: " + refusal.Error() + ".", "Change that on the branch."}
	}
	if budget, ok := errors.AsType[*attempt.Exhausted](err); ok {
		return &ending{store.OverBudget, budget.Reason, budget.Remedy}
	}
	if errors.Is(err, syscall.ENOSPC) {
		return &ending{store.Errored, "The worker's disk is full.", "An alert has been raised. Ask the operator to make room in `DRAFTPROOF_DATA_DIR`."}
	}
	end, _ := errors.AsType[*ending](err)
	return end
}

// stop gives an ending its words, keeping whatever the attempt had achieved.
func (r *run) stop(state store.State, reason, remedy string) store.State {
	r.outcome.Reason, r.outcome.Remedy = reason, remedy
	return state
}

// end commits the ending together with the jobs that tell people of it, and the issue's next run.
func (r *run) end(ctx context.Context, state store.State) error {
	if landed(r.row) && state != store.Published {
		state, r.outcome.Reason = store.Published, "Its check run or a reply may be missing. "+r.outcome.Reason
	}
	r.outcome.Unknown = r.unresolved != ""
	var awaits store.Awaited
	if state == store.Asked {
		state, awaits = r.await()
	}
	return r.transactOnIssue(ctx, r.row.RepositoryID, r.row.Issue, r.fenced(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		encoded, err := storeOutcome(ctx, queries, r.row.ID, r.outcome)
		if err != nil {
			return err
		}
		ended, err := queries.EndRun(ctx, store.EndRunParams{
			ID: r.row.ID, State: state, Verdict: r.outcome.verdict(), Reason: r.Audit.Text(r.outcome.Reason), Outcome: encoded, Awaits: awaits,
		})
		if err != nil {
			return err
		}
		if r.unresolved != "" {
			if err := queries.MarkUnresolved(ctx, ended.ID, string(r.unresolved)); err != nil {
				return err
			}
		}
		if ended.Kind == store.Prove && r.outcome.Proof != nil {
			if err := r.showProof(ctx, tx, false); err != nil {
				return err
			}
		}
		if err := r.announceEnd(ctx, tx, ended, r.outcome.Remedy+"\n"+r.outcome.Output, true); err != nil {
			return err
		}
		return r.startNext(ctx, tx, ended.RepositoryID, ended.Issue)
	}))
}

// await says what a run that has asked waits for. Nobody is asked to approve what they cannot read.
func (r *run) await() (store.State, store.Awaited) {
	asking := r.row
	switch asking.State = store.Asked; {
	case r.outcome.Unheld != nil:
		asking.Awaits = store.PushApproval
	case r.outcome.Request != nil && r.outcome.Request.Approvable:
		return store.Asked, store.DependencyApproval
	case r.outcome.Plan != "":
		asking.Awaits = store.PlanApproval
	default:
		return store.Asked, store.Answer
	}
	if report.Showable(r.commentOf(asking, r.outcome)) {
		return store.Asked, asking.Awaits
	}
	return r.stop(store.Refused, r.outcome.Reason+" That needs approval, but it is too long for a comment or is not text.", "Ask for something smaller."), ""
}

func (w *Workers) announceEnd(ctx context.Context, tx pgx.Tx, run store.Run, advice string, comment bool) error {
	ended := record.Action{
		Name: record.RunEnded, Outcome: record.Failed,
		Detail: map[string]any{"state": run.State}, Content: []byte(strings.TrimSpace(run.Reason + " " + advice)),
	}
	switch run.State {
	case store.Published, store.Asked, store.NoChange, store.Stopped:
		ended.Outcome = record.Done
	case store.Refused, store.Halted:
		ended.Outcome = record.Refused
	}
	if err := w.Audit.Append(ctx, tx, scopeOf(run), ended); err != nil {
		return err
	}
	if run.State == store.Halted || run.State == store.Errored {
		if err := w.enqueue(ctx, tx, store.AlertJob{RunID: run.ID}); err != nil {
			return err
		}
	}
	traceEnding(ctx, run)
	w.Log.InfoContext(ctx, "run ended", "run", run.ID, "repository", run.Repository, "issue", run.Issue,
		"state", run.State, "reason", run.Reason, "pull", run.PullURL)
	if !comment {
		return nil
	}
	return w.enqueue(ctx, tx, store.StatusJob{RunID: run.ID})
}
