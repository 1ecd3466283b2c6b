package attempt

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

// readRepoFile reads the repository's own file from the base commit. Having none is fine.
func readRepoFile(checkout *workspace.Checkout) (policy.Repo, error) {
	name, file, err := policy.FindRepo(checkout.ReadFile)
	if err != nil {
		return file, &proof.Obstacle{
			Reason: fmt.Sprintf("`%s` cannot be used.", name), Remedy: "Correct it on the base branch; `draftproof policy` checks it.", Output: err.Error(),
		}
	}
	return file, nil
}

// Plan is what an attempt would do with a checkout.
type Plan struct {
	Project toolchain.Project
	Hidden  []string
}

// Plan detects the project and reads the repository's file, running nothing. What stands in the way is a [*proof.Obstacle].
func (w *Workshop) Plan(input Input) (Plan, error) {
	a := &attempt{Workshop: w, Input: input}
	defer a.close()
	if err := a.open(); err != nil {
		return Plan{}, err
	}
	return Plan{Project: a.lab.Project, Hidden: a.lab.Hidden}, nil
}

// Test sets the project up and runs its tests once on the base plus changes, with no model.
func (w *Workshop) Test(ctx context.Context, input Input, changes []gittree.Change) (proof.TestRun, error) {
	a := &attempt{Workshop: w, Input: input}
	defer a.close()
	if err := a.open(); err != nil {
		return proof.TestRun{}, err
	}
	if a.lab.Project.Test == nil {
		return proof.TestRun{}, &proof.Obstacle{Reason: "The repository's file says `test: none`.", Remedy: "Name a test command there."}
	}
	if err := a.lab.SetUp(ctx); err != nil {
		return proof.TestRun{}, err
	}
	if len(changes) == 0 {
		return a.lab.Base(ctx)
	}
	return a.lab.Test(ctx, changes)
}

// open makes the editor and the lab. Follow it with close, even if it fails.
func (a *attempt) open() (err error) {
	if a.File != nil {
		a.file = *a.File
	} else if a.file, err = readRepoFile(a.Checkout); err != nil {
		return err
	}
	if err := a.openEditors(); err != nil {
		return err
	}
	if a.lab, err = a.newLab(); err != nil {
		return err
	}
	a.openGenerators(a.lab)
	for at, host := range a.lab.Sources() {
		a.editor.AddSources(at, host)
	}
	return nil
}

func (a *attempt) close() {
	if a.lab != nil {
		_ = a.lab.Close()
	}
	if a.editor != nil {
		_ = a.editor.Close()
	}
	if a.base != nil && a.base != a.editor {
		_ = a.base.Close()
	}
}

func (a *attempt) newLab() (*proof.Lab, error) {
	tree, hidden := toolchain.Tree{Read: a.Checkout.ReadFile}, a.hidden()
	for _, entry := range a.Checkout.Entries {
		if _, isHidden := slices.BinarySearch(hidden, entry.Path); !isHidden {
			tree.Files = append(tree.Files, entry.Path)
		}
	}
	file, registries, limits := a.file, a.Rules.Registries, a.Rules.Limits
	dir := file.Dir
	if dir == "" && (file.Test != nil || file.SetupSet || file.Checks != nil || file.Format != nil) {
		// Commands that a person wrote run where they would expect, not in a detected subfolder.
		dir = "."
	}
	machine := toolchain.Machine{Installs: a.Installs(), Mirrors: toolchain.Mirrors{
		GoProxy: registries.GoProxy, GoSumDB: registries.GoSumDB, NPM: registries.NPM, PyPI: registries.PyPI,
		Cargo: registries.Cargo, Maven: registries.Maven, HasCA: registries.CAFile != "",
	}}
	project, err := configure(toolchain.Detect(tree, dir, machine), file.Project, tree.Files)
	if err != nil {
		return nil, err
	}
	return &proof.Lab{
		Runner: a.Runner, Store: a.Store, Checkout: a.Checkout, Project: project, Hidden: hidden,
		NeedsTest: func(path string) bool { return !file.NoTests && !file.NeedsNoTest(path) },
		Limits:    runner.Limits{Time: limits.CommandTime, Memory: limits.Memory, Disk: limits.Disk, Processes: limits.Processes},
		Egress:    runner.Egress{Hosts: registries.Hosts, CAFile: registries.CAFile},
		Record:    a.Record, Redactor: a.Redactor,
	}, nil
}

// configure lays the repository's file over what was detected.
func configure(project toolchain.Project, file policy.Project, files []string) (toolchain.Project, error) {
	if !slices.ContainsFunc(files, project.Holds) {
		return project, &proof.Obstacle{
			Reason: fmt.Sprintf("The base commit has no folder `%s`.", project.Dir),
			Remedy: "Correct `dir` in `.github/draftproof.yml`.",
		}
	}
	if file.SetupSet && !slices.EqualFunc(file.Setup, project.Setup, slices.Equal) {
		// Nothing says which files the repository's own commands read.
		project.Setup, project.Inputs = file.Setup, nil
	}
	if len(project.Setup) == 0 && project.Inputs == nil {
		project.Inputs = []string{}
	}
	project.Generate = generatorsOf(file)
	project.Checks, project.Format, project.JUnit = file.Checks, file.Format, file.JUnit
	for _, name := range slices.Sorted(maps.Keys(file.Env)) {
		project.Env = append(project.Env, name+"="+file.Env[name])
	}
	switch {
	case file.NoTests:
		project.Test = nil
	case file.Test != nil:
		project.Test = file.Test
	case project.Test == nil:
		return project, &proof.Obstacle{
			Reason: "Draftproof cannot tell how this repository is tested. It looks for " + strings.Join(toolchain.Manifests(), ", ") + ", and in Node for a test script.",
			Remedy: "Commit one of those, or add `.github/draftproof.yml` to the base branch with your own commands in this form.",
			Output: strings.Join([]string{
				"setup: [make deps]  # has a network; leave it out if nothing is fetched",
				"test: make test     # or: none",
				"junit: report.xml   # if the tests write one; it allows the verdict proven",
			}, "\n"),
		}
	}
	return project, nil
}
