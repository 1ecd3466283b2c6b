package poll

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

// SkipThePast keeps a restored database from taking what happened after its backup for missed: it may have been acted on.
func SkipThePast(ctx context.Context, db *pgxpool.Pool) error {
	_, err := db.Exec(ctx, `
		WITH repositories AS (UPDATE polled_repositories SET since = now())
		INSERT INTO poll_marks (name, at) SELECT name, now() FROM (SELECT name FROM poll_marks UNION SELECT $1) AS marks
		ON CONFLICT (name) DO UPDATE SET at = excluded.at`, deliveriesMark)
	return err
}
