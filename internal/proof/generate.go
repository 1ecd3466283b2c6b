package proof

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// maxOutputBytes bounds the files that one command may change and have kept.
const maxOutputBytes = 32 << 20

// GeneratorFails is the reason given for a tree whose generated files could not be brought up to date.
const GeneratorFails = "A generator fails."

// Generated is what a reviewer is told of one generator.
type Generated struct {
	Run []string `json:"run"`
	// Files are its outputs that differ from the base.
	Files []string `json:"files,omitempty"`
	// Stale are the outputs that it changes on the base as well. If there are no Files, they were left as they are.
	Stale []string `json:"stale,omitempty"`
}

// Generation is one run of a generator.
type Generation struct {
	runner.Result
	// Changes lead from the tree that it ran on to its outputs. They are sorted.
	Changes []gittree.Change
	// Unusable says why the outputs of a run that went well cannot be kept.
	Unusable error
}

// Failure is what a generator that failed printed, or nothing.
func (g Generation) Failure() string {
	switch {
	case !succeeded(g.Result):
		return fmt.Sprintf("%s\n[exit status %d]", outputOf(g.Result), g.ExitCode)
	case g.Unusable != nil:
		return "Its outputs cannot be kept: " + g.Unusable.Error()
	}
	return ""
}

// Generate runs a generator offline on the base plus changes.
func (l *Lab) Generate(ctx context.Context, generator toolchain.Generator, changes []gittree.Change) (g Generation, err error) {
	written, err := l.Store.Temp()
	if err != nil {
		return g, err
	}
	defer written.Close()
	g.Result, err = l.run(ctx, generator.Run, view{name: "generate", changes: changes, keepIn: written.Dir})
	switch {
	case err != nil:
		return g, err
	case g.NotFound:
		return g, notInstalled(generator.Run)
	case succeeded(g.Result):
		g.Changes, g.Unusable = l.outputs(written, generator.IsOutput, changes)
		// Outputs that the base has and the change removes show that the globs are right.
		if g.Unusable == nil && len(g.Changes)+len(l.filesOf(changes, generator.IsOutput))+len(l.filesOf(nil, generator.IsOutput)) == 0 {
			g.Unusable = l.noOutputs(written, generator.Outputs)
		}
	}
	return g, nil
}

// noOutputs explains globs that match nothing. A file that the base has is a likelier output than a cache is.
func (l *Lab) noOutputs(upper *workspace.Temp, globs []string) error {
	written, err := upper.Written(func(string) bool { return true })
	if err != nil {
		return err
	}
	wrote := "it wrote no file"
	if len(written.Files) > 0 {
		known := l.filesOf(nil, func(string) bool { return true })
		at := slices.IndexFunc(written.Files, func(file gittree.Entry) bool { return known[file.Path].Path != "" })
		wrote = fmt.Sprintf("it wrote %q", written.Files[max(at, 0)].Path)
	}
	return fmt.Errorf("no file matches %q, and %s. These globs start at the repository's root, not at the project's folder: "+
		"a maintainer must correct `outputs` in .github/draftproof.yml", globs, wrote)
}

// outputs returns what a command that ran on the base plus changes did to the wanted files, sorted.
func (l *Lab) outputs(upper *workspace.Temp, wanted func(string) bool, changes []gittree.Change) ([]gittree.Change, error) {
	written, err := upper.Written(wanted)
	if err != nil {
		return nil, err
	}
	before := l.filesOf(changes, wanted)
	outputs := map[string]gittree.Change{}
	for name := range before {
		if written.Removed(name) {
			outputs[name] = gittree.Change{Path: name, Deleted: true}
		}
	}
	total := 0
	for _, file := range written.Files {
		old, existed := before[file.Path]
		if file.Mode == gittree.Symlink {
			if old.Mode == gittree.Symlink {
				continue
			}
			return nil, fmt.Errorf("%q is a symbolic link", file.Path)
		}
		now := gittree.Change{Path: file.Path, Mode: file.Mode}
		if now.Content, err = upper.ReadFile(file.Path, maxOutputBytes); err != nil {
			return nil, err
		}
		if existed && !slices.ContainsFunc(changes, func(c gittree.Change) bool { return c.Path == file.Path }) {
			// A file that cannot be read counts as changed.
			old.Content, _ = l.Checkout.ReadFile(file.Path)
		}
		if existed && old.Mode != gittree.Symlink {
			// Generators set modes carelessly, and a change of mode alone is only noise.
			now.Mode = old.Mode
		}
		if now.Equal(old) {
			continue
		}
		if total += len(now.Content); total > maxOutputBytes {
			return nil, fmt.Errorf("the changed files hold more than %d MiB", maxOutputBytes>>20)
		}
		outputs[file.Path] = now
	}
	var sorted []gittree.Change
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		sorted = append(sorted, outputs[name])
	}
	return sorted, nil
}

// filesOf lists the wanted files that a view of the base plus changes shows. The base's have no content.
func (l *Lab) filesOf(changes []gittree.Change, wanted func(string) bool) map[string]gittree.Change {
	files := map[string]gittree.Change{}
	for _, entry := range l.Checkout.Entries {
		if entry.Mode != gittree.Submodule && wanted(entry.Path) {
			files[entry.Path] = gittree.Change{Path: entry.Path, Mode: entry.Mode}
		}
	}
	for _, change := range changes {
		if change.Deleted {
			delete(files, change.Path)
		} else if wanted(change.Path) {
			files[change.Path] = change
		}
	}
	for _, name := range l.Hidden {
		delete(files, name)
	}
	return files
}

// doubtAboutGenerated keeps a generated test from counting: it follows the code, right or wrong.
func (l *Lab) doubtAboutGenerated(role toolchain.Role, file string) string {
	if role == toolchain.Source || !l.IsGenerated(file) {
		return ""
	}
	return fmt.Sprintf("The generated test file `%s` changed, and what is generated follows the code, right or wrong.", file)
}
