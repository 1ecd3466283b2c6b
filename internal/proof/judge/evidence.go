package judge

import (
	"time"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Tree is a version of the repository that tests can run on. It is spelled as the record spells it.
type Tree string

// The trees. Only the first two are real commits.
const (
	Base      Tree = "base"
	Candidate Tree = "candidate"
	// Red is the base plus the candidate's test files.
	Red Tree = "red tree"
	// RedWithDependencies is Red plus the dependencies that the change adds.
	RedWithDependencies Tree = "red tree with the new dependencies"
	// Pruned is the candidate with the red tree's test files, where those had to leave out what does not build.
	Pruned Tree = "candidate with the red tree's tests"
	// OldTests is the candidate with the base's test files and runner settings.
	OldTests Tree = "old tests"
	// OldHelpers is OldTests with the base's form of the source files that may only be helpers of tests.
	OldHelpers Tree = "old tests with their old helpers"
)

// Evidence is all that is known of one change to one project.
type Evidence struct {
	Change Change
	// Base may have been kept from an earlier proof, so it says what passed before and excuses nothing.
	Base      Run
	Candidate Run
	// Watched are the tests that an earlier version of this change failed only at times.
	Watched []Finding
	// Later are the runs that the judge has asked for, in order.
	Later []Observation

	messages messages
}

// Change is what a change's files mean for its tests.
type Change struct {
	// Command is the test command as a person would type it.
	Command string
	// CanNarrow says that the command can run chosen tests. OwnReport says that it is
	// the repository's own, so that it may do more than its report tells.
	CanNarrow, OwnReport bool

	EditsSource, EditsTests, AddsDependencies bool
	// SourceIsProse says that all the source that is edited is written for people.
	SourceIsProse bool
	// EditsHelpers says that there are edits both to source that may only help tests, and to other source.
	EditsHelpers bool
	// TestSuites hold the changed test files. Unless AnySuite is set, no other suite depends on those files.
	TestSuites []string
	AnySuite   bool
	// EditedFiles are all the changed files, and EditedSuites hold them.
	EditedFiles, EditedSuites []string
	// TestFiles are those of them that the trees of old tests have in their old form.
	TestFiles []string
	// Uncollected are the new tests, and the changed test files, that the runner did not report.
	Uncollected []Finding

	// EditedTests are the candidate's tests whose own code has changed.
	EditedTests map[toolchain.ID]bool
	// Moves map the base's tests to the candidate's that have the same code under another name.
	Moves map[toolchain.ID]toolchain.ID

	// Functions are in the order in which to undo them. NewNames are all that the change declares, modules too.
	Functions []Function
	NewNames  []string
	// UseNewNames are the new and changed tests that spell one of those, in a language whose names no compiler checks.
	// UseMovedNames are those of them that spell the new name of old code.
	UseNewNames, UseMovedNames map[toolchain.ID]bool

	// Reached says that the command can run some of the change.
	Reached bool
	// Doubt says why even a test that goes from red to green would prove too little.
	Doubt string
}

// OnlyTests reports whether nothing changed but tests and prose.
func (c Change) OnlyTests() bool { return c.EditsTests && (!c.EditsSource || c.SourceIsProse) }

// Request asks for one run of the test command.
type Request struct {
	Tree Tree
	// Only are the tests to run at least, or nil for all. A test with no name stands for its suite.
	Only []toolchain.ID
}

// Observation is a request with its result.
type Observation struct {
	Request
	Run
}

// Run is one run of the test command.
type Run struct {
	ExitCode int    `json:"exit_code"`
	Exceeded string `json:"exceeded,omitempty"`
	Output   string `json:"output,omitempty"`
	// Results is nil when only the exit status is known.
	Results *toolchain.Results `json:"results,omitempty"`
	// Disagrees says that the exit status and the results tell different stories.
	Disagrees bool `json:"disagrees,omitempty"`
	// Unfinished are the suites whose crash kept some of their tests from running at all.
	Unfinished []string `json:"unfinished,omitempty"`
	// IsPruned says that the tests which do not build on this tree were left out.
	IsPruned bool          `json:"-"`
	Took     time.Duration `json:"-"`
}

// IsSound reports whether the run came to its end with results that can be trusted.
func (r Run) IsSound() bool {
	return r.Exceeded == "" && r.Results.Unreadable == "" && !r.Disagrees
}

// LacksDocker reports whether a run with no results for single tests failed for want of Docker.
func (r Run) LacksDocker() bool {
	return r.ExitCode != 0 && r.Exceeded == "" && (r.Results == nil || len(r.Results.Tests)+len(r.Results.Broken) == 0) && toolchain.LacksDocker(r.Output)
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

// Tally sums the run up.
func (r Run) Tally() *Tally {
	tally := Tally{ExitCode: r.ExitCode}
	if r.Results != nil {
		tally.Counted = true
		counts := map[toolchain.Status]int{}
		for _, test := range r.Results.Tests {
			// Those that need Docker are named instead.
			if !test.NeedsDocker {
				counts[test.Status]++
			}
		}
		tally.Passed, tally.Failed, tally.Skipped = counts[toolchain.Passed], counts[toolchain.Failed], counts[toolchain.Skipped]
	}
	return &tally
}
