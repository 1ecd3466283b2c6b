package attempt

import (
	"context"
	"errors"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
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
