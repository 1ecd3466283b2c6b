package jobs

import (
	"context"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// checkRepairable keeps a repair, which no person has asked for, out of the way of people's work.
func (r *run) checkRepairable(ctx context.Context, a *admission, prior earlier) error {
	failed, err := store.New(r.DB).HeadOfRequest(ctx, r.row.Delivery)
	unfinished := prior.Awaits != "" || !landed(prior.Run) && len(a.edits.Changes) > 0
	switch {
	case err != nil:
		return err
	case failed != a.StartCommit:
		return &ending{store.NoChange, "The branch has changed since CI failed, so no repair was pushed.", "See how CI does on the new head."}
	case unfinished && prior.Kind != store.Repair:
		return &app.Refusal{
			Reason: "CI has failed, but an earlier run's work is unfinished or waits for a person, and that comes first.",
			Remedy: "Go on as that run's comment says, then comment `/draftproof` and what to repair.",
		}
	}
	return nil
}
