// Package audittest fills a database with a year of made-up work, for benchmarks.
package audittest

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"strconv"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// What the seeded record holds.
const (
	// RowsPerRun is the length of each run's record. Runs are numbered from 1.
	RowsPerRun = 100
	// Repositories have the ids from 1 to this. The first has an eighth of all rows, and each later one fewer.
	Repositories = 500

	// BusyActor works in the first repository only. FormerActor and FormerFolder appear only in the first tenth of the year.
	BusyActor    = "maintainer-1-0"
	FormerActor  = "former-maintainer"
	FormerFolder = "legacy"
	// CommonFolder and CommonFile are in every repository.
	CommonFolder = "src"
	CommonFile   = "README.md"
)

//go:embed seed.sql
var seed string

// Repository is the name that goes with an id.
func Repository(id int64) string { return fmt.Sprintf("octo-org/service-%d", id) }

// Size is the number of rows to measure on: DRAFTPROOF_BENCH_ROWS, or 10 million.
func Size(t testing.TB) int {
	t.Helper()
	rows, err := strconv.Atoi(cmp.Or(os.Getenv("DRAFTPROOF_BENCH_ROWS"), "10000000"))
	if err != nil || rows < 100*RowsPerRun {
		t.Fatalf("DRAFTPROOF_BENCH_ROWS must be a number of at least %d", 100*RowsPerRun)
	}
	return rows
}

// Seed adds that many audit rows, with their content, runs, branches and spending, to a migrated database
// that has no runs. The rows wait for the sealer. To save time, the record's tables stop using the write-ahead log.
func Seed(t testing.TB, owner *pgxpool.Pool, rows int) {
	t.Helper()
	conn, err := pgx.ConnectConfig(t.Context(), owner.Config().ConnConfig)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	for _, sql := range []string{
		fmt.Sprintf(`CREATE TEMP TABLE size AS SELECT %d AS runs, %d AS repositories`, rows/RowsPerRun, Repositories),
		seed,
		`VACUUM (ANALYZE) audit_log, audit_content, audit_unsealed, runs, branches, spending`,
	} {
		if _, err := conn.Exec(t.Context(), sql); err != nil {
			t.Fatal(err)
		}
	}
}
