// Package proof runs a repository's own commands in the sandbox, and gathers the evidence on which
// package judge gives the verdict. That comes from fresh views of exact trees, never from the model.
package proof

import (
	"slices"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/workspace"
)

// The judge's terms that a proof is made of.
type (
	// Verdict is what the tests say of a tree.
	Verdict = judge.Verdict
	// Finding is a test, a suite, a file or a command that bears on the verdict.
	Finding = judge.Finding
	// Function is a function with what came of undoing it.
	Function = judge.Function
	// Tally sums up one run of the test command.
	Tally = judge.Tally
	// TestRun is one run of the test command.
	TestRun = judge.Run
)

// The verdicts.
const (
	Proven       = judge.Proven
	Passing      = judge.Passing
	TestsChanged = judge.TestsChanged
	Untested     = judge.Untested
	Failing      = judge.Failing
)

// Repeats is how often a deciding test runs on each side.
const Repeats = judge.Repeats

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
	// CheckResults say how each check and formatter ended, stated or detected. They run only once the tests have passed.
	CheckResults []CheckResult `json:"check_results,omitempty"`
	// Env are the variables that the repository's file sets, as NAME=value.
	Env []string `json:"env,omitempty"`
	// Services ran beside Test and Checks. Each is named with its port.
	Services []string `json:"services,omitempty"`
	// SourceFiles, put back in their old form, make the tests in Fixed fail. They are empty if no whole files do.
	SourceFiles []string `json:"source_files,omitempty"`
	// Before and After sum up the test command on the base and on Tree. They are nil if it did not run.
	Before *Tally `json:"before,omitempty"`
	After  *Tally `json:"after,omitempty"`

	// Fixed are the deciding tests. They always pass on the candidate, and always fail on the red tree or else while one of Functions is undone.
	Fixed []Finding `json:"fixed,omitempty"`
	// Undone is that function, if it is the latter.
	Undone *Function `json:"undone,omitempty"`
	// FixedWithDependencies says that those cannot run on the real base, so the red tree had the new dependencies too.
	FixedWithDependencies bool `json:"fixed_with_dependencies,omitempty"`
	// Coverage has an entry for each changed source file that holds changed code.
	Coverage []FileCoverage `json:"coverage,omitempty"`
	// Unreached are the changed files of code that the test command cannot run.
	Unreached []string `json:"unreached,omitempty"`
	// Functions are those that the change edits or, with OnlyTests, that its tests are about.
	Functions []Function `json:"functions,omitempty"`
	// OnlyTests says that nothing else changed but prose. NewlyRun are then the lines that no test ran before.
	OnlyTests bool           `json:"only_tests,omitempty"`
	NewlyRun  []FileCoverage `json:"newly_run,omitempty"`
	// Added are the new tests that pass. Moved are the old ones under a new name or in a new place, each with its old name as its note.
	Added []Finding `json:"added,omitempty"`
	Moved []Finding `json:"moved,omitempty"`
	// Withdrawn are the tests that the pull request had added, and that its latest round removes.
	Withdrawn []Finding `json:"withdrawn,omitempty"`
	// Changed are the tests that pass on the base and are now gone, skipped, or fail in their old form.
	Changed []Finding `json:"changed,omitempty"`
	// Failures are the tests, suites and checks that make the verdict Failing.
	Failures []Finding `json:"failures,omitempty"`
	// Flaky are the tests that have mixed results without the change too. They count for neither side.
	Flaky []Finding `json:"flaky,omitempty"`
	// StillFailing are the tests that fail in the same way on the base.
	StillFailing []Finding `json:"still_failing,omitempty"`
	// StillBroken are the suites that do not build or load on the base either, so none of their tests ran.
	StillBroken []string `json:"still_broken,omitempty"`
	// Unrun are the new tests and test files that did not run, and the failing tests that no longer do. Each note says why.
	Unrun []Finding `json:"unrun,omitempty"`
	// Unchecked are the source files that no parser or compiler could vouch for. Each note says why.
	Unchecked []Finding `json:"unchecked,omitempty"`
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

	// doubt says why no project's tests can make the change proven.
	doubt string
	// vetoes marks an untested verdict that no other project's tests can make up for.
	vetoes bool
}

// DecidedIn returns the proof, of the whole repository or of one project, that a test in Fixed has decided.
func (p Proof) DecidedIn(test Finding) Proof {
	for _, part := range p.Projects {
		if part.Proof != nil && slices.Contains(part.Proof.Fixed, test) {
			return *part.Proof
		}
	}
	return p
}

// Unnoticed lists the functions that a reviewer should know no test to notice. It leaves out the old ones
// if no test tells the old code from the new: the verdict's reason says so, and that is the point of a refactor.
func (p Proof) Unnoticed() []Function {
	return slices.DeleteFunc(slices.Clone(p.Functions), func(f Function) bool {
		return f.Outcome != judge.Unnoticed || !f.New && len(p.Fixed) == 0 && !p.OnlyTests
	})
}

// enter puts the judge's ruling in the proof.
func (p *Proof) enter(r judge.Ruling) {
	p.Verdict, p.Reason, p.doubt, p.vetoes = r.Verdict, r.Reason, r.Doubt, r.Vetoes
	p.Fixed, p.Changed, p.Failures, p.Flaky, p.Unrun = r.Fixed, r.Changed, r.Failures, r.Flaky, r.Unrun
	p.Functions, p.Undone, p.Added, p.Moved = r.Functions, r.Undone, r.Added, r.Moved
	p.StillFailing, p.StillBroken, p.NeedDocker = r.StillFailing, r.StillBroken, r.NeedDocker
	p.FixedWithDependencies = len(r.Fixed) > 0 && r.FixedOn == judge.RedWithDependencies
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

// Meets reports whether the verdict is required or a better one.
func (p Proof) Meets(required Verdict) bool {
	bestFirst := []Verdict{Proven, Passing, TestsChanged, Untested}
	rank := slices.Index(bestFirst, p.Verdict)
	return p.Reason != NoDifference && rank >= 0 && rank <= slices.Index(bestFirst, required)
}

// Obstacle is something in the repository or on the machine that keeps the tests from running at all.
type Obstacle struct {
	Reason, Remedy, Output string
}

func (o *Obstacle) Error() string { return o.Reason }
