package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// River has no heartbeat, so a run has a lease of its own, on the database's clock.
const (
	leaseTime = 15 * time.Second
	// renewEvery is also how soon a worker learns that its run was stopped.
	renewEvery = 500 * time.Millisecond
)

var errLeaseLost = errors.New("another worker has taken the run over")

// keepLease renews the lease until release is called. The context ends if the lease is lost.
func (r *run) keepLease(ctx context.Context) (leased context.Context, release func()) {
	leased, cancel := context.WithCancelCause(ctx)
	id := r.row.ID
	var renewing sync.WaitGroup
	renewing.Go(func() {
		every(leased, renewEvery, func() {
			// A renewal that fails changes nothing: each write checks the epoch for itself.
			if held, err := store.New(r.DB).RenewLease(leased, id, r.epoch, leaseTime); err == nil && !held {
				cancel(errLeaseLost)
			}
		})
	})
	return leased, func() {
		cancel(nil)
		renewing.Wait()
	}
}

// write is a transaction that commits only while this worker holds the run.
func (r *run) write(ctx context.Context, do func(pgx.Tx, *store.Queries) error) error {
	return r.transact(ctx, r.fenced(ctx, do))
}

func (r *run) fenced(ctx context.Context, do func(pgx.Tx, *store.Queries) error) func(pgx.Tx, *store.Queries) error {
	return func(tx pgx.Tx, queries *store.Queries) error {
		if _, err := queries.HoldLease(ctx, r.row.ID, r.epoch); errors.Is(err, pgx.ErrNoRows) {
			return errLeaseLost
		} else if err != nil {
			return err
		}
		return do(tx, queries)
	}
}

func (r *run) holdLease(ctx context.Context) error {
	return r.write(ctx, func(pgx.Tx, *store.Queries) error { return nil })
}

// update is write for a change to the run's row, which it keeps only once that is committed.
func (r *run) update(ctx context.Context, change func(pgx.Tx, *store.Queries) (store.Run, error)) error {
	var changed store.Run
	err := r.write(ctx, func(tx pgx.Tx, queries *store.Queries) (err error) {
		changed, err = change(tx, queries)
		return err
	})
	if err == nil {
		r.row = changed
	}
	return err
}

// record fences intents, so that a worker without the lease starts nothing new.
// What has already happened goes on the record regardless.
func (r *run) record(ctx context.Context, action record.Action) error {
	if err := r.planReconciling(ctx, r.row.InstallationID, scopeOf(r.row), action, r.holdLease); err != nil {
		return err
	}
	if !beginsEffect(action) {
		return r.Audit.Append(ctx, r.DB, scopeOf(r.row), action)
	}
	return r.write(ctx, func(tx pgx.Tx, _ *store.Queries) error { return r.Audit.Append(ctx, tx, scopeOf(r.row), action) })
}

// park gives the run up, for any worker to take after the wait.
func (r *run) park(ctx context.Context, wait time.Duration, failed bool) error {
	parked := store.ParkRunParams{ID: r.row.ID, Epoch: r.epoch, Wait: wait}
	if !failed {
		parked.TriesBack = 1
	}
	return store.New(r.DB).ParkRun(ctx, parked)
}

func every(ctx context.Context, period time.Duration, do func()) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			do()
		}
	}
}
