//go:build linux

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Run runs a command and returns once all its processes are gone. An error means
// that the sandbox failed or ctx ended, never that the command did badly.
func (r *Runner) Run(ctx context.Context, c Command) (result Result, err error) {
	if err := cmp.Or(ctx.Err(), c.validate()); err != nil {
		return Result{}, err
	}
	if reason := c.unrunnable(); reason != "" {
		return Result{ExitCode: exitCannotRun, Output: []byte(reason + "\n")}, nil
	}
	c.Dir, c.Limits = cmp.Or(c.Dir, Home), c.Limits.withDefaults()
	started := time.Now()

	s := &sandbox{runner: r, command: c}
	defer func() { err = errors.Join(err, s.release()) }()
	if err := s.prepare(); err != nil {
		return Result{}, err
	}
	var end ending
	onDisposableThread(func() { end, err = s.run(ctx) })
	if err != nil {
		return Result{}, err
	}
	result, err = s.result(end)
	result.Duration = time.Since(started)
	return result, err
}

// sandbox holds what one Run needs.
type sandbox struct {
	runner  *Runner
	command Command
	mounts  []Mount // outermost first, with absolute host paths
	keeps   keeps
	egress  *egress  // nil without network
	journal *os.File // the steward's; nil without services
	output  headAndTail
	// imageRoot is empty for the host's system.
	imageRoot string
}

func (s *sandbox) prepare() (err error) {
	if s.imageRoot, err = resolveImage(s.command.Image); err != nil {
		return err
	}
	if s.mounts, err = resolveMounts(s.command.Mounts); err != nil {
		return err
	}
	if s.keeps, err = borrowKeeps(s.mounts, s.runner.uid, s.runner.gid); err != nil {
		return err
	}
	if s.command.Egress != nil {
		s.egress, err = startEgress(*s.command.Egress, s.runner.upstream)
	}
	return err
}

func (s *sandbox) release() error {
	if s.egress != nil {
		s.egress.stop()
	}
	if s.journal != nil {
		s.journal.Close()
	}
	return s.keeps.giveBack()
}

// run changes its thread's user and mounts for good.
func (s *sandbox) run(ctx context.Context) (ending, error) {
	folders := []string{s.runner.emptyLayer, cmp.Or(s.imageRoot, s.runner.emptyLayer)}
	for _, m := range s.mounts {
		folders = append(folders, m.Layers...)
	}
	for _, k := range s.keeps {
		folders = append(folders, k.holder)
	}
	slices.Sort(folders)
	view, err := expose(slices.Compact(folders))
	if err != nil {
		return ending{}, err
	}
	call := s.invocation(view)
	defer call.close()
	if err := becomeUser(s.runner.uid, s.runner.gid); err != nil {
		return ending{}, err
	}
	if err := view.checkAccess(); err != nil {
		return ending{}, err
	}
	return s.supervise(ctx, call)
}

func (s *sandbox) result(end ending) (Result, error) {
	result := Result{ExitCode: end.exitCode, Output: s.output.bytes(), Exceeded: end.exceeded}
	var entry entryOutcome
	if s.egress != nil {
		entry, result.RefusedHosts = s.egress.stop()
		result.RegistryFaults = s.egress.proxy.registryFaults()
	}
	// Until the command starts, only our own programs can have written.
	complaint := strings.TrimSpace(string(result.Output))
	program := s.command.Argv[0]
	switch {
	case end.exceeded != "":
		result.ExitCode = exitSignal + int(unix.SIGKILL)
	case !end.started && strings.HasPrefix(complaint, "bwrap: Can't chdir to "):
		result.ExitCode = exitCannotRun
		result.Output = fmt.Appendf(nil, "cannot enter %s: %s\n", s.command.Dir, lastClause(complaint))
	case !end.started && strings.HasPrefix(complaint, "bwrap: execvp "):
		if s.egress != nil || s.journal != nil {
			return Result{}, fmt.Errorf("the sandbox cannot run our own binary to set up its network or services (%s): make it executable for all, with `chmod a+rx`", lastClause(complaint))
		}
		return cannotExecute(program, lastClause(complaint)), nil
	case !end.started:
		return Result{}, &startError{cmp.Or(complaint, "bwrap ended without a word")}
	case s.egress != nil && !entry.listening:
		return Result{}, fmt.Errorf("the sandbox's network cannot start: %s", complaint)
	case entry.execFailure != "":
		return cannotExecute(program, entry.execFailure), nil
	}
	if s.journal != nil && (end.started || end.exceeded != "") {
		return s.withServices(result)
	}
	return result, nil
}

// lastClause returns the system's reason from the end of bwrap's complaint.
func lastClause(complaint string) string {
	return strings.ToLower(strings.TrimSpace(complaint[strings.LastIndex(complaint, ":")+1:]))
}

func cannotExecute(program, reason string) Result {
	result := Result{ExitCode: exitCannotRun, Output: fmt.Appendf(nil, "cannot run %s: %s\n", program, reason)}
	if reason == unix.ENOENT.Error() {
		result.ExitCode, result.NotFound = exitNotFound, true
	}
	return result
}
