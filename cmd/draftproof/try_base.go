package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// baseResult is how a commit's own tests went.
type baseResult struct {
	Commit string `json:"commit"`
	proof.Tally
	Failures []proof.Finding `json:"failures,omitempty"`
	// Broken are the suites that did not build or load.
	Broken []proof.Finding `json:"broken,omitempty"`
	Output string          `json:"output"`
	// Checks say how the builds, type checks, linters and formatters ended.
	Checks []proof.CheckResult `json:"checks,omitempty"`
	// Remembered means that the tests had run on this tree before, and did not run again.
	Remembered bool    `json:"remembered"`
	Seconds    float64 `json:"seconds"`
}

func (c tryCommand) testBase(ctx context.Context, out io.Writer, workshop local, input attempt.Input) error {
	planned, err := workshop.Plan(input)
	if err != nil {
		return c.showObstacle(out, err)
	}
	if len(planned.Projects) > 1 && slices.ContainsFunc(planned.Projects, func(p attempt.Planned) bool { return p.Test != nil }) {
		return c.testEachBase(ctx, out, workshop, input, planned.Projects)
	}
	result, err := checkedBaseOf(ctx, workshop, input)
	if err != nil {
		return c.showObstacle(out, err)
	}
	return cmp.Or(c.Local.show(out, result), result.exit())
}

// testEachBase goes on past a project that cannot run, and exits as the first that falls short does.
func (c tryCommand) testEachBase(ctx context.Context, out io.Writer, workshop local, input attempt.Input, projects []attempt.Planned) (exit error) {
	all := perProject{Commit: input.Checkout.Commit}
	for _, project := range projects {
		if project.Test == nil {
			continue
		}
		base, err := checkedBaseOf(ctx, workshop, input, project.Name)
		obstacle, _ := errors.AsType[*proof.Obstacle](err)
		result := projectResult{Name: project.Name, Refused: refusalFor(obstacle)}
		switch {
		case obstacle != nil:
			exit = cmp.Or(exit, exitFor(attempt.Refused))
		case err != nil:
			return err
		default:
			result.Base, exit = &base, cmp.Or(exit, base.exit())
		}
		all.Projects = append(all.Projects, result)
	}
	return cmp.Or(c.Local.show(out, all), exit)
}

func baseOf(ctx context.Context, workshop local, input attempt.Input, projects ...string) (baseResult, error) {
	result, start, progress := baseResult{Commit: input.Checkout.Commit, Remembered: true}, time.Now(), input.Record
	input.Record = func(ctx context.Context, action record.Action) error {
		result.Remembered = result.Remembered && action.Name != record.CommandRun
		return progress(ctx, action)
	}
	run, err := workshop.Test(ctx, input, nil, projects...)
	if err != nil {
		return result, err
	}
	result.Tally, result.Output, result.Seconds = *run.Tally(), run.Output, time.Since(start).Round(time.Millisecond).Seconds()
	if run.Results != nil {
		for _, test := range run.Results.Tests {
			if test.Status == toolchain.Failed {
				result.Failures = append(result.Failures, proof.Finding{ID: test.ID, Output: test.Output})
			}
		}
		for _, broken := range run.Results.Broken {
			result.Broken = append(result.Broken, proof.Finding{ID: toolchain.ID{Suite: broken.Suite}, Output: broken.Output})
		}
	}
	return result, nil
}

func (r baseResult) exit() error {
	if r.ExitCode != 0 || r.Failed+len(r.Broken) > 0 || r.Counted && r.Passed == 0 {
		return exitFallsShort
	}
	return nil
}

func (r baseResult) print(out io.Writer) {
	printFailures(out, r.Broken)
	printFailures(out, r.Failures)
	if r.Passed+r.Failed+len(r.Broken) == 0 {
		section(out, "The test command's output", r.Output)
	}
	counts := fmt.Sprintf("Exit status %d; no test can be named", r.ExitCode)
	if r.Counted {
		counts = fmt.Sprintf("%d pass, %d fail, %d skipped", r.Passed, r.Failed, r.Skipped)
	}
	if len(r.Broken) > 0 {
		counts += fmt.Sprintf("; suites that do not build or load: %d", len(r.Broken))
	}
	took := roundedTime(r.Seconds) + ", with any set-up"
	if r.Remembered {
		took = "remembered from an earlier run on this tree"
	}
	fmt.Fprintf(out, "\n%s · %s\n", counts, took)
	switch {
	case len(r.Broken) > 0 || !r.Counted && r.ExitCode != 0:
		fmt.Fprintln(out, "Unless that is the bug to fix, declare and commit any missing dependency, or correct `setup` or `test` in .github/draftproof.yml.")
	case r.Counted && r.Passed+r.Failed == 0:
		fmt.Fprintln(out, "A run can still add the first test. If there are some already, name their command as `test` in .github/draftproof.yml.")
	}
	printChecks(out, r.Checks)
}
