// Package proof runs a repository's own commands in the sandbox and gives the verdict.
// A verdict comes from what the tests reported on fresh views of exact trees, never from the model.
//
// The trees are the base; the candidate; the red tree, which is the base plus the candidate's
// test files; and the old-tests tree, which is the base plus all of the candidate but its test files.
package proof

import (
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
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

// Proof is a verdict with its evidence.
type Proof struct {
	Verdict Verdict `json:"verdict"`
	// Reason is plain code's explanation of any verdict but Proven.
	Reason string `json:"reason,omitempty"`
	// Waived marks an untested change that the repository's file says needs no test.
	Waived bool   `json:"waived,omitempty"`
	Tree   string `json:"tree"`

	Dir    string     `json:"dir"`
	Setup  [][]string `json:"setup,omitempty"`
	Test   []string   `json:"test,omitempty"`
	Checks [][]string `json:"checks,omitempty"`
	// Env are the variables that the repository's file sets, as NAME=value.
	Env []string `json:"env,omitempty"`
	// Services ran beside Test and Checks. Each is named with its port.
	Services []string `json:"services,omitempty"`
	// SourceFiles are the changed files that the red tree has in their old form.
	SourceFiles []string `json:"source_files,omitempty"`
	// Before and After sum up the test command on the base and on Tree. They are nil if it did not run.
	Before *Tally `json:"before,omitempty"`
	After  *Tally `json:"after,omitempty"`

	// Fixed are the tests that always fail on the red tree and always pass on the candidate.
	Fixed []Finding `json:"fixed,omitempty"`
	// Changed are the tests that pass on the base and are now gone, skipped, or fail in their old form.
	Changed []Finding `json:"changed,omitempty"`
	// Failures are the tests, suites and checks that make the verdict Failing.
	Failures []Finding `json:"failures,omitempty"`
	// Flaky are the deciding tests that had mixed results. They count for neither side.
	Flaky []Finding `json:"flaky,omitempty"`
	// StillFailing are the tests that fail on the base too.
	StillFailing []Finding `json:"still_failing,omitempty"`
	// StillBroken are the suites that do not build on the base either, so none of their tests ran.
	StillBroken []string `json:"still_broken,omitempty"`
	// NeedDocker are the tests and suites, or else the test command, that did not run for want of Docker.
	NeedDocker []string `json:"need_docker,omitempty"`
	// Unfinished are the suites that crashed on the candidate, with tests left that could not be run.
	Unfinished []string `json:"unfinished,omitempty"`
	// Dependencies were approved by a person, and installed for this change alone.
	Dependencies []string `json:"dependencies,omitempty"`
	// Generated are the generators that bear on the change.
	Generated []Generated `json:"generated,omitempty"`
	// Projects are set if the repository has several. The commands are then theirs, and the tallies their sum.
	Projects []Part `json:"projects,omitempty"`
	// Outside are the changed files that no project holds or depends on.
	Outside []string `json:"outside,omitempty"`
	// OtherVersions are the pinned toolchains that did not run, each with what did.
	OtherVersions []string `json:"other_versions,omitempty"`
	// Hidden are the files that the tests could not see, and Submodules, in proofs stored without Missing, the folders that were empty.
	Hidden     []string `json:"hidden,omitempty"`
	Submodules []string `json:"submodules,omitempty"`
	// Missing are the submodules and LFS files that the tests did not have as the tree pins them.
	Missing []workspace.Missing `json:"missing,omitempty"`

	// vetoes marks an untested verdict that no other project's tests can make up for.
	vetoes bool
}

// Finding is a test, a suite or a command that bears on the verdict.
type Finding struct {
	toolchain.ID
	// Note is plain code's word on it, such as "new" or "gone".
	Note string `json:"note,omitempty"`
	// Output is what it printed when it failed.
	Output string `json:"output,omitempty"`

	// unreported marks a test that a sound repeat did not name at all: its name varies, which is no flakiness.
	unreported bool
}

// FailsOnBase is the note on a check that fails without the change as well.
const FailsOnBase = "fails on the base too"

// CheckFails is the reason given for a tree that passes its tests and not its checks.
const CheckFails = "A check fails."

// NoDifference is the reason given for a tree that is the base's own.
const NoDifference = "Nothing differs from the base."

// FailsOnBase reports whether a failure is there without the change as well.
func (p Proof) FailsOnBase() bool {
	return slices.ContainsFunc(p.Failures, func(f Finding) bool { return f.Note == FailsOnBase })
}

// Tally sums up one run of the test command.
type Tally struct {
	ExitCode int `json:"exit_code"`
	// Counted is false when only the exit status is known.
	Counted bool `json:"counted"`
	Passed  int  `json:"passed"`
	Failed  int  `json:"failed"`
	Skipped int  `json:"skipped"`
}

// Meets reports whether the verdict is required or a better one.
func (p Proof) Meets(required Verdict) bool {
	bestFirst := []Verdict{Proven, Passing, TestsChanged}
	rank := slices.Index(bestFirst, p.Verdict)
	return rank >= 0 && rank <= slices.Index(bestFirst, required)
}

// Best reports whether no edit could give a better verdict with this test command.
func (p Proof) Best() bool {
	return p.Verdict == Proven || p.Waived || p.Verdict == Passing && !p.After.Counted
}

// Obstacle is something in the repository or on the machine that keeps the tests from running at all.
type Obstacle struct {
	Reason, Remedy, Output string
}

func (o *Obstacle) Error() string { return o.Reason }
