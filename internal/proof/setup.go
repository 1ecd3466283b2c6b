package proof

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// SetUp fetches the base's dependencies, unless they are cached. A new cache is kept
// only once the test command has run with it, which also warms the build cache.
func (l *Lab) SetUp(ctx context.Context) (err error) {
	if err := l.meetPins(ctx, failedDownloads{}); err != nil {
		return err
	}
	var tools []gittree.Change
	for _, name := range slices.Sorted(maps.Keys(l.Project.Files)) {
		tools = append(tools, gittree.Change{Path: name, Mode: gittree.Executable, Content: []byte(l.Project.Files[name])})
	}
	if l.tools, err = l.Checkout.Layer(tools, nil); err != nil {
		return err
	}
	l.cache, err = l.Checkout.Cache(ctx, l.cacheName(), func(dir string) error {
		l.cacheDir = dir
		if err := l.prepareServices(ctx); err != nil {
			return err
		}
		online := view{name: "set-up", online: true, fillsCache: true, keepIn: filepath.Join(dir, "workspace")}
		if err := l.runSetup(ctx, slices.Concat(l.Project.Prime, l.Project.Setup), online); err != nil {
			return err
		}
		// Before the base's tests, which must see the same `.git` as every later run.
		if err := l.Checkout.RemoveGitDir(online.keepIn); err != nil {
			return err
		}
		if l.Project.Test != nil {
			if _, err := l.baseRun(ctx, true); err != nil {
				return err
			}
		}
		if err := l.prepareChecks(ctx); err != nil {
			return err
		}
		return l.runSetup(ctx, l.Project.Seal, view{name: "set-up", fillsCache: true})
	})
	if err != nil {
		return err
	}
	l.cacheDir = l.cache.Dir
	return l.checkServices(ctx)
}

// Close lets go of what SetUp holds.
func (l *Lab) Close() (err error) {
	if l.tools != nil {
		err = l.tools.Close()
	}
	if l.gitDir != nil {
		err = errors.Join(err, l.gitDir.Close())
	}
	if l.own != nil {
		err = errors.Join(err, l.own.close())
	}
	for _, download := range l.toolchains {
		err = errors.Join(err, download.Close())
	}
	if l.cache != nil {
		err = errors.Join(err, l.cache.Close())
	}
	return err
}

// Sources maps the sandbox's folders of dependency source to where they are, or will be, on the host.
func (l *Lab) Sources() map[string]string {
	sources, cache := map[string]string{}, l.Checkout.CacheDir(l.cacheName())
	for _, folder := range l.Project.Sources {
		if below, inHome := strings.CutPrefix(folder, runner.Home); inHome {
			sources[folder] = filepath.Join(cache, "home", below)
		} else {
			sources[folder] = filepath.Join(cache, "workspace", strings.TrimPrefix(folder, runner.Workspace))
		}
	}
	for _, install := range l.Project.Machine.InUse() {
		for _, folder := range install.Sources {
			if host, err := l.onHost(install, folder); err == nil {
				sources[folder] = host
			}
		}
	}
	return sources
}

func (l *Lab) runSetup(ctx context.Context, commands [][]string, v view) error {
	for _, argv := range commands {
		result, err := l.run(ctx, argv, v)
		switch {
		case err != nil:
			return err
		case result.NotFound:
			return notInstalled(argv)
		case succeeded(result):
			continue
		}
		obstacle := &Obstacle{
			Reason: fmt.Sprintf("Set-up failed on the base commit: `%s`.", CommandLine(argv)),
			Remedy: "Name a `setup` that works in `.github/draftproof.yml`. If the output asks for another registry or a newer tool, ask the operator to add it to `registries` or `toolchains` in the policy.",
			Output: outputOf(result),
		}
		if len(result.RefusedHosts) > 0 {
			obstacle.Remedy = fmt.Sprintf("It was kept from `%s`. If it needs that, ask the operator to add it to `registries.hosts` in the policy. If not, name a `setup` that works in `.github/draftproof.yml`.",
				strings.Join(result.RefusedHosts, "`, `"))
		}
		if len(result.RegistryFaults) > 0 {
			obstacle.Remedy = strings.Join(result.RegistryFaults, " ") + " Ask the operator to check `registries.private` in the policy."
		}
		return obstacle
	}
	return nil
}

// cacheName makes a project's caches one series. Its test command tells it from others in its folder.
func (l *Lab) cacheName() workspace.CacheKey {
	return workspace.CacheKey{Series: digest(l.Project.Dir, l.Project.Test), Version: l.cacheKey()}
}

// cacheKey covers everything that decides what set-up leaves behind.
func (l *Lab) cacheKey() string {
	project := l.Project
	inputs := []string{l.Checkout.Tree}
	if project.Inputs != nil {
		inputs = nil
		wanted := slices.Sorted(slices.Values(project.Inputs))
		for _, entry := range l.Checkout.Entries {
			if _, found := slices.BinarySearch(wanted, entry.Path); found {
				inputs = append(inputs, entry.Path, entry.Blob)
			}
		}
	}
	// What a registry gave is out of reach once the operator no longer lists it.
	for _, registry := range l.Egress.Registries {
		inputs = append(inputs, registry.URL)
	}
	// Hidden is here because set-up may have copied a file that was not hidden then.
	return digest(project.Machine.InUse(), project.Machine.Image.Key(), project.Dir, project.Setup, project.Test, project.JUnit, project.Env, project.Files, l.servicesKey(), l.checksKey(), l.Hidden, l.Linked.Key, inputs)
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:16])
}
