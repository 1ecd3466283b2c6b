// Package judge gives the verdict on a change from the results of its tests. It runs nothing:
// where it needs more evidence, it names the next run. It keeps to four rules.
//
//  1. An excuse needs evidence. A failure counts against the change unless the base, run again now, fails in the same way.
//  2. Silence is not a pass. What was skipped, excused or never loaded is named.
//  3. A test keeps its identity across trees, even if its name varies.
//  4. It says only what happened. A result on a tree that never existed is named as such.
package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Verdict is what the tests say of a tree.
type Verdict string

// The verdicts.
const (
	Proven       Verdict = "proven"
	Passing      Verdict = "passing"
	TestsChanged Verdict = "tests-changed"
	Untested     Verdict = "untested"
	Failing      Verdict = "failing"
)

// Repeats is how often a deciding test runs on each side.
const Repeats = 3

// Reasons that a verdict over several projects gives too.
const (
	NotCovered  = "No test covers the changed files."
	NeedsDocker = "The test command needs Docker, which the sandbox does not have."
)

// Finding is a test, a suite, a file or a command that bears on the verdict.
type Finding struct {
	toolchain.ID
	// Note is plain code's word on it, such as "new" or "gone".
	Note string `json:"note,omitempty"`
	// Output is what it printed when it failed.
	Output string `json:"output,omitempty"`
}

// Ruling is a verdict with its reasons. [proof.Proof] describes each list.
type Ruling struct {
	Verdict Verdict
	Reason  string
	// Doubt says why no test, of this project or another, can make the change proven.
	Doubt string
	// Vetoes marks an untested verdict that no other project's tests can make up for.
	Vetoes bool

	Fixed, Changed, Failures, Flaky, StillFailing, Unrun []Finding
	Added, Moved                                         []Finding
	StillBroken, NeedDocker                              []string
	Functions                                            []Function
	// FixedOn is the tree on which the tests in Fixed fail, and Undone the function that is undone there, if one is.
	FixedOn Tree
	Undone  *Function
	// Unsteady are the failures that also passed on this tree. Later versions of the change should be watched for them.
	Unsteady []Finding
}

// maxRuns ends a proof whose tests have other names in every run, in a way that cannot be followed.
const maxRuns = 200

// Judge returns the ruling, or else the run to add to the evidence before it is asked again.
func Judge(e *Evidence) (Ruling, *Request) {
	if e.Base.LacksDocker() && e.Candidate.LacksDocker() {
		return Ruling{Verdict: Untested, Reason: NeedsDocker, NeedDocker: []string{e.Change.Command}}, nil
	}
	if reason := wholeRunFails(e.Candidate, e.Base); reason != "" {
		return Ruling{Verdict: Failing, Reason: reason, Failures: e.Change.commandFailure(e.Candidate)}, nil
	}
	if e.Candidate.Results == nil {
		return byExitStatus(e.Change), nil
	}

	if e.messages == nil {
		e.messages = messages{}
	}
	j := judge{Change: e.Change, runs: newRuns(*e), messages: e.messages, explained: map[treeTest][]string{}}
	j.doubt(e.Change.Doubt)
	j.Verdict, j.Reason = j.decide(e.Watched)
	switch {
	case j.runs.needed == nil:
		return j.tidied(), nil
	case len(e.Later) >= maxRuns:
		return Ruling{Verdict: Failing, Reason: fmt.Sprintf("The tests' results had not settled after %d runs.", maxRuns)}, nil
	}
	return Ruling{}, j.runs.needed
}

// judge is one pass over the evidence. Once a run is missing, the rest of the pass is thrown away.
type judge struct {
	Ruling
	Change   Change
	runs     *runs
	messages messages
	// explained are the outputs of the failures that have been counted or excused.
	explained map[treeTest][]string
	// editedAside is a suite that holds a changed file, and cannot load for want of Docker.
	editedAside string
	// arrived are the candidate's tests that the base has under another name.
	arrived map[toolchain.ID]bool
	// unrunReason says that a new test did not run, if one did not.
	unrunReason string
}

type treeTest struct {
	Tree
	toolchain.ID
}

// decide reads top to bottom as the reasons to give a lesser verdict than Proven.
func (j *judge) decide(watched []Finding) (Verdict, string) {
	base, candidate := j.runs.kept, j.runs.candidate
	j.findMoved()
	j.findUnrun()
	if reason := j.examine(candidate); reason != "" {
		return Failing, reason
	}
	if !candidate.anyPassed {
		j.Vetoes, j.Changed = base.anyPassed, j.lost()
		return Untested, "No test ran and passed."
	}
	if len(candidate.Unfinished) > 0 {
		j.doubt("Some tests never ran, because others crash before them.")
	}

	j.provoke(keep(watched, func(id toolchain.ID) bool { return candidate.status(id) == toolchain.Passed }))
	j.findChanged()
	j.findSilenced()
	j.findAdded()
	shortfall := j.findFixed()
	// A failure counts in whichever run it was seen.
	for _, run := range slices.Concat(j.runs.later(OldTests), j.runs.later(OldHelpers)) {
		j.examineOldForms(run)
	}
	for _, run := range j.runs.later(Candidate) {
		if reason := j.examine(run); reason != "" {
			j.Fixed, j.Changed, j.Functions, j.Undone = nil, nil, nil, nil
			return Failing, reason
		}
	}
	switch {
	case j.editedAside != "":
		j.Vetoes = true
		return Untested, fmt.Sprintf("The change edits `%s`, whose tests need Docker, which the sandbox does not have.", j.editedAside)
	case len(j.Changed) > 0:
		return TestsChanged, "Some tests that pass on the base are now gone, skipped, or fail in their old form."
	case len(j.Fixed) == 0 && !j.Change.Reached:
		return Untested, NotCovered
	case len(j.Fixed) == 0 || j.Doubt != "":
		return Passing, cmp.Or(j.Doubt, shortfall)
	}
	return Proven, ""
}

// tidied lists each test once, though several runs may have shown it.
func (j *judge) tidied() Ruling {
	for _, list := range []*[]Finding{&j.Changed, &j.Flaky, &j.StillFailing} {
		listed := map[toolchain.ID]bool{}
		*list = keep(*list, func(id toolchain.ID) bool {
			first := !listed[id]
			listed[id] = true
			return first
		})
	}
	if j.Verdict == Failing {
		// A failure is the likelier reason why a test did not run.
		j.Unrun, j.Added, j.Moved = nil, nil, nil
		j.Unsteady = keep(j.Failures, j.runs.taken[Candidate].wavers)
	}
	return j.Ruling
}

// doubt keeps the verdict below Proven. The first reason stands.
func (j *judge) doubt(reason string) { j.Doubt = cmp.Or(j.Doubt, reason) }

func byExitStatus(c Change) Ruling {
	if !c.Reached {
		return Ruling{Verdict: Untested, Reason: NotCovered, Doubt: c.Doubt}
	}
	return Ruling{Verdict: Passing, Reason: "Only the test command's exit status is known, so no test can be named.", Doubt: c.Doubt}
}

func (c Change) commandFailure(run Run) []Finding {
	return []Finding{{ID: toolchain.ID{Name: c.Command}, Output: run.Output}}
}
