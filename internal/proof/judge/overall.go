package judge

import (
	"fmt"
	"slices"
)

// NoTestNeeded is the reason given for a change that the repository's file exempts from tests.
const NoTestNeeded = "The repository's file says that this change needs no test."

// Project is what one of a repository's several says of a change.
type Project struct {
	Name string
	// Ruling has no verdict if nothing of the project ran.
	Ruling
	// Unrunnable says why its tests could not tell whether the change breaks it.
	Unrunnable string
	// CanImprove says that it holds a changed file and has results for each test, so that an edit could better its verdict.
	CanImprove bool
}

// About names a project in a sentence.
func About(project, sentence string) string {
	return fmt.Sprintf("Project `%s`: %s", project, sentence)
}

// Overall gives the verdict over several projects, of a change that may call for tests.
// It reads top to bottom as the reasons to give a lesser verdict than Proven.
func Overall(projects []Project, needsTest bool) (Verdict, string) {
	with := func(verdicts ...Verdict) []Project {
		return slices.DeleteFunc(slices.Clone(projects), func(p Project) bool { return !slices.Contains(verdicts, p.Verdict) })
	}
	first := func(among []Project) string { return About(among[0].Name, among[0].Reason) }
	if failing := with(Failing); len(failing) > 0 {
		return Failing, first(failing)
	}
	for _, p := range with(Untested) {
		if p.Vetoes {
			return Untested, About(p.Name, p.Reason)
		}
	}

	sound := with(Proven, Passing, TestsChanged)
	switch {
	case len(sound) == 0 && !needsTest:
		return Untested, NoTestNeeded
	case len(sound) == 0:
		return Untested, NotCovered
	case len(with(TestsChanged)) > 0:
		return TestsChanged, first(with(TestsChanged))
	}
	for _, p := range projects {
		if p.Doubt != "" {
			return Passing, About(p.Name, p.Doubt)
		}
	}
	if len(with(Proven)) > 0 {
		for _, p := range projects {
			if p.Unrunnable != "" {
				return Passing, About(p.Name, p.Unrunnable)
			}
		}
		return Proven, ""
	}
	// The reason to give is the one that the model can do most about.
	return Passing, first(sound[max(0, slices.IndexFunc(sound, func(p Project) bool { return p.CanImprove })):])
}
