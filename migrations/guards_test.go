package migrations_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/migrations"
)

func restoreGuards(t *testing.T, db *pgxpool.Pool) (reported string, err error) {
	err = migrations.RestoreGuards(t.Context(), db, func(_ pgx.Tx, problems string) error {
		reported = problems
		return nil
	})
	return reported, err
}

func TestALiftedGuardIsPutBack(t *testing.T) {
	const replaceTrigger = `CREATE OR REPLACE TRIGGER append_only BEFORE `
	const always = ` EXECUTE FUNCTION refuse_rewrite(); ALTER TABLE audit_log ENABLE ALWAYS TRIGGER append_only`
	owner, service := migrated(t)
	for _, test := range []struct{ lift, says string }{
		{`ALTER TABLE audit_log DISABLE TRIGGER append_only`, "append_only on audit_log is off"},
		{`ALTER TABLE audit_log ENABLE REPLICA TRIGGER append_only`, "append_only on audit_log is off"},
		{`ALTER TABLE audit_leaves ENABLE TRIGGER append_only`, "append_only on audit_leaves is off"},
		{`ALTER TABLE audit_log ENABLE REPLICA TRIGGER await_seal`, "await_seal on audit_log is off"},
		{`DROP TRIGGER never_edited ON audit_content`, "never_edited on audit_content is missing"},
		{`DROP FUNCTION refuse_rewrite CASCADE`, "append_only on audit_checkpoints is missing"},
		{replaceTrigger + `TRUNCATE ON audit_log` + always, "append_only on audit_log is changed"},
		{replaceTrigger + `UPDATE OR DELETE OR TRUNCATE ON audit_log WHEN (false)` + always, "append_only on audit_log is changed"},
		{`CREATE OR REPLACE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`, "function refuse_rewrite"},
		{`CREATE OR REPLACE FUNCTION await_seal() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`, "function await_seal"},
		{`CREATE OR REPLACE FUNCTION erase_content(ids bigint[], in_repository_id bigint, in_repository text, in_issue integer, by_actor text, facts jsonb)
			RETURNS void LANGUAGE sql SECURITY DEFINER AS 'DELETE FROM audit_content'`, "function erase_content"},
	} {
		run(t, owner, test.lift)
		if _, err := restoreGuards(t, service); err == nil || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%s: a role that cannot repair it got %v", test.lift, err)
		}
		for _, want := range []string{test.says, ""} {
			reported, err := restoreGuards(t, owner)
			if check(t, err); !strings.Contains(reported, want) || want == "" && reported != "" {
				t.Errorf("%s: reported %q, want %q", test.lift, reported, want)
			}
		}
		expectRefused(t, owner, byTrigger, append(rewrites, `DELETE FROM audit_leaves`, `TRUNCATE audit_checkpoints`)...)
	}
	run(t, service, `INSERT INTO audit_log (`+columns+`) VALUES (`+values+`)`)
	expectTrue(t, service, `SELECT count(*) = 2 FROM audit_unsealed`)
	expectTrue(t, service, `SELECT prosecdef AND proconfig = '{"search_path=public, pg_temp"}' FROM pg_proc WHERE proname = 'erase_content'`)
}

func TestWhatCanDropNewRowsIsRefused(t *testing.T) {
	owner, _ := migrated(t)
	run(t, owner, `CREATE RULE quiet AS ON INSERT TO audit_log DO INSTEAD NOTHING;
		CREATE TRIGGER edit BEFORE INSERT ON audit_content FOR EACH ROW EXECUTE FUNCTION await_seal()`)
	if _, err := restoreGuards(t, owner); err == nil || !strings.Contains(err.Error(), "rule quiet on audit_log") || !strings.Contains(err.Error(), "trigger edit on audit_content") {
		t.Errorf("got %v", err)
	}
}

func TestNoGuardIsPutBackUnreported(t *testing.T) {
	owner, _ := migrated(t)
	run(t, owner, `DROP TRIGGER append_only ON audit_log`)
	failed := errors.New("no alert")
	if err := migrations.RestoreGuards(t.Context(), owner, func(pgx.Tx, string) error { return failed }); !errors.Is(err, failed) {
		t.Errorf("got %v", err)
	}
	expectTrue(t, owner, `SELECT count(*) = 2 FROM pg_trigger WHERE tgname = 'append_only'`)
}
