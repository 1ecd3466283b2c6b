package jobs

import (
	"context"
	"errors"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

var errPaused = errors.New("work is paused")

// recorder is the record for a short job. Every outside effect records its intent first, so this is where a pause stops it.
// A run needs no such check: a pause takes its lease.
func (w *Workers) recorder(scope audit.Scope) record.Func {
	return func(ctx context.Context, action record.Action) error {
		if beginsEffect(action) {
			if paused, err := store.New(w.DB).IsPaused(ctx, scope.RepositoryID); err != nil {
				return err
			} else if paused {
				return errPaused
			}
		}
		return w.Audit.Append(ctx, w.DB, scope, action)
	}
}

// beginsEffect leaves out revoking a token, which only takes power away.
func beginsEffect(action record.Action) bool {
	return action.Outcome == record.Intent && action.Name != record.TokenRevoke
}
