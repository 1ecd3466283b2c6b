package attempt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// openLabs makes a lab for each project that the repository's file lists, or else that is detected.
func (a *attempt) openLabs() error {
	if err := a.checkTokensUnseen(); err != nil {
		return err
	}
	tree := a.visibleTree()
	machine, err := a.machineIn(a.file.Environment, a.machine())
	if err != nil {
		return err
	}
	switch file := a.file; {
	case file.Projects != nil:
		err = a.addListed(tree, machine)
	case file.Dir != "" || file.NoTests || hasCommands(file.Project):
		err = a.addOnly(tree, machine)
	default:
		err = a.addDetected(tree, machine)
	}
	if err != nil {
		return err
	}
	a.nameProjects()
	a.lab = a.labs.Members[0].Lab
	if len(a.labs.Members) > 1 || a.file.Projects != nil && !standsForAll(a.file.Projects[0]) {
		bare := a.labOf(toolchain.Bare(tree, machine), policy.Project{})
		bare.Project.Inputs = []string{}
		a.labs.Bare = &proof.Member{Lab: bare}
	}
	a.showAllSources()
	for _, m := range a.labs.Members {
		a.openGenerators(m)
	}
	return nil
}

// hasCommands reports whether a person wrote any of the project's commands.
func hasCommands(file policy.Project) bool {
	return file.Test != nil || file.SetupSet || len(file.Checks)+len(file.Format) > 0 || file.Generate != nil
}

// standsForAll reports whether the only listed project can judge the files outside its folder too. Its `test: none` does not speak for them.
func standsForAll(only policy.ListedProject) bool {
	return only.DependsOn == nil && (!only.NoTests || only.Dir == ".")
}

func (a *attempt) addOnly(tree toolchain.Tree, machine toolchain.Machine) error {
	file, dir := a.file.Project, a.file.Dir
	if dir == "" && hasCommands(file) {
		// Commands that a person wrote run where they would expect, not in a detected subfolder.
		dir = "."
	}
	detected := toolchain.Detect(tree, dir, machine)
	if file.Dir == "" && detected.Test == nil && file.Test == nil && !file.NoTests {
		if err := checkNoneBelow(tree, machine); err != nil {
			return err
		}
	}
	lab, err := a.newLab(detected, file, tree)
	if err == nil {
		a.labs.Members = []*proof.Member{{Lab: lab}}
	}
	return err
}

// checkNoneBelow explains a root that has no tests where the file's commands keep the projects below it from being detected.
func checkNoneBelow(tree toolchain.Tree, machine toolchain.Machine) error {
	var dirs []string
	for _, project := range toolchain.DetectAll(tree, machine) {
		if project.Test != nil && project.Dir != "." && !slices.Contains(dirs, project.Dir) {
			dirs = append(dirs, project.Dir)
		}
	}
	if dirs == nil {
		return nil
	}
	return &proof.Obstacle{
		Reason: "A top-level `setup`, `checks`, `format` or `generate` makes the repository's root the only project, and Draftproof cannot tell how that is tested.",
		Remedy: "In `.github/draftproof.yml`, list the folders under `projects` and move those keys into them, or name one folder with `dir`, or give the root a `test`.",
		Output: "Folders with a project: " + named(dirs),
	}
}

// addListed refuses at once for any project that cannot work, since a person has said that it should.
func (a *attempt) addListed(tree toolchain.Tree, machine toolchain.Machine) error {
	for _, listed := range a.file.Projects {
		machine, err := a.machineIn(listed.Environment, machine)
		if err != nil {
			return err
		}
		detected := toolchain.DetectListed(tree, listed.Dir, listed.Language, listed.Test, machine)
		lab, err := a.newLab(detected, listed.Project, tree)
		if err == nil && listed.Language != "" && !strings.EqualFold(listed.Language, detected.Language) {
			err = &proof.Obstacle{
				Reason: fmt.Sprintf("Its folder has no manifest for `language: %s`.", listed.Language), Remedy: "Correct `dir` or `language` in `.github/draftproof.yml`.",
			}
		}
		member := &proof.Member{Lab: lab, Name: listed.Dir}
		if err != nil {
			return member.Blame(err)
		}
		if entry := listed.UnmatchedDependency(a.Checkout.Entries); entry != "" {
			return member.Blame(&proof.Obstacle{
				Reason: fmt.Sprintf("`%s` under `depends_on` matches no file of the base commit.", entry),
				Remedy: "Correct or remove it in `.github/draftproof.yml`. Entries start at the repository's root.",
			})
		}
		named, declared := listed.Uses(), detected.Uses()
		member.Uses = func(path string) bool { return named(path) || declared(path) }
		a.labs.Members = append(a.labs.Members, member)
	}
	return nil
}

// addDetected refuses at once only for the largest project. What is wrong with another waits until a change needs it.
func (a *attempt) addDetected(tree toolchain.Tree, machine toolchain.Machine) error {
	file, all := a.file.Project, toolchain.DetectAll(tree, machine)
	for i, detected := range all {
		lab, err := a.newLab(detected, file, tree)
		obstacle, _ := errors.AsType[*proof.Obstacle](err)
		if err != nil && (i == 0 || obstacle == nil) {
			return err
		} else if err != nil {
			lab = a.labOf(detected, file)
		}
		member := &proof.Member{Lab: lab, Detected: true, Obstacle: obstacle}
		if len(all) > 1 {
			member.Uses = detected.Uses()
		}
		a.labs.Members = append(a.labs.Members, member)
	}
	return nil
}

// nameProjects calls each by its folder, and adds what tells it from others there.
func (a *attempt) nameProjects() {
	inFolder, taken := map[string]int{}, map[string]int{}
	for _, m := range a.labs.Members {
		inFolder[m.Project.Dir]++
	}
	for _, m := range a.labs.Members {
		m.Name = m.Project.Dir
		if (inFolder[m.Name] > 1 || m.Name == ".") && m.Project.Language != "" {
			m.Name += " (" + m.Project.Language + ")"
		}
		if taken[m.Name]++; taken[m.Name] > 1 {
			m.Name += fmt.Sprint(" ", taken[m.Name])
		}
	}
}

// showAllSources shows the first project's dependencies where two keep theirs in the same place, until another runs.
func (a *attempt) showAllSources() {
	a.sourcesOf = nil
	for _, m := range slices.Backward(a.labs.Members) {
		a.showSources(m)
	}
}

// showSources lets the file tools read a project's dependencies.
func (a *attempt) showSources(m *proof.Member) {
	if a.sourcesOf == m {
		return
	}
	a.sourcesOf = m
	for at, host := range m.Sources() {
		a.editor.AddSources(at, host)
	}
}

// ready sets a project up for a command of the model's. If one of several cannot be, that is the command's answer:
// the change may not need it.
func (a *attempt) ready(ctx context.Context, m *proof.Member) (refusal agent.CommandResult, _ error) {
	err := m.Ready(ctx)
	if obstacle, ok := errors.AsType[*proof.Obstacle](a.labs.Blame(m, err)); ok {
		return agent.CommandResult{
			ExitCode: 1, Note: "not run: its project cannot be set up, so a change to that project gets no pull request",
			Output: []byte(obstacle.Reason + "\n" + obstacle.Output),
		}, nil
	}
	if err == nil && m != a.labs.Bare {
		a.showSources(m)
	}
	return refusal, err
}

// describeProjects tells the model of several projects, in place of the only one.
func (a *attempt) describeProjects(task *agent.Task) {
	if !a.labs.Several() {
		return
	}
	task.TestCommand = nil
	if a.file.Projects != nil {
		task.Dir = "."
	}
	for _, m := range a.labs.Members {
		task.Projects = append(task.Projects, agent.Project{Dir: m.Project.Dir, Test: m.Project.Test, Unusable: m.Obstacle != nil})
		task.ReadOnly = append(task.ReadOnly, m.Project.OwnSources()...)
	}
	task.ReadOnly = slices.Compact(slices.Sorted(slices.Values(task.ReadOnly)))
}
