package schematest

import (
	"embed"
	"io/fs"
	"path"
	"testing"

	"github.com/jackc/pgx/v5"
)

//go:embed testdata
var stored embed.FS

// Release is what an earlier build stored while doing real work. Every later build must open it.
type Release struct {
	fs.FS
	Name string
}

// EachRelease runs a test for each.
func EachRelease(t *testing.T, test func(*testing.T, Release)) {
	entries, _ := stored.ReadDir("testdata") // It is compiled in.
	for _, entry := range entries {
		files, _ := fs.Sub(stored, path.Join("testdata", entry.Name()))
		t.Run(entry.Name(), func(t *testing.T) { test(t, Release{files, entry.Name()}) })
	}
}

// File is the text of one of the release's files.
func (r Release) File(t testing.TB, name string) string {
	t.Helper()
	content, err := fs.ReadFile(r, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Load fills an empty database, and does not migrate it.
func (r Release) Load(t testing.TB, ownerURL string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), ownerURL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), r.File(t, "database.sql")); err != nil {
		t.Fatal(err)
	}
}
