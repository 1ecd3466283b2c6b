package migrations_test

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/migrations"
)

func TestRightsHoldWhileTheyAreGrantedAgain(t *testing.T) {
	owner, service := migrated(t)
	done := make(chan struct{})
	var writers errgroup.Group
	for range 2 {
		writers.Go(func() error {
			for {
				if _, err := service.Exec(t.Context(), `INSERT INTO audit_log (`+columns+`) VALUES (`+values+`)`); err != nil {
					return err
				}
				select {
				case <-done:
					return nil
				default:
				}
			}
		})
	}
	for range 10 {
		check(t, migrations.Apply(t.Context(), owner, serviceRole))
	}
	close(done)
	check(t, writers.Wait())
}

func TestAMigrationGivesWayToAServiceAtWork(t *testing.T) {
	url, _ := pgtest.New(t)
	db, ctx := connect(t, url+"&pool_max_conns=8"), t.Context()
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db), os.DirFS("."))
	check(t, err)
	defer provider.Close()
	_, err = provider.UpTo(ctx, 5)
	check(t, err)

	// The next migration takes runs and then deliveries. The service takes them the other way round.
	service, err := db.Begin(ctx)
	check(t, err)
	defer service.Rollback(ctx) //nolint:errcheck // It has been committed, unless the test has failed.
	_, err = service.Exec(ctx, `SELECT FROM deliveries`)
	check(t, err)
	var migrating errgroup.Group
	migrating.Go(func() error { return migrations.Apply(ctx, db, serviceRole) })
	for waits := false; !waits; {
		check(t, db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_locks WHERE relation = 'deliveries'::regclass AND NOT granted)`).Scan(&waits))
	}
	_, err = service.Exec(ctx, `SELECT FROM runs`)
	check(t, err)
	check(t, service.Commit(ctx))
	check(t, migrating.Wait())
}
