package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/pause"
)

const longestWait = 5 * time.Minute

// waitAfter is the wait after the nth failure: a second, doubling each time.
func waitAfter(failures int) time.Duration {
	return min(time.Second<<min(max(failures-1, 0), 20), longestWait)
}

type retryPolicy struct{}

func (retryPolicy) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(waitAfter(len(job.Errors) + 1))
}

// givingUpOnRefusal logs an error that trying again cannot help, and passes on any other.
func (w *Workers) givingUpOnRefusal(ctx context.Context, err error, what string, scope audit.Scope) error {
	refusal, refused := errors.AsType[*app.Refusal](err)
	if !refused {
		return err
	}
	w.Log.WarnContext(ctx, what, "run", scope.RunID, "repository", scope.Repository, "issue", scope.Issue, "reason", refusal.Reason, "remedy", refusal.Remedy)
	return nil
}

// waitingOutLimits makes a job sleep through a rate limit or a pause, without using up an attempt.
func waitingOutLimits[T river.JobArgs](work func(context.Context, *river.Job[T]) error) func(context.Context, *river.Job[T]) error {
	return func(ctx context.Context, job *river.Job[T]) error {
		err := work(ctx, job)
		if limit, ok := errors.AsType[*app.RateLimit](err); ok {
			return river.JobSnooze(limit.Wait)
		}
		if errors.Is(err, errPaused) {
			return river.JobSnooze(pause.RecheckEvery)
		}
		return err
	}
}
