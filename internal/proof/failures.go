package proof

import (
	"context"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// findFailures returns why the candidate fails, if it does.
func (p *prover) findFailures(ctx context.Context) (reason string, err error) {
	if reason := p.wholeRunFails(); reason != "" {
		p.Failures = []Finding{{ID: toolchain.ID{Name: CommandLine(p.Project.Test)}, Output: p.candidate.Output}}
		return reason, nil
	}
	if p.candidate.Results == nil {
		return "", nil
	}

	needsDocker := p.setDockerAside()
	for _, broken := range p.candidate.Results.Broken {
		if needsDocker[toolchain.ID{Suite: broken.Suite}] {
			if slices.Contains(p.change.touched, broken.Suite) {
				p.editedAside = broken.Suite
			}
			continue
		}
		// With no test left to run, or an edit in the suite, its having been broken before excuses nothing.
		if p.base.isBroken(broken.Suite) && p.After.Passed > 0 && !slices.Contains(p.change.touched, broken.Suite) {
			p.StillBroken = append(p.StillBroken, broken.Suite)
		} else {
			p.Failures = append(p.Failures, Finding{ID: toolchain.ID{Name: broken.Suite}, Output: broken.Output})
		}
	}
	if len(p.Failures) > 0 {
		return "Some tests do not build or load, so they did not run.", nil
	}

	var suspects []Finding
	for _, test := range p.candidate.Results.Tests {
		switch {
		case test.Status != toolchain.Failed || needsDocker[test.ID]:
		case p.base.status(test.ID) == toolchain.Failed:
			p.StillFailing = append(p.StillFailing, Finding{ID: test.ID})
		default:
			suspects = append(suspects, Finding{ID: test.ID, Output: test.Output})
		}
	}
	if p.Failures, err = p.reallyFailing(ctx, suspects); len(p.Failures) > 0 {
		return "Some tests fail.", err
	}
	return "", err
}

func (p *prover) wholeRunFails() string {
	run := p.candidate
	switch {
	case run.Exceeded != "":
		return "The test command was stopped: it " + run.Exceeded + "."
	case run.Results == nil && run.ExitCode != 0 && p.base.ExitCode != 0:
		return fmt.Sprintf("The test command exits with status %d. It fails on the base too.", run.ExitCode)
	case run.Results == nil && run.ExitCode != 0:
		return fmt.Sprintf("The test command exits with status %d.", run.ExitCode)
	case run.Results == nil:
		return ""
	case run.Results.Unreadable != "":
		return "The tests' report cannot be read: " + run.Results.Unreadable + "."
	case run.Disagrees:
		return fmt.Sprintf("The test command exits with status %d, which does not agree with the results that it reports.", run.ExitCode)
	case p.Before.Passed > 0 && len(run.Results.Tests)+len(run.Results.Broken) == 0:
		return "The test command ran no test, though it runs some on the base."
	}
	return ""
}

// reallyFailing sets the flaky ones apart from tests that failed on the candidate and not on the base.
func (p *prover) reallyFailing(ctx context.Context, suspects []Finding) ([]Finding, error) {
	steady, err := p.confirmOn(ctx, p.change.candidate, suspects, notPassed)
	// A test that did not pass on the base settles the verdict by itself.
	if err != nil || slices.ContainsFunc(steady, func(test Finding) bool { return p.base.status(test.ID) != toolchain.Passed }) {
		return steady, err
	}
	return p.confirmOn(ctx, baseView, steady, passed)
}
