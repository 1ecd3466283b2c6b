package proof

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// TestRun is one run of the test command.
type TestRun struct {
	ExitCode int    `json:"exit_code"`
	Exceeded string `json:"exceeded,omitempty"`
	Output   string `json:"output,omitempty"`
	// Results is nil when only the exit status is known.
	Results *toolchain.Results `json:"results,omitempty"`
	// Disagrees says that the exit status and the results tell different stories.
	Disagrees bool `json:"disagrees,omitempty"`
	// Unfinished are the suites whose crash kept some of their tests from running at all.
	Unfinished []string `json:"unfinished,omitempty"`
}

// Test runs all tests once on the base plus changes.
func (l *Lab) Test(ctx context.Context, changes []gittree.Change) (TestRun, error) {
	return l.test(ctx, view{name: "candidate", changes: changes}, nil)
}

// maxCrashes bounds how often one test run goes on after a crash.
const maxCrashes = 50

// test runs at least the tests in only, or all of them if that is nil.
func (l *Lab) test(ctx context.Context, v view, only []toolchain.ID) (TestRun, error) {
	harness := l.harness()
	if harness == nil {
		return l.testOnce(ctx, l.Project.Test, v, nil)
	}
	argv := harness.Argv
	if only != nil && harness.Only != nil {
		if narrowed := harness.Only(only); narrowed != nil {
			argv = narrowed
		}
	}
	run, err := l.testOnce(ctx, argv, v, harness)
	if err != nil || run.Exceeded != "" {
		return run, err
	}
	crashed := run.Results.Crashed()
	if harness.Rest == nil {
		run.Unfinished = crashed
		return run, nil
	}
	waiting := harness.Rest(*run.Results, *run.Results)
	for i := 0; i < min(len(waiting), maxCrashes) && run.Exceeded == ""; i++ {
		rest, err := l.testOnce(ctx, waiting[i], v, harness)
		if err != nil {
			return run, err
		}
		run.Results.Merge(*rest.Results)
		crashed = append(crashed, rest.Results.Crashed()...)
		run.Exceeded, run.Disagrees = rest.Exceeded, run.Disagrees || rest.Disagrees
		for _, next := range harness.Rest(*run.Results, *rest.Results) {
			// A command that got nowhere asks for itself again.
			if !slices.ContainsFunc(waiting, func(argv []string) bool { return slices.Equal(argv, next) }) {
				waiting = append(waiting, next)
			}
		}
	}
	if len(waiting) > maxCrashes {
		run.Unfinished = slices.Compact(slices.Sorted(slices.Values(crashed)))
	}
	return run, nil
}

func (l *Lab) testOnce(ctx context.Context, argv []string, v view, harness *toolchain.Harness) (run TestRun, err error) {
	finishReading := func() {}
	if harness != nil {
		reports, err := l.Store.Temp()
		if err != nil {
			return run, err
		}
		defer reports.Close()
		output, tee := io.Pipe()
		left := toolchain.Run{Output: output, Reports: reports}
		v.harness, v.tee, v.reportsIn = harness, tee, reports.Dir
		if harness.ReadsWorkspace {
			written, err := l.Store.Temp()
			if err != nil {
				return run, err
			}
			defer written.Close()
			left.Workspace, v.keepIn = written, written.Dir
		}
		read := make(chan toolchain.Results)
		go func() {
			results := harness.Read(left)
			_, _ = io.Copy(io.Discard, output)
			read <- results
		}()
		finishReading = func() {
			tee.Close()
			results := <-read
			run.Results = new(results.Mapped(l.Redactor.String))
		}
	}

	result, err := l.runServed(ctx, argv, v)
	finishReading()
	if err != nil {
		return run, err
	}
	if result.NotFound {
		return run, notInstalled(argv)
	}
	run.ExitCode, run.Exceeded, run.Output = result.ExitCode, result.Exceeded, outputOf(result)
	if run.Results != nil {
		run.Disagrees = !harness.Agrees(run.ExitCode, run.Results)
	}
	return run, nil
}

// IsSound reports whether the run came to its end with results that can be trusted.
func (t TestRun) IsSound() bool {
	return t.Exceeded == "" && t.Results.Unreadable == "" && !t.Disagrees
}

func (t TestRun) status(id toolchain.ID) toolchain.Status {
	test, _ := t.Results.Find(id)
	return test.Status
}

// keep returns the tests whose status in this run meets the expectation, with its output where they have none yet.
// A run that was cut short or cannot be trusted has reported nothing.
func (t TestRun) keep(tests []Finding, expected expectation) []Finding {
	var kept []Finding
	for _, finding := range tests {
		var test toolchain.Test
		if t.IsSound() {
			test, _ = t.Results.Find(finding.ID)
		}
		if expected(counted(test)) {
			finding.Output = cmp.Or(finding.Output, test.Output)
			kept = append(kept, finding)
		}
	}
	return kept
}

func (t TestRun) isBroken(suite string) bool {
	return slices.ContainsFunc(t.Results.Broken, func(b toolchain.Breakage) bool { return b.Suite == suite })
}

// Tally sums the run up.
func (t TestRun) Tally() *Tally {
	tally := Tally{ExitCode: t.ExitCode}
	if t.Results != nil {
		tally.Counted = true
		counts := map[toolchain.Status]int{}
		for _, test := range t.Results.Tests {
			// Those that need Docker are named instead.
			if !test.NeedsDocker {
				counts[test.Status]++
			}
		}
		tally.Passed, tally.Failed, tally.Skipped = counts[toolchain.Passed], counts[toolchain.Failed], counts[toolchain.Skipped]
	}
	return &tally
}
