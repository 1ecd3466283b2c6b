package migrations_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/migrations"
	"github.com/draftproof/draftproof/migrations/schematest"
)

const (
	serviceRole = "draftproof"
	// childURL tells a copy of the test binary which database to migrate.
	childURL = "MIGRATIONS_TEST_URL"

	byTrigger = "P0001"
	byRights  = "42501"

	columns = `repository, actor, action, outcome, path, detail`
	values  = `'octo-org/shop', 'maintainer', 'run.ended', 'done', '', '{}'`
	addRow  = `INSERT INTO audit_log (` + columns + `) VALUES (` + values + `); INSERT INTO audit_content VALUES (1, 'salt', 'text')`
)

var rewrites = []string{
	`UPDATE audit_log SET actor = 'outsider'`,
	`DELETE FROM audit_log`,
	`TRUNCATE audit_log`,
	`MERGE INTO audit_log USING (SELECT 1) AS one ON true WHEN MATCHED THEN DELETE`,
	`UPDATE audit_content SET content = 'other'`,
	`INSERT INTO audit_content VALUES (1, '', '') ON CONFLICT (audit_id) DO UPDATE SET content = 'other'`,
}

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(t.Context(), url)
	check(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func run(t *testing.T, db *pgxpool.Pool, sql string) {
	t.Helper()
	_, err := db.Exec(t.Context(), sql)
	check(t, err)
}

func expectTrue(t *testing.T, db *pgxpool.Pool, sql string) {
	t.Helper()
	var holds bool
	check(t, db.QueryRow(t.Context(), sql).Scan(&holds))
	if !holds {
		t.Errorf("false: %s", sql)
	}
}

func expectRefused(t *testing.T, db *pgxpool.Pool, code string, statements ...string) {
	t.Helper()
	for _, sql := range statements {
		_, err := db.Exec(t.Context(), sql)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != code {
			t.Errorf("%s: got %v, want SQLSTATE %s", sql, err, code)
		}
	}
}

// migrated is a database with one row on the record. It is migrated twice, as by a restart.
func migrated(t *testing.T) (owner, service *pgxpool.Pool) {
	t.Helper()
	owner, service = schematest.NewWithOwner(t)
	check(t, migrations.Apply(t.Context(), owner, serviceRole))
	run(t, service, addRow)
	return owner, service
}

func TestTriggersKeepTheOwnerFromRewritingTheRecord(t *testing.T) {
	owner, _ := migrated(t)
	expectRefused(t, owner, byTrigger, rewrites...)
	// Only a superuser can enter replica mode, so this reads the setting that covers it.
	expectTrue(t, owner, `SELECT count(*) = 4 AND bool_and(tgenabled = 'A') FROM pg_trigger WHERE tgname IN ('append_only', 'never_edited')`)
}

func TestOnlyTheOwnerErasesContentAndTheRowStays(t *testing.T) {
	owner, service := migrated(t)
	expectRefused(t, service, byRights, `DELETE FROM audit_content`, `TRUNCATE audit_content`)
	run(t, owner, `DELETE FROM audit_content`)
	expectTrue(t, service, `SELECT count(*) = 1 FROM audit_log`)
}

func TestRightsKeepTheServiceFromRewritingTheRecord(t *testing.T) {
	_, service := migrated(t)
	expectRefused(t, service, byRights, rewrites...)
	expectRefused(t, service, byRights,
		`ALTER TABLE audit_log DISABLE TRIGGER append_only`,
		`DROP TRIGGER append_only ON audit_log`,
		`DROP TABLE audit_log`,
		`DROP FUNCTION refuse_rewrite CASCADE`,
		`CREATE OR REPLACE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`,
		`SET session_replication_role = replica`,
		`DELETE FROM goose_db_version`,
	)
}

func TestTheServiceCannotChooseARowsTimeOrID(t *testing.T) {
	_, service := migrated(t)
	expectRefused(t, service, byRights,
		`INSERT INTO audit_log (at, `+columns+`) VALUES ('2001-01-01', `+values+`)`,
		`INSERT INTO audit_log (id, `+columns+`) OVERRIDING SYSTEM VALUE VALUES (0, `+values+`)`,
		`ALTER TABLE audit_log ALTER at SET DEFAULT '2001-01-01'`,
		`SELECT setval('audit_log_id_seq', 100)`,
	)
}

func TestASingleRoleThatIsNoSuperuser(t *testing.T) {
	url, _ := pgtest.New(t)
	db := connect(t, url+"&pool_max_conns=1")
	expectTrue(t, db, `SELECT NOT rolsuper FROM pg_roles WHERE rolname = current_user`)
	for range 2 {
		check(t, migrations.Apply(t.Context(), db, db.Config().ConnConfig.User))
	}
	run(t, db, addRow)
	expectRefused(t, db, byTrigger, rewrites...)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	owner, _ := migrated(t)
	run(t, owner, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	if err := migrations.Apply(t.Context(), owner, serviceRole); err == nil || !strings.Contains(err.Error(), "run the newer Draftproof") {
		t.Errorf("got %v", err)
	}
}

func TestSeveralProcessesMigrateAtOnce(t *testing.T) {
	if url := os.Getenv(childURL); url != "" {
		check(t, migrations.Apply(t.Context(), connect(t, url), serviceRole))
		return
	}
	ownerURL, serviceURL := pgtest.New(t)
	var children sync.WaitGroup
	for range 6 {
		children.Go(func() {
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), childURL+"="+ownerURL)
			if output, err := child.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	children.Wait()
	service := connect(t, serviceURL)
	run(t, service, addRow+`; DELETE FROM river_job`)
	expectTrue(t, service, `SELECT count(*) = count(DISTINCT version_id) FROM goose_db_version`)
}
