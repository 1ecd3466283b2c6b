//go:build linux

package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// startTimeout bounds the wait for bwrap's first word, and that for its mounts.
	startTimeout = time.Minute
	forever      = -time.Millisecond
)

// ending is what is known of a sandbox once it is gone.
type ending struct {
	started  bool // bwrap got as far as running the command
	exitCode int
	exceeded string
}

// status is one of bwrap's reports. The command cannot forge or suppress them.
type status struct {
	Init     int  `json:"child-pid"`
	ExitCode *int `json:"exit-code"` // never sent unless the command started
}

// supervise starts bwrap and stays until every process in it has ended.
func (s *sandbox) supervise(ctx context.Context, call *invocation) (ending, error) {
	reports, reporter, err := os.Pipe()
	if err != nil {
		return ending{}, err
	}
	defer reports.Close()
	call.add("--json-status-fd", call.inherit(reporter))
	gate := call.gate(s.runner.seccomp)
	defer gate.close()

	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	bwrap, err := s.start(call, abort)
	if err != nil {
		return ending{}, err
	}
	decoder := json.NewDecoder(reports)
	var first status
	_ = reports.SetReadDeadline(time.Now().Add(startTimeout)) // pipes support deadlines
	err = decoder.Decode(&first)
	_ = reports.SetReadDeadline(time.Time{})
	pidfd := -1
	if err == nil {
		pidfd, err = unix.PidfdOpen(first.Init, 0)
	}
	if err != nil {
		// The whole group: an init whose bwrap was killed would wait for ever, and hold the output open.
		_ = unix.Kill(-bwrap.Process.Pid, unix.SIGKILL)
		_ = bwrap.Wait() // its output says why it gave up
		if !errors.Is(err, io.EOF) && !errors.Is(err, unix.ESRCH) {
			fmt.Fprintf(&s.output, "waiting for bwrap: %v\n", err)
		}
		return ending{}, nil
	}
	defer unix.Close(pidfd)

	var last status
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		for last.ExitCode == nil && decoder.Decode(&last) == nil {
			continue
		}
	}()
	dog := &watchdog{init: first.Init, gate: gate, limits: s.command.Limits, tmpfs: call.tmpfs, keeps: s.keeps}
	defer dog.close()
	exceeded, err := dog.watch(running, exited)

	// The kernel ends every process in a namespace before its init.
	_ = unix.PidfdSendSignal(pidfd, unix.SIGKILL, nil, 0) // fails if it is gone already
	await(pidfd, unix.POLLIN, forever)
	_ = bwrap.Wait() // its report has the exit status
	<-exited
	// bwrap may leave init an orphan, which is ours to reap if we are a container's process 1.
	_ = unix.Waitid(unix.P_PIDFD, pidfd, nil, unix.WEXITED|unix.WNOHANG, nil)

	if err := cmp.Or(ctx.Err(), context.Cause(running)); err != nil {
		return ending{}, err
	}
	if err != nil {
		return ending{}, fmt.Errorf("cannot hold the sandbox to its limits: %w", err)
	}
	end := ending{exceeded: exceeded}
	if last.ExitCode != nil {
		end.started, end.exitCode = true, *last.ExitCode
	}
	if end.started && exceeded == "" {
		end.exceeded, err = dog.lastLook(end.exitCode)
	}
	return end, err
}

func (s *sandbox) start(call *invocation, abort context.CancelCauseFunc) (*exec.Cmd, error) {
	defer call.close()
	arguments, err := call.arguments()
	if err != nil {
		return nil, err
	}
	// Descriptors that the service itself inherited would pass on to the command.
	if err := unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return nil, fmt.Errorf("the sandbox needs Linux 5.14 or later: close_range: %w", err)
	}
	bwrap := &exec.Cmd{
		Path:        s.runner.bwrap,
		Args:        slices.Concat([]string{"bwrap"}, s.runner.label(), arguments),
		Env:         []string{}, // nil would inherit ours, for the command to read in /proc/1/environ
		Dir:         "/",
		Stdout:      &s.output,
		Stderr:      &s.output,
		ExtraFiles:  call.files,
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	}
	if s.command.Tee != nil {
		// One writer for both, so that they share a pipe and keep their order.
		bwrap.Stdout = io.MultiWriter(&s.output, abortOnError{s.command.Tee, abort})
		bwrap.Stderr = bwrap.Stdout
	}
	if err := bwrap.Start(); err != nil {
		return nil, fmt.Errorf("start the sandbox as user %d: %w", os.Geteuid(), err)
	}
	return bwrap, nil
}

// await reports whether a descriptor had an event in time.
func await(fd int, events int16, timeout time.Duration) bool {
	for {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: events}}, int(timeout.Milliseconds()))
		if !errors.Is(err, unix.EINTR) {
			return ready > 0
		}
	}
}

// abortOnError keeps a writer's failure from passing for the command's.
type abortOnError struct {
	writer io.Writer
	abort  context.CancelCauseFunc
}

func (a abortOnError) Write(p []byte) (int, error) {
	n, err := a.writer.Write(p)
	if err != nil {
		a.abort(err)
	}
	return n, err
}
