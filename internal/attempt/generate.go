package attempt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

const maxOutputsNamed = 20

func generatorsOf(file policy.Project) (generators []toolchain.Generator) {
	for _, g := range file.Generate {
		generators = append(generators, toolchain.Generator{Run: g.Run, Outputs: g.Outputs, IsOutput: g.Matcher()})
	}
	return generators
}

// generator is one `generate` entry, with the lab that runs it.
type generator struct {
	toolchain.Generator
	lab *proof.Member
	// onBase is its run on the base, once that was needed.
	onBase *proof.Generation
}

func (a *attempt) openGenerators(lab *proof.Member) {
	for _, g := range lab.Project.Generate {
		a.generators = append(a.generators, &generator{Generator: g, lab: lab})
	}
}

func (a *attempt) isGenerated(file string) bool {
	return slices.ContainsFunc(a.generators, func(g *generator) bool { return g.IsOutput(file) })
}

func (a *attempt) describeGenerators() (described []agent.Generator) {
	for _, g := range a.generators {
		described = append(described, agent.Generator{Argv: g.Run, Dir: g.lab.Project.Dir, Outputs: g.Outputs})
	}
	return described
}

func (g *generator) base(ctx context.Context) (proof.Generation, error) {
	if g.onBase == nil {
		run, err := g.lab.Generate(ctx, g.Generator, nil)
		if err != nil {
			return run, err
		}
		g.onBase = &run
	}
	return *g.onBase, nil
}

// generatorCalled returns the generator that a command of the model's is, or nil.
func (a *attempt) generatorCalled(argv []string, dir string) *generator {
	for _, g := range a.generators {
		if slices.Equal(argv, g.Run) && dir == g.lab.Project.Dir {
			return g
		}
	}
	return nil
}

// runGenerator keeps even what was only stale, since bringing that up to date may be the task.
func (a *attempt) runGenerator(ctx context.Context, g *generator) (agent.CommandResult, error) {
	if refusal, err := a.ready(ctx, g.lab); refusal.Note != "" || err != nil {
		return refusal, err
	}
	run, err := g.lab.Generate(ctx, g.Generator, a.whole(a.editor.State().Changes))
	if err == nil {
		err = a.adopt(ctx, &run)
	}
	answer := commandResult(run.Result)
	switch {
	case run.Unusable != nil:
		answer.Output = fmt.Appendf(answer.Output, "\n%s\n", run.Failure())
	case run.Failure() != "":
	case len(run.Changes) == 0:
		answer.Note = "its outputs were up to date"
	default:
		answer.Note = "its outputs are now among your edits"
		answer.Output = fmt.Appendf(answer.Output, "\nKept: %s\n", named(pathsOf(run.Changes)))
	}
	return answer, err
}

// adopt passes a run's outputs through the editor, whose refusal makes them unusable.
func (a *attempt) adopt(ctx context.Context, run *proof.Generation) error {
	if len(run.Changes) == 0 {
		return nil
	}
	err := a.editor.Adopt(ctx, run.Changes)
	if editor.Stops(err) {
		return err
	}
	run.Unusable = err
	return nil
}

// generation is what the generators did before a proof.
type generation struct {
	reports []proof.Generated
	// failure is set if one of them failed. Those after it have not run.
	failure *proof.Finding
	// rewritten are files among the edits that they changed again.
	rewritten []string
}

// generate runs each generator on the edits, in order, and keeps its outputs.
func (a *attempt) generate(ctx context.Context) (done generation, _ error) {
	for _, g := range a.generators {
		edits := a.whole(a.editor.State().Changes)
		// A file in no project may be any generator's source.
		if !slices.Contains(a.labs.Affected(edits), g.lab) && len(g.outputsIn(edits)) == 0 && !a.labs.HasUnowned(edits) {
			continue
		}
		if err := g.lab.Ready(ctx); err != nil {
			return done, a.labs.Blame(g.lab, err)
		}
		run, err := g.lab.Generate(ctx, g.Generator, edits)
		if err != nil {
			return done, err
		}
		edited := g.outputsIn(edits)
		if run.Failure() == "" && len(run.Changes)+len(edited) == 0 {
			continue
		}
		base, err := g.base(ctx)
		if err != nil {
			return done, err
		}
		// Outputs that are merely stale, and that the edits have no bearing on, stay out of the pull request.
		if len(edited) > 0 || !slices.EqualFunc(run.Changes, base.Changes, gittree.Change.Equal) {
			if err := a.adopt(ctx, &run); err != nil {
				return done, err
			}
		}
		if run.Failure() != "" {
			done.failure = &proof.Finding{ID: toolchain.ID{Name: proof.CommandLine(g.Run)}, Output: run.Failure()}
			if base.Failure() != "" {
				done.failure.Note = proof.FailsOnBase
			}
			return done, nil
		}
		for _, output := range run.Changes {
			if slices.Contains(edited, output.Path) {
				done.rewritten = append(done.rewritten, output.Path)
			}
		}
		report := proof.Generated{Run: g.Run, Files: g.outputsIn(a.whole(a.editor.State().Changes)), Stale: pathsOf(base.Changes)}
		if len(report.Files)+len(report.Stale) > 0 {
			done.reports = append(done.reports, report)
		}
	}
	return done, nil
}

// verdict stands in for the tests when a generator has failed.
func (g generation) verdict(tree string) proof.Proof {
	return proof.Proof{Verdict: proof.Failing, Reason: proof.GeneratorFails, Tree: tree, Dir: ".", Failures: []proof.Finding{*g.failure}}
}

// warning explains to a model why an edit of its own to a generated file is gone.
func (g generation) warning() string {
	if len(g.rewritten) == 0 {
		return ""
	}
	return fmt.Sprintf("\nGenerators wrote these anew, so any edit of yours to them is gone; change what they are made from: %s\n", named(g.rewritten))
}

func (g *generator) outputsIn(changes []gittree.Change) []string {
	return slices.DeleteFunc(pathsOf(changes), func(name string) bool { return !g.IsOutput(name) })
}

func pathsOf(changes []gittree.Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}

func named(paths []string) string {
	if more := len(paths) - maxOutputsNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:maxOutputsNamed], ", "), more)
	}
	return strings.Join(paths, ", ")
}
