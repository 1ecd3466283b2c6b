package doctor

import (
	"context"
	"errors"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func examineDatabase(t *testing.T, db *pgxpool.Pool) (f findings, usable bool) {
	usable = f.database(t.Context(), Config{Database: having(db)}) != nil
	return f, usable
}

func TestFaultsOfTheDatabaseAreNamed(t *testing.T) {
	const rewritable = "warn record the service's role could rewrite it"
	for spoil, texts := range map[string][]string{
		`SELECT`: {"!warn", "!FAIL", "ok record", "ok schema", "ok pauses", "agrees with the database's"},
		`GRANT UPDATE (actor) ON audit_log TO PUBLIC`:                               {rewritable},
		`GRANT DELETE ON audit_content TO PUBLIC`:                                   {rewritable},
		`GRANT TRUNCATE ON audit_leaves TO PUBLIC`:                                  {rewritable},
		`ALTER TABLE audit_log DISABLE TRIGGER append_only`:                         {"FAIL record a trigger"},
		`DROP TRIGGER never_edited ON audit_content`:                                {"FAIL record a trigger"},
		`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`: {"FAIL schema version 9999 is newer"},
		`INSERT INTO pauses (repository_id, repository, paused_by, reason) VALUES (0, '', '(operator)', 'an upgrade'), (7, 'octo-org/widgets', 'maintainer', E'a\nFAIL\e[2J')`: {
			"warn pauses all work is paused", "an upgrade", "`draftproof resume --repo octo-org/widgets`", "!\x1b",
		},
	} {
		owner, service := schematest.NewWithOwner(t)
		execute(t, owner, spoil)
		f, _ := examineDatabase(t, service)
		want(t, f, texts...)
		if spoil == `SELECT` {
			f, _ = examineDatabase(t, owner)
			want(t, f, rewritable)
		}
	}
}

func TestStoppedSealingIsNamed(t *testing.T) {
	owner, db := schematest.NewWithOwner(t)
	dataDir := t.TempDir()
	examine := func(c Config, texts ...string) {
		t.Helper()
		var f findings
		c.Database = having(db)
		f.database(t.Context(), c)
		want(t, f, texts...)
	}
	examine(Config{DataDir: dataDir}, "ok sealing begins")
	keys, err := ledger.OpenKeys(dataDir, "")
	must(t, err)
	execute(t, db, `INSERT INTO audit_log (repository, actor, action, outcome, path, detail) VALUES ('', 'maintainer', 'file.read', 'done', '', '{}')`)
	_, err = (&ledger.Sealer{DB: db, Keys: keys, DataDir: dataDir}).Seal(t.Context())
	must(t, err)
	examine(Config{DataDir: dataDir}, "ok sealing the checkpoint of 1 rows holds")
	examine(Config{DataDir: t.TempDir()}, "FAIL sealing it has stopped", "a key that this service does not have")
	examine(Config{SigningKey: "mistyped"}, "FAIL sealing the signing keys cannot be read")
	execute(t, owner, `DELETE FROM audit_head`)
	examine(Config{DataDir: dataDir}, "FAIL sealing it has stopped", "audit accept")
}

func TestAnEmptyDatabaseStaysEmpty(t *testing.T) {
	ownerURL, _ := pgtest.New(t)
	db, err := pgxpool.New(t.Context(), ownerURL)
	must(t, err)
	defer db.Close()
	f, usable := examineDatabase(t, db)
	want(t, f, "warn schema version 0 of", "draftproof migrate")
	var tables int
	must(t, db.QueryRow(t.Context(), `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
	if usable || tables != 0 {
		t.Errorf("usable: %t, with %d tables", usable, tables)
	}
}

func TestADatabaseThatDoesNotAnswerFails(t *testing.T) {
	var f findings
	f.database(t.Context(), Config{Database: func(context.Context) (*pgxpool.Pool, error) { return nil, errors.New("connection refused") }})
	want(t, f, "FAIL database cannot connect connection refused → Check DRAFTPROOF_DATABASE_URL")
}
