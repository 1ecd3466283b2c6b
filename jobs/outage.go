package jobs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

const (
	// maxOutage is how long a run waits without getting any further. It ends a request that fails every time.
	maxOutage        = 24 * time.Hour
	alertOutageAfter = 15 * time.Minute
	longestLookAgain = 2 * time.Minute
)

// outage is a service that is down. Waiting for it uses up none of a run's tries, time or budget.
type outage struct {
	of      store.Outage
	name    string
	atLeast time.Duration
}

// outageIn is nil for any other fault.
func outageIn(err error) *outage {
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		return &outage{store.ModelDown, "The model", failure.RetryAfter}
	}
	if errors.Is(err, app.ErrUnavailable) || workspace.IsOutage(err) {
		return &outage{of: store.GitHubDown, name: "GitHub"}
	}
	return nil
}

// waited is how long the run has been held up.
func (r *run) waited() time.Duration {
	if r.row.WaitingSince == nil {
		return 0
	}
	return time.Since(*r.row.WaitingSince)
}

// waitOut parks the run, for longer as the outage lasts.
func (r *run) waitOut(ctx context.Context, down *outage) error {
	wait := max(min(r.waited()/2, longestLookAgain), time.Second, min(down.atLeast, maxOutage))
	err := r.write(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		if r.waited() > alertOutageAfter {
			text := fmt.Sprintf("%s has not answered Draftproof for %.0f minutes. Runs wait for up to a day, and go on by themselves.", down.name, alertOutageAfter.Minutes())
			if err := r.enqueue(ctx, tx, store.AlertJob{Text: text}); err != nil {
				return err
			}
		}
		if down.of == store.ModelDown && r.row.WaitsFor != down.of {
			if err := r.enqueue(ctx, tx, store.StatusJob{RunID: r.row.ID}); err != nil {
				return err
			}
		}
		return queries.StartWaiting(ctx, r.row.ID, down.of)
	})
	if err != nil {
		return err
	}
	return r.park(ctx, wait, false)
}

// stopWaiting is part of storing a step: the run has got further.
func (r *run) stopWaiting(ctx context.Context, tx pgx.Tx) error {
	if r.row.WaitsFor == "" {
		return nil
	}
	if err := store.New(tx).StopWaiting(ctx, r.row.ID); err != nil || r.row.WaitsFor != store.ModelDown {
		return err
	}
	return r.enqueue(ctx, tx, store.StatusJob{RunID: r.row.ID})
}
