// Package migrations holds the database's schema and brings a database up to it.
package migrations

import (
	"context"
	"embed"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed *.sql
var files embed.FS

// OldestPostgres is a server_version_num.
const OldestPostgres = 15_0000

// Apply migrates as the role of owner, then lets serviceRole use the tables.
// Any number of processes may call it at once.
func Apply(ctx context.Context, owner *pgxpool.Pool, serviceRole string) error {
	// A connection outside the pool, so that closing it frees the lock whatever happens.
	lock, err := pgx.ConnectConfig(ctx, owner.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer lock.Close(context.WithoutCancel(ctx))
	if _, err := lock.Exec(ctx, `SELECT pg_advisory_lock(hashtext('draftproof migrations'), 0)`); err != nil {
		return err
	}

	var version int
	var ownerRole, schema string
	err = lock.QueryRow(ctx, `SELECT current_setting('server_version_num')::int, current_user, coalesce(current_schema(), 'public')`).
		Scan(&version, &ownerRole, &schema)
	if err != nil {
		return err
	}
	if version < OldestPostgres {
		return fmt.Errorf("the server is Postgres %d; Draftproof needs 15 or later", version/1_0000)
	}
	if err := migrateTables(ctx, owner); err != nil {
		return err
	}
	if err := migrateQueue(ctx, owner); err != nil {
		return err
	}
	if serviceRole == ownerRole {
		return nil
	}
	_, err = lock.Exec(ctx, fmt.Sprintf(grants, pgx.Identifier{schema}.Sanitize(), pgx.Identifier{serviceRole}.Sanitize()))
	return err
}

// The service may add to the record, but not choose a row's id or time, nor change a row.
const grants = `
	GRANT USAGE ON SCHEMA %[1]s TO %[2]s;
	GRANT USAGE ON ALL SEQUENCES IN SCHEMA %[1]s TO %[2]s;
	GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %[1]s TO %[2]s;
	REVOKE INSERT, UPDATE, DELETE ON audit_log, audit_content, goose_db_version FROM %[2]s;
	REVOKE UPDATE, DELETE ON audit_leaves, audit_checkpoints FROM %[2]s;
	REVOKE DELETE ON audit_head FROM %[2]s;
	GRANT INSERT ON audit_content TO %[2]s;
	GRANT EXECUTE ON FUNCTION erase_content TO %[2]s;
	GRANT INSERT (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
		ON audit_log TO %[2]s;`

func migrateTables(ctx context.Context, pool *pgxpool.Pool) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), files)
	if err != nil {
		return err
	}
	defer provider.Close()
	have, want, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if have > want {
		return fmt.Errorf("the database has schema version %d and this build knows only %d: run the newer Draftproof that wrote it", have, want)
	}
	_, err = provider.Up(ctx)
	return err
}

func migrateQueue(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}
