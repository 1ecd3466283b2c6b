//go:build linux

package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A sandbox with services begins with our own binary under the name stewardName. It has no
// more rights than the command. When it exits, the kernel ends all else in the sandbox.
const stewardName = "draftproof-sandbox-steward"

const (
	// Looks at a starting service begin often, as most are quick.
	firstKnock, slowestKnock = 2 * time.Millisecond, 50 * time.Millisecond
	// lastWords is how long a dead service's children may hold its output open.
	lastWords = 100 * time.Millisecond
)

func init() {
	if len(os.Args) == 4 && os.Args[0] == stewardName {
		status, err := runSteward(os.Args[2], os.Args[3])
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			status = exitCannotRun
		}
		os.Exit(status)
	}
}

type steward struct {
	servicePlan
	journal *json.Encoder
	servers []*server
	died    chan *server
}

func runSteward(planFD, journalFD string) (status int, err error) {
	plan, planErr := strconv.Atoi(planFD)
	journal, journalErr := strconv.Atoi(journalFD)
	if err := errors.Join(planErr, journalErr, unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)); err != nil {
		return 0, err
	}
	s := steward{journal: json.NewEncoder(os.NewFile(uintptr(journal), "journal"))}
	if err := json.NewDecoder(os.NewFile(uintptr(plan), "plan")).Decode(&s.servicePlan); err != nil {
		return 0, err
	}
	for _, variable := range s.Env {
		name, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(name, value); err != nil {
			return 0, err
		}
	}
	s.died = make(chan *server, len(s.Services))
	// One by one, as a service may need those before it.
	for _, service := range s.Services {
		if err := s.journal.Encode(journalEntry{Failure: &ServiceFailure{Name: service.Name, What: "never got ready"}}); err != nil {
			return 0, err
		}
		if failure := s.start(service); failure != nil {
			return exitNoService, s.journal.Encode(journalEntry{Failure: failure})
		}
	}
	if err := s.journal.Encode(journalEntry{}); err != nil {
		return 0, err
	}
	status, entry := s.runCommand()
	return status, s.journal.Encode(entry)
}

// start returns once the service is ready, or with the reason why it will not be.
func (s *steward) start(service Service) *ServiceFailure {
	started := &server{Service: service, process: inOwnGroup(service.Argv), said: service.Says == ""}
	process := started.process
	process.Dir, process.Stdout, process.Stderr, process.WaitDelay = service.Dir, started, started, lastWords
	if err := process.Start(); err != nil {
		reason := execErrno(err)
		return &ServiceFailure{Name: service.Name, What: "cannot be started: " + reason.Error(), NotFound: reason == unix.ENOENT}
	}
	s.servers = append(s.servers, started)
	go func() {
		_ = process.Wait() // its state has the status
		s.died <- started
	}()
	deadline := time.After(s.Wait)
	for pause := firstKnock; !started.hasSpoken() || !started.listens(); pause = min(pause+pause/4, slowestKnock) {
		select {
		case dead := <-s.died:
			return dead.failure("exited with status %d before the command could start", exitStatus(dead.process))
		case <-deadline:
			return started.failure("was not ready on port %d within %s", service.Port, s.Wait)
		case <-time.After(pause):
		}
	}
	return nil
}

// runCommand gives up on the command as soon as a service dies: its results would mean nothing.
func (s *steward) runCommand() (status int, _ journalEntry) {
	command := inOwnGroup(s.Argv)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Start(); err != nil {
		return exitCannotRun, journalEntry{ExecFailure: execErrno(err).Error()}
	}
	ended := make(chan struct{})
	go func() {
		// How it ended is read from its state.
		_ = command.Wait()
		close(ended)
	}()
	select {
	case dead := <-s.died:
		return exitNoService, journalEntry{Failure: dead.failure("exited with status %d while the command ran", exitStatus(dead.process))}
	case <-ended:
	}
	// The command may have noticed a death sooner than we did.
	for _, server := range s.servers {
		if !server.listens() {
			return exitNoService, journalEntry{Failure: server.failure("stopped listening on port %d while the command ran", server.Port)}
		}
	}
	return exitStatus(command), journalEntry{}
}

// inOwnGroup keeps a script's `kill 0` from reaching the steward and the others.
func inOwnGroup(argv []string) *exec.Cmd {
	process := exec.Command(argv[0], argv[1:]...) //nolint:noctx // it ends with the sandbox
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return process
}

func exitStatus(process *exec.Cmd) int {
	if status := process.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return exitSignal + int(status.Signal())
	}
	return process.ProcessState.ExitCode()
}

// server is a service that has been started. It takes the service's output.
type server struct {
	Service
	process *exec.Cmd

	mu   sync.Mutex
	tail []byte
	said bool
}

func (s *server) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tail = append(s.tail, p...)
	s.said = s.said || bytes.Contains(s.tail, []byte(s.Says))
	s.tail = append(s.tail[:0], lastBytes(s.tail, maxServiceOutput)...)
	return len(p), nil
}

func (s *server) hasSpoken() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.said
}

func (s *server) listens() bool {
	for _, loopback := range []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback} {
		if connection, err := net.DialTCP("tcp", nil, &net.TCPAddr{IP: loopback, Port: s.Port}); err == nil {
			connection.Close()
			return true
		}
	}
	return false
}

func (s *server) failure(format string, args ...any) *ServiceFailure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &ServiceFailure{Name: s.Name, What: fmt.Sprintf(format, args...), Output: bytes.Clone(s.tail)}
}
