package proof

import (
	"context"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// gatherer makes the runs that the judge asks for.
type gatherer struct {
	lab *Lab
	// built hold the compiler's work for each tree that has been prebuilt.
	built []*workspace.Temp
}

// judgeTests runs the tests until the judge has a ruling, which it enters in the proof.
func (l *Lab) judgeTests(ctx context.Context, task assignment, proof *Proof) (err error) {
	g := gatherer{lab: l}
	defer g.close()
	evidence := judge.Evidence{}
	if evidence.Base, err = l.baseRun(ctx, false); err != nil {
		return err
	}
	sorter, candidate := l.Project.Sorter(), view{name: string(judge.Candidate), changes: task.changes}
	if err := g.prebuild(ctx, &candidate, l.sort(task.changes, sorter)); err != nil {
		return err
	}
	var lines toolchain.Lines
	var unmeasured string
	if evidence.Candidate, lines, unmeasured, err = l.testMeasured(ctx, candidate, pathsOf(l.measurable(task.changes, sorter))); err != nil {
		return err
	}
	evidence.Watched = l.watched
	proof.Test, proof.Unfinished = l.Project.Test, evidence.Candidate.Unfinished
	proof.Before, proof.After = evidence.Base.Tally(), evidence.Candidate.Tally()

	// What the runner ran says which files are tests.
	sorter = sorter.Given(evidence.Base.Results, evidence.Candidate.Results)
	change := l.sort(task.changes, sorter)
	l.sortHelpers(&change, task.changes, sorter)
	proof.Coverage = l.coverage(task, sorter, lines, unmeasured)
	if results := evidence.Candidate.Results; results != nil {
		own := slices.DeleteFunc(slices.Clone(change.tests), func(c gittree.Change) bool { return !task.owns(c.Path) })
		change.Uncollected = l.uncollected(own, results)
	}
	if task.reached != nil {
		change.Reached, change.Unreached = *task.reached, ""
	}
	evidence.Change = change.Change
	trees := change.trees()
	trees[judge.Candidate] = &candidate

	for {
		ruling, request := judge.Judge(&evidence)
		if request == nil {
			proof.enter(ruling)
			l.watched = append(l.watched, ruling.Unsteady...)
			proof.SourceFiles = change.absentFrom(ruling.FixedOn)
			return nil
		}
		tree := trees[request.Tree]
		if isRed := request.Tree == judge.Red || request.Tree == judge.RedWithDependencies; isRed && tree.built == "" {
			if err := g.prebuild(ctx, tree, change); err != nil {
				return err
			}
		}
		run, err := l.test(ctx, *tree, request.Only)
		if err != nil {
			return err
		}
		evidence.Later = append(evidence.Later, judge.Observation{Request: *request, Run: run})
	}
}

// prebuild compiles the changed suites once for all the runs of a tree, each of which throws its own work away.
// No test runs meanwhile, so no run sees what another has left.
func (g *gatherer) prebuild(ctx context.Context, v *view, c change) error {
	var suites []toolchain.ID
	for _, suite := range c.TestSuites {
		if suite != "" {
			suites = append(suites, toolchain.ID{Suite: suite})
		}
	}
	harness := g.lab.harness()
	if harness == nil || harness.Build == nil || len(suites) == 0 || !c.EditsSource {
		return nil
	}
	built, err := g.lab.Store.Temp()
	if err != nil {
		return err
	}
	g.built = append(g.built, built)
	// A tree that does not build is left for its first run to report.
	result, err := g.lab.run(ctx, harness.Build(suites), view{name: "build", changes: v.changes, withoutOwn: v.withoutOwn, buildIn: built.Dir})
	if err == nil && result.Exceeded == "" {
		v.built = built.Dir
	}
	return err
}

func (g *gatherer) close() {
	for _, built := range g.built {
		_ = built.Close()
	}
}
