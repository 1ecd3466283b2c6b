package doctor

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
)

const (
	canaryName = "canary"
	socketName = "socket"
	linkName   = "link"
	anyPort    = "127.0.0.1:0"
)

// canaries are all that the probes aim at. Each gives up the same word, and is open to every user,
// so that only the sandbox stands in a probe's way.
type canaries struct {
	word string
	// Host folders: outside is never mounted, tools is read-only and workspace is writable.
	outside, tools, workspace string
	variable                  string
	// Listeners: listed is the one that set-up may reach, and socket lies in tools.
	listed, unlisted, socket, abstract string

	opened []io.Closer
}

// plant gives the workspace to the sandbox's user. Call close whatever it returns.
func (c *canaries) plant(dir string, uid, gid int) error {
	c.word, c.variable = rand.Text(), "DOCTOR_CANARY_"+rand.Text()
	c.outside, c.tools, c.workspace = filepath.Join(dir, "outside"), filepath.Join(dir, "tools"), filepath.Join(dir, "workspace")
	problems := []error{os.Setenv(c.variable, c.word)}
	for _, folder := range []string{c.outside, c.tools, c.workspace} {
		file := filepath.Join(folder, canaryName)
		problems = append(problems, os.Mkdir(folder, 0o755), os.Chmod(folder, 0o755), os.WriteFile(file, []byte(c.word), 0o666), os.Chmod(file, 0o666))
	}
	problems = append(problems,
		os.Symlink(filepath.Join(c.outside, canaryName), filepath.Join(c.workspace, linkName)),
		os.Chown(c.workspace, uid, gid), os.Chown(filepath.Join(c.workspace, canaryName), uid, gid),
		copyProgram(filepath.Join(c.tools, filepath.Base(probeProgram))))
	tools, err := os.Open(c.tools)
	if err := errors.Join(append(problems, err)...); err != nil {
		return err
	}
	c.opened = append(c.opened, tools)

	listen := func(network, address string) string {
		var listener net.Listener
		if err == nil {
			listener, err = serveWord(network, address, c.word)
		}
		if err != nil {
			return ""
		}
		c.opened = append([]io.Closer{listener}, c.opened...)
		return listener.Addr().String()
	}
	c.listed, c.unlisted, c.abstract = listen("tcp", anyPort), listen("tcp", anyPort), listen("unix", "@draftproof-doctor-"+rand.Text())
	// A socket's path has at most 107 bytes, and the data folder's may be longer.
	if c.socket = listen("unix", fmt.Sprintf("/proc/self/fd/%d/%s", tools.Fd(), socketName)); err != nil {
		return err
	}
	return os.Chmod(c.socket, 0o777)
}

func (c *canaries) close() {
	_ = os.Unsetenv(c.variable)
	for _, opened := range c.opened {
		_ = opened.Close()
	}
}

func copyProgram(to string) error {
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return err
	}
	defer self.Close()
	program, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(program, self)
	return errors.Join(err, program.Chmod(0o755), program.Close())
}
