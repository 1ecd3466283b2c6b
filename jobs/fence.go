package jobs

import (
	"context"
	"errors"

	"github.com/riverqueue/river/rivertype"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

var (
	errPaused   = errors.New("work is paused")
	errHandedOn = errors.New("another worker has taken the job over")
)

type jobKey struct{}

// withJob is middleware that lets [Workers.holdJob] find the job.
func withJob(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	return work(context.WithValue(ctx, jobKey{}, job))
}

// holdJob is to a short job what the lease is to a run. A request from the pages is no job, and nobody takes it over.
func (w *Workers) holdJob(ctx context.Context) error {
	job, isJob := ctx.Value(jobKey{}).(*rivertype.JobRow)
	if !isJob {
		return nil
	}
	holds, err := store.New(w.DB).HoldsJob(ctx, job)
	if err == nil && !holds {
		return errHandedOn
	}
	return err
}

// recorder is the record for a short job. Every outside effect records its intent first, so this is where a pause
// or a takeover stops it. A run needs no such check: both take its lease.
func (w *Workers) recorder(installationID int64, scope audit.Scope) record.Func {
	return func(ctx context.Context, action record.Action) error {
		if beginsEffect(action) {
			if paused, err := store.New(w.DB).IsPaused(ctx, scope.RepositoryID); err != nil {
				return err
			} else if paused {
				return errPaused
			}
			if err := w.holdJob(ctx); err != nil {
				return err
			}
		}
		if err := w.planReconciling(ctx, installationID, scope, action, w.holdJob); err != nil {
			return err
		}
		return w.Audit.Append(ctx, w.DB, scope, action)
	}
}

// beginsEffect leaves out revoking a token, which only takes power away.
func beginsEffect(action record.Action) bool {
	return action.Outcome == record.Intent && action.Name != record.TokenRevoke
}
