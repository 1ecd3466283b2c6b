//go:build linux

package runner

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// invocation is a call of bwrap in the making. The first error sticks.
type invocation struct {
	options []string
	argv    []string
	files   []*os.File // inherited by bwrap
	tmpfs   []string   // paths inside, one on each file system that lives in memory
	err     error
}

func (s *sandbox) invocation(view view) *invocation {
	call := &invocation{argv: s.command.Argv, tmpfs: []string{"/"}}
	call.add(
		"--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup",
		"--disable-userns", "--new-session", "--die-with-parent",
		"--uid", userID, "--gid", userID, "--hostname", hostName,
		"--proc", "/proc", "--dev", "/dev", "--chdir", s.command.Dir,
	)
	s.addSystem(call, view)
	for _, file := range syntheticEtc {
		call.file(file.path, []byte(file.content))
	}
	s.addMounts(call, view)
	switch {
	case s.egress != nil:
		s.egress.enter(call, s.command.environment())
	case len(s.command.Services) > 0:
		s.enterSteward(call)
	default:
		call.setenv("", s.command.environment())
	}
	call.add("--remount-ro", "/dev", "--remount-ro", "/")
	return call
}

func (i *invocation) add(options ...string) { i.options = append(i.options, options...) }

func (i *invocation) fail(err error) {
	if i.err == nil {
		i.err = err
	}
}

func (i *invocation) setenv(prefix string, variables []string) {
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		i.add("--setenv", prefix+name, value)
	}
}

func (i *invocation) file(path string, content []byte) {
	i.add("--perms", "0444", "--file", i.data(content), path)
}

// startOwnBinary puts our own binary, under the given name, before the call's arguments. Its first is its own descriptor.
func (i *invocation) startOwnBinary(name string, arguments ...string) {
	// By descriptor, the binary may lie in a private folder or have been replaced.
	binary, err := os.Open("/proc/self/exe")
	if err != nil {
		i.fail(fmt.Errorf("open our own binary for the sandbox: %w", err))
		return
	}
	fd := i.inherit(binary)
	i.argv = slices.Concat([]string{"/proc/self/fd/" + fd, fd}, arguments, i.argv)
	i.add("--argv0", name)
}

// inherit takes over a file and returns its descriptor number in bwrap.
func (i *invocation) inherit(file *os.File) string {
	i.files = append(i.files, file)
	return strconv.Itoa(unix.Stderr + len(i.files))
}

// data returns the number of a descriptor from which bwrap can read content.
func (i *invocation) data(content []byte) string {
	fd, err := unix.MemfdCreate("bwrap", unix.MFD_CLOEXEC)
	if err != nil {
		i.fail(os.NewSyscallError("memfd_create", err))
		return ""
	}
	file := os.NewFile(uintptr(fd), "bwrap")
	_, err = io.NewOffsetWriter(file, 0).Write(content)
	i.fail(err)
	return i.inherit(file)
}

// arguments returns bwrap's command line. The options travel in a descriptor,
// as any user of the host can read a command line, and they hold the environment.
func (i *invocation) arguments() ([]string, error) {
	var encoded []byte
	for _, option := range i.options {
		if strings.Contains(option, "\x00") { // would end the option and begin another
			return nil, errors.New("a path or an environment variable for the sandbox holds a NUL byte")
		}
		encoded = append(append(encoded, option...), 0)
	}
	arguments := append([]string{"--args", i.data(encoded), "--"}, i.argv...)
	return arguments, i.err
}

func (i *invocation) close() {
	for _, file := range i.files {
		file.Close()
	}
	i.files = nil
}
