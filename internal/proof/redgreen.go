package proof

import (
	"context"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// findChanged lists the tests that pass on the base and no longer do in their old form.
func (p *prover) findChanged(ctx context.Context) (err error) {
	var lost, rewritten []Finding
	for _, test := range p.base.Results.Tests {
		switch now := p.candidate.status(test.ID); {
		case test.Status != toolchain.Passed || now == toolchain.Failed:
		case now == toolchain.Skipped:
			lost = append(lost, Finding{ID: test.ID, Note: "now skipped"})
		case now == absent:
			lost = append(lost, Finding{ID: test.ID, Note: "gone"})
		case p.change.mayAffect(test.Suite) && len(p.change.oldTests.changes) > 0:
			rewritten = append(rewritten, Finding{ID: test.ID, Note: "fails in its old form"})
		}
	}

	if len(rewritten) > 0 {
		old, err := p.test(ctx, p.change.oldTests, suitesOf(rewritten))
		if err != nil {
			return err
		}
		rewritten = old.keep(rewritten, notPassed)
		if rewritten, err = p.confirmOn(ctx, p.change.oldTests, rewritten, notPassed); err != nil {
			return err
		}
	}

	p.Changed, err = p.confirmOn(ctx, baseView, append(lost, rewritten...), passed)
	return err
}

// findFixed lists the tests that go from red to green. If there are none, it says why.
func (p *prover) findFixed(ctx context.Context) (shortfall string, err error) {
	if len(p.change.oldTests.changes) == 0 {
		return "Only tests changed.", nil
	}
	var hopefuls []Finding
	for _, test := range p.candidate.Results.Tests {
		was := p.base.status(test.ID)
		if test.Status == toolchain.Passed && (was != toolchain.Passed || p.change.mayAffect(test.Suite)) {
			hopefuls = append(hopefuls, Finding{ID: test.ID, Note: map[toolchain.Status]string{absent: "new"}[was]})
		}
	}
	const onlyFlakyOnes = "The tests that would show the change are flaky."
	nothingShows := "No test fails without the change, so nothing shows that it is needed."
	if slices.ContainsFunc(p.Flaky, func(test Finding) bool { return p.base.status(test.ID) == absent }) {
		nothingShows = onlyFlakyOnes
	}
	if len(hopefuls) == 0 {
		return nothingShows, nil
	}

	red := p.base
	if len(p.change.red.changes) > 0 {
		if err := p.prebuild(ctx, &p.change.red); err != nil {
			return "", err
		}
		if red, err = p.test(ctx, p.change.red, suitesOf(hopefuls)); err != nil {
			return "", err
		}
	}
	suspects := red.keep(hopefuls, failed)
	if p.Fixed, err = p.steadyOn(ctx, p.change.red, suspects, failed); err != nil {
		return "", err
	}
	if p.Fixed, err = p.steadyOn(ctx, p.change.candidate, p.Fixed, passed); err != nil {
		return "", err
	}
	p.Fixed = withoutParents(p.Fixed)

	switch {
	case len(suspects) > 0:
		return onlyFlakyOnes, nil
	case red.Exceeded != "":
		return "Without the change, the test command " + red.Exceeded + ", so no test can be named.", nil
	case slices.ContainsFunc(red.Results.Broken, func(b toolchain.Breakage) bool { return !p.candidate.isBroken(b.Suite) }):
		return "Without the change, the tests only fail to build or load, which shows nothing about behaviour.", nil
	}
	return nothingShows, nil
}

// withoutParents drops a test that fails only as the parent of a listed subtest.
func withoutParents(tests []Finding) []Finding {
	parents := map[toolchain.ID]bool{}
	for _, test := range tests {
		if at := strings.LastIndex(test.Name, "/"); at > 0 {
			parents[toolchain.ID{Suite: test.Suite, Name: test.Name[:at]}] = true
		}
	}
	return slices.DeleteFunc(tests, func(test Finding) bool { return parents[test.ID] })
}
