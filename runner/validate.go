//go:build linux

package runner

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	defaultTime      = 15 * time.Minute
	defaultMemory    = 4 << 30
	defaultDisk      = 4 << 30
	defaultProcesses = 4096

	// Both stay below what bwrap and the kernel accept.
	maxArguments     = 4096
	maxArgumentBytes = 120 << 10

	exitCannotRun = 126
	exitNotFound  = 127
	exitSignal    = 128
)

func (l Limits) withDefaults() Limits {
	return Limits{
		Time:      cmp.Or(l.Time, defaultTime),
		Memory:    cmp.Or(l.Memory, defaultMemory),
		Disk:      cmp.Or(l.Disk, defaultDisk),
		Processes: cmp.Or(l.Processes, defaultProcesses),
	}
}

// validate finds the caller's mistakes.
func (c Command) validate() error {
	if l := c.Limits; l.Time < 0 || l.Memory < 0 || l.Disk < 0 || l.Processes < 0 {
		return errors.New("a limit is negative: use zero for the default")
	}
	if c.Dir != "" && !path.IsAbs(c.Dir) {
		return fmt.Errorf("the working folder %q must be absolute", c.Dir)
	}
	for i, variable := range c.Env {
		if strings.Index(variable, "=") < 1 {
			return fmt.Errorf("environment entry %d must have the form NAME=value", i+1)
		}
	}
	for _, dir := range c.Path {
		if !path.IsAbs(dir) || strings.Contains(dir, ":") {
			return fmt.Errorf("%q cannot go on PATH: it must be absolute and hold no colon", dir)
		}
	}
	for i, m := range c.Mounts {
		switch {
		case !path.IsAbs(m.At) || path.Clean(m.At) != m.At || m.At == "/":
			return fmt.Errorf("the mount point %q must be a clean absolute path below /", m.At)
		case m.ReadOnly && (len(m.Layers) != 1 || m.Keep != ""):
			return fmt.Errorf("the read-only mount at %s takes one layer and no Keep folder", m.At)
		case mounted(c.Mounts[:i], m.At):
			return fmt.Errorf("%s is mounted twice", m.At)
		}
	}
	return c.validateServices()
}

// unrunnable says why no system could start Argv in Dir. Those two may come
// from a model, so a fault in them is the command's failure, not the sandbox's.
func (c Command) unrunnable() string {
	all := strings.Join(c.Argv, "") + c.Dir
	switch {
	case len(c.Argv) == 0 || c.Argv[0] == "":
		return "the command names no program"
	case strings.Contains(all, "\x00"):
		return "the command holds a NUL byte"
	case len(c.Argv) > maxArguments || len(all) > maxArgumentBytes:
		return fmt.Sprintf("the command is too long: at most %d arguments and %d bytes", maxArguments, maxArgumentBytes)
	}
	return ""
}

// environment lists the command's variables; of two with one name, the later wins.
func (c Command) environment() []string {
	image := cmp.Or(c.Image, &Image{})
	searched := slices.Concat(c.Path, image.Path, []string{"/usr/local/bin", "/usr/bin", "/bin"})
	return append([]string{
		"PATH=" + strings.Join(searched, ":"),
		"HOME=" + Home, "USER=" + userName, "LOGNAME=" + userName,
		"TMPDIR=/tmp", "LANG=C.UTF-8", "TERM=dumb", "CI=true",
	}, slices.Concat(image.Env, c.Env)...)
}

func mounted(mounts []Mount, at string) bool {
	return slices.ContainsFunc(mounts, func(m Mount) bool { return m.At == at })
}
