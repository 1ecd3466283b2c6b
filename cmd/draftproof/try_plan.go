package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// plan is what an attempt would run.
type plan struct {
	Commit   string     `json:"commit"`
	Language string     `json:"language"`
	Dir      string     `json:"dir"`
	Setup    [][]string `json:"setup,omitempty"`
	Test     []string   `json:"test,omitempty"`
	// PerTest is false when only the test command's exit status would be known.
	PerTest    bool       `json:"per_test"`
	Checks     [][]string `json:"checks,omitempty"`
	Format     [][]string `json:"format,omitempty"`
	Registries []string   `json:"registries,omitempty"`
	Hidden     []string   `json:"hidden,omitempty"`
	// Detected stand in for Checks and Format where the repository's file has none.
	Detected []plannedCheck `json:"detected,omitempty"`
	// Toolchains are the pinned versions that the machine lacks.
	Toolchains []string `json:"toolchains,omitempty"`
}

func (c tryCommand) showPlan(out io.Writer, workshop local, input attempt.Input) error {
	planned, err := workshop.Plan(input)
	if err != nil {
		return c.showObstacle(out, err)
	}
	if len(planned.Projects) == 1 {
		return c.Local.show(out, planOf(planned.Project, planned.Hidden, input))
	}
	all := perProject{Commit: input.Checkout.Commit}
	for _, project := range planned.Projects {
		result := projectResult{Name: project.Name, Refused: refusalFor(project.Obstacle)}
		if result.Refused == nil {
			result.Plan = new(planOf(project.Project, planned.Hidden, input))
		}
		all.Projects = append(all.Projects, result)
	}
	return c.Local.show(out, all)
}

func planOf(project toolchain.Project, hidden []string, input attempt.Input) plan {
	var lacking []string
	for _, need := range project.Needs {
		lacking = append(lacking, fmt.Sprintf("%s %s, pinned in %s, is not installed", need.Name, need.Version, need.File))
		if need.Download != nil {
			lacking[len(lacking)-1] += ": set-up fetches it from " + strings.Join(need.Download.Hosts, ", ")
		}
	}
	return plan{
		Commit: input.Checkout.Commit, Language: project.Language, Dir: project.Dir, Setup: project.Setup,
		Test: project.Test, PerTest: project.Test != nil && project.Harness() != nil, Checks: project.Checks, Format: project.Format,
		Registries: slices.Compact(slices.Sorted(slices.Values(slices.Concat(project.Hosts, input.Rules.Registries.Hosts)))),
		Hidden:     hidden, Toolchains: lacking, Detected: plannedChecks(project),
	}
}

func refusalFor(obstacle *proof.Obstacle) *ending {
	if obstacle == nil {
		return nil
	}
	return &ending{attempt.Refused, obstacle.Reason, obstacle.Remedy, obstacle.Output}
}

// showObstacle passes any other error on.
func (c tryCommand) showObstacle(out io.Writer, err error) error {
	obstacle, ok := errors.AsType[*proof.Obstacle](err)
	if !ok {
		return err
	}
	return cmp.Or(c.Local.show(out, *refusalFor(obstacle)), exitFor(attempt.Refused))
}

func (p plan) print(out io.Writer) {
	row := func(label string, values ...string) {
		fmt.Fprintf(out, "%-12s%s\n", label, inert.Terminal(strings.ReplaceAll(cmp.Or(strings.Join(values, "\n"), "none"), "\n", "\n            ")))
	}
	commands := func(label string, all ...[]string) {
		var lines []string
		for _, argv := range all {
			lines = append(lines, proof.CommandLine(argv))
		}
		row(label, lines...)
	}
	row("Language", cmp.Or(p.Language, "not recognised"))
	row("Folder", p.Dir)
	if p.Toolchains != nil {
		row("Toolchains", p.Toolchains...)
	}
	commands("Set-up", p.Setup...)
	commands("Test", p.Test)
	if p.PerTest {
		row("Results", "per test")
	} else if p.Test != nil {
		row("Results", "exit status only, so the best verdict is `passing`; `junit` in .github/draftproof.yml can name a report")
	}
	row("Checks", p.checkLines(p.Checks, false)...)
	row("Format", p.checkLines(p.Format, true)...)
	row("Registries", strings.Join(p.Registries, ", "))
	row("Hidden", p.Hidden...)
}
