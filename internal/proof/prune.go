package proof

import (
	"bytes"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// maxPrunings bounds the rounds of leaving out what does not build. Each can bring more errors, such as an unused import.
const maxPrunings = 6

// prune leaves out of a tree the parts of changed test files that a run blames for not building or loading,
// so that they hide no other test. It reports whether another run can show more.
func (g *gatherer) prune(tree judge.Tree, run TestRun) bool {
	if tree != judge.Red && tree != judge.OldTests || run.Results == nil {
		return false
	}
	var outputs []string
	for _, broken := range run.Results.Broken {
		worksOnCandidate := !slices.ContainsFunc(g.Candidate.Results.Broken, func(b toolchain.Breakage) bool { return b.Suite == broken.Suite })
		if broken.Stage != toolchain.Outside && worksOnCandidate {
			outputs = append(outputs, broken.Output)
		}
	}
	output := strings.Join(outputs, "\n")
	v, control := *g.trees[tree], *g.trees[judge.Pruned]
	v.built, v.isPruned = "", false
	for _, file := range g.change.testCode() {
		content := g.lab.read(v.changes, file.Path)
		pruned, removed := outline.WithoutDeclarations(file.Path, content, toolchain.ErrorsIn(file.Path, output))
		isInline := isAmong(file, g.change.inline)
		if len(removed) == 0 || isInline && !sameCode(file.Path, content, pruned) {
			continue
		}
		v.changes, v.isPruned = g.lab.withContent(v.changes, file.Path, pruned), true
		if isInline {
			pruned = outline.WithTestsOf(file.Path, file.Content, pruned)
		}
		control.changes = g.lab.withContent(control.changes, file.Path, pruned)
	}
	if !v.isPruned || tree == judge.Red && !g.keepsEditedTest(v) {
		return false
	}
	if g.trees[tree] = &v; tree == judge.Red {
		g.trees[judge.Pruned] = &control
	}
	return true
}

// keepsEditedTest reports whether a tree still has one of the tests that the change adds or edits.
func (g *gatherer) keepsEditedTest(v view) bool {
	return slices.ContainsFunc(g.change.testCode(), func(file gittree.Change) bool {
		return slices.ContainsFunc(outline.Tests(file.Path, g.lab.read(v.changes, file.Path)), func(test outline.Test) bool {
			return slices.ContainsFunc(g.tests.added, func(added definition) bool { return added.file == file.Path && added.Name == test.Name })
		})
	})
}

// sameCode reports whether two forms of a file differ in nothing but their inline tests and layout.
func sameCode(file string, one, other []byte) bool {
	return slices.EqualFunc(bytes.Fields(outline.WithTestsOf(file, one, nil)), bytes.Fields(outline.WithTestsOf(file, other, nil)), bytes.Equal)
}
