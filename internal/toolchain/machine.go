package toolchain

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Machine is what the operator's machine offers to projects.
type Machine struct {
	Installs []Install
	Mirrors  Mirrors
	// Image, if set, is the system that commands see. Installs are then folders inside it.
	Image *Image
}

// Install is a folder that is mounted read-only, with its bin/ on PATH.
type Install struct {
	// Program is empty for a folder that the operator listed.
	Program string
	// Dir is empty for a program that is part of /usr, which the sandbox has anyway.
	Dir string
	// Version changes whenever results from before may no longer hold.
	Version string
	// Sources are host folders, such as a standard library, that the model may read.
	Sources []string
	// Fetched is set for a download: the host folder that is mounted at Dir's parent.
	Fetched string

	language string
	// spare marks a version that only a pin brings into use.
	spare bool
	// parts lists the components of a Rust toolchain, one a line.
	parts string
}

// Mirrors are the operator's replacements for the public registries. Empty means the public one.
type Mirrors struct {
	GoProxy, GoSumDB, NPM, PyPI, Cargo, Maven string
	// Node, Python and Rustup serve toolchains.
	Node, Python, Rustup string
	// HasCA says that set-up is given the operator's CA, in the bundle that SSL_CERT_FILE names.
	HasCA   bool
	Private []PrivateRegistry
}

// install returns where a program is, if the machine has it.
func (m Machine) install(program string) (Install, bool) {
	at := slices.IndexFunc(m.Installs, func(i Install) bool { return i.Program == program })
	if at < 0 {
		return Install{}, false
	}
	return m.Installs[at], true
}

// Locate finds each language's programs, in the operator's folders first and then on PATH.
// It passes over a program whose folder also holds the user's home or the private folder.
func Locate(ctx context.Context, folders []string, private string) []Install {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	found := make([][]Install, len(languages))
	var asking sync.WaitGroup
	for i, l := range languages {
		asking.Go(func() { found[i] = l.locateAll(finder{ctx: ctx, folders: folders}) })
	}
	asking.Wait()

	var installs []Install
	for _, folder := range folders {
		installs = append(installs, Install{Dir: folder})
	}
	for _, install := range slices.Concat(found...) {
		if install.Dir == "/usr" || install.Dir == "/usr/local" {
			install.Dir = ""
		} else if !isOwnFolder(install.Dir, private) {
			continue
		}
		installs = append(installs, install)
	}
	return installs
}

// isOwnFolder is false for a prefix that a program shares with the user's other files, which must not be mounted.
func isOwnFolder(dir, private string) bool {
	guarded := []string{"/opt", private}
	if home, err := os.UserHomeDir(); err == nil {
		guarded = append(guarded, home, filepath.Join(home, ".local"))
	}
	if account, err := user.Current(); err == nil {
		guarded = append(guarded, account.HomeDir, filepath.Join(account.HomeDir, ".local"))
	}
	resolved, err := filepath.EvalSymlinks(dir)
	return err == nil && filepath.IsAbs(resolved) && !slices.ContainsFunc(guarded, func(folder string) bool {
		folder, _ = filepath.EvalSymlinks(folder)
		return strings.HasPrefix(folder+"/", strings.TrimSuffix(resolved, "/")+"/")
	})
}

// finder asks the operator's own programs where they are installed.
type finder struct {
	ctx     context.Context
	folders []string
	// image, if set, is asked in place of the machine.
	image *Image
}

// path returns a program's file, after symbolic links, or "".
func (f finder) path(program string) string {
	if f.image != nil {
		return strings.Join(f.ask(1, "sh", "-c", `file=$(command -v "$0") && readlink -f "$file"`, program), "")
	}
	found, _ := filepath.EvalSymlinks(f.lookUp(program))
	if !filepath.IsAbs(found) {
		return ""
	}
	return found
}

func (f finder) lookUp(program string) string {
	for _, folder := range f.folders {
		if found, err := exec.LookPath(filepath.Join(folder, "bin", program)); err == nil {
			return found
		}
	}
	found, _ := exec.LookPath(program)
	return found
}

// ask runs a program and returns the lines that it prints, or nil unless there are that many.
func (f finder) ask(lines int, program string, args ...string) []string {
	output, err := f.output(program, args)
	if answer := strings.Split(strings.TrimSpace(string(output)), "\n"); err == nil && len(answer) == lines {
		return answer
	}
	return nil
}

func (f finder) output(program string, args []string) ([]byte, error) {
	if f.image != nil {
		return f.image.Ask(append([]string{program}, args...)...)
	}
	command := exec.CommandContext(f.ctx, f.lookUp(program), args...)
	// Not in a project, whose files could pick another version.
	command.Dir = "/"
	return command.Output()
}

// useRegistry lets set-up reach the operator's mirror, or else the public registry and the further
// hosts that it sends downloads to. It returns the address to use.
func (p *Project) useRegistry(mirror, public string, further ...string) string {
	address := cmp.Or(mirror, public)
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		p.Hosts = append(p.Hosts, parsed.Host)
	}
	if mirror == "" {
		p.Hosts = append(p.Hosts, further...)
	}
	return address
}
