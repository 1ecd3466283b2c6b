// Package postgres runs a private Postgres server from installed binaries.
//
// The server listens only on a socket that other users cannot reach, never
// outlives the process that started it, and never discards data: a folder that
// it cannot serve is an error that names the remedy.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/draftproof/draftproof/internal/linux"
)

const (
	dataFolder   = "data"
	logFile      = "postgres.log"
	pollInterval = 5 * time.Millisecond
	// stopTimeout bounds a clean shutdown, ours or that of a killed predecessor's server.
	stopTimeout = 30 * time.Second
)

// Server is a running Postgres server.
type Server struct {
	dir       string
	durable   bool
	bin       string         // the folder that holds postgres and initdb
	account   *linux.Account // nil unless we are root
	socketDir string

	// ownerLock dies with this process. childLock is inherited, and so is
	// free only once every Postgres process on dir has ended.
	ownerLock *flock.Flock
	childLock *os.File

	// unwatch, if set, returns once nothing will start the server again.
	unwatch func()

	process  *process
	stopOnce sync.Once
	stopErr  error
}

// Start serves the database kept in dir, creating it on first use. The context
// bounds only the start: the server runs until Stop.
func Start(ctx context.Context, dir string) (*Server, error) {
	return start(ctx, dir, true)
}

// StartThrowaway is Start for data that need not survive a power cut.
func StartThrowaway(ctx context.Context, dir string) (*Server, error) {
	return start(ctx, dir, false)
}

func start(ctx context.Context, dir string, durable bool) (*Server, error) {
	if linux.Require() != nil {
		return nil, errors.New("it runs only on Linux: set DRAFTPROOF_DATABASE_URL to the service's database")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir, durable: durable}
	if err := s.launch(ctx); err != nil {
		_ = s.Stop() // The failure to start says more.
		return nil, fmt.Errorf("embedded database: %w", err)
	}
	return s, nil
}

func (s *Server) launch(ctx context.Context) error {
	if err := s.lock(ctx); err != nil {
		return err
	}
	major, err := dataVersion(s.data())
	if err != nil {
		return err
	}
	if s.bin, err = findBinaries(ctx, major); err != nil {
		return err
	}
	if s.account, err = chooseAccount(s.data()); err != nil {
		return err
	}
	if major == 0 {
		if err := s.initialize(ctx); err != nil {
			return err
		}
	}
	if err := s.clearStaleFiles(); err != nil {
		return err
	}
	if err := s.chooseSocketDir(); err != nil {
		return err
	}
	return s.serve(ctx)
}

func (s *Server) serve(ctx context.Context) error {
	started, err := s.spawn("", "postgres", s.arguments()...)
	if err != nil {
		return err
	}
	s.process = started
	return s.awaitReady(ctx)
}

func (s *Server) data() string { return filepath.Join(s.dir, dataFolder) }

func (s *Server) lock(ctx context.Context) error {
	// Others may pass through dir, as the server's account must; all inside it is private.
	if err := os.MkdirAll(s.dir, 0o711); err != nil {
		return err
	}
	if err := os.Chmod(s.dir, 0o711); err != nil {
		return err
	}
	s.ownerLock = flock.New(filepath.Join(s.dir, "owner.lock"))
	if locked, err := s.ownerLock.TryLock(); err != nil {
		return err
	} else if !locked {
		return fmt.Errorf("%s is in use by another Draftproof process: stop that one, or set another DRAFTPROOF_DATA_DIR", s.dir)
	}
	return s.awaitEarlierServer(ctx)
}

func (s *Server) awaitEarlierServer(ctx context.Context) (err error) {
	if s.childLock, err = os.OpenFile(filepath.Join(s.dir, "server.lock"), os.O_CREATE|os.O_RDONLY, 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	for {
		err := linux.Flock(s.childLock, linux.Exclusive|linux.NoWait)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("an earlier server on %s is still shutting down; try again once it has: %w", s.dir, ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

func (s *Server) arguments() []string {
	settings := []string{
		"listen_addresses=", "port=" + port, "unix_socket_directories=" + s.socketDir, "unix_socket_permissions=0700",
		"shared_buffers=32MB", "max_connections=100", "max_wal_size=256MB", "jit=off",
		"timezone=UTC", "log_timezone=UTC", "log_checkpoints=off",
		// Statements and error details quote rows, which don't belong in a log.
		"log_min_error_statement=panic", "log_error_verbosity=terse",
	}
	arguments := []string{"-D", s.data()}
	for _, setting := range settings {
		arguments = append(arguments, "-c", setting)
	}
	if !s.durable {
		return append(arguments, ThrowawayArguments()...)
	}
	return arguments
}

// ThrowawayArguments make a server quick, and unsafe in a power cut. A machine with many cores tests as many services at once.
func ThrowawayArguments() []string {
	return []string{"--fsync=off", "--full_page_writes=off", "--synchronous_commit=off", "--max_connections=500"}
}

func (s *Server) awaitReady(ctx context.Context) error {
	for {
		if _, ok := Running(s.dir); ok {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.process.done:
			return s.failure("postgres", s.process.err)
		case <-time.After(pollInterval):
		}
	}
}

// Stop ends open sessions and shuts the server down cleanly. It may be called again.
func (s *Server) Stop() error {
	s.stopOnce.Do(func() {
		if s.unwatch != nil {
			s.unwatch()
		}
		if s.process != nil {
			if err := s.process.stop(); err != nil {
				s.stopErr = s.failure("postgres", err)
			}
		}
		removeSocketDir(s.socketDir)
		if s.childLock != nil {
			s.stopErr = errors.Join(s.stopErr, s.childLock.Close())
		}
		if s.ownerLock != nil {
			s.stopErr = errors.Join(s.stopErr, s.ownerLock.Close())
		}
	})
	return s.stopErr
}

// clearStaleFiles removes what a killed server left. Postgres would keep those
// files whenever their process id is in use again, as is usual in a container.
func (s *Server) clearStaleFiles() error {
	socketDir, _ := readPidFile(s.data())
	if answers(socketDir) {
		return fmt.Errorf("a server that Draftproof did not start is running on %s: stop it with pg_ctl", s.data())
	}
	if socketDir != s.socketDir {
		removeSocketDir(socketDir)
	}
	for _, path := range []string{filepath.Join(s.data(), pidFile), filepath.Join(cmp.Or(s.socketDir, s.data()), socketName+".lock")} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
