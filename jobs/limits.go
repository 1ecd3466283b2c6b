package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// sharedLimits keeps GitHub's rate limits in the database, so that all processes obey them as one.
func sharedLimits(queries *store.Queries) *app.Limits {
	return &app.Limits{
		Held: func(ctx context.Context, installationID int64) (app.Hold, error) {
			row, err := queries.GetRateLimit(ctx, installationID)
			if errors.Is(err, pgx.ErrNoRows) {
				return app.Hold{}, nil
			}
			return app.Hold{Until: time.Now().Add(row.TimeLeft), Length: row.HeldFor}, err
		},
		Hold: func(ctx context.Context, installationID int64, hold app.Hold) error {
			return queries.HoldInstallation(ctx, installationID, time.Until(hold.Until), hold.Length)
		},
		BookWrite: func(ctx context.Context, installationID int64, gap, most time.Duration) (time.Duration, bool, error) {
			ahead, err := queries.BookWrite(ctx, installationID, gap, most)
			if errors.Is(err, pgx.ErrNoRows) {
				return 0, false, nil
			}
			return ahead, true, err
		},
	}
}
