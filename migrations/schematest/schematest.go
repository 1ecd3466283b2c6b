// Package schematest gives a test a database that has the schema. Its TestMain must call [pgtest.Main].
package schematest

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/migrations"
)

// New is a migrated database, as the service's role sees it.
func New(t testing.TB) *pgxpool.Pool {
	t.Helper()
	_, service := NewWithOwner(t)
	return service
}

// NewWithOwner also gives the role that owns the tables.
func NewWithOwner(t testing.TB) (owner, service *pgxpool.Pool) {
	t.Helper()
	ownerURL, serviceURL := pgtest.New(t)
	owner, service = connect(t, ownerURL), connect(t, serviceURL)
	if err := migrations.Apply(t.Context(), owner, service.Config().ConnConfig.User); err != nil {
		t.Fatal(err)
	}
	return owner, service
}

func connect(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}
