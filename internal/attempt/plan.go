package attempt

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Plan is what an attempt would do with a checkout.
type Plan struct {
	// Project is the first of Projects: the only one, the largest detected, or the first listed.
	Project  toolchain.Project
	Projects []Planned
	Hidden   []string
}

// Planned is one of a repository's projects.
type Planned struct {
	toolchain.Project

	Name string
	// Affected says that the changes given to [Workshop.Plan] bear on it.
	Affected bool
	// Obstacle is what is known to keep a detected project from running.
	Obstacle *proof.Obstacle
}

// Plan detects the projects and reads the repository's file, running nothing. What stands in the way is a [*proof.Obstacle].
func (w *Workshop) Plan(input Input, changes ...gittree.Change) (Plan, error) {
	a := &attempt{Workshop: w, Input: input}
	defer a.close()
	if err := a.readFile(); err != nil {
		return Plan{}, err
	}
	if err := a.open(); err != nil {
		return Plan{}, err
	}
	plan, affected := Plan{Project: a.lab.Project, Hidden: a.lab.Hidden}, a.labs.Affected(changes)
	for _, m := range a.labs.Members {
		plan.Projects = append(plan.Projects, Planned{Project: m.Project, Name: m.Name, Affected: slices.Contains(affected, m), Obstacle: m.Obstacle})
	}
	return plan, nil
}

// Test sets up the named projects, or else all, and runs their tests once on the base plus changes, with no model.
// The results of several are merged.
func (w *Workshop) Test(ctx context.Context, input Input, changes []gittree.Change, names ...string) (proof.TestRun, error) {
	a := &attempt{Workshop: w, Input: input}
	defer a.close()
	if err := a.openLinked(ctx); err != nil {
		return proof.TestRun{}, err
	}
	var runs []proof.TestRun
	for _, m := range a.labs.Members {
		if m.Project.Test == nil || len(names) > 0 && !slices.Contains(names, m.Name) {
			continue
		}
		run, err := testOnce(ctx, m, changes)
		if err != nil {
			if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
				obstacle.Output = a.withMissing(obstacle.Output)
			}
			return run, a.labs.Blame(m, err)
		}
		runs = append(runs, run)
	}
	if len(runs) == 0 {
		return proof.TestRun{}, &proof.Obstacle{Reason: "The repository's file says `test: none`.", Remedy: "Name a test command there."}
	}
	all := merged(runs)
	if all.ExitCode != 0 {
		all.Output = a.withMissing(all.Output)
	}
	return all, nil
}

func testOnce(ctx context.Context, m *proof.Member, changes []gittree.Change) (proof.TestRun, error) {
	if err := m.Ready(ctx); err != nil {
		return proof.TestRun{}, err
	}
	if len(changes) == 0 {
		return m.Base(ctx)
	}
	return m.Test(ctx, changes)
}

func merged(runs []proof.TestRun) proof.TestRun {
	all := runs[0]
	for _, run := range runs[1:] {
		all.ExitCode, all.Exceeded = cmp.Or(all.ExitCode, run.ExitCode), cmp.Or(all.Exceeded, run.Exceeded)
		all.Output, all.Disagrees = all.Output+"\n"+run.Output, all.Disagrees || run.Disagrees
		all.Unfinished = append(all.Unfinished, run.Unfinished...)
		if all.Results == nil {
			all.Results = run.Results
		} else if run.Results != nil {
			all.Results.Merge(*run.Results)
		}
	}
	return all
}
