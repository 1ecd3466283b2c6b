package jobs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/sources"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// maxTries ends a run that gets no further for a fault of ours, or that keeps killing its worker. It spans about 20 minutes.
const maxTries = 12

type runWorker struct {
	river.WorkerDefaults[store.RunJob]
	*Workers
}

// Timeout only lets River clear away the job of a dead worker. The policy bounds a run's time.
func (*runWorker) Timeout(*river.Job[store.RunJob]) time.Duration { return 48 * time.Hour }

// run is one worker's hold on a run.
type run struct {
	*Workers
	row       store.Run
	epoch     int64
	rules     policy.Rules
	repo      *app.Repo
	info      app.Info
	checkouts map[string]*workspace.Checkout
	sources   sources.Finder
	outcome   outcome
	// sawNothing says that this worker has looked for the push or pull request since its last try, and found none.
	sawNothing bool
	unresolved record.Name
}

func (w *runWorker) Work(ctx context.Context, _ *river.Job[store.RunJob]) error {
	row, err := w.takeTurn(ctx)
	if err != nil || row.ID == 0 {
		return err
	}
	ctx, span := traceRun(ctx, row)
	defer span.End()
	// At rest the runtime would keep a run's garbage until its next collection, minutes later.
	defer debug.FreeOSMemory()
	// Others may be due now, and more once this run has made room. If that fails, the next sweep offers them a turn.
	_ = w.offerTurn(ctx)
	defer func() { _ = w.offerTurn(ctx) }()
	r := &run{Workers: w.Workers, row: row, epoch: row.Epoch, rules: w.Policy.For(row.Repository), checkouts: map[string]*workspace.Checkout{}}
	r.repo = w.App.Repo(row.InstallationID, row.RepositoryID, r.record)
	r.sources = sources.Finder{App: w.App, Policy: w.Policy, ModelIsRemote: w.ModelIsRemote, Record: r.record}

	leased, release := r.keepLease(ctx)
	defer release()
	state, err := r.advance(leased)
	r.repo.Close(ctx)
	r.sources.Close(ctx)
	r.closeCheckouts()
	if err != nil && leased.Err() != nil {
		err = context.Cause(leased)
	}
	release()
	lasting := context.WithoutCancel(ctx)
	return insist(lasting, func() error { return r.settle(lasting, state, err, ctx.Err() != nil) })
}

// advance takes the run from wherever it stands to an ending, which it returns.
func (r *run) advance(ctx context.Context) (state store.State, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r.Log.ErrorContext(ctx, "run crashed", "run", r.row.ID, "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
			state, err = "", &ending{store.Errored, "Draftproof crashed.", askTheOperator}
		}
	}()
	if r.outcome, err = outcomeOf(r.row); err != nil {
		return "", err
	}
	if r.row.Tries > maxTries {
		return "", &ending{store.Errored, "The run was interrupted too many times.", askTheOperator}
	}
	if r.epoch == 1 {
		r.Log.InfoContext(ctx, "run started", "run", r.row.ID, "repository", r.row.Repository, "issue", r.row.Issue)
	} else {
		r.Log.InfoContext(ctx, "run resumed", "run", r.row.ID, "state", r.row.State)
		resumed := record.Action{Name: record.RunResumed, Outcome: record.Done, Detail: map[string]any{"state": r.row.State, "model": r.ModelName}}
		if err := r.record(ctx, resumed); err != nil {
			return "", err
		}
	}

	for state == "" && err == nil {
		switch r.row.State {
		case store.Queued:
			err = r.admit(ctx)
		case store.Attempting:
			state, err = r.attempt(ctx)
		default:
			if state, err = r.publish(ctx); errors.Is(err, errBaseRewritten) {
				state, err = "", r.startOver(ctx)
			}
		}
	}
	return state, err
}

// settle does what the error asks for: end the run, or leave it for later.
func (r *run) settle(ctx context.Context, state store.State, err error, shuttingDown bool) error {
	limit, limited := errors.AsType[*app.RateLimit](err)
	end, down := endingOf(err), outageIn(err)
	switch {
	case err == nil:
		return r.end(ctx, state)
	case errors.Is(err, errLeaseLost):
		r.Log.WarnContext(ctx, "run was stopped, paused or taken over", "run", r.row.ID)
		return nil
	case errors.Is(err, syscall.ENOSPC):
		// The run's own alert has no path or host, as its words also go to GitHub.
		host, _ := os.Hostname()
		_ = r.enqueueNow(ctx, store.AlertJob{Text: fmt.Sprintf("The disk of %s on %s is full, so that worker's runs fail.", r.Sealer.DataDir, host)})
	case end != nil:
	case shuttingDown:
		return r.park(ctx, 0, false)
	case limited:
		r.Log.WarnContext(ctx, "run waits for GitHub's rate limit", "run", r.row.ID, "wait", limit.Wait.String())
		return r.park(ctx, limit.Wait, false)
	case down != nil && r.waited() < maxOutage:
		r.Log.WarnContext(ctx, "run waits out an outage", "run", r.row.ID, "of", down.of, "error", err)
		return r.waitOut(ctx, down)
	case down != nil:
		r.Log.ErrorContext(ctx, "run has waited too long", "run", r.row.ID, "error", err)
		end = &ending{store.Errored, down.name + " did not answer for a day.", askTheOperator}
	case r.row.Tries < maxTries:
		r.Log.WarnContext(ctx, "run will be tried again", "run", r.row.ID, "state", r.row.State, "error", err)
		return r.park(ctx, waitAfter(r.row.Tries), true)
	default:
		r.Log.ErrorContext(ctx, "run failed for the last time", "run", r.row.ID, "error", err)
		end = &ending{store.Errored, fmt.Sprintf("The run met a fault %d times in a row.", maxTries), askTheOperator}
	}
	if end, err = r.unlessUnknown(ctx, end); err != nil {
		return err
	}
	return r.end(ctx, r.stop(end.state, end.reason, end.remedy))
}
