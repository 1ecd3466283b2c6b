//go:build linux

package runner

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strconv"

	"golang.org/x/sys/unix"
)

// label tells the sandboxes of one folder apart in the list of processes, by an option that does nothing.
func (r *Runner) label() []string {
	return []string{"--unsetenv", fmt.Sprintf("SANDBOX_%.8X", sha256.Sum256([]byte(r.emptyLayer)))}
}

// endOrphans kills the sandboxes that have lost their bwrap. A service that is killed just as one
// starts can leave it behind: bwrap's init binds its life to its parent's late, without a second look.
func (r *Runner) endOrphans() {
	label := []byte("\x00" + r.label()[1] + "\x00")
	labelled := func(pid string) bool {
		commandLine, _ := os.ReadFile("/proc/" + pid + "/cmdline") // empty once it is gone
		return bytes.Contains(commandLine, label)
	}
	parentOfInit := regexp.MustCompile(`(?ms)^PPid:\t(\d+)$.*^NSpid:[\t\d]+\t1$`)
	processes, _ := os.ReadDir("/proc") // the probe reports a missing /proc
	for _, process := range processes {
		pid, err := strconv.Atoi(process.Name())
		if err != nil || !labelled(process.Name()) {
			continue
		}
		// Opened before the look that decides, so that no later process of that number is hit.
		pidfd, err := unix.PidfdOpen(pid, 0)
		if err != nil {
			continue
		}
		status, _ := os.ReadFile("/proc/" + process.Name() + "/status")
		if parent := parentOfInit.FindSubmatch(status); parent != nil && labelled(process.Name()) && !labelled(string(parent[1])) {
			_ = unix.PidfdSendSignal(pidfd, unix.SIGKILL, nil, 0) // fails if it is gone already
		}
		unix.Close(pidfd)
	}
}
