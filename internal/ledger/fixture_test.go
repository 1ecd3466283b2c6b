package ledger

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(pgtest.Main(m))
}

// fixture is a log with a sealer that has the service's rights, and a superuser whom no trigger stops.
type fixture struct {
	t testing.TB
	*Sealer
	superuser *pgxpool.Pool
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	f := &fixture{t: t, Sealer: &Sealer{DB: schematest.New(t), Audit: audit.Log{Redactor: redact.New()}, DataDir: t.TempDir()}}
	var err error
	f.Keys, err = OpenKeys(f.DataDir, "")
	f.must(err)
	config := f.DB.Config()
	config.ConnConfig.User = "postgres"
	config.ConnConfig.RuntimeParams["session_replication_role"] = "replica"
	f.superuser, err = pgxpool.NewWithConfig(context.Background(), config)
	f.must(err)
	t.Cleanup(f.superuser.Close)
	f.tamper(`DROP FUNCTION refuse_rewrite CASCADE`)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) tamper(statements string, args ...any) {
	f.t.Helper()
	_, err := f.superuser.Exec(f.t.Context(), statements, args...)
	f.must(err)
}

func (f *fixture) value(query string) string {
	f.t.Helper()
	var value any
	f.must(f.superuser.QueryRow(f.t.Context(), query).Scan(&value))
	return fmt.Sprint(value)
}

func (f *fixture) expect(query, want string) {
	f.t.Helper()
	if got := f.value(query); got != want {
		f.t.Errorf("%s is %s, want %s", query, got, want)
	}
}

func (f *fixture) append(ctx context.Context, db audit.DB) error {
	return f.Audit.Append(ctx, db, audit.Scope{RunID: 7, RepositoryID: 8, Repository: "octo-org/billing", Issue: 9, Actor: "maintainer"}, record.Action{
		Name: record.FileEdit, Outcome: record.Done, Path: "main.go", Detail: map[string]any{"lines": 3}, Content: []byte("a diff\x00\xff"),
	})
}

func (f *fixture) write(rows int) *fixture {
	f.t.Helper()
	for range rows {
		f.must(f.append(f.t.Context(), f.DB))
	}
	return f
}

// fill adds many rows at once, one in four with content.
func (f *fixture) fill(rows int) *fixture {
	f.t.Helper()
	_, err := f.DB.Exec(f.t.Context(), `
		WITH added AS (
			INSERT INTO audit_log (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
			SELECT n / 100 + 1, 8, 'octo-org/billing', 9, 'maintainer', 'file.read', 'done', 'src/' || n % 1000 || '.go',
				jsonb_build_object('lines', n % 500), CASE WHEN n % 4 = 0 THEN sha256($2::bytea || $3::bytea) END
			FROM generate_series(1, $1::integer) AS n RETURNING id, content_hash
		)
		INSERT INTO audit_content SELECT id, $2, $3 FROM added WHERE content_hash IS NOT NULL`,
		rows, make([]byte, audit.SaltSize), []byte(strings.Repeat("some output\n", 20)))
	f.must(err)
	return f
}

func (f *fixture) seal() Kept {
	f.t.Helper()
	checkpoint, err := f.Seal(f.t.Context())
	f.must(err)
	return Kept{"kept", checkpoint}
}

// another is a second process on the database, with a folder of its own.
func (f *fixture) another(keys *Keys) *fixture {
	return &fixture{f.t, &Sealer{DB: f.DB, Keys: keys, Audit: f.Audit, DataDir: f.t.TempDir()}, f.superuser}
}

func (f *fixture) newKeys(lines ...string) *Keys {
	f.t.Helper()
	keys, err := OpenKeys("", strings.Join(lines, "\n"))
	f.must(err)
	return keys
}

// recompute numbers the rows in the given order and computes every hash again, as anybody can.
func (f *fixture) recompute(order string) *tree {
	f.t.Helper()
	var r row
	var leaves [][]any
	t := new(tree)
	rows, _ := f.superuser.Query(f.t.Context(), `SELECT `+rowColumns+` FROM audit_log a ORDER BY `+order)
	_, err := pgx.ForEachRow(rows, r.targets(), func() error {
		leaves = append(leaves, []any{len(leaves), r.id.Int64, t.add(r.hash())})
		return nil
	})
	f.must(err)
	f.tamper(`DELETE FROM audit_leaves; DELETE FROM audit_unsealed; DELETE FROM audit_content WHERE audit_id NOT IN (SELECT id FROM audit_log)`)
	_, err = f.superuser.CopyFrom(f.t.Context(), pgx.Identifier{"audit_leaves"}, []string{"leaf", "audit_id", "hashes"}, pgx.CopyFromRows(leaves))
	f.must(err)
	return t
}

// resign replaces the database's checkpoints with one of t.
func (f *fixture) resign(keys *Keys, origin string, t *tree) {
	f.t.Helper()
	checkpoint, err := keys.ring.Load().sign(origin, t)
	f.must(err)
	f.tamper(`DELETE FROM audit_checkpoints`)
	f.tamper(`UPDATE audit_head SET note = $1`, string(checkpoint.Note))
}

// backUp copies the record's tables. Restoring leaves the sequence of ids as it is.
func (f *fixture) backUp() (restore func()) {
	f.t.Helper()
	tables := []string{"audit_log", "audit_content", "audit_leaves", "audit_unsealed", "audit_head", "audit_checkpoints"}
	for _, table := range tables {
		f.tamper(fmt.Sprintf(`CREATE TABLE backup_%[1]s AS TABLE %[1]s`, table))
	}
	return func() {
		for _, table := range tables {
			f.tamper(fmt.Sprintf(`DELETE FROM %[1]s; INSERT INTO %[1]s OVERRIDING SYSTEM VALUE TABLE backup_%[1]s`, table))
		}
	}
}

// finds verifies, and compares the findings without their reasons.
func (f *fixture) finds(kept []Kept, want ...string) Report {
	f.t.Helper()
	report, err := Verify(f.t.Context(), f.DB, f.Keys.Public(), kept...)
	f.must(err)
	var got []string
	for _, finding := range report.Findings {
		got = append(got, strings.TrimSuffix(finding.String(), ": "+finding.Reason))
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("found %q, want %q", report.Findings, want)
	}
	return report
}

func failsWith(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want one with %q", err, want)
	}
}
