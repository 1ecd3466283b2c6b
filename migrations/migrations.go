// Package migrations holds the database's schema and brings a database up to it.
package migrations

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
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

// A migration that waits for a table holds up all who come after it, and may deadlock with a service at work.
// So it gives way before Postgres would pick a victim, and comes back with more patience each time.
const (
	firstLockWait   = 250 * time.Millisecond
	longestLockWait = 4 * time.Second
	maxLockedOut    = 5 * time.Minute

	lockNotAvailable, deadlockDetected = "55P03", "40P01"
)

// Apply migrates as the role of owner, then lets serviceRole use the tables.
// Any number of processes may call it at once.
func Apply(ctx context.Context, owner *pgxpool.Pool, serviceRole string) error {
	return alone(ctx, owner, func(lock *pgx.Conn) error {
		if _, err := ReadKnown(ctx, owner); err != nil {
			return err
		}
		return migrate(ctx, owner, lock, serviceRole)
	})
}

// alone runs do beside no other change to the schema, in any process.
func alone(ctx context.Context, owner *pgxpool.Pool, do func(lock *pgx.Conn) error) error {
	// A connection outside the pool, so that closing it frees the lock whatever happens.
	lock, err := pgx.ConnectConfig(ctx, owner.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer lock.Close(context.WithoutCancel(ctx))
	var version int
	err = lock.QueryRow(ctx, `SELECT current_setting('server_version_num')::int FROM pg_advisory_lock(hashtext('draftproof migrations'), 0)`).Scan(&version)
	if err != nil {
		return err
	}
	if version < OldestPostgres {
		return fmt.Errorf("the server is Postgres %d; Draftproof needs 15 or later", version/1_0000)
	}
	return do(lock)
}

func migrate(ctx context.Context, owner *pgxpool.Pool, lock *pgx.Conn, serviceRole string) error {
	if err := migrateInTurn(ctx, owner); err != nil {
		return fmt.Errorf("cannot migrate the database, which takes a role that may create tables in it: %w", err)
	}
	var ownerRole, schema string
	if err := lock.QueryRow(ctx, `SELECT current_user, current_schema()`).Scan(&ownerRole, &schema); err != nil {
		return err
	}
	// A backup holds no rights, and anyone may call a new function.
	rights := `REVOKE ALL ON FUNCTION erase_content FROM PUBLIC;`
	if serviceRole != ownerRole {
		rights += fmt.Sprintf(grants, pgx.Identifier{schema}.Sanitize(), pgx.Identifier{serviceRole}.Sanitize())
	}
	// One message is one transaction, so a service at work never lacks a right.
	_, err := lock.Exec(ctx, rights)
	return err
}

// The service may add to the record, but not choose a row's id or time, nor change a row.
const grants = `
	GRANT USAGE ON SCHEMA %[1]s TO %[2]s;
	GRANT USAGE ON ALL SEQUENCES IN SCHEMA %[1]s TO %[2]s;
	GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %[1]s TO %[2]s;
	REVOKE INSERT, UPDATE, DELETE ON audit_log, audit_content, goose_db_version, river_migration FROM %[2]s;
	REVOKE UPDATE, DELETE ON audit_leaves, audit_checkpoints FROM %[2]s;
	REVOKE DELETE ON audit_head FROM %[2]s;
	GRANT INSERT ON audit_content TO %[2]s;
	GRANT EXECUTE ON FUNCTION erase_content TO %[2]s;
	GRANT INSERT (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
		ON audit_log TO %[2]s;`

func migrateInTurn(ctx context.Context, owner *pgxpool.Pool) error {
	began := time.Now()
	for wait := firstLockWait; ; wait = min(2*wait, longestLockWait) {
		err := migrateWaiting(ctx, owner, wait)
		if failure, ok := errors.AsType[*pgconn.PgError](err); !ok || failure.Code != lockNotAvailable && failure.Code != deadlockDetected {
			return err
		}
		if time.Since(began) > maxLockedOut {
			return fmt.Errorf("its tables have been in use for %s: let a backup finish, or stop the other processes: %w", maxLockedOut, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

// migrateWaiting waits no longer than that for any lock. Each migration is a transaction.
func migrateWaiting(ctx context.Context, owner *pgxpool.Pool, wait time.Duration) error {
	config := owner.Config()
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, fmt.Sprintf(`SET lock_timeout = %d`, wait.Milliseconds()))
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), files)
	if err != nil {
		return err
	}
	defer provider.Close()
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	migrator, err := queueMigrator(pool)
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

func queueMigrator(pool *pgxpool.Pool) (*rivermigrate.Migrator[pgx.Tx], error) {
	return rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
}
