package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
)

// quotedLogBytes is how much of the log's end an error quotes.
const quotedLogBytes = 2000

type process struct {
	*os.Process
	done chan struct{}
	err  error // set once done is closed
}

// spawn starts one of Postgres's programs, with its output replacing the log.
func (s *Server) spawn(input, program string, arguments ...string) (*process, error) {
	log, err := os.OpenFile(filepath.Join(s.dir, logFile), os.O_CREATE|os.O_WRONLY|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd := exec.Command(filepath.Join(s.bin, program), arguments...) //nolint:noctx // It outlives the start's context.
	cmd.Dir = s.dir
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC"}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), log, log
	cmd.ExtraFiles = []*os.File{s.childLock}
	// The server must stay up while the service drains.
	linux.AsServer(cmd, s.account)

	p := &process{done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Pdeathsig fires when the starting thread ends, so this one is kept until the child has.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		p.Process = cmd.Process
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.done)
		}
	}()
	if err := <-started; err != nil {
		if errors.Is(err, fs.ErrPermission) && s.account != nil {
			return nil, explainDenial(err, s.account, s.dir, s.bin)
		}
		return nil, err
	}
	return p, nil
}

// run runs one of Postgres's programs to its end.
func (s *Server) run(ctx context.Context, input, program string, arguments ...string) error {
	p, err := s.spawn(input, program, arguments...)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		_ = p.stop() // It reports the interruption that we caused.
		return ctx.Err()
	case <-p.done:
	}
	if p.err != nil {
		return s.failure(program, p.err)
	}
	return nil
}

// stop asks for a fast shutdown, then for an immediate one, from which the next start recovers.
func (p *process) stop() error {
	_ = p.Signal(syscall.SIGINT) // It fails only if the process has already ended.
	select {
	case <-p.done:
		return p.err
	case <-time.After(stopTimeout):
		_ = p.Signal(syscall.SIGQUIT)
		<-p.done
		return fmt.Errorf("no clean shutdown within %s", stopTimeout)
	}
}

func (s *Server) failure(program string, cause error) error {
	if cause == nil {
		cause = errors.New("it stopped early")
	}
	path := filepath.Join(s.dir, logFile)
	return fmt.Errorf("%s failed: %w; %s ends:\n%s", program, cause, path, logTail(path))
}

func logTail(path string) string {
	log, err := os.Open(path)
	if err != nil {
		return err.Error()
	}
	defer log.Close()
	_, _ = log.Seek(-quotedLogBytes, io.SeekEnd) // A shorter log is read from its start.
	tail, _ := io.ReadAll(io.LimitReader(log, quotedLogBytes))
	return strings.TrimSpace(string(tail))
}
