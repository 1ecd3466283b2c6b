package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/doctor"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

func (doctorCommand) Help() string {
	return "Exit status with OWNER/REPO: 0, the printed file works and the tests pass; 3, it works, but some tests fail or a project is left out; " +
		"4, no file that was tried works; 1, any other fault."
}

func (c doctorCommand) validateRepository() error {
	owner, name, _ := strings.Cut(c.Repository, "/")
	switch {
	case c.Repository == "":
	case owner == "" || name == "" || strings.ContainsAny(name, "/*"):
		return fmt.Errorf("%q is not one repository: write it as OWNER/REPO, or use `try --base-only` for a folder", c.Repository)
	case c.Bundle || c.Ruleset || c.Repo != "":
		return errors.New("--bundle, --ruleset and --repo belong to the deployment's checks: leave them or OWNER/REPO out")
	}
	return nil
}

// repoReport is what came of setting up and testing a repository's default branch.
type repoReport struct {
	Repository string `json:"repository"`
	Branch     string `json:"branch"`
	Commit     string `json:"commit"`
	// Refused is why no project could be tried.
	Refused  *ending        `json:"refused,omitempty"`
	Projects []triedProject `json:"projects,omitempty"`
	// File is the text for Path. It is empty if none works.
	File doctor.Proposal `json:"file,omitempty"`
	Path string          `json:"path,omitempty"`
	// Committed says that the repository has that very file.
	Committed bool `json:"committed"`
}

func (c doctorCommand) tryRepository(ctx context.Context, term terminal, config doctor.Config) error {
	// The model's and the webhook's settings play no part.
	_, policyErr := c.Service.Policy.resolve()
	if policyErr != nil || config.App == nil || config.Database == nil {
		problems := slices.DeleteFunc(config.Problems, func(problem string) bool { return strings.HasPrefix(problem, "DRAFTPROOF_MODEL") })
		return errors.New(config.Redactor.String(wrongSettings(problems).Error()))
	}
	report, err := c.examineRepository(ctx, term, config)
	if err != nil {
		return errors.New(config.Redactor.String(err.Error()))
	}
	return cmp.Or(localFlags{JSON: c.JSON}.show(term.out, report), report.exit())
}

func (c doctorCommand) examineRepository(ctx context.Context, term terminal, config doctor.Config) (repoReport, error) {
	workshop, err := newWorkshop(ctx, config.DataDir, config.Policy.Toolchains(), nil, config.Redactor)
	if err != nil {
		return repoReport{}, err
	}
	fetched, err := doctor.Fetch(ctx, config, workshop.Store, c.Repository)
	if err != nil {
		return repoReport{}, err
	}
	defer fetched.Close()
	report := repoReport{Repository: fetched.Repository, Branch: fetched.Branch, Commit: fetched.Checkout.Commit}
	fmt.Fprintf(term.err, "%s at %.7s\n", oneLine(report.Repository+", "+report.Branch), report.Commit)
	progress := liveProgress(term.err, config.Redactor)
	t := trials{workshop: local{Workshop: workshop}, input: attempt.Input{
		Checkout: fetched.Checkout, Rules: config.Policy.For(fetched.Repository),
		Record: func(ctx context.Context, action record.Action) error {
			return cmp.Or(fetched.Record(ctx, action), progress(ctx, action))
		},
	}}
	if err = t.findFile(ctx, &report); err == nil && report.File != "" {
		err = t.addChecks(ctx, &report)
	}
	if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
		report.Refused, err = refusalFor(obstacle), nil
	}
	return report, err
}

func (r repoReport) exit() error {
	switch {
	case r.File == "":
		return exitCannotTest
	case slices.ContainsFunc(r.Projects, func(p triedProject) bool { return !p.works() || p.Base != nil && p.Base.exit() != nil }):
		return exitFallsShort
	}
	return nil
}

func (r repoReport) print(out io.Writer) {
	for _, project := range r.Projects {
		project.print(out)
	}
	switch {
	case r.Refused != nil:
		section(out, "No file works", r.Refused.cause())
	case r.File == "":
		section(out, "No file that was tried works", "The cause is above. `draftproof try --base-only` tries a file that you commit in a clone.")
	case r.Committed:
		section(out, "The repository's own file works as it is", string(r.File))
	default:
		section(out, oneLine(fmt.Sprintf("Commit this to %s as %s", r.Branch, r.Path)), string(r.File))
	}
}

func (e ending) cause() string {
	return strings.TrimSpace(e.Reason + "\n" + e.Remedy + "\n\n" + e.Output)
}

func (p triedProject) print(out io.Writer) {
	var lines []string
	for _, argv := range p.Setup {
		lines = append(lines, "Set-up    "+proof.CommandLine(argv))
	}
	lines = append(lines, "Test      "+cmp.Or(proof.CommandLine(p.Test), "none"))
	for _, trial := range p.Trials {
		lines = append(lines, "Tried     "+strings.ReplaceAll(trial, "\n", "\n          "))
	}
	if p.LeftOut {
		lines = append(lines, "Left out of the file, so a change to it would be untested.")
	}
	section(out, "Project "+oneLine(p.Name), strings.Join(lines, "\n"))
	if p.Base != nil {
		p.Base.print(out)
	} else if p.Refused != nil {
		section(out, "It cannot run", p.Refused.cause())
	}
}
