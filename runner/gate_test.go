package runner

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// wrapBubblewrap returns a PATH whose bwrap is a script, in which $bwrap is the real one.
func wrapBubblewrap(t *testing.T, script string) string {
	t.Helper()
	bwrap, err := exec.LookPath("bwrap")
	bin := tempDir(t)
	path := filepath.Join(bin, "bwrap")
	must(t, err, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nbwrap=%s\n%s\nexec $bwrap \"$@\"\n", bwrap, script), 0o755), os.Chmod(path, 0o755))
	return bin + ":" + os.Getenv("PATH")
}

// heldSandbox is a service whose sandbox stays among its mounts until held is closed.
type heldSandbox struct {
	service *exec.Cmd
	dir     string
	held    *os.File
	pidfds  []int
}

func holdSandbox(t *testing.T) heldSandbox {
	t.Helper()
	dir := tempDir(t)
	mark, fifo := rand.Text(), filepath.Join(tempDir(t), "fifo")
	must(t, unix.Mkfifo(fifo, 0o644), os.Chmod(fifo, 0o644))
	// Init stays among its mounts for as long as the file that it copies has not ended.
	path := wrapBubblewrap(t, fmt.Sprintf(`case "$*" in *%s*) exec $bwrap --file 0 /held "$@" <%s; esac`, mark, fifo))
	service := exec.CommandContext(t.Context(), "/proc/self/exe", dir, mark)
	service.Env = append(os.Environ(), roleVariable+"=silent-service", "PATH="+path)
	must(t, service.Start())
	held, err := os.OpenFile(fifo, os.O_WRONLY, 0)
	must(t, err)
	t.Cleanup(func() { held.Close() })
	_, err = held.Write(make([]byte, 2<<20)) // more than a pipe holds, so init is reading
	must(t, err)

	var pidfds []int
	for _, pid := range marked(mark) {
		if pidfd, err := unix.PidfdOpen(pid, 0); err == nil {
			t.Cleanup(func() { _, _ = unix.PidfdSendSignal(pidfd, unix.SIGKILL, nil, 0), unix.Close(pidfd) })
			pidfds = append(pidfds, pidfd)
		}
	}
	wantEqual(t, len(pidfds), 3) // the service, bwrap and init
	return heldSandbox{service, dir, held, pidfds}
}

func (h heldSandbox) killService(t *testing.T) {
	t.Helper()
	must(t, h.service.Process.Kill())
	wantError(t, h.service.Wait(), "killed")
}

// await fails unless the number of processes left falls to the given one.
func (h heldSandbox) await(t *testing.T, left int) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; {
		var alive []unix.PollFd
		for _, pidfd := range h.pidfds {
			if !await(pidfd, unix.POLLIN, 0) {
				alive = append(alive, unix.PollFd{Fd: int32(pidfd), Events: unix.POLLIN})
			}
		}
		if len(alive) == left {
			return
		}
		if len(alive) < left || time.Now().After(deadline) {
			t.Fatalf("%d processes are left, want %d", len(alive), left)
		}
		_, _ = unix.Poll(alive, 1000) // the next round tells what happened
	}
}

func TestNothingRunsIfTheServiceDiesDuringTheMounts(t *testing.T) {
	sandbox := holdSandbox(t)
	sandbox.killService(t)
	sandbox.await(t, 1)
	must(t, sandbox.held.Close())
	sandbox.await(t, 0)
}

func TestTheNextStartEndsOnlyItsOwnOrphans(t *testing.T) {
	sandbox := holdSandbox(t)
	restart := func() {
		_, err := New(t.Context(), Config{Dir: sandbox.dir})
		must(t, err)
	}
	restart()
	sandbox.await(t, 3)

	sandbox.killService(t)
	sandbox.await(t, 1)
	newRunner(t)
	sandbox.await(t, 1)

	restart()
	sandbox.await(t, 0)
}

func TestABubblewrapKilledBeforeItsFirstWordLeavesNothing(t *testing.T) {
	// The child stands for init: it holds the output, and waits for a bwrap that is gone.
	t.Setenv("PATH", wrapBubblewrap(t, `[ "$1" = --version ] || exec /bin/bash -c 'for fd in {3..99}; do exec {fd}>&-; done; /bin/sleep infinity & kill -9 $$'`))
	_, err := New(t.Context(), Config{Dir: tempDir(t)})
	wantError(t, err, "bwrap ended without a word")
}
