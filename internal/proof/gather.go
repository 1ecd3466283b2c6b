package proof

import (
	"context"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// gatherer makes the runs that the judge asks for.
type gatherer struct {
	judge.Evidence
	lab    *Lab
	sorter toolchain.Sorter
	change change
	tests  testEdits
	trees  map[judge.Tree]*view
	// built hold the compiler's work for each tree that has been prebuilt.
	built []*workspace.Temp
}

// judgeTests runs the tests until the judge has a ruling, which it enters in the proof.
func (l *Lab) judgeTests(ctx context.Context, task assignment, proof *Proof) error {
	g := &gatherer{lab: l, sorter: l.Project.Sorter()}
	defer g.close()
	if err := g.begin(ctx, task, proof); err != nil {
		return err
	}
	for {
		ruling, request := judge.Judge(&g.Evidence)
		if request == nil {
			proof.enter(ruling)
			l.watched = append(l.watched, ruling.Unsteady...)
			proof.SourceFiles = g.restorable(ruling.FixedOn)
			return nil
		}
		run, err := g.observe(ctx, *request)
		if err != nil {
			return err
		}
		g.Later = append(g.Later, judge.Observation{Request: *request, Run: run})
	}
}

// begin makes the two full runs, and describes the change in their light.
func (g *gatherer) begin(ctx context.Context, task assignment, proof *Proof) (err error) {
	l := g.lab
	if g.Base, err = l.baseRun(ctx, false); err != nil {
		return err
	}
	g.change = l.sort(task.changes, g.sorter)
	candidate := &view{name: string(judge.Candidate), changes: task.changes}
	if err := g.prebuild(ctx, candidate); err != nil {
		return err
	}
	measured, onlyTests := pathsOf(l.measurable(task.changes, g.sorter)), g.change.OnlyTests()
	if onlyTests {
		measured = l.productFiles(g.sorter)
	}
	var lines toolchain.Lines
	var unmeasured string
	if g.Candidate, lines, unmeasured, err = l.testMeasured(ctx, *candidate, measured); err != nil {
		return err
	}
	proof.Test, proof.Unfinished = l.Project.Test, g.Candidate.Unfinished
	proof.Before, proof.After = g.Base.Tally(), g.Candidate.Tally()

	// What the runner ran says which files are tests.
	g.sorter = g.sorter.Given(g.Base.Results, g.Candidate.Results)
	functions := g.describe(task, candidate)
	proof.Coverage, proof.OnlyTests = l.coverage(task, g.sorter, lines, unmeasured), g.change.OnlyTests()
	if task.reaches == nil {
		proof.Unreached = g.change.unreached
	}
	switch {
	case g.Base.Results == nil || g.Candidate.Results == nil:
	case !proof.OnlyTests:
		g.addUndoings(functions, lines)
	case onlyTests && len(lines) > 0:
		_, before, _, err := l.testMeasured(ctx, baseView, measured)
		if err != nil {
			return err
		}
		read := func(file string) []byte { return l.read(task.changes, file) }
		proof.NewlyRun = newlyRun(before, lines, editsTo(l.Checkout, task.changes))
		g.addUndoings(testedFunctions(g.tests.addedTests(), proof.NewlyRun, lines, read), lines)
	}
	g.Watched = l.watched
	return nil
}

// describe tells the judge what the change's files mean, and lays out the trees.
// It returns the changed functions, where there are results to try them against.
func (g *gatherer) describe(task assignment, candidate *view) (functions []outline.Function) {
	l, edits := g.lab, editsTo(g.lab.Checkout, task.changes)
	g.change = l.sort(task.changes, g.sorter)
	l.sortHelpers(&g.change, edits, g.sorter)
	g.trees = g.change.trees()
	g.trees[judge.Candidate], g.trees[judge.Pruned] = candidate, &view{name: string(judge.Pruned), changes: task.changes}

	g.Change, g.tests = g.change.Change, testEditsOf(edits)
	g.Change.NewNames = outline.NewNames(editsTo(l.Checkout, g.change.product))
	if task.reaches != nil {
		g.Change.Reached = slices.ContainsFunc(task.changes, task.reaches)
	}
	if results := g.Candidate.Results; results != nil && g.Base.Results != nil {
		own := slices.DeleteFunc(slices.Clone(g.change.tests), func(c gittree.Change) bool { return !task.owns(c.Path) })
		g.Change.Uncollected = l.uncollected(own, results)
		index := g.sorter.Index(results.Tests)
		g.Change.EditedTests, g.Change.UseNewNames = resultsOf(g.tests.added, index), resultsOf(g.tests.using(g.Change.NewNames), index)
		g.Change.Moves = moves(edits, g.sorter, g.Base.Results, results)
		if !g.change.OnlyTests() {
			functions = g.changedFunctions(task)
			g.Change.UseMovedNames = resultsOf(g.tests.using(movedNames(functions, g.Change.NewNames)), index)
		}
	}
	return functions
}

// changedFunctions lists those that the project's tests can run. Nobody wrote the generated ones.
func (g *gatherer) changedFunctions(task assignment) []outline.Function {
	return slices.DeleteFunc(outline.ChangedFunctions(editsTo(g.lab.Checkout, g.change.product)), func(f outline.Function) bool {
		isUsed := task.reaches != nil && !task.owns(f.File) && task.reaches(gittree.Change{Path: f.File})
		return g.lab.IsGenerated(f.File) || !isUsed && !g.sorter.Reaches(f.File)
	})
}

// observe makes one run.
func (g *gatherer) observe(ctx context.Context, request judge.Request) (TestRun, error) {
	isRed := request.Tree == judge.Red || request.Tree == judge.RedWithDependencies
	for prunings := 0; ; prunings++ {
		tree := g.trees[request.Tree]
		if isRed && tree.built == "" {
			if err := g.prebuild(ctx, tree); err != nil {
				return TestRun{}, err
			}
		}
		run, err := g.lab.test(ctx, *tree, request.Only)
		if err != nil {
			return run, err
		}
		if run.IsPruned = tree.isPruned; run.Results != nil && (tree.isUndone || isRed) {
			g.sorter.MarkAssertions(run.Results, func(file string) []byte { return g.lab.read(tree.changes, file) })
		}
		if prunings == maxPrunings || !g.prune(request.Tree, run) {
			return run, nil
		}
	}
}

// restorable lists the files to put back, so as to see the deciding tests fail. It is empty if no whole files will do.
func (g *gatherer) restorable(tree judge.Tree) (files []string) {
	if v := g.trees[tree]; v == nil || v.isUndone || v.isPruned || len(g.change.inline) > 0 {
		return nil
	}
	edits := sorted(g.change.product, g.change.manifests)
	if tree == judge.RedWithDependencies {
		edits = g.change.product
	}
	for _, edit := range edits {
		files = append(files, edit.Path)
	}
	return files
}

// prebuild compiles the changed suites once for all the runs of a tree, each of which throws its own work away.
// No test runs meanwhile, so no run sees what another has left.
func (g *gatherer) prebuild(ctx context.Context, v *view) error {
	var suites []toolchain.ID
	for _, suite := range g.change.TestSuites {
		if suite != "" {
			suites = append(suites, toolchain.ID{Suite: suite})
		}
	}
	harness := g.lab.harness()
	if harness == nil || harness.Build == nil || len(suites) == 0 || !g.change.EditsSource {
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
