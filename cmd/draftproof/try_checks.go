package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// checkedBaseOf is baseOf, with the checks and formatters.
func checkedBaseOf(ctx context.Context, workshop local, input attempt.Input, projects ...string) (baseResult, error) {
	result, err := baseOf(ctx, workshop, input, projects...)
	if err == nil {
		result.Checks, err = workshop.CheckBase(ctx, input, projects...)
	}
	return result, err
}

// addChecks runs the checks of each project that works, as the proposed file has them.
func (t trials) addChecks(ctx context.Context, report *repoReport) error {
	file, err := report.File.Parse()
	if err != nil {
		return err
	}
	t.input.File = &file
	planned, err := t.workshop.Plan(t.input)
	if err != nil {
		return err
	}
	listed := planned.Projects
	for i, project := range report.Projects {
		if project.LeftOut {
			continue
		}
		name := listed[0].Name
		if listed = listed[1:]; project.Base == nil {
			continue
		}
		project.Base.Checks, err = t.workshop.CheckBase(ctx, t.input, name)
		if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
			// Every run would be refused in the same way.
			report.Projects[i].Base, report.Projects[i].Refused, report.File, report.Committed = nil, refusalFor(obstacle), "", false
		} else if err != nil {
			return err
		}
	}
	return nil
}

// blocksEveryChange reports whether a command of the repository's file fails on the base in a way that excuses nothing.
func blocksEveryChange(check proof.CheckResult) bool {
	return check.Stated && check.Kind != toolchain.FormatCheck && (check.State == proof.CheckNotRun || check.State == proof.CheckUnclear)
}

func printChecks(out io.Writer, checks []proof.CheckResult) {
	if len(checks) > 0 {
		fmt.Fprintln(out, "\nChecks on the base:")
	}
	for _, check := range checks {
		state := "clean"
		switch {
		case blocksEveryChange(check):
			state = check.Why + ", so it blocks every change that does not make it pass"
		case check.State == proof.CheckNotRun:
			state = "could not run: " + check.Why
		case check.State == proof.CheckUnclear:
			state = check.Why + ", so it may miss new ones"
		case check.State == proof.CheckOld && check.Kind == toolchain.FormatCheck:
			state = "would change " + english.Plural(check.Old, "file", "")
		case check.State == proof.CheckOld:
			state = english.Plural(check.Old, "finding", "") + "; only new ones block"
		}
		fmt.Fprintf(out, "  %-12s%s\n", check.Kind, oneLine(withFolder(check.Dir, ".", check.Command)+": "+state))
	}
}

// plannedCheck is a check or a formatter that was detected.
type plannedCheck struct {
	Kind    toolchain.CheckKind `json:"kind"`
	Command []string            `json:"command"`
	Dir     string              `json:"dir"`
}

func plannedChecks(project toolchain.Project) (checks []plannedCheck) {
	for _, check := range project.Detected {
		checks = append(checks, plannedCheck{check.Kind, check.Argv, check.Dir})
	}
	return checks
}

// checkLines spells the plan's checks, or its formatters.
func (p plan) checkLines(stated [][]string, formatters bool) (lines []string) {
	for _, argv := range stated {
		lines = append(lines, proof.CommandLine(argv))
	}
	for _, check := range p.Detected {
		if (check.Kind == toolchain.FormatCheck) == formatters {
			lines = append(lines, withFolder(check.Dir, p.Dir, check.Command))
		}
	}
	return lines
}

func withFolder(dir, usual string, argv []string) string {
	if dir == usual {
		return proof.CommandLine(argv)
	}
	return proof.CommandLine(argv) + " (in " + dir + ")"
}
