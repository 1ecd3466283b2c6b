package jobs

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/draftproof/draftproof/internal/store"
)

// dueRuns lists the waiting runs that the budgets leave room for, in fair order.
func (w *Workers) dueRuns(ctx context.Context, queries *store.Queries) ([]store.WaitingRunsRow, error) {
	waiting, err := queries.WaitingRuns(ctx)
	return slices.DeleteFunc(waiting, func(run store.WaitingRunsRow) bool {
		return run.BusyInRepository >= w.Policy.For(run.Repository).Budget.ConcurrentRuns || run.BusyInInstallation >= w.Policy.Installation().ConcurrentRuns
	}), err
}

// takeTurn claims the run that is due first, if any is. One worker counts and claims at a time.
func (w *Workers) takeTurn(ctx context.Context) (run store.Run, err error) {
	err = w.transactAlone(ctx, store.TurnsLock, func(_ pgx.Tx, queries *store.Queries) error {
		due, err := w.dueRuns(ctx, queries)
		if err != nil || len(due) == 0 {
			return err
		}
		if run, err = queries.ClaimRun(ctx, leaseTime, due[0].ID); errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		return err
	})
	return run, err
}

// offerTurn queues a turn if a run is due and none is on offer: its worker has died, its wait is over, or room was made.
func (w *Workers) offerTurn(ctx context.Context) error {
	if due, err := w.dueRuns(ctx, store.New(w.DB)); err != nil || len(due) == 0 {
		return err
	}
	offered, err := w.Queue.JobList(ctx, river.NewJobListParams().Queues(store.RunQueue).States(rivertype.JobStateAvailable).First(1))
	if err != nil || len(offered.Jobs) > 0 {
		return err
	}
	return w.enqueueNow(ctx, store.RunJob{})
}
