package judge

import (
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// passingOnBase lists the tests that have passed in any of the base's runs.
func (j *judge) passingOnBase() (tests []Finding) {
	kept, listed, cutShort := j.runs.kept, map[toolchain.ID]bool{}, map[string]bool{}
	for _, failure := range kept.failures() {
		cutShort[failure.Suite] = true
	}
	for _, base := range j.runs.onBase() {
		for _, test := range base.Results.Tests {
			if test.Status != toolchain.Passed || listed[test.ID] || !base.IsSound() {
				continue
			}
			// A narrower run may make up tests of its own, unless a failure kept them out of the full one.
			if base.scope == allTests || kept.status(test.ID) != absent || cutShort[test.Suite] {
				listed[test.ID], tests = true, append(tests, Finding{ID: test.ID})
			}
		}
	}
	return tests
}

var lossNotes = map[toolchain.Status]string{absent: "gone", toolchain.Skipped: "now skipped"}

// nameNow is what the candidate calls one of the base's tests.
func (j *judge) nameNow(id toolchain.ID) toolchain.ID {
	if now, moved := j.Change.Moves[id]; moved && j.arrived[now] {
		return now
	}
	return id
}

// findMoved lists the tests that pass under a new name or in a new place.
func (j *judge) findMoved() {
	j.arrived = map[toolchain.ID]bool{}
	for _, test := range j.runs.kept.Results.Tests {
		if now, moved := j.Change.Moves[test.ID]; moved && j.runs.candidate.status(now) == toolchain.Passed {
			j.arrived[now] = true
			j.Moved = append(j.Moved, Finding{ID: now, Note: test.Name})
		}
	}
}

// findAdded lists the new tests that pass. A subtest is listed only if its parent is old.
func (j *judge) findAdded() {
	for _, test := range j.runs.candidate.Results.Tests {
		parent := toolchain.ID{Suite: test.Suite, Name: path.Dir(test.Name)}
		underNew := j.runs.candidate.status(parent) != absent && j.isAdded(parent)
		if test.Status == toolchain.Passed && j.isAdded(test.ID) && !underNew {
			j.Added = append(j.Added, Finding{ID: test.ID})
		}
	}
}

// lost lists the tests that pass on the base, and that the candidate skips or lacks.
func (j *judge) lost() (tests []Finding) {
	// There are several if a suite loads only at times.
	full := j.runs.of(Request{Tree: Candidate})
	for _, test := range j.passingOnBase() {
		if now := j.nameNow(test.ID); !full.ever(now, toolchain.Passed) && !full.ever(now, toolchain.Failed) {
			test.Note = lossNotes[j.runs.candidate.status(test.ID)]
			tests = append(tests, test)
		}
	}
	return tests
}

// findChanged lists the tests that pass on the base and no longer do in their old form.
func (j *judge) findChanged() {
	lost := j.lost()
	// A name that is drawn from a few can stay the same for a run or two.
	if renamed := keep(lost, j.hasLookalike()); len(renamed) > 0 {
		j.runs.atLeast(Repeats, j.runs.suites(Base, renamed))
	}
	j.Changed = j.stillRunningOnBase(j.runs.candidate, lost)
	if j.Change.EditsSource {
		j.runOldForms(OldTests, j.Change.mayAffect)
	}
	if j.Change.EditsHelpers {
		j.runOldForms(OldHelpers, func(string) bool { return true })
	}
}

// hasLookalike returns a function that reports whether an unedited suite has a new test in place of one that it has lost.
func (j *judge) hasLookalike() func(toolchain.ID) bool {
	gained := map[string]bool{}
	for _, test := range j.runs.candidate.Results.Tests {
		if j.runs.kept.status(test.ID) == absent && !slices.Contains(j.Change.EditedSuites, test.Suite) {
			gained[test.Suite] = true
		}
	}
	return func(id toolchain.ID) bool { return gained[id.Suite] && j.runs.candidate.status(id) == absent }
}

// runOldForms runs the base's form of the affected suites that the candidate still has.
func (j *judge) runOldForms(tree Tree, isAffected func(suite string) bool) {
	candidate := j.runs.candidate
	tests := keep(j.passingOnBase(), func(id toolchain.ID) bool {
		return isAffected(id.Suite) && lossNotes[candidate.status(j.nameNow(id))] == ""
	})
	// Even a suite in which no test passes may have a teardown that does.
	suites := slices.Clone(tests)
	for _, test := range j.runs.kept.Results.Tests {
		if isAffected(test.Suite) && candidate.hasTestsOf(test.Suite) {
			suites = append(suites, Finding{ID: test.ID})
		}
	}
	if len(suites) == 0 {
		return
	}
	old := j.runs.next(j.runs.suites(tree, suites))
	if suspects := keep(tests, func(id toolchain.ID) bool { return old.status(id) != toolchain.Passed }); len(suspects) > 0 {
		// This is a new run, as names that hold a time may have moved on since the last.
		alike := j.runs.next(old.on(Base))
		if old.scope != allTests && slices.ContainsFunc(suspects, func(test Finding) bool { return alike.status(test.ID) != toolchain.Passed }) {
			// Some need the other suites, and so say nothing without them.
			old = j.runs.next(Request{Tree: tree})
		}
	}
	j.examineOldForms(old)
	var unreported []Finding
	for _, test := range keep(tests, func(id toolchain.ID) bool { return lossNotes[old.status(id)] != "" }) {
		if test.Note, test.Output = failsInOldForm, old.broken[test.Suite].Output; old.IsPruned && test.Output == "" {
			test.Note = "no longer builds in its old form"
		}
		unreported = append(unreported, test)
	}
	j.Changed = append(j.Changed, j.stillRunningOnBase(old, unreported)...)
}

const failsInOldForm = "fails in its old form"

// examineOldForms lists what works on the base, and fails without excuse in a run of the old tests.
func (j *judge) examineOldForms(old *run) {
	base := j.runs.onBase()
	// An edit to its file moves an old failure's line, so only its old form shows whether it fails in the same place.
	for _, failure := range old.failures() {
		isOld := base.ever(failure.ID, toolchain.Failed) && j.runs.candidate.status(failure.ID) == toolchain.Failed
		if isOld && failure.Name != "" && j.similarityOnBase(old, failure) == altered {
			j.doubt(failsOtherwise(failure.Name))
		}
	}
	suspects := keep(j.unexplained(old), func(id toolchain.ID) bool {
		if id.Name == "" {
			// The tests of a suite that does not load are listed one by one.
			return old.broken[id.Suite].Stage == toolchain.Outside
		}
		return base.ever(id, toolchain.Passed) && lossNotes[j.runs.candidate.status(j.nameNow(id))] == ""
	})
	if !old.IsSound() || len(suspects) == 0 {
		return
	}
	failing := j.withoutExcuse(old, suspects)
	for _, test := range failing {
		test = named(old, test)
		test.Note = failsInOldForm
		j.Changed = append(j.Changed, test)
	}
	// One that fails only at times points to the source rather than the test, and then the candidate may show it too.
	j.provoke(keep(failing, j.runs.taken[old.Tree].wavers))
}

// stillRunningOnBase takes tests that a run skipped or lacked, and leaves out those of which the base now says the same.
func (j *judge) stillRunningOnBase(now *run, tests []Finding) []Finding {
	runsNow := func(id toolchain.ID) bool {
		return j.runs.taken[Base].ever(id, toolchain.Passed) || j.runs.taken[Base].ever(id, toolchain.Failed)
	}
	if len(keep(tests, runsNow)) == len(tests) {
		return tests
	}
	full := j.runs.atLeast(1, Request{Tree: Base})[0]
	// A suite that fails to load on the base alone hides its tests there.
	hides := func(b toolchain.Breakage) bool {
		return now.broken[b.Suite].Suite == "" && j.runs.kept.broken[b.Suite].Suite == ""
	}
	if !full.IsSound() || slices.ContainsFunc(full.Results.Broken, hides) {
		return tests
	}
	return keep(tests, func(id toolchain.ID) bool { return runsNow(id) || full.status(id) != now.status(id) })
}

// editedOn lists the files in which a tree differs from the base.
func (c Change) editedOn(tree Tree) []string {
	if tree == Candidate {
		return c.EditedFiles
	}
	return slices.DeleteFunc(slices.Clone(c.EditedFiles), func(file string) bool { return slices.Contains(c.TestFiles, file) })
}

// mayAffect reports whether the changed test files can change a suite's results.
func (c Change) mayAffect(suite string) bool {
	return c.EditsTests && (c.AnySuite || slices.Contains(c.TestSuites, suite))
}
