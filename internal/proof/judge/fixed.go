package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Reasons why a change that breaks nothing has no deciding test.
const (
	OnlyTests    = "Only tests changed."
	SameTests    = "The same tests pass before and after, so none shows a change of behaviour."
	PassesAnyway = "The new and changed tests pass without the change too, so none shows a change of behaviour."
	notRunBefore = "Without the change, some new tests do not run at all. None was seen to assert new behaviour."
	onlyNewNames = "Without the change, the tests only fail to build or to find a new name. None was seen to assert new behaviour."
	doesOldWork  = "A new test fails when a function is undone, but so does an old one. The function may only have taken over old work."
)

// findFixed lists the tests that go from red to green, and the test that catches each function. If none decides, it says why.
func (j *judge) findFixed() (shortfall string) {
	hopefuls := j.hopefuls()
	var open []Finding
	if j.Change.EditsSource {
		shortfall, open = j.decideWithoutChange(hopefuls)
	}
	written := keep(hopefuls, j.isNewOrEdited)
	if j.Change.OnlyTests() {
		if len(written) > 0 {
			j.undoFunctions(written)
		}
		return cmp.Or(j.unrunReason, OnlyTests)
	}
	shortfall = cmp.Or(j.undoFunctions(slices.Concat(j.Fixed, keep(open, j.isNewOrEdited))), shortfall)
	switch {
	case len(keep(open, j.isNewOrEdited)) > 0:
		return cmp.Or(shortfall, j.unrunReason, notRunBefore)
	case len(written) > 0:
		return cmp.Or(shortfall, j.unrunReason, PassesAnyway)
	}
	return cmp.Or(shortfall, j.unrunReason, SameTests)
}

// decideWithoutChange is [judge.decideOn] the tree that is most like the real base.
func (j *judge) decideWithoutChange(hopefuls []Finding) (obstacle string, open []Finding) {
	if j.FixedOn = Base; j.Change.EditsTests {
		j.FixedOn = Red
	}
	obstacle, open = j.decideOn(j.FixedOn, hopefuls)
	// A test that needs the new dependencies cannot run on the real base.
	unreported := keep(open, func(id toolchain.ID) bool { return !j.runs.onBase().ever(id, toolchain.Passed) })
	if len(j.Fixed) == 0 && j.Change.AddsDependencies && len(unreported) > 0 {
		j.FixedOn = RedWithDependencies
		return j.decideOn(j.FixedOn, unreported)
	}
	return obstacle, open
}

// hopefuls lists the candidate's passing tests that may fail without the change.
func (j *judge) hopefuls() (hopefuls []Finding) {
	base := j.runs.onBase()
	for _, test := range j.runs.candidate.Results.Tests {
		passed, failed := base.ever(test.ID, toolchain.Passed), base.ever(test.ID, toolchain.Failed)
		switch {
		case test.Status != toolchain.Passed || passed && failed || j.arrived[test.ID] && !j.Change.mayAffect(test.Suite):
		case j.isAdded(test.ID):
			hopefuls = append(hopefuls, Finding{ID: test.ID, Note: "new"})
		case !passed && !j.arrived[test.ID]:
			hopefuls = append(hopefuls, Finding{ID: test.ID})
		case j.Change.mayAffect(test.Suite) && j.isNewOrEdited(test.ID):
			hopefuls = append(hopefuls, Finding{ID: test.ID, Note: "changed"})
		case j.Change.mayAffect(test.Suite):
			hopefuls = append(hopefuls, Finding{ID: test.ID})
		}
	}
	return hopefuls
}

// isAdded reports whether the base has no such test, under this name or another.
func (j *judge) isAdded(id toolchain.ID) bool {
	base := j.runs.onBase()
	if broken, isBroken := j.runs.kept.broken[id.Suite]; isBroken && broken.Stage != toolchain.Outside && !j.Change.EditedTests[id] {
		// The base could not say which tests it has.
		return false
	}
	return j.runs.kept.status(id) == absent && !base.ever(id, toolchain.Passed) && !base.ever(id, toolchain.Failed) && !j.arrived[id]
}

// isNewOrEdited is false for a test that was only moved or renamed.
func (j *judge) isNewOrEdited(id toolchain.ID) bool {
	return j.isAdded(id) || j.Change.EditedTests[id] && !j.arrived[id]
}

// decideOn looks among the hopefuls for tests that always fail on a tree without the change, and always pass with it.
// It returns what kept them from showing that, and those of which the tree says nothing.
func (j *judge) decideOn(tree Tree, hopefuls []Finding) (obstacle string, open []Finding) {
	if len(hopefuls) == 0 {
		return "", nil
	}
	red := j.runs.atLeast(1, j.runs.suites(tree, hopefuls))[0]
	if slices.ContainsFunc(red.failures(), func(test Finding) bool { return j.runs.candidate.status(test.ID) == absent }) && j.hasNew(hopefuls) {
		// A new test's name may vary, which a second run of the candidate shows.
		j.runs.next(red.on(Candidate))
	}
	// An interpreter finds out as the test runs what a compiler would have before.
	// A server may turn that crash into a reply, so not even an assertion counts if the name only stands for old code.
	lacksName := func(id toolchain.ID) bool {
		test := red.result(id)
		return red.status(id) == toolchain.Failed &&
			(j.Change.lacksNewName(test.Output) || j.Change.UseNewNames[id] && !test.Asserted || j.Change.UseMovedNames[id])
	}
	failsOn := func(r *run, id toolchain.ID) bool {
		return r.status(id) == toolchain.Failed && !r.result(id).PassedOnRetry && !needsDocker(r, id)
	}
	suspects := keep(hopefuls, func(id toolchain.ID) bool { return failsOn(red, id) && !lacksName(id) })
	open = keep(hopefuls, func(id toolchain.ID) bool {
		return red.status(id) == absent || red.status(id) == toolchain.Skipped || lacksName(id)
	})
	// A parent fails with its subtests.
	isParent := parentsOf(keep(open, lacksName))
	suspects = keep(suspects, func(id toolchain.ID) bool { return !isParent[id] })
	if red.IsPruned && len(suspects) > 0 {
		// A test may fail only for want of what was left out.
		control := j.runs.next(j.runs.tests(Pruned, suspects))
		open = append(open, keep(suspects, func(id toolchain.ID) bool { return control.status(id) != toolchain.Passed })...)
		suspects = keep(suspects, func(id toolchain.ID) bool { return control.status(id) == toolchain.Passed })
	}

	// Both sides repeat the same tests, so that none fails only for want of another.
	request, steady := j.runs.tests(tree, suspects), suspects
	for round := 1; round < Repeats && len(steady) > 0; round++ {
		again := j.runs.next(request)
		steady = keep(steady, func(id toolchain.ID) bool { return failsOn(again, id) })
	}
	isSteady := among(j.steadyOnCandidate(request, steady))
	for _, test := range suspects {
		if test.Output = red.result(test.ID).Output; isSteady(test.ID) {
			j.Fixed = append(j.Fixed, test)
		} else if !j.runs.later(Candidate).ever(test.ID, toolchain.Failed) {
			// One that failed on the candidate is listed when that run is examined.
			j.Flaky = append(j.Flaky, test)
		}
	}
	j.Fixed = withoutParents(j.Fixed)

	switch {
	case len(suspects) > 0:
		return "The tests that would show the change are flaky.", open
	case red.Exceeded != "":
		return "Without the change, the test command " + red.Exceeded + ", so no test can be named.", open
	case !red.IsSound():
		return "Without the change, the test command gives no usable result, so no test can be named.", open
	case red.IsPruned, len(keep(open, lacksName)) > 0,
		slices.ContainsFunc(red.Results.Broken, func(b toolchain.Breakage) bool { return j.runs.candidate.broken[b.Suite].Suite == "" }):
		return onlyNewNames, open
	}
	return "", open
}

// steadyOnCandidate repeats a choice of tests on the candidate, and returns those of tests that never fail there.
func (j *judge) steadyOnCandidate(request Request, tests []Finding) []Finding {
	for round := 1; round < Repeats && len(tests) > 0; round++ {
		again := j.runs.next(request.on(Candidate))
		tests = keep(tests, func(id toolchain.ID) bool { return again.status(id) == toolchain.Passed })
	}
	later := j.runs.later(Candidate)
	return keep(tests, func(id toolchain.ID) bool { return !later.ever(id, toolchain.Failed) })
}

// lacksNewName reports whether a failure says only that something which the change declares is not there.
func (c Change) lacksNewName(output string) bool {
	missing, miscalled := toolchain.MissingNames(output)
	return slices.ContainsFunc(missing, func(name string) bool { return slices.Contains(c.NewNames, name) }) ||
		miscalled != "" && slices.ContainsFunc(c.Functions, func(f Function) bool { return strings.HasSuffix("."+f.Name, "."+miscalled) })
}

func (j *judge) hasNew(tests []Finding) bool {
	return slices.ContainsFunc(tests, func(test Finding) bool { return test.Note == "new" && !j.runs.names.varies(test.ID) })
}

// withoutParents drops a test that is listed only as the parent of a listed subtest.
func withoutParents(tests []Finding) []Finding {
	isParent := parentsOf(tests)
	return keep(tests, func(id toolchain.ID) bool { return !isParent[id] })
}

func parentsOf(tests []Finding) map[toolchain.ID]bool {
	parents := map[toolchain.ID]bool{}
	for _, test := range tests {
		for at := strings.LastIndex(test.Name, "/"); at > 0; at = strings.LastIndex(test.Name[:at], "/") {
			parents[toolchain.ID{Suite: test.Suite, Name: test.Name[:at]}] = true
		}
	}
	return parents
}
