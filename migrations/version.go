package migrations

import (
	"context"
	"io/fs"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
)

// Versions gives the database's schema version, which is 0 before the first migration, and this build's.
// Unlike goose's own, it creates no table.
func Versions(ctx context.Context, db *pgxpool.Pool) (have, want int64, err error) {
	names, _ := fs.Glob(files, "*.sql")
	if want, err = goose.NumericComponent(names[len(names)-1]); err != nil {
		return 0, 0, err
	}
	var migrated bool
	if err = db.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL`).Scan(&migrated); migrated {
		err = db.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&have)
	}
	return have, want, err
}
