package query_test

import (
	"errors"
	"flag"
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/redact"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(pgtest.Main(m))
}

var (
	operator = query.Viewer{Login: "(operator)", Operator: true}
	log      = audit.Log{Redactor: redact.New()}
)

// failer is a test, a benchmark or a property.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readerOf(db *pgxpool.Pool, viewer query.Viewer) query.Reader {
	return query.Reader{DB: db, Audit: log, Viewer: viewer, Via: "api"}
}

func all(t failer, rows iter.Seq2[query.Row, error]) (found []query.Row) {
	t.Helper()
	for row, err := range rows {
		check(t, err)
		found = append(found, row)
	}
	return found
}

func idsOf(rows []query.Row) (ids []int64) {
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func expectIDs(t *testing.T, what any, rows []query.Row, want ...int64) {
	t.Helper()
	if got := idsOf(rows); !slices.Equal(got, want) {
		t.Errorf("%v selects %v, want %v", what, got, want)
	}
}
