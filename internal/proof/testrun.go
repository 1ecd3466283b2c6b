package proof

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Test runs all tests once on the base plus changes.
func (l *Lab) Test(ctx context.Context, changes []gittree.Change) (TestRun, error) {
	run, err := l.test(ctx, view{name: string(judge.Candidate), changes: changes}, nil)
	return l.redacted(run), err
}

// redacted is a run as it may be shown. The judge needs the raw one, as redaction can give two tests one name.
func (l *Lab) redacted(run TestRun) TestRun {
	if run.Results != nil {
		run.Results = new(run.Results.Mapped(l.Redactor.String))
	}
	return run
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
		if narrowed := harness.Only(only); narrowed != nil && !l.holdsSecret(narrowed) {
			argv = narrowed
		}
	}
	if v.meter != nil && v.meter.Argv != nil {
		argv = v.meter.Argv
	}
	run, err := l.testOnce(ctx, argv, v, harness)
	v.meter = nil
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
		if l.holdsSecret(waiting[i]) {
			run.Unfinished = crashed
			continue
		}
		rest, err := l.testOnce(ctx, waiting[i], v, harness)
		if err != nil {
			return run, err
		}
		run.Results.Merge(*rest.Results)
		crashed = append(crashed, rest.Results.Crashed()...)
		run.Exceeded, run.Disagrees, run.Took = rest.Exceeded, run.Disagrees || rest.Disagrees, run.Took+rest.Took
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

// holdsSecret reports whether a test's name has brought a secret into a command line, which other users of the machine can read.
func (l *Lab) holdsSecret(argv []string) bool {
	line := strings.Join(argv, " ")
	return l.Redactor.String(line) != line
}

func (l *Lab) testOnce(ctx context.Context, argv []string, v view, harness *toolchain.Harness) (run TestRun, err error) {
	finishReading := func() {}
	var left toolchain.Run
	if harness != nil {
		reports, err := l.Store.Temp()
		if err != nil {
			return run, err
		}
		defer reports.Close()
		output, tee := io.Pipe()
		left = toolchain.Run{Output: output, Reports: reports}
		v.harness, v.tee, v.reportsIn = harness, tee, reports.Dir
		if err := v.meter.putInputs(reports); err != nil {
			return run, err
		}
		if harness.ReadsWorkspace || v.meter != nil && v.meter.ReadsWorkspace {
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
			run.Results = new(<-read)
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
	run.ExitCode, run.Exceeded, run.Output, run.Took = result.ExitCode, result.Exceeded, outputOf(result), result.Duration
	if run.Results != nil {
		run.Disagrees = !harness.Agrees(run.ExitCode, run.Results)
	}
	if v.meter != nil && run.Exceeded == "" {
		err = l.readMeter(ctx, v, left)
	}
	return run, err
}
