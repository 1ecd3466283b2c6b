package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"
)

// Command is one program to run in a sandbox of its own.
type Command struct {
	Argv   []string
	Dir    string   // absolute, inside the sandbox; Home if empty
	Env    []string // NAME=value, laid over the fixed HOME, TMPDIR, LANG, CI and kin
	Path   []string // searched before the system's folders
	Mounts []Mount  // Home and /tmp are empty and writable unless mounted
	Egress *Egress  // nil leaves only the sandbox's own loopback
	Image  *Image   // nil shows the host's system
	Limits Limits
	Tee    io.Writer // if set, gets all of the output, of which Result.Output keeps only the ends
	// Services are ready before the command starts, and end with it. Their output is kept apart.
	Services []Service
}

// Mount shows host folders at a path in the sandbox. Layers are never written.
type Mount struct {
	At       string
	Layers   []string // lowest first; may hold whiteouts
	ReadOnly bool
	// Keep receives the writes, which are otherwise thrown away. It is an empty
	// folder or an earlier Keep, owned by Owner, and can serve as a layer
	// afterwards. While the command runs it is moved into a folder beside it.
	Keep string
}

// Egress lets a command reach some hosts.
type Egress struct {
	Hosts  []string // host (ports 80 and 443), host:port or *.suffix
	CAFile string   // PEM certificates to trust besides the system's
	// Registries are reached too, and read with a credential.
	Registries []Registry
}

// Limits bound a command with all its descendants. Zero means the default.
type Limits struct {
	Time      time.Duration
	Memory    int64 // bytes, including the files that are thrown away, which live in memory
	Disk      int64 // bytes of those files and of everything in Keep folders
	Processes int   // threads count too
}

// Result says how a command ended.
type Result struct {
	ExitCode     int      // 128+N after signal N; 126 or 127 if it could not be started
	Output       []byte   // head and tail, at most MaxOutput bytes
	Exceeded     string   // the limit it broke, such as "ran longer than 15m0s"; ExitCode is then never 0
	NotFound     bool     // Argv[0] isn't there
	RefusedHosts []string // what the proxy turned down, spelled as for Egress.Hosts
	Duration     time.Duration
	// RegistryFaults are sentences on what went wrong with Egress.Registries.
	RegistryFaults []string
	// Service is set if one failed. ExitCode is then never 0, and says nothing of the command.
	Service *ServiceFailure
}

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
