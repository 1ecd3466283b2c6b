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

func TestNothingRunsIfTheServiceDiesDuringTheMounts(t *testing.T) {
	mark, fifo := rand.Text(), filepath.Join(tempDir(t), "fifo")
	must(t, unix.Mkfifo(fifo, 0o644), os.Chmod(fifo, 0o644))
	// Init stays among its mounts for as long as the file that it copies has not ended.
	path := wrapBubblewrap(t, fmt.Sprintf(`case "$*" in *%s*) exec $bwrap --file 0 /held "$@" <%s; esac`, mark, fifo))
	service := exec.CommandContext(t.Context(), "/proc/self/exe", tempDir(t), mark)
	service.Env = append(os.Environ(), roleVariable+"=silent-service", "PATH="+path)
	must(t, service.Start())
	held, err := os.OpenFile(fifo, os.O_WRONLY, 0)
	must(t, err)
	defer held.Close()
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
	must(t, service.Process.Kill())
	wantError(t, service.Wait(), "killed")
	must(t, held.Close())
	for _, pidfd := range pidfds {
		if !await(pidfd, unix.POLLIN, 10*time.Second) {
			t.Fatal("the sandbox outlived the service")
		}
	}
}

func TestABubblewrapKilledBeforeItsFirstWordLeavesNothing(t *testing.T) {
	// The child stands for init: it holds the output, and waits for a bwrap that is gone.
	t.Setenv("PATH", wrapBubblewrap(t, `[ "$1" = --version ] || exec /bin/bash -c 'for fd in {3..99}; do exec {fd}>&-; done; /bin/sleep infinity & kill -9 $$'`))
	_, err := New(t.Context(), Config{Dir: tempDir(t)})
	wantError(t, err, "bwrap ended without a word")
}
