package judge

import (
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// passingOnBase lists the tests that have passed in any of the base's runs.
func (j *judge) passingOnBase() (tests []Finding) {
	listed := map[toolchain.ID]bool{}
	for _, base := range j.runs.onBase() {
		for _, test := range base.Results.Tests {
			// A narrower run may make up tests of its own.
			known := base.scope == allTests || j.runs.kept.status(test.ID) != absent || j.wasCutShort(test.Suite)
			if known && base.status(test.ID) == toolchain.Passed && !listed[test.ID] {
				listed[test.ID], tests = true, append(tests, Finding{ID: test.ID})
			}
		}
	}
	return tests
}

// wasCutShort reports whether a failure may have kept some of a suite's tests out of the base's kept run.
func (j *judge) wasCutShort(suite string) bool {
	_, isBroken := j.runs.kept.broken[suite]
	return isBroken || slices.ContainsFunc(j.runs.kept.Results.Tests, func(test toolchain.Test) bool {
		return test.Suite == suite && test.Status == toolchain.Failed
	})
}

var lossNotes = map[toolchain.Status]string{absent: "gone", toolchain.Skipped: "now skipped"}

// lost lists the tests that pass on the base, and that the candidate skips or lacks.
func (j *judge) lost() (tests []Finding) {
	for _, test := range j.passingOnBase() {
		if test.Note = lossNotes[j.runs.candidate.status(test.ID)]; test.Note != "" {
			tests = append(tests, test)
		}
	}
	return tests
}

// findChanged lists the tests that pass on the base and no longer do in their old form.
func (j *judge) findChanged() {
	j.Changed = j.stillRunningOnBase(j.runs.candidate, j.lost())
	if !j.Change.EditsSource {
		return
	}
	rewritten := keep(j.passingOnBase(), func(id toolchain.ID) bool {
		return j.Change.mayAffect(id.Suite) && lossNotes[j.runs.candidate.status(id)] == ""
	})
	if len(rewritten) == 0 {
		return
	}

	old := j.runs.next(j.runs.suites(OldTests, rewritten))
	j.examineOldForms(old)
	var unreported []Finding
	for _, test := range keep(rewritten, func(id toolchain.ID) bool { return lossNotes[old.status(id)] != "" }) {
		test.Note, test.Output = failsInOldForm, old.broken[test.Suite].Output
		unreported = append(unreported, test)
	}
	if len(unreported) > 0 {
		// Names that hold a time may have moved on since the base's last run.
		j.runs.next(old.on(Base))
		j.Changed = append(j.Changed, j.stillRunningOnBase(old, unreported)...)
	}
}

const failsInOldForm = "fails in its old form"

// examineOldForms lists the tests that pass on the base, and fail without excuse in a run of their old forms.
func (j *judge) examineOldForms(old *run) {
	base := j.runs.onBase()
	suspects := keep(old.failures(), func(id toolchain.ID) bool {
		return id.Name != "" && old.IsSound() && !j.explained[treeTest{OldTests, id}] && base.ever(id, toolchain.Passed) &&
			lossNotes[j.runs.candidate.status(id)] == ""
	})
	failing := j.withoutExcuse(old, suspects)
	for _, test := range failing {
		test.Note = failsInOldForm
		j.Changed = append(j.Changed, test)
	}
	// One that fails only at times points to the source rather than the test, and then the candidate may show it too.
	unsteady := keep(failing, func(id toolchain.ID) bool { return j.runs.taken[OldTests].wavers(id) })
	var tried series
	for len(unsteady) > 0 && !j.runs.isDone(tried) && !slices.ContainsFunc(unsteady, func(test Finding) bool { return tried.ever(test.ID, toolchain.Failed) }) {
		tried = append(tried, j.runs.next(j.runs.tests(Candidate, unsteady)))
	}
}

// stillRunningOnBase takes tests that a run skipped or lacked, and leaves out those of which the base now says the same.
func (j *judge) stillRunningOnBase(now *run, tests []Finding) []Finding {
	runsNow := func(id toolchain.ID) bool {
		return j.runs.taken[Base].ever(id, toolchain.Passed) || j.runs.taken[Base].ever(id, toolchain.Failed)
	}
	if len(keep(tests, runsNow)) == len(tests) {
		return tests
	}
	alike := j.runs.atLeast(1, now.on(Base))[0]
	if !alike.IsSound() || len(alike.broken) > len(j.runs.kept.broken) {
		return tests
	}
	return keep(tests, func(id toolchain.ID) bool {
		return alike.status(id) != now.status(id) || now.scope == allTests && runsNow(id)
	})
}

// mayAffect reports whether the changed test files can change a suite's results.
func (c Change) mayAffect(suite string) bool {
	return c.EditsTests && (c.AnySuite || slices.Contains(c.TestSuites, suite))
}
