package attempt

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// Prove gives the verdict on input.Checkout plus changes that people made, so with no model, editor's
// rules, formatter or scan for secrets. The outcome is Ready, Failing, Refused or OverBudget.
func (w *Workshop) Prove(ctx context.Context, input Input, changes []gittree.Change) (Outcome, error) {
	input.Head, input.Edits = nil, editor.State{}
	a := &attempt{Workshop: w, Input: input, committed: changes}
	return a.timed(ctx, a.proveCommitted)
}

func (a *attempt) proveCommitted(ctx, limited context.Context) (Outcome, error) {
	patch, err := a.Checkout.Patch(ctx, a.committed)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Kind: Ready, BaseTree: a.Checkout.Tree, Changes: a.committed, Patch: patch}
	var verdict proof.Proof
	if err = a.openLinked(limited); err == nil {
		err = a.begin(limited)
	}
	if err == nil {
		verdict, err = a.judge(limited, a.committed, patch.Tree)
	}
	err = causeOf(limited, err)
	if why, ok := errors.AsType[*Exhausted](err); ok {
		outcome.Kind, outcome.Reason, outcome.Remedy = OverBudget, why.Reason, why.Remedy
		return outcome, nil
	} else if err != nil {
		return Outcome{}, err
	}
	if outcome.Proof = &verdict; !a.suffices(verdict) {
		outcome.Kind = Failing
		outcome.Reason, outcome.Remedy = a.shortfall(verdict)
	}
	return outcome, nil
}

// ProtectedFile is a changed file that people may change and a model may not.
type ProtectedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Effect says how far the proof covers the change to it.
	Effect string `json:"effect"`
}

// Protected lists the protected and hidden files among the changes given to [Workshop.Prove].
func (w *Workshop) Protected(input Input, changes []gittree.Change) (files []ProtectedFile) {
	// What keeps these from being read is Prove's to report. The default rules still apply.
	repoFile, _ := readRepoFile(input.Checkout)
	plan, _ := w.Plan(input)
	paths := input.Rules.Paths(repoFile)
	for _, change := range changes {
		decision := paths.Decide(change.Path)
		decidesSetup := func(p Planned) bool { return slices.Contains(p.Inputs, change.Path) }
		effect := "It is in the tested tree, but nothing else checked it."
		switch {
		case decision.Access < policy.Protected:
			continue
		case decision.Access == policy.Hidden:
			effect = "The tests could not see it."
		case slices.Contains(policy.RepoFiles, change.Path):
			effect = "The change to it had no effect: the base's settings applied."
		case slices.ContainsFunc(plan.Projects, decidesSetup), slices.Contains(toolchain.Manifests(), path.Base(change.Path)):
			effect = "No dependency that it adds or upgrades was installed. If the tests need one, commit that first and start the range after it."
		}
		files = append(files, ProtectedFile{Path: change.Path, Reason: decision.Reason, Effect: effect})
	}
	return files
}
