package attempt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Dependencies are those that people have approved for one change. They are stored as JSON.
type Dependencies struct {
	Approved []toolchain.Dependency `json:"approved,omitempty"`
	// Committed is how many of Approved have been pushed to the pull request.
	Committed int `json:"committed,omitempty"`
	// Resolved follows Approved, as far as they have been installed.
	Resolved []proof.Resolution `json:"resolved,omitempty"`
	// Failure is why the last approval came to nothing.
	Failure string `json:"failure,omitempty"`
}

// approved is empty once the operator has withdrawn the permission.
func (a *attempt) approved() []toolchain.Dependency {
	if !a.Rules.DependencyApproval {
		return nil
	}
	return a.Dependencies.Approved
}

func (a *attempt) installedNames() (names []string) {
	for _, d := range a.installed {
		names = append(names, d.String())
	}
	return names
}

// edits are this round's changes: the editor's, and the manifests that a package manager wrote.
func (a *attempt) edits() []gittree.Change {
	if len(a.manifests) == 0 {
		return a.editor.State().Changes
	}
	return a.edited().Stack(a.manifests, a.editor.State().Changes)
}

// begin sets up what every change needs.
func (a *attempt) begin(ctx context.Context) error {
	if err := a.labs.Begin(ctx); err != nil {
		return err
	}
	if err := a.checkPresets(ctx); err != nil {
		return err
	}
	// A toolchain that was fetched has a library and a cache of its own.
	a.showAllSources()
	return a.addDependencies(ctx)
}

// addDependencies installs what was approved. If a new approval cannot be carried out it is dropped, or no retry would get past it.
func (a *attempt) addDependencies(ctx context.Context) error {
	if len(a.approved()) == 0 {
		return nil
	}
	d := &a.Dependencies
	resolved, err := a.install(ctx)
	obstacle, failed := errors.AsType[*proof.Obstacle](err)
	switch sound := max(d.Committed, len(d.Resolved)); {
	case err == nil:
		d.Resolved = resolved
	case failed && sound < len(d.Approved):
		d.Approved, d.Failure = d.Approved[:sound], inert.Terminal(obstacle.Reason+"\n"+obstacle.Output)
	default:
		return err
	}
	if a.Save != nil {
		if err := a.Save(ctx, Step{Dependencies: d, Spent: a.Spent}); err != nil {
			return err
		}
	}
	return err
}

// install gives the package manager the base and what it has itself made of it, never an edit.
func (a *attempt) install(ctx context.Context) (resolved []proof.Resolution, _ error) {
	var manifests []gittree.Change
	for i, d := range a.approved() {
		lab, addition, err := a.addition(d)
		if err != nil || addition.Unfit != "" {
			return nil, &proof.Obstacle{
				Reason: fmt.Sprintf("`%s` was approved, but can no longer be added.", d), Remedy: "Add it on the base branch, and start afresh.",
				Output: cmp.Or(addition.Unfit, fmt.Sprint(err)),
			}
		}
		var known proof.Resolution
		if i < len(a.Dependencies.Resolved) {
			known = a.Dependencies.Resolved[i]
		}
		if i < a.Dependencies.Committed && !slices.ContainsFunc(a.committed, func(c gittree.Change) bool { return slices.Contains(addition.Files, c.Path) }) {
			// Somebody took it out again, or the base has it by now.
			resolved = append(resolved, known)
			continue
		}
		if err := lab.Ready(ctx); err != nil {
			return nil, a.labs.Blame(lab, err)
		}
		if known, err = lab.AddDependency(ctx, d, addition, manifests, known); err != nil {
			return nil, err
		}
		if i >= a.Dependencies.Committed {
			if err := a.take(ctx, d, manifests, known.Files); err != nil {
				return nil, err
			}
		}
		a.installed = append(a.installed, d)
		resolved, manifests = append(resolved, known), a.Checkout.Stack(manifests, known.Files)
	}
	return resolved, nil
}

// take makes a package manager's files part of this round. It had started from the base plus before.
func (a *attempt) take(ctx context.Context, d toolchain.Dependency, before, files []gittree.Change) error {
	for _, file := range files {
		if !bytes.Equal(a.contentOf(file.Path, before), a.contentOf(file.Path, a.whole(nil))) {
			return &proof.Obstacle{
				Reason: fmt.Sprintf("Adding `%s` would undo a change that somebody made to `%s` in this pull request.", d, file.Path),
				Remedy: "Add the dependency on the base branch, comment `/draftproof update`, and then `/draftproof retry`.",
			}
		}
	}
	a.manifests = a.edited().Stack(a.manifests, files)
	patch, err := a.edited().Patch(ctx, a.manifests)
	if err != nil {
		return err
	}
	return a.Record(ctx, record.Action{
		Name: record.DependencyAdd, Outcome: record.Done, Content: patch.Diff,
		Detail: map[string]any{"name": d.Name, "version": d.Version, "dir": d.Dir, "files": pathsOf(files)},
	})
}

// contentOf reads a file of the base plus changes. One that is missing is empty.
func (a *attempt) contentOf(name string, changes []gittree.Change) []byte {
	if i := slices.IndexFunc(changes, func(c gittree.Change) bool { return c.Path == name }); i >= 0 {
		return changes[i].Content
	}
	content, _ := a.Checkout.ReadFile(name)
	return content
}
