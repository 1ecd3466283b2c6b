package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// withCost adds the run's cost from the view that the pages, the API and the command line read.
func withCost(ctx context.Context, queries *store.Queries, text report.Run) (report.Run, error) {
	cost, err := queries.CostOfRun(ctx, text.ID)
	if err != nil {
		return text, err
	}
	if cost.Settling {
		// Only a stopped run is, and only short jobs write about one.
		return text, river.JobSnooze(250 * time.Millisecond)
	}
	dollars := func(microdollars int64) string {
		if microdollars == 0 {
			return ""
		}
		return policy.Money(microdollars).String()
	}
	text.Tokens, text.Cost, text.Estimated = cost.Tokens, dollars(cost.CostMicrodollars), cost.EstimatedTokens > 0
	// While the model works there is nearly always a call in flight, and the comment is not rewritten for each.
	if text.State != string(store.Attempting) {
		text.ReservedTokens, text.ReservedCost = cost.ReservedTokens, dollars(cost.ReservedMicrodollars)
	}
	return text, nil
}
