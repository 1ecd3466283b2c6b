package migrations

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ErrRestoring keeps every other command off a database that may be half restored.
var ErrRestoring = errors.New("a restore is under way or was cut off: wait for it, or run `draftproof restore` again")

// The table unfinished_restore exists from a restore's first step to its last.
const isRestoring = `to_regclass('unfinished_restore') IS NOT NULL`

// schemaObjects names what the schema holds, as DROP spells it. What an extension brought along is nobody's data.
const schemaObjects = `
	SELECT upper(object.type) || ' IF EXISTS ' || object.identity
	FROM pg_depend AS d, pg_identify_object(d.classid, d.objid, 0) AS object
	WHERE d.refclassid = 'pg_namespace'::regclass AND d.refobjid = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
		AND d.classid IN ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
		AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = d.classid AND objid = d.objid AND deptype IN ('e', 'i'))`

// Restore fills an empty database: load puts in the tables of any earlier version, and finish runs once they are
// migrated. A failure leaves the database empty, and a kill leaves it of use only to the next Restore.
func Restore(ctx context.Context, owner *pgxpool.Pool, serviceRole string, load, finish func() error) error {
	return alone(ctx, owner, func(lock *pgx.Conn) error {
		if err := beginRestore(ctx, lock); err != nil {
			return err
		}
		err := load()
		if err == nil {
			err = migrate(ctx, owner, lock, serviceRole)
		}
		if err == nil {
			err = finish()
		}
		ctx := context.WithoutCancel(ctx)
		if err != nil {
			return errors.Join(err, pgx.BeginFunc(ctx, lock, func(tx pgx.Tx) error { return dropAll(ctx, tx) }))
		}
		_, err = lock.Exec(ctx, `DROP TABLE unfinished_restore`)
		return err
	})
}

func beginRestore(ctx context.Context, lock *pgx.Conn) error {
	return pgx.BeginFunc(ctx, lock, func(tx pgx.Tx) error {
		var cutOff, used bool
		if err := tx.QueryRow(ctx, `SELECT `+isRestoring+`, EXISTS (`+schemaObjects+`)`).Scan(&cutOff, &used); err != nil {
			return err
		}
		if used && !cutOff {
			return errors.New("the database is not empty, and a restore overwrites nothing: name a new database or, for the embedded one, a new DRAFTPROOF_DATA_DIR")
		}
		if err := dropAll(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `CREATE TABLE unfinished_restore ()`); err != nil {
			return fmt.Errorf("a restore takes a role that may create tables, such as DRAFTPROOF_DATABASE_OWNER_URL's: %w", err)
		}
		return nil
	})
}

func dropAll(ctx context.Context, tx pgx.Tx) error {
	rows, _ := tx.Query(ctx, schemaObjects)
	objects, err := pgx.CollectRows(rows, pgx.RowTo[string])
	for _, object := range objects {
		if _, err := tx.Exec(ctx, "DROP "+object+" CASCADE"); err != nil {
			return err
		}
	}
	return err
}
