package main

import (
	"context"
	"errors"
	"slices"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/doctor"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// trials looks for a repository's file that works, by running each one that it thinks of.
type trials struct {
	workshop local
	input    attempt.Input
}

// triedProject is a project's best result. It has neither Base nor Refused if it has no tests.
type triedProject struct {
	Name    string      `json:"name"`
	Setup   [][]string  `json:"setup,omitempty"`
	Test    []string    `json:"test,omitempty"`
	Base    *baseResult `json:"base,omitempty"`
	Refused *ending     `json:"refused,omitempty"`
	// Trials say what came of each guess at its services.
	Trials  []string `json:"trials,omitempty"`
	LeftOut bool     `json:"left_out,omitempty"`

	presets []policy.Service
}

// findFile starts from the repository's own file, or else from detection. Only a detected project is ever left out.
func (t trials) findFile(ctx context.Context, report *repoReport) error {
	planned, err := t.workshop.Plan(t.input)
	if err != nil {
		return err
	}
	name, own := t.ownFile()
	hasOwn := own.HasKeys()
	compose := func(tried []triedProject) (file doctor.Proposal, err error) {
		var kept []toolchain.Project
		for i, project := range planned.Projects {
			if !tried[i].LeftOut {
				kept = append(kept, project.Project)
			}
		}
		if file = own; !hasOwn {
			file, err = doctor.Propose(kept)
		}
		for i, project := range slices.DeleteFunc(slices.Clone(tried), func(p triedProject) bool { return p.LeftOut }) {
			if err == nil && project.presets != nil {
				file, err = file.WithServices(i, project.presets)
			}
		}
		return file, err
	}

	tried := make([]triedProject, len(planned.Projects))
	for i, project := range planned.Projects {
		tried[i] = triedProject{Name: project.Name, Setup: project.Setup, Test: project.Test, Refused: refusalFor(project.Obstacle)}
		tried[i].LeftOut = !hasOwn && project.Obstacle != nil
	}
	for i, project := range planned.Projects {
		if project.Test == nil || project.Obstacle != nil {
			continue
		}
		tried[i], err = t.improve(project, tried[i], func(p triedProject) (triedProject, error) {
			tried[i] = p
			file, err := compose(tried)
			if err != nil {
				return p, err
			}
			return t.run(ctx, file, tried, i)
		})
		if err != nil {
			return err
		}
		tried[i].LeftOut = !hasOwn && !tried[i].works()
	}
	report.Projects = tried
	if !allWork(tried) {
		for i := range tried {
			tried[i].LeftOut = false
		}
		return nil
	}

	// The file as a whole has not run yet. What it leaves as it was is remembered, and takes no time.
	file, err := compose(tried)
	if err != nil {
		return err
	}
	for i, project := range tried {
		if project.LeftOut || project.Test == nil {
			continue
		}
		if again, err := t.run(ctx, file, tried, i); err != nil {
			return err
		} else if again.Base == nil || !again.Base.Remembered {
			tried[i] = again
		}
	}
	if allWork(tried) {
		report.File, report.Path, report.Committed = file, name, file == own
	}
	return nil
}

func (t trials) ownFile() (name string, _ doctor.Proposal) {
	for _, name := range policy.RepoFiles {
		if content, err := t.input.Checkout.ReadFile(name); err == nil {
			return name, doctor.Proposal(content)
		}
	}
	return policy.RepoFiles[0], ""
}

// run parses a file, and sets up and tests the one of its projects that all[i] stands for.
func (t trials) run(ctx context.Context, file doctor.Proposal, all []triedProject, i int) (triedProject, error) {
	project, input := all[i], t.input
	parsed, err := file.Parse()
	if err != nil {
		project.Base, project.Refused = nil, refusalFor(&proof.Obstacle{Reason: "The file for it cannot be used.", Remedy: "Write that project's keys by hand.", Output: err.Error()})
		return project, nil //nolint:nilerr // It is this trial's result.
	}
	input.File = &parsed
	position := len(slices.DeleteFunc(slices.Clone(all[:i]), func(p triedProject) bool { return p.LeftOut }))
	var base baseResult
	planned, err := t.workshop.Plan(input)
	if err == nil {
		base, err = baseOf(ctx, t.workshop, input, planned.Projects[position].Name)
	}
	project.Base, project.Refused = &base, nil
	if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
		project.Base, project.Refused, err = nil, refusalFor(obstacle), nil
	}
	return project, err
}
