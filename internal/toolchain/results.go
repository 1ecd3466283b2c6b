package toolchain

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
)

// Status is how a test ended.
type Status string

// The ways a test can end. One that was cut off by a crash has failed.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// ID tells tests apart. It must be the same on every tree and in every run, so it holds no line number or time.
type ID struct {
	// Suite is the package, class or file that holds the test.
	Suite string `json:"suite"`
	Name  string `json:"name"`
}

// Test is one test's result.
type Test struct {
	ID
	Status Status `json:"status"`
	// Output is a failure's message, or the reason for a skip.
	Output string `json:"output,omitempty"`
	// File defines the test. It is relative to the repository's root, and empty if the runner does not tell.
	File string `json:"file,omitempty"`
	// PassedOnRetry marks a failed test of which a later try passed, so that the runner may count it as passed.
	PassedOnRetry bool `json:"passed_on_retry,omitempty"`
	// NeedsDocker says that it was skipped, or failed, for want of Docker.
	NeedsDocker bool `json:"needs_docker,omitempty"`
	// Asserted says that it failed by an assertion of its own, and not by a crash. Only [Sorter.MarkAssertions] sets it.
	Asserted bool `json:"-"`
}

// Stage says how far a broken suite got.
type Stage string

// The stages at which a suite can break.
const (
	// Build means that it does not compile, or has a syntax error.
	Build Stage = "build"
	// Load means that an import or its start-up failed, before any test.
	Load Stage = "load"
	// Outside is an error outside any test, while or after tests ran.
	Outside Stage = "outside"
)

// wholeRun stands for the suite of an error that belongs to none.
const wholeRun = "the test run"

// Breakage is a suite that failed to build or load, or died outside any test.
type Breakage struct {
	Suite  string `json:"suite"`
	Output string `json:"output"`
	// Stage is empty in results that an older release stored.
	Stage Stage `json:"stage,omitempty"`
}

// Results is what one run of a test command reported. Fill it through its methods, which bound it.
type Results struct {
	Tests  []Test     `json:"tests"`
	Broken []Breakage `json:"broken,omitempty"`
	// Unreadable says why the report cannot be trusted, if it cannot.
	Unreadable string `json:"unreadable,omitempty"`

	// crashed are the suites that died before they had run all of their tests.
	crashed []string
	// masked are the suites that ran all their tests, and whose failed tests may hide an error outside them.
	masked []string
	// buildFailed says that one compile error kept every suite from running; merged, that more commands have followed.
	buildFailed, merged bool

	index map[ID]int
	// namesakes is the last ordinal of each name that several tests have.
	namesakes map[ID]int
	// kept, reasons and named are the bytes of failures' output, of reasons for skips and of names.
	kept, starts, reasons, named int
}

const (
	maxTests = 500_000
	maxName  = 1 << 10
	maxNames = 128 << 20
	// maxPending bounds what a reader holds of tests that have no result yet.
	maxPending = 256 << 20
	// maxExcerpt is how much of one test's output is kept, from its start and from its end.
	maxExcerpt = 2 << 10
	// maxReason is how much of the reason for a skip is kept, and maxReasons how much over a whole run.
	maxReason  = 300
	maxReasons = 1 << 20
	// maxExcerpts bounds the output kept over a whole run.
	maxExcerpts = 4 << 20
	maxLine     = 1 << 20
)

var (
	tooManyTests  = fmt.Sprintf("it lists more than %d tests", maxTests)
	tooMuchOutput = fmt.Sprintf("its tests have printed more than %d MiB that no result follows", maxPending>>20)
)

// add notes a test's result. Of several for one ID, a failure counts before a skip, and a skip before a pass.
func (r *Results) add(id ID, status Status, output string) {
	r.addFrom("", id, status, output)
}

// addFrom is add for a test whose file is known.
func (r *Results) addFrom(file string, id ID, status Status, output string) {
	r.put(newTest(file, id, status, output))
}

func newTest(file string, id ID, status Status, output string) Test {
	return Test{ID: id, File: file, Status: status, Output: output, NeedsDocker: needsDocker(status, output)}
}

func (r *Results) put(test Test) {
	test.ID = ID{shortName(test.Suite), shortName(test.Name)}
	id, status := test.ID, test.Status
	test.File = shortName(test.File)
	switch status {
	case Failed:
		test.Output = r.keep(test.Output)
	case Skipped:
		test.Output = r.keepReason(test.Output)
	case Passed:
		test.Output = ""
	}
	switch at, seen := r.indexed()[id]; {
	case !seen && !r.makeRoom(len(id.Suite)+len(id.Name)+len(test.File)):
	case !seen:
		r.index[id] = len(r.Tests)
		r.Tests = append(r.Tests, test)
	case r.Tests[at].Status != Failed && status != Passed:
		r.Tests[at] = test
	case status == Failed && !test.PassedOnRetry:
		r.Tests[at].PassedOnRetry = false
	}
}

// addBroken notes a suite that has no results, or not all of them, for a reason outside any test.
func (r *Results) addBroken(stage Stage, suite, output string) {
	if suite = shortName(suite); r.makeRoom(len(suite)) {
		r.Broken = append(r.Broken, Breakage{Suite: suite, Output: r.keep(output), Stage: stage})
	}
}

// makeRoom counts one more entry, or says why the report is too large.
func (r *Results) makeRoom(nameBytes int) bool {
	switch {
	case len(r.Tests)+len(r.Broken) >= maxTests:
		r.Unreadable = tooManyTests
	case r.named+nameBytes > maxNames:
		r.Unreadable = fmt.Sprintf("its tests' names take more than %d MiB", maxNames>>20)
	default:
		r.named += nameBytes
		return true
	}
	return false
}

// Merge adds the results of a command that went on where this one stopped.
func (r *Results) Merge(rest Results) {
	for _, test := range rest.Tests {
		// A masked suite runs again only to show what fails outside its tests.
		if !slices.Contains(r.masked, test.Suite) {
			r.put(test)
		}
	}
	r.masked = append(r.masked, rest.masked...)
	known := map[Breakage]bool{}
	for _, broken := range r.Broken {
		known[Breakage{Suite: broken.Suite, Stage: broken.Stage}] = true
	}
	for _, broken := range rest.Broken {
		if !known[Breakage{Suite: broken.Suite, Stage: broken.Stage}] {
			r.addBroken(broken.Stage, broken.Suite, broken.Output)
		}
	}
	r.merged = true
	if rest.Unreadable != "" {
		r.Unreadable = rest.Unreadable
	}
}

func (r *Results) indexed() map[ID]int {
	if r.index == nil {
		r.index = make(map[ID]int, len(r.Tests))
		for at, test := range r.Tests {
			r.index[test.ID] = at
		}
	}
	return r.index
}

// Find returns a test's result, if the run reported it.
func (r *Results) Find(id ID) (Test, bool) {
	if at, found := r.indexed()[id]; found {
		return r.Tests[at], true
	}
	return Test{}, false
}

// Mapped returns the results with all their text passed through change.
func (r *Results) Mapped(change func(string) string) Results {
	mapped := Results{Unreadable: change(r.Unreadable), crashed: r.crashed, masked: r.masked, buildFailed: r.buildFailed}
	for _, test := range r.Tests {
		test.ID, test.File = ID{change(test.Suite), change(test.Name)}, change(test.File)
		test.Output = change(test.Output)
		mapped.put(test)
	}
	for _, broken := range r.Broken {
		mapped.addBroken(broken.Stage, change(broken.Suite), change(broken.Output))
	}
	return mapped
}

// Crashed names the suites that died before they had run all of their tests.
func (r *Results) Crashed() []string { return r.crashed }

// Count returns how many tests ended with status.
func (r *Results) Count(status Status) int {
	count := 0
	for _, test := range r.Tests {
		if test.Status == status {
			count++
		}
	}
	return count
}

// shortName also makes a name survive being stored as JSON. It leaves its own results as they are,
// and keeps no longer text alive that the name is a part of.
func shortName(name string) string {
	if name = strings.ToValidUTF8(name, "\uFFFD"); len(name) > maxName {
		name = fmt.Sprintf("%s…%08x", name[:maxName/2], crc32.ChecksumIEEE([]byte(name)))
	}
	return strings.Clone(strings.ToValidUTF8(name, "\uFFFD"))
}

// keepReason has a budget of its own, so that many skips cannot crowd out a failure's message.
func (r *Results) keepReason(reason string) string {
	reason = strings.TrimSpace(reason)
	if len(reason) > maxReason {
		// Cutting between words leaves no half of a secret, which redaction would miss.
		reason = reason[:max(0, strings.LastIndexAny(reason[:maxReason-len(" …")], " \t\n"))] + " …"
	}
	if r.reasons += len(reason); r.reasons > maxReasons {
		return ""
	}
	return strings.Clone(reason)
}

// syntaxError matches how interpreters and transpilers report source that they cannot parse or type-check.
var syntaxError = regexp.MustCompile(`(?m)^\W*(E +)?(SyntaxError|IndentationError|TabError)\b|\berror TS\d+|Transform failed|Failed to parse source|Parse failure|PARSE_ERROR|Jest encountered an unexpected token`)

// loadStage tells a file that cannot be parsed from one that fails as it loads.
func loadStage(output string) Stage {
	if syntaxError.MatchString(output) {
		return Build
	}
	return Load
}

// CutMark stands where output was cut.
const CutMark = "\n[…]\n"

// Past maxExcerpts, this much of each failure is kept, up to this much in all.
const maxStart, maxStarts = 256, 8 << 20

func (r *Results) keep(output string) string {
	var short excerpt
	short.add(output)
	output = short.String()
	if r.kept += len(output); r.kept <= maxExcerpts {
		return output
	}
	// Its start still tells one failure from another.
	if len(output) > maxStart {
		output = output[:max(0, strings.LastIndexAny(output[:maxStart], " \t\n"))] + CutMark
	}
	if r.starts += len(output); r.starts > maxStarts {
		return ""
	}
	return output
}
