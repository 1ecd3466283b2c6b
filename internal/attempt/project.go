package attempt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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

// readFile takes the file that is being tried, or else the repository's own.
func (a *attempt) readFile() (err error) {
	if a.File != nil {
		a.file = *a.File
		return nil
	}
	a.file, err = readRepoFile(a.Checkout)
	return err
}

// open makes the editor and the labs, after readFile. Follow it with close, even if it fails.
func (a *attempt) open() error {
	if err := a.openEditors(); err != nil {
		return err
	}
	return a.openLabs()
}

func (a *attempt) close() {
	_ = a.labs.Close()
	_ = a.linked.Close()
	if a.editor != nil {
		_ = a.editor.Close()
	}
	if a.base != nil && a.base != a.editor {
		_ = a.base.Close()
	}
}

func (a *attempt) visibleTree() toolchain.Tree {
	tree, hidden := toolchain.Tree{Read: a.Checkout.ReadFile}, a.hidden()
	for _, entry := range a.Checkout.Entries {
		if _, isHidden := slices.BinarySearch(hidden, entry.Path); !isHidden {
			tree.Files = append(tree.Files, entry.Path)
		}
	}
	return tree
}

func (a *attempt) machine() toolchain.Machine {
	registries := a.Rules.Registries
	return toolchain.Machine{Installs: a.Installs(), Mirrors: toolchain.Mirrors{
		GoProxy: registries.GoProxy, GoSumDB: registries.GoSumDB, NPM: registries.NPM, PyPI: registries.PyPI,
		Node: registries.Node, Python: registries.Python, Rustup: registries.Rustup,
		Cargo: registries.Cargo, Maven: registries.Maven, HasCA: registries.CAFile != "", Private: privatePackages(registries),
	}}
}

// newLab makes the lab of one project, from what was detected and what the repository's file says of it.
func (a *attempt) newLab(detected toolchain.Project, file policy.Project, tree toolchain.Tree) (*proof.Lab, error) {
	project, err := configure(detected, file, tree.Files)
	if err != nil {
		return nil, err
	}
	return a.labOf(project.WithPins().WithChecks(), file), nil
}

func (a *attempt) labOf(project toolchain.Project, file policy.Project) *proof.Lab {
	registries, limits := a.Rules.Registries, a.Rules.Limits
	return &proof.Lab{
		Runner: a.Runner, Store: a.Store, Checkout: a.Checkout, Linked: a.linked, Project: project, Hidden: a.hidden(),
		NeedsTest: func(path string) bool { return !file.NoTests && !a.file.NeedsNoTest(path) },
		Limits:    runner.Limits{Time: limits.CommandTime, Memory: limits.Memory, Disk: limits.Disk, Processes: limits.Processes},
		Egress:    runner.Egress{Hosts: registries.Hosts, CAFile: registries.CAFile, Registries: credentials(registries)},
		Record:    a.Record, Redactor: a.Redactor, IsGenerated: a.isGenerated,
	}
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
	addServices(&project, file.Services)
	for _, name := range slices.Sorted(maps.Keys(file.Env)) {
		project.OwnEnv = append(project.OwnEnv, name+"="+file.Env[name])
	}
	project.Env = append(project.Env, project.OwnEnv...)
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
