package pgtest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/postgres" //nolint:depguard // This is that package's own test support.
)

// Own is a server that one test has to itself, and so may restart. Its URLs stay the same.
type Own struct {
	OwnerURL, ServiceURL string

	t      testing.TB
	dir    string
	server *postgres.Server
}

// NewOwn starts a server that is removed when the test ends.
func NewOwn(t testing.TB) *Own {
	t.Helper()
	o := &Own{t: t}
	var err error
	o.dir, err = os.MkdirTemp("", "pgtest-") //nolint:usetesting // The server's account cannot pass through t.TempDir.
	o.must(err)
	t.Cleanup(func() {
		if o.server != nil {
			_ = o.server.Stop() // the data is not wanted
		}
		_ = os.RemoveAll(o.dir)
	})
	o.Start()
	o.OwnerURL, o.ServiceURL = o.server.OwnerURL(), o.server.URL()
	conn, err := pgx.Connect(t.Context(), o.OwnerURL)
	o.must(err)
	defer conn.Close(t.Context())
	// A throw-away server would lose its last commits in a crash.
	_, err = conn.Exec(t.Context(), "ALTER DATABASE "+conn.Config().Database+" SET synchronous_commit = on")
	o.must(err)
	return o
}

// Start brings the server back after Stop or Crash.
func (o *Own) Start() {
	o.t.Helper()
	var err error
	o.server, err = postgres.StartThrowaway(o.t.Context(), o.dir)
	o.must(err)
}

// Stop is Postgres's fast shutdown.
func (o *Own) Stop() {
	o.t.Helper()
	o.must(o.server.Stop())
}

// Crash is Postgres's immediate shutdown: the next start replays the write-ahead log.
func (o *Own) Crash() {
	o.t.Helper()
	content, err := os.ReadFile(filepath.Join(o.dir, "data", "postmaster.pid"))
	o.must(err)
	line, _, _ := strings.Cut(string(content), "\n")
	pid, err := strconv.Atoi(line)
	o.must(err)
	o.must(syscall.Kill(pid, syscall.SIGQUIT))
	o.Stop()
}

func (o *Own) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}
