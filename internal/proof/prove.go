package proof

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// assignment is what one project has to prove.
type assignment struct {
	// changes lead from the base to the git tree whose id is tree.
	changes   []gittree.Change
	tree      string
	needsTest bool
	// owns is true for the changed files that this project has to parse or build.
	owns func(path string) bool
	// reaches, for one of several projects, says whether its tests can run a changed file.
	reaches func(gittree.Change) bool
}

// proveAlone gives the verdict of a repository's only project.
func (l *Lab) proveAlone(ctx context.Context, changes []gittree.Change, tree string) (Proof, error) {
	needsTest := slices.ContainsFunc(changes, func(c gittree.Change) bool { return l.NeedsTest(c.Path) })
	return l.prove(ctx, assignment{changes: changes, tree: tree, needsTest: needsTest, owns: func(string) bool { return true }})
}

func (l *Lab) prove(ctx context.Context, task assignment) (Proof, error) {
	p := Proof{
		Tree: task.tree, Dir: l.Project.Dir, Setup: l.Project.Setup, Checks: l.Project.Checks, Hidden: l.Hidden,
		OtherVersions: l.Project.OtherVersions, Env: l.Project.OwnEnv, Missing: l.Linked.Missing(l.Checkout, task.changes),
	}
	for _, service := range l.Project.Services {
		p.Services = append(p.Services, service.String())
	}
	err := l.checkSources(ctx, task, &p)
	switch {
	case err != nil || p.Verdict == Failing:
	case len(task.changes) == 0:
		p.Verdict, p.Reason = Untested, NoDifference
	case task.needsTest:
		err = l.judgeTests(ctx, task, &p)
	default:
		p.Verdict, p.Waived, p.Reason = Untested, true, judge.NoTestNeeded
	}
	if err == nil && p.Verdict != Failing {
		err = l.runChecks(ctx, task, &p)
	}
	if err := p.blameService(err); err != nil {
		return Proof{}, err
	}
	if i := slices.IndexFunc(task.changes, l.decidesSetup); i >= 0 && p.Verdict == Failing && !p.FailsOnBase() {
		p.Reason += fmt.Sprintf(" Set-up ran on the base, without the change to `%s`.", task.changes[i].Path)
	}
	return p, nil
}

// PutOn records the verdict with its evidence.
func (p Proof) PutOn(ctx context.Context, recorder record.Func) error {
	evidence, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return recorder(ctx, record.Action{
		Name: record.ProofVerdict, Outcome: record.Done,
		Detail: map[string]any{"verdict": p.Verdict, "tree": p.Tree}, Content: evidence,
	})
}

// decidesSetup reports whether a change is to a dependency manifest or a lockfile.
func (l *Lab) decidesSetup(change gittree.Change) bool {
	return slices.Contains(l.Project.Inputs, change.Path) || slices.Contains(toolchain.Manifests(), path.Base(change.Path))
}
