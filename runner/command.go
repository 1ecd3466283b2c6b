// Package runner runs untrusted commands in a bubblewrap sandbox.
//
// A command is an argument list. It sees a read-only system, the mounts it is
// given and its own loopback; nothing else of the host's files, environment or
// network. Its time, memory, processes, disk and output are bounded, and no
// process outlives Run. With an Egress it also reaches the listed hosts,
// through a proxy. There is no unsandboxed mode.
package runner

import (
	"io"
	"time"
)

// Paths inside the sandbox. They never vary, so that build caches keep hitting.
const (
	Workspace = "/workspace"
	Home      = "/home/sandbox"
	Scratch   = "/scratch"
)

// Config says where a Runner keeps its state.
type Config struct {
	Dir string // a private folder; several processes may share it
}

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

// Image is an unpacked container image, shown read-only in place of the host's system.
type Image struct {
	Root string   // a host folder
	Path []string // searched after the command's own folders
	Env  []string // NAME=value; the command's own variables win
}

// Registry is a URL prefix under which the proxy adds a credential to reads. The sandbox never holds it.
type Registry struct {
	URL       string
	TokenFile string // read for each request
	Basic     bool   // rather than Bearer
	Username  string // for Basic; without it the file holds USER:PASSWORD
}

// Service is a server that runs beside a command: in its sandbox, with its variables and under its limits.
type Service struct {
	Name string
	Argv []string // must stay in the foreground
	Dir  string   // the command's if empty
	Port int      // it is ready once this takes connections on the loopback
	Says string   // if set, it is not ready until it has printed this too
}

// ServiceFailure says why a command was not started, or was cut short.
type ServiceFailure struct {
	Name     string
	What     string // such as "exited with status 1 before it was ready"
	NotFound bool   // its program isn't there
	Output   []byte // the end of what it printed
}
