package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// ownLayer holds what approved dependencies add to set-up's cache. It goes with its lab, so no other run ever sees it.
type ownLayer struct {
	home, workspace *workspace.Temp
	// manifests are the files that name those dependencies.
	manifests []string
}

// Resolution is what a package manager made of one dependency. Keeping it keeps the versions that it picked.
type Resolution struct {
	// From identifies the manifests that it started from.
	From  string           `json:"from"`
	Files []gittree.Change `json:"files,omitempty"`
}

// AddDependency installs a dependency on the base plus manifests, which are the Files of earlier resolutions
// and nothing else. It resolves the dependency anew unless known started from the same manifests.
func (l *Lab) AddDependency(ctx context.Context, d toolchain.Dependency, addition toolchain.Addition, manifests []gittree.Change, known Resolution) (Resolution, error) {
	if err := l.openOwnLayer(); err != nil {
		return known, err
	}
	l.own.manifests = append(l.own.manifests, addition.Files...)
	v := view{name: "dependency", dir: d.Dir, changes: manifests, online: true, fillsOwn: true}
	if from := l.digestOf(d, addition.Files, manifests); known.From != from {
		files, err := l.resolve(ctx, d, addition, v)
		if err != nil {
			return known, err
		}
		known = Resolution{From: from, Files: files}
	}
	v.changes, v.keepIn = l.Checkout.Stack(manifests, known.Files), l.own.workspace.Dir
	if err := l.runSetup(ctx, addition.Install, v); err != nil {
		return known, notAdded(d, err)
	}
	return known, l.Checkout.RemoveGitDir(v.keepIn)
}

func (l *Lab) digestOf(d toolchain.Dependency, files []string, manifests []gittree.Change) string {
	parts := []any{d.Name, d.Version, d.Dir}
	for _, name := range files {
		content, _ := l.Checkout.ReadFile(name) // It may be new.
		if i := slices.IndexFunc(manifests, func(c gittree.Change) bool { return c.Path == name }); i >= 0 {
			content = manifests[i].Content
		}
		parts = append(parts, name, content)
	}
	return digest(parts...)
}

func (l *Lab) resolve(ctx context.Context, d toolchain.Dependency, addition toolchain.Addition, v view) ([]gittree.Change, error) {
	written, err := l.Store.Temp()
	if err != nil {
		return nil, err
	}
	defer written.Close()
	v.keepIn = written.Dir
	if err := l.runSetup(ctx, addition.Resolve, v); err != nil {
		return nil, notAdded(d, err)
	}
	files, err := l.outputs(written, func(name string) bool { return slices.Contains(addition.Files, name) }, v.changes)
	if err != nil {
		return nil, notAdded(d, &Obstacle{Output: err.Error()})
	}
	for i, file := range files {
		if addition.Tidy != nil && !file.Deleted {
			files[i].Content = addition.Tidy(file.Path, file.Content)
		}
	}
	return files, nil
}

// notAdded rewords what stopped a package manager, as it was not set-up.
func notAdded(d toolchain.Dependency, err error) error {
	obstacle, ok := errors.AsType[*Obstacle](err)
	if !ok {
		return err
	}
	return &Obstacle{
		Reason: fmt.Sprintf("The package manager could not add `%s`.", d),
		Remedy: "Check that the registry has that release, and that it needs no build. Or add it on the base branch yourself.",
		Output: cmp.Or(obstacle.Output, obstacle.Reason),
	}
}

func (l *Lab) openOwnLayer() error {
	if l.own != nil {
		return nil
	}
	home, err := l.Store.Temp()
	if err != nil {
		return err
	}
	files, err := l.Store.Temp()
	if err != nil {
		return errors.Join(err, home.Close())
	}
	l.own = &ownLayer{home: home, workspace: files}
	return nil
}

func (o *ownLayer) close() error { return errors.Join(o.home.Close(), o.workspace.Close()) }

// addOwnLayer puts it right above the cache. The base never sees it, since the base's results are kept for other runs.
func (l *Lab) addOwnLayer(v view, files, home *runner.Mount) {
	if l.own == nil || v.withoutOwn || len(v.changes) == 0 && !v.fillsOwn {
		return
	}
	if v.keepIn != l.own.workspace.Dir {
		files.Layers = slices.Insert(files.Layers, slices.Index(files.Layers, l.Checkout.Dir), l.own.workspace.Dir)
	}
	if v.fillsOwn {
		home.Keep = l.own.home.Dir
	} else {
		home.Layers = append(home.Layers, l.own.home.Dir)
	}
}

// namesDependency reports whether a file is a manifest of an approved dependency, which tests need on every tree.
func (l *Lab) namesDependency(file string) bool {
	return l.own != nil && slices.Contains(l.own.manifests, file)
}
