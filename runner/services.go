//go:build linux

package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// maxServiceWait is how long each service may take to get ready, unless that is over half of the command's time.
	maxServiceWait   = time.Minute
	maxServiceOutput = 8 << 10
	maxJournal       = 1 << 20
	exitNoService    = 125
)

// servicePlan is what the steward is to do. It travels in a descriptor, so that
// the command's variables, such as LD_PRELOAD, do not act on the steward.
type servicePlan struct {
	Services  []Service
	Argv, Env []string
	Wait      time.Duration
}

// journalEntry is how things stand, should the steward end now. Repository code can
// reach the journal, but gains nothing: an entry can only make its command fail.
type journalEntry struct {
	Failure     *ServiceFailure
	ExecFailure string
}

func (c Command) validateServices() error {
	if len(c.Services) > 0 && c.Egress != nil {
		return errors.New("a command with a network cannot have services")
	}
	for _, service := range c.Services {
		if len(service.Argv) == 0 || service.Port < 1 {
			return fmt.Errorf("the service %q needs a program and a port", service.Name)
		}
	}
	return nil
}

// enterSteward makes the call start the steward, which starts the services and then the command.
func (s *sandbox) enterSteward(call *invocation) {
	c := s.command
	plan, err := json.Marshal(servicePlan{Services: c.Services, Argv: c.Argv, Env: c.environment(), Wait: min(maxServiceWait, c.Limits.Time/2)})
	call.fail(err)
	journal := call.data(nil)
	if call.err != nil {
		return
	}
	// The call closes its files once bwrap has them.
	ours, err := unix.FcntlInt(call.files[len(call.files)-1].Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		call.fail(os.NewSyscallError("fcntl", err))
		return
	}
	s.journal = os.NewFile(uintptr(ours), "journal")
	call.argv = nil
	call.startOwnBinary(stewardName, call.data(plan), journal)
}

// withServices adds the steward's last word to a result.
func (s *sandbox) withServices(result Result) (Result, error) {
	var last *journalEntry
	for decoder := json.NewDecoder(io.NewSectionReader(s.journal, 0, maxJournal)); ; {
		var entry journalEntry
		if decoder.Decode(&entry) != nil {
			break
		}
		last = &entry
	}
	switch {
	case last == nil && result.ExitCode != 0 && result.Exceeded == "":
		return Result{}, fmt.Errorf("the sandbox cannot start services: %.1000s", result.Output)
	case last == nil:
	case last.ExecFailure != "":
		return cannotExecute(s.command.Argv[0], last.ExecFailure), nil
	case last.Failure != nil:
		result.Service, result.ExitCode = last.Failure, cmp.Or(result.ExitCode, exitNoService)
		if result.Exceeded != "" {
			result.Service.What += ": the sandbox " + result.Exceeded
		}
	}
	return result, nil
}
