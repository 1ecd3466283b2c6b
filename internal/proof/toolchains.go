package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// failedDownloads spares the projects that share a pin a second try, by the download's key.
type failedDownloads map[string]*Obstacle

// meetAllPins finds out before any work which projects lack their toolchain. That stops the run only
// for the largest detected project, or if none is left: otherwise it waits for a change that needs the project.
func (l *Labs) meetAllPins(ctx context.Context) error {
	failed := failedDownloads{}
	for i, m := range l.Members {
		if m.Obstacle != nil {
			continue
		}
		err := m.meetPins(ctx, failed)
		m.Obstacle, _ = errors.AsType[*Obstacle](err)
		if err != nil && (m.Obstacle == nil || i == 0 && m.Detected) {
			return l.Blame(m, err)
		}
	}
	if first := l.Members[0]; !slices.ContainsFunc(l.Members, func(m *Member) bool { return m.Obstacle == nil }) {
		return l.Blame(first, first.Obstacle)
	}
	return nil
}

// meetPins gives the project each toolchain that it needs, or else one that may stand in.
func (l *Lab) meetPins(ctx context.Context, failed failedDownloads) error {
	for ; len(l.Project.Needs) > 0; l.Project.Needs = l.Project.Needs[1:] {
		need, failure := l.Project.Needs[0], &Obstacle{}
		if need.Download != nil {
			key := digest("toolchain", need.Download.Argv, need.Download.Env, l.Project.Machine.Image.Key())
			if failed[key] == nil {
				err := l.useDownload(ctx, need, key)
				if err == nil {
					continue
				}
				if failed[key], _ = errors.AsType[*Obstacle](err); failed[key] == nil {
					return err
				}
			}
			failure = failed[key]
		}
		project, stoodIn := l.Project.WithStandIn(need)
		if !stoodIn {
			return unmet(need, failure, l.Project.Machine.Mirrors)
		}
		l.Project = project
	}
	return nil
}

// useDownload keeps a toolchain in a cache of its own, so that it outlasts changes to dependencies and no command can write to it.
func (l *Lab) useDownload(ctx context.Context, need toolchain.Need, key string) error {
	// No version replaces another, since each project may pin its own.
	cache, err := l.Checkout.Cache(ctx, workspace.CacheKey{Series: key}, func(dir string) error {
		result, err := l.run(ctx, need.Download.Argv, view{name: "toolchain", online: true, download: need.Download, keepIn: filepath.Join(dir, "home")})
		if err != nil || succeeded(result) {
			return err
		}
		failure := &Obstacle{Output: outputOf(result)}
		if len(result.RefusedHosts) > 0 {
			failure.Remedy = fmt.Sprintf(" The download was kept from `%s`, which `registries.hosts` can allow.", strings.Join(result.RefusedHosts, "`, `"))
		}
		return failure
	})
	if err != nil {
		return err
	}
	l.toolchains = append(l.toolchains, cache)
	host := filepath.Join(cache.Dir, "home")
	release, err := os.Readlink(filepath.Join(host, "current"))
	if err == nil {
		l.Project = l.Project.WithFetched(need, host, release)
	}
	return err
}

func unmet(need toolchain.Need, failure *Obstacle, mirrors toolchain.Mirrors) *Obstacle {
	obstacle := &Obstacle{
		Reason: fmt.Sprintf("`%s` pins %s %s, and the sandbox has %s.", need.File, need.Name, need.Version, cmp.Or(strings.Join(need.Installed, ", "), "none")),
		Remedy: "Ask the operator to install that version and list its folder under `toolchains` in the policy",
		Output: failure.Output,
	}
	if need.Download != nil {
		obstacle.Reason += " The pinned version could not be fetched."
		advice := "name a mirror"
		if mirrors.Serve(need.Download) {
			advice = "check that it can be had from the mirror"
		}
		obstacle.Remedy += fmt.Sprintf(", or to %s under `registries.%s`", advice, need.Download.Setting)
	}
	obstacle.Remedy += ". Or change the pin on the base branch." + failure.Remedy
	return obstacle
}

// downloadCommand sees none of the repository's files or variables, so that they have no say in what is fetched.
func (l *Lab) downloadCommand(v view) (_ runner.Command, release func(), _ error) {
	var scripts []gittree.Change
	for name, content := range toolchain.DownloadScripts() {
		scripts = append(scripts, gittree.Change{Path: name, Mode: gittree.Executable, Content: []byte(content)})
	}
	tools, err := l.Checkout.Layer(scripts, nil)
	if err != nil {
		return runner.Command{}, nil, err
	}
	egress := l.Egress
	egress.Hosts = slices.Concat(v.download.Hosts, egress.Hosts)
	command := runner.Command{
		Argv: v.download.Argv, Dir: v.download.Dir, Env: v.download.Env, Limits: l.Limits, Egress: &egress,
		Mounts: []runner.Mount{{At: v.download.Dir, Keep: v.keepIn}, {At: toolchain.Tools, Layers: []string{tools.Dir}, ReadOnly: true}},
	}
	l.addToolchains(&command)
	return command, func() { _ = tools.Close() }, nil
}

// addToolchains gives a command its system, and the installs with their programs on PATH.
func (l *Lab) addToolchains(command *runner.Command) {
	machine := l.Project.Machine
	if image := machine.Image; image != nil {
		command.Image = &runner.Image{Root: image.Root, Path: image.Path, Env: image.Env}
	}
	for _, install := range machine.InUse() {
		bin := path.Join(install.Dir, "bin")
		if install.Dir == "" || slices.Contains(command.Path, bin) {
			continue
		}
		command.Path = append(command.Path, bin)
		if install.Fetched != "" {
			command.Mounts = append(command.Mounts, runner.Mount{At: path.Dir(install.Dir), Layers: []string{install.Fetched}, ReadOnly: true})
		} else if machine.Image == nil {
			command.Mounts = append(command.Mounts, runner.Mount{At: install.Dir, Layers: []string{install.Dir}, ReadOnly: true})
		}
	}
}

// onHost finds a folder of an install. The links in a download or an image are followed only inside it.
func (l *Lab) onHost(install toolchain.Install, folder string) (string, error) {
	if install.Fetched != "" {
		return runner.Image{Root: install.Fetched}.Resolve(strings.TrimPrefix(folder, path.Dir(install.Dir)))
	}
	return filepath.EvalSymlinks(l.Project.Machine.Image.OnHost(folder))
}
