package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// findFixed lists the tests that go from red to green. If there are none, it says why.
func (j *judge) findFixed() (shortfall string) {
	if !j.Change.EditsSource {
		return cmp.Or(j.unrunReason, "Only tests changed.")
	}
	base := j.runs.onBase()
	var hopefuls []Finding
	for _, test := range j.runs.candidate.Results.Tests {
		passed, failed := base.ever(test.ID, toolchain.Passed), base.ever(test.ID, toolchain.Failed)
		switch {
		case test.Status != toolchain.Passed || passed && failed:
		case !passed && !failed && j.runs.kept.status(test.ID) == absent:
			hopefuls = append(hopefuls, Finding{ID: test.ID, Note: "new"})
		case !passed:
			hopefuls = append(hopefuls, Finding{ID: test.ID})
		case j.Change.mayAffect(test.Suite):
			hopefuls = append(hopefuls, Finding{ID: test.ID, Note: "changed"})
		}
	}

	if j.FixedOn = Base; j.Change.EditsTests {
		j.FixedOn = Red
	}
	shortfall, unreported := j.decideOn(j.FixedOn, hopefuls)
	// A test that needs the new dependencies cannot run on the real base.
	unreported = keep(unreported, func(id toolchain.ID) bool { return !base.ever(id, toolchain.Passed) })
	if len(j.Fixed) == 0 && j.Change.AddsDependencies && len(unreported) > 0 {
		j.FixedOn = RedWithDependencies
		shortfall, _ = j.decideOn(j.FixedOn, unreported)
	}
	return cmp.Or(shortfall, j.unrunReason, "No test fails without the change, so nothing shows that it is needed.")
}

// decideOn looks among the hopefuls for tests that always fail on a tree without the change, and always pass with it.
// It returns what kept them from showing that, and those that did not run there.
func (j *judge) decideOn(tree Tree, hopefuls []Finding) (obstacle string, unreported []Finding) {
	if len(hopefuls) == 0 {
		return "", nil
	}
	red := j.runs.atLeast(1, j.runs.suites(tree, hopefuls))[0]
	if slices.ContainsFunc(red.failures(), func(test Finding) bool { return j.runs.candidate.status(test.ID) == absent }) && j.hasNew(hopefuls) {
		// A new test's name may vary, which a second run of the candidate shows.
		j.runs.next(red.on(Candidate))
	}
	failsOn := func(r *run, id toolchain.ID) bool {
		return r.status(id) == toolchain.Failed && !r.result(id).PassedOnRetry && !needsDocker(r, id)
	}
	suspects := keep(hopefuls, func(id toolchain.ID) bool { return failsOn(red, id) })
	unreported = keep(hopefuls, func(id toolchain.ID) bool { return red.status(id) == absent })

	// Both sides repeat the same tests, so that none fails only for want of another.
	request, steady := j.runs.tests(tree, suspects), suspects
	for round := 1; round < Repeats && len(steady) > 0; round++ {
		again := j.runs.next(request)
		steady = keep(steady, func(id toolchain.ID) bool { return failsOn(again, id) })
	}
	for round := 1; round < Repeats && len(steady) > 0; round++ {
		again := j.runs.next(request.on(Candidate))
		steady = keep(steady, func(id toolchain.ID) bool { return again.status(id) == toolchain.Passed })
	}
	isSteady := map[toolchain.ID]bool{}
	for _, test := range steady {
		isSteady[test.ID] = !j.runs.later(Candidate).ever(test.ID, toolchain.Failed)
	}
	for _, test := range suspects {
		if test.Output = red.result(test.ID).Output; isSteady[test.ID] {
			j.Fixed = append(j.Fixed, test)
		} else if !j.runs.later(Candidate).ever(test.ID, toolchain.Failed) {
			// One that failed on the candidate is listed when that run is examined.
			j.Flaky = append(j.Flaky, test)
		}
	}
	j.Fixed = withoutParents(j.Fixed)

	switch {
	case len(suspects) > 0:
		return "The tests that would show the change are flaky.", unreported
	case red.Exceeded != "":
		return "Without the change, the test command " + red.Exceeded + ", so no test can be named.", unreported
	case !red.IsSound():
		return "Without the change, the test command gives no usable result, so no test can be named.", unreported
	case slices.ContainsFunc(red.Results.Broken, func(b toolchain.Breakage) bool { return j.runs.candidate.broken[b.Suite].Suite == "" }):
		return "Without the change, the tests only fail to build or load, which shows nothing about behaviour.", unreported
	}
	return "", unreported
}

func (j *judge) hasNew(tests []Finding) bool {
	return slices.ContainsFunc(tests, func(test Finding) bool { return test.Note == "new" && !j.runs.names.varies(test.ID) })
}

// withoutParents drops a test that fails only as the parent of a listed subtest.
func withoutParents(tests []Finding) []Finding {
	parents := map[toolchain.ID]bool{}
	for _, test := range tests {
		if at := strings.LastIndex(test.Name, "/"); at > 0 {
			parents[toolchain.ID{Suite: test.Suite, Name: test.Name[:at]}] = true
		}
	}
	return keep(tests, func(id toolchain.ID) bool { return !parents[id] })
}
