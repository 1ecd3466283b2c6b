package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/pause"
	"github.com/draftproof/draftproof/migrations"
)

const databaseRemedy = "Check DRAFTPROOF_DATABASE_URL. For the embedded database, run this as the service's user, with its DRAFTPROOF_DATA_DIR."

// database returns the pool if it holds a record that this build can add to.
func (f *findings) database(ctx context.Context, c Config) *pgxpool.Pool {
	if c.Database == nil {
		f.skip("database", "needs the database's settings")
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*stepTimeout)
	defer cancel()
	db, err := c.Database(ctx)
	if errors.Is(err, ErrNoDatabase) {
		f.warn("database", "the embedded database does not exist yet", "`draftproof serve` makes it. If the service has run before, use its user and its DRAFTPROOF_DATA_DIR.")
		return nil
	}
	var version int
	var now time.Time
	var readOnly bool
	if err == nil {
		err = db.QueryRow(ctx, `SELECT current_setting('server_version_num')::int, clock_timestamp(), current_setting('transaction_read_only')::bool`).Scan(&version, &now, &readOnly)
	}
	skew := time.Until(now)
	switch {
	case err != nil:
		f.fail("database", "cannot connect", err, databaseRemedy)
		return nil
	case version < migrations.OldestPostgres:
		f.fail("database", phrase("Postgres %d is too old").with(version/1_0000), nil, fmt.Sprintf("Use Postgres %d or later.", migrations.OldestPostgres/1_0000))
		return nil
	case readOnly:
		f.fail("database", "it is read-only", nil, "Point DRAFTPROOF_DATABASE_URL at the primary server, and leave default_transaction_read_only off.")
		return nil
	}
	f.pass("database", phrase("Postgres %d.%d answers").with(version/1_0000, version%1_0000))
	f.clock("the database's", skew)
	if !f.schema(ctx, db) {
		return nil
	}
	f.record(ctx, db)
	f.sealing(ctx, c, db)
	f.pauses(ctx, db)
	return db
}

func (f *findings) schema(ctx context.Context, db *pgxpool.Pool) (current bool) {
	version, err := migrations.Read(ctx, db)
	build := migrations.Current()
	have, want := version.Tables, build.Tables
	switch {
	case errors.Is(err, migrations.ErrRestoring):
		f.fail("schema", "a restore is under way or was cut off", nil, "Wait for it, or run `draftproof restore` again.")
	case err != nil:
		f.fail("schema", "cannot be read", err, "Run `draftproof migrate` with DRAFTPROOF_DATABASE_OWNER_URL set, which gives the service's role its rights.")
	case have > want:
		f.fail("schema", phrase("version %d is newer than this build's %d").with(int(have), int(want)), nil, "Run the newer Draftproof that wrote it.")
	case version.Queue > build.Queue:
		f.fail("schema", "the job queue's is newer than this build's", nil, "Run the newer Draftproof that wrote it.")
	case have < want:
		f.warn("schema", phrase("version %d of %d, so the record and pauses are not checked").with(int(have), int(want)), "Run `draftproof migrate`, or start `draftproof serve`.")
	default:
		f.pass("schema", phrase("version %d is current").with(int(have)))
	}
	return err == nil && have == want && version.Queue <= build.Queue
}

func (f *findings) record(ctx context.Context, db *pgxpool.Pool) {
	lifted, liftedErr := migrations.LiftedGuards(ctx, db)
	rewritable, rightsErr := migrations.CanLiftGuards(ctx, db)
	switch err := errors.Join(liftedErr, rightsErr); {
	case err != nil:
		f.fail("record", "its tables cannot be read", err, "Restore the database from a backup, then run `draftproof audit verify`.")
	case len(lifted) > 0:
		f.fail("record", "a trigger that keeps it append-only or sealed is missing, changed or off", errors.New(migrations.Problems(lifted)),
			"Run `draftproof migrate`, which puts it back, and then `draftproof audit verify` with a checkpoint kept elsewhere.")
	case rewritable:
		f.warn("record", "the service's role could rewrite it",
			"Let a second role own the database and its tables, and name that in DRAFTPROOF_DATABASE_OWNER_URL. The service's role must be no superuser, nor a member of that role.")
	default:
		f.pass("record", "append-only, and the service's role cannot change that")
	}
}

func (f *findings) pauses(ctx context.Context, db *pgxpool.Pool) {
	pauses, err := pause.List(ctx, db)
	if err != nil {
		f.fail("pauses", "cannot be read", err, databaseRemedy)
		return
	}
	for _, p := range pauses {
		summary, resume := phrase("all work is paused"), "draftproof resume"
		if p.Repository != "" {
			summary, resume = "this repository is paused", resume+" --repo "+p.Repository
		}
		found := f.warn("pauses", summary, "`"+resume+"` lifts the pause.")
		found.Subject, found.Detail = p.Repository, fmt.Sprintf("By %s at %s. %s", p.By, p.At.UTC().Format(time.RFC3339), p.Reason)
	}
	if len(pauses) == 0 {
		f.pass("pauses", "none in force")
	}
}
