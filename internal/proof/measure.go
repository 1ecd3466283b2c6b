package proof

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// meter is a measurement of coverage, with what it found.
type meter struct {
	toolchain.Measurement
	lines toolchain.Lines
	// why is what kept it from finding anything.
	why string
}

// These complete the words "not measured, as".
const (
	unknownRunner = "coverage cannot be had from this test command"
	disturbed     = "measuring coverage disturbed the tests"
	cutShort      = "the test run was cut short"
)

// testMeasured is [Lab.test] on all tests, which also measures these files. why says what kept those that are absent from lines,
// or partial, from being measured. Coverage must not change a verdict, so a run that does not fail just as the base's is made again without it.
// Tests that failed only while measured are added to l.watched.
func (l *Lab) testMeasured(ctx context.Context, v view, files []string) (run TestRun, lines toolchain.Lines, why string, err error) {
	m := &meter{Measurement: toolchain.Measurement{Unavailable: unknownRunner}, why: cutShort}
	if harness := l.harness(); harness != nil && harness.Cover != nil && len(files) > 0 {
		m.Measurement = harness.Cover(files)
	}
	if m.Unavailable != "" || l.holdsSecret(m.Argv) || l.holdsSecret(m.Then) {
		run, err = l.test(ctx, v, nil)
		return run, nil, cmp.Or(m.Unavailable, unknownRunner), err
	}
	base, err := l.baseRun(ctx, false)
	if err != nil {
		return run, nil, "", err
	}
	metered := v
	metered.meter = m
	measured, err := l.test(ctx, metered, nil)
	if run = measured; err == nil && (m.HidesFailures || isWorse(measured, base) || !judge.FailAlike(measured, base)) {
		run, err = l.test(ctx, v, nil)
	}
	for round := 1; err == nil && round < Repeats && mayFailAtTimes(measured, run) && !isWorse(run, base); round++ {
		run, err = l.test(ctx, v, nil)
	}
	switch {
	case err != nil:
		return run, nil, "", err
	case !measured.IsSound() && !run.IsSound():
		return run, nil, cutShort, nil
	case isWorse(measured, run):
		l.watchFailures(measured, run)
		return run, nil, disturbed, nil
	case len(measured.Results.Crashed()) > 0:
		// A process that crashes does not write down what it has run.
		for file := range m.lines {
			m.lines.Doubt(file)
		}
		return run, m.lines, "a test crashed", nil
	case slices.ContainsFunc(run.Results.Broken, func(b toolchain.Breakage) bool { return !isBroken(base, b) }):
		return run, nil, "some tests did not build or load", nil
	}
	return run, m.lines, m.why, nil
}

// isWorse reports whether a run is unsound, or has a failure, skip or breakage that the other lacks.
func isWorse(run, other TestRun) bool {
	if !run.IsSound() || len(run.Results.Tests) == 0 && len(other.Results.Tests) > 0 {
		return true
	}
	return slices.ContainsFunc(run.Results.Broken, func(b toolchain.Breakage) bool { return !isBroken(other, b) }) ||
		slices.ContainsFunc(run.Results.Tests, func(test toolchain.Test) bool {
			there, _ := other.Results.Find(test.ID)
			return test.Status != toolchain.Passed && test.Status != there.Status
		})
}

// mayFailAtTimes reports whether only the measured run hung, or had an error outside any test. The change may be the cause as well as coverage.
func mayFailAtTimes(measured, plain TestRun) bool {
	return measured.Exceeded != "" && 4*plain.Took < measured.Took ||
		slices.ContainsFunc(measured.Results.Broken, func(b toolchain.Breakage) bool { return b.Stage == toolchain.Outside && !isBroken(plain, b) })
}

func isBroken(run TestRun, broken toolchain.Breakage) bool {
	return slices.ContainsFunc(run.Results.Broken, func(b toolchain.Breakage) bool { return b.Suite == broken.Suite && b.Stage == broken.Stage })
}

// watchFailures has the judge repeat the tests that failed only while measured: they may as well fail at times without it.
func (l *Lab) watchFailures(measured, plain TestRun) {
	for _, test := range measured.Results.Tests {
		there, _ := plain.Results.Find(test.ID)
		if test.Status == toolchain.Failed && there.Status == toolchain.Passed && !slices.ContainsFunc(l.watched, func(f Finding) bool { return f.ID == test.ID }) {
			l.watched = append(l.watched, Finding{ID: test.ID, Output: test.Output})
		}
	}
}

func (m *meter) putInputs(reports *workspace.Temp) error {
	if m == nil {
		return nil
	}
	for name, content := range m.Inputs {
		//nolint:gosec // The sandbox may run as another user.
		if err := os.WriteFile(filepath.Join(reports.Dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// readMeter reads what the test command has left.
func (l *Lab) readMeter(ctx context.Context, v view, left toolchain.Run) error {
	m := v.meter
	if m.Then != nil {
		v.name, v.tee = "coverage", nil
		result, err := l.run(ctx, m.Then, v)
		if err != nil || !succeeded(result) {
			m.why = "the coverage report could not be made"
			return err
		}
	}
	left.Output, left.Source = nil, func(file string) []byte { return l.read(v.changes, file) }
	lines, err := m.Read(left)
	if m.lines, m.why = lines, m.LeftOut; err != nil {
		m.why = err.Error()
	}
	return nil
}
