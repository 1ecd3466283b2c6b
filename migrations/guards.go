package migrations

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The guards are the triggers and functions that keep the audit log append-only and sealed.

var guardedTables = []string{"audit_log", "audit_content", "audit_leaves", "audit_checkpoints"}

// guardTriggers are spelled as pg_get_triggerdef prints them.
var guardTriggers = []struct {
	table, name, events, action string
	// always says that it must also fire under session_replication_role = replica.
	always bool
}{
	{"audit_log", "append_only", "BEFORE DELETE OR UPDATE OR TRUNCATE", refuse, true},
	{"audit_leaves", "append_only", "BEFORE DELETE OR UPDATE OR TRUNCATE", refuse, true},
	{"audit_checkpoints", "append_only", "BEFORE DELETE OR UPDATE OR TRUNCATE", refuse, true},
	{"audit_content", "never_edited", "BEFORE UPDATE", refuse, true},
	{"audit_log", "await_seal", "AFTER INSERT", "FOR EACH ROW EXECUTE FUNCTION await_seal()", false},
}

const refuse = "FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite()"

// guardFunction finds a function's definition, name and body in a migration.
var guardFunction = regexp.MustCompile(`(?s)CREATE (FUNCTION (refuse_rewrite|await_seal|erase_content)\(.*?\$\$(.*?)\$\$)`)

// Replacing a function drops its settings.
const pinErasuresPath = `DO $$ BEGIN EXECUTE format('ALTER FUNCTION erase_content SET search_path = %I, pg_temp', current_schema()); END $$`

// LiftedGuard is a guard that is not as the migrations made it.
type LiftedGuard struct {
	// Problem is a clause such as "the trigger append_only on audit_log is off".
	Problem string
	// repair is empty for what only a person should remove.
	repair string
}

type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// LiftedGuards lists them, functions before the triggers that call them. The database must be current.
func LiftedGuards(ctx context.Context, db querier) ([]LiftedGuard, error) {
	var all []LiftedGuard
	for _, look := range []func(context.Context, querier) ([]LiftedGuard, error){liftedFunctions, liftedTriggers, interceptors} {
		lifted, err := look(ctx, db)
		if err != nil {
			return nil, fmt.Errorf("check the audit log's guards: %w", err)
		}
		all = append(all, lifted...)
	}
	return all, nil
}

func liftedFunctions(ctx context.Context, db querier) (lifted []LiftedGuard, _ error) {
	// The files are compiled in, and every test reads them.
	names, _ := fs.Glob(files, "*.sql")
	for _, file := range names {
		text, _ := files.ReadFile(file)
		for _, found := range guardFunction.FindAllStringSubmatch(string(text), -1) {
			definition, name, body := found[1], found[2], found[3]
			var intact bool
			if err := db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_proc WHERE oid = to_regproc($1) AND prosrc = $2)`, name, body).Scan(&intact); err != nil {
				return nil, err
			}
			if !intact {
				lifted = append(lifted, LiftedGuard{"the function " + name + " is missing or changed", "CREATE OR REPLACE " + definition + "; " + pinErasuresPath})
			}
		}
	}
	return lifted, nil
}

func liftedTriggers(ctx context.Context, db querier) (lifted []LiftedGuard, _ error) {
	for _, t := range guardTriggers {
		want := fmt.Sprintf("TRIGGER %s %s ON %s %s", t.name, t.events, t.table, t.action)
		var definition string
		var fires bool
		err := db.QueryRow(ctx, `
			SELECT pg_get_triggerdef(oid, true), tgenabled = 'A' OR tgenabled = 'O' AND NOT $3 AND current_setting('session_replication_role') <> 'replica'
			FROM pg_trigger WHERE tgrelid = $1::regclass AND tgname = $2`, t.table, t.name, t.always).Scan(&definition, &fires)
		var problem string
		switch {
		case errors.Is(err, pgx.ErrNoRows):
			problem = "missing"
		case err != nil:
			return nil, err
		case definition != "CREATE "+want:
			problem = "changed"
		case !fires:
			problem = "off"
		default:
			continue
		}
		lifted = append(lifted, LiftedGuard{
			fmt.Sprintf("the trigger %s on %s is %s", t.name, t.table, problem),
			fmt.Sprintf("CREATE OR REPLACE %s; ALTER TABLE %s ENABLE ALWAYS TRIGGER %s", want, t.table, t.name),
		})
	}
	return lifted, nil
}

// interceptors are rules, and triggers BEFORE each row (bits 1 and 2 of tgtype). Either can drop or alter a row on its way in.
func interceptors(ctx context.Context, db querier) ([]LiftedGuard, error) {
	rows, _ := db.Query(ctx, `
		SELECT format('the rule %I on %s can drop or alter new rows', rulename, ev_class::regclass) FROM pg_rewrite WHERE ev_class = ANY ($1::text[]::regclass[])
		UNION ALL
		SELECT format('the trigger %I on %s can drop or alter new rows', tgname, tgrelid::regclass) FROM pg_trigger
		WHERE tgrelid = ANY ($1::text[]::regclass[]) AND tgtype & 3 = 3 AND tgname NOT IN ('append_only', 'never_edited')`, guardedTables)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (guard LiftedGuard, err error) {
		err = row.Scan(&guard.Problem)
		return guard, err
	})
}

// Problems joins the guards' problems into one clause.
func Problems(lifted []LiftedGuard) string {
	problems := make([]string, len(lifted))
	for i, guard := range lifted {
		problems[i] = guard.Problem
	}
	return strings.Join(problems, "; ")
}

// RestoreGuards puts back what was lifted, and calls report in the same transaction, so that no repair goes unnoticed.
// It fails if a guard stays lifted.
func RestoreGuards(ctx context.Context, owner *pgxpool.Pool, report func(tx pgx.Tx, problems string) error) error {
	return alone(ctx, owner, func(lock *pgx.Conn) error {
		return pgx.BeginFunc(ctx, lock, func(tx pgx.Tx) error {
			lifted, err := LiftedGuards(ctx, tx)
			if err != nil || len(lifted) == 0 {
				return err
			}
			for _, guard := range lifted {
				if _, err := tx.Exec(ctx, guard.repair); err != nil {
					return fmt.Errorf("the audit log is not guarded: %s. Run `draftproof migrate` with DRAFTPROOF_DATABASE_OWNER_URL set, which puts that right: %w", Problems(lifted), err)
				}
			}
			if left, err := LiftedGuards(ctx, tx); err != nil {
				return err
			} else if len(left) > 0 {
				return fmt.Errorf("the audit log is not guarded: %s. Drop that as the tables' owner, then run `draftproof audit verify`", Problems(left))
			}
			return report(tx, Problems(lifted))
		})
	})
}

// CanLiftGuards reports whether the connection's role could rewrite the audit log.
// An owner can lift a table's triggers or replace their function, and the owner of a schema or a database can drop what is in it.
// Before Postgres 16, a role that may create roles can join any but a superuser.
func CanLiftGuards(ctx context.Context, db querier) (can bool, err error) {
	err = db.QueryRow(ctx, `
		SELECT EXISTS (
			SELECT FROM pg_roles r, pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace, pg_database d
			WHERE pg_has_role(r.oid, 'MEMBER') AND d.datname = current_database() AND t.oid = ANY ($1::text[]::regclass[])
				AND (r.rolsuper OR r.oid IN (t.relowner, n.nspowner, d.datdba)
					OR r.oid IN (SELECT proowner FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid WHERE tgrelid = t.oid)
					OR r.rolcreaterole AND current_setting('server_version_num')::int < 160000
					OR has_any_column_privilege(r.oid, t.oid, 'UPDATE') OR has_table_privilege(r.oid, t.oid, 'DELETE, TRUNCATE, TRIGGER')))`, guardedTables).Scan(&can)
	return can, err
}
