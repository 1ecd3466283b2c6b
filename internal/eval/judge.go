package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Judgement is what upstream's tests say of a patch.
type Judgement struct {
	Resolved bool `json:"resolved"`
	// Problem says why the task has no answer either way. Doubtful are the names that it is about.
	Problem  string   `json:"problem,omitempty"`
	Doubtful []string `json:"doubtful,omitempty"`
	// NotFixed should have begun to pass, and Regressed should have gone on passing.
	NotFixed  []string `json:"not_fixed,omitempty"`
	Regressed []string `json:"regressed,omitempty"`
	// Output is what the first of those printed.
	Output string `json:"output,omitempty"`
}

// testRuns are what a judgement rests on. The last two have upstream's tests.
type testRuns struct{ base, reference, candidate proof.TestRun }

// judge runs the tests with upstream's test files in place of the model's.
func (e *Evaluator) judge(ctx context.Context, task Task, input attempt.Input, u upstream, changes []gittree.Change) (Judgement, error) {
	if len(changes) == 0 {
		return Judgement{}, nil
	}
	plan, err := e.Workshop.Plan(input, slices.Concat(u.fix, u.tests, changes)...)
	if err != nil {
		return Judgement{}, err
	}
	var projects []string
	var sorters []toolchain.Sorter
	for _, project := range plan.Projects {
		if project.Affected {
			projects, sorters = append(projects, project.Name), append(sorters, project.Sorter())
		}
	}
	// The model's tests could clash with upstream's, as by sharing a name.
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gittree.Change) bool {
		isTest := func(s toolchain.Sorter) bool { return s.Role(c.Path, c.Content) != toolchain.Source }
		return slices.ContainsFunc(sorters, isTest) && !slices.ContainsFunc(u.fix, c.Equal)
	})
	reference, candidate := overlaid(u.fix, u.tests), overlaid(changes, u.tests)
	var runs testRuns
	if runs.base, err = e.Workshop.Test(ctx, input, nil, projects...); err == nil {
		runs.reference, err = e.Workshop.Test(ctx, input, reference, projects...)
	}
	if runs.candidate = runs.reference; err == nil && !reflect.DeepEqual(candidate, reference) {
		runs.candidate, err = e.Workshop.Test(ctx, input, candidate, projects...)
	}
	if err == nil {
		if first := runs.judge(task); len(first.Regressed) == 0 || len(first.NotFixed) > 0 {
			return first, nil
		}
		// One flaky test should not pass for a false verdict.
		runs.candidate, err = e.Workshop.Test(ctx, input, candidate, projects...)
	}
	if obstacle, ok := errors.AsType[*proof.Obstacle](err); ok {
		return Judgement{Problem: obstacle.Reason}, nil
	} else if err != nil {
		return Judgement{}, err
	}
	return runs.judge(task), nil
}

func (r testRuns) judge(task Task) Judgement {
	switch reference := r.reference; {
	case reference.Results == nil:
		return Judgement{Problem: "Only the test command's exit status is known, so no test can be named."}
	case !reference.IsSound():
		return Judgement{Problem: "With upstream's own fix, the test command is cut short or its report cannot be trusted."}
	}
	// Names are looked up in upstream's run: a patch that does not build would leave them all unknown.
	index := indexNames(r.reference.Results.Tests)
	var doubtful []string
	identify := func(names []string) (ids []toolchain.ID) {
		for _, name := range names {
			switch found := index.find(name); {
			case len(found) == 0:
				doubtful = append(doubtful, name+": matches no test")
			case len(found) > 1:
				doubtful = append(doubtful, fmt.Sprintf("%s: matches %d tests, such as %s", name, len(found), fullName(found[0])))
			case !passes(r.reference, found[0]) && !passes(r.candidate, found[0]):
				doubtful = append(doubtful, name+": does not pass with upstream's own fix")
			default:
				ids = append(ids, found[0])
			}
		}
		return ids
	}
	toFix, toKeep := identify(task.FailToPass), identify(task.PassToPass)
	if task.PassToPass == nil {
		for _, test := range r.reference.Results.Tests {
			if test.Status == toolchain.Passed && passes(r.base, test.ID) && !slices.Contains(toFix, test.ID) {
				toKeep = append(toKeep, test.ID)
			}
		}
	}

	judgement := Judgement{Doubtful: doubtful}
	notPassing := func(tests []toolchain.ID) (names []string) {
		for _, id := range tests {
			if !passes(r.candidate, id) {
				names, judgement.Output = append(names, fullName(id)), cmp.Or(judgement.Output, outputOf(r.candidate, id))
			}
		}
		return names
	}
	notFixed, regressed := notPassing(toFix), notPassing(toKeep)
	judgement.NotFixed, judgement.Regressed = notFixed, regressed
	// A test that fails settles it, whatever the doubtful ones would have said.
	if len(notFixed)+len(regressed) == 0 {
		if judgement.Resolved = len(doubtful) == 0; !judgement.Resolved {
			judgement.Problem = "Some of the task's tests cannot judge it here."
		}
	}
	return judgement
}

// outputOf falls back on the whole run's for a test that did not get to fail.
func outputOf(run proof.TestRun, id toolchain.ID) string {
	test, _ := run.Results.Find(id)
	return cmp.Or(test.Output, run.Output)
}

func passes(run proof.TestRun, id toolchain.ID) bool {
	if !run.IsSound() {
		return false
	}
	test, _ := run.Results.Find(id)
	return test.Status == toolchain.Passed
}
