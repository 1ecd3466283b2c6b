// Package pgtest gives each test an empty database on a real server, with the
// roles and rights of the embedded one. A test binary shares one server:
// a container where Docker answers, and otherwise the embedded one.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/draftproof/draftproof/internal/containertest" //nolint:depguard // Test support, as this package is.
	"github.com/draftproof/draftproof/internal/postgres"      //nolint:depguard // This is that package's own test support.
)

var (
	dir        string
	cluster    postgres.Cluster
	stopServer func() error
	databases  atomic.Int64

	startServer = sync.OnceValue(func() (err error) {
		if cluster, stopServer, err = startContainer(context.Background(), dir); err == nil {
			return nil
		} else if !errors.Is(err, containertest.ErrNoDocker) {
			fmt.Fprintln(os.Stderr, "pgtest: using the embedded Postgres, as Docker cannot start one:", err)
		}
		server, err := postgres.StartThrowaway(context.Background(), dir)
		if err == nil {
			cluster, stopServer = server.Cluster(), server.Stop
		}
		return err
	})
)

// Main runs the tests, then stops the server if one was needed. Call it from
// TestMain: os.Exit(pgtest.Main(m)).
func Main(m *testing.M) int {
	var err error
	if dir, err = os.MkdirTemp("", "pgtest-"); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		return 1
	}
	defer os.RemoveAll(dir)
	code := m.Run()
	if stopServer != nil {
		if err := stopServer(); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
			return 1
		}
	}
	return code
}

// New makes an empty database that is dropped when the test ends.
func New(t testing.TB) (ownerURL, serviceURL string) {
	t.Helper()
	if dir == "" {
		t.Fatal("pgtest: TestMain must call pgtest.Main, which stops the server")
	}
	if err := startServer(); err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprintf("test_%d", databases.Add(1))
	ownerURL, serviceURL, err := cluster.CreateDatabase(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := cluster.DropDatabase(context.WithoutCancel(t.Context()), name); err != nil {
			t.Error(err)
		}
	})
	return ownerURL, serviceURL
}
