package attempt

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/redact"
)

// maxObjections keeps a model that cannot do better from using up its whole budget.
const maxObjections = 4

// review proves the edits when the model says that it has finished, and tells it what a reviewer would.
func (a *attempt) review(ctx context.Context, finish agent.Ending) (objection string, err error) {
	a.lastFinish = finish
	if len(a.edits()) == 0 || a.isProved() {
		// Nothing has changed since the objection, so the verdict stands.
		return "", nil
	}
	earlier := a.result.Proof
	if err := a.prove(ctx); err != nil {
		return "", err
	}
	now := *a.result.Proof
	if toldBefore := earlier != nil && earlier.Reason == now.Reason; !toldBefore || !a.isPublishable() {
		objection = objectionTo(now, a.isPublishable())
	}
	if question := questionAbout(now); question != "" && !a.wasAsked {
		objection, a.wasAsked = objection+question, true
	}
	if a.objections++; objection == "" || a.objections > maxObjections {
		return "", nil
	}
	return strings.TrimLeft(objection, "\n") + a.generated.warning(), nil
}

// isProved reports whether the latest proof is of the edits as they are now.
func (a *attempt) isProved() bool {
	return a.result.Proof != nil && slices.EqualFunc(a.result.Changes, a.edits(), gittree.Change.Equal)
}

func (a *attempt) isPublishable() bool { return a.isProved() && a.suffices(*a.result.Proof) }

func (a *attempt) suffices(p proof.Proof) bool {
	// A repository may waive tests only while the operator accepts changed ones.
	mayWaive := proof.Proof{Verdict: proof.TestsChanged}.Meets(proof.Verdict(a.Rules.Require))
	return p.Meets(a.required()) || p.Waived && mayWaive
}

// prove formats the edits and runs the generators, then tests the exact tree that they make.
func (a *attempt) prove(ctx context.Context) error {
	edits := a.editor.State().Changes
	formatted, err := a.labs.Format(ctx, a.whole(edits), edits)
	if err != nil {
		return err
	}
	for _, file := range formatted {
		if err := a.editor.Reformat(ctx, file.Path, file.Content); err != nil {
			return err
		}
	}
	if a.generated, err = a.generate(ctx); err != nil {
		return err
	}
	if a.result, err = a.patch(ctx); err != nil {
		return err
	}
	verdict, err := a.judge(ctx, a.whole(a.result.Changes), a.result.Patch.Tree)
	if err == nil {
		a.result.Proof = &verdict
	}
	return err
}

// judge gives the verdict on the base plus changes, and records it with all of its evidence.
func (a *attempt) judge(ctx context.Context, changes []gittree.Change, tree string) (verdict proof.Proof, err error) {
	if a.generated.failure != nil {
		verdict = a.generated.verdict(tree)
	} else if verdict, err = a.labs.Prove(ctx, changes, tree); err != nil {
		return verdict, err
	}
	verdict.Generated, verdict.Dependencies = a.generated.reports, a.installedNames()
	if a.Head != nil {
		verdict.Withdrawn = proof.Withdrawn(a.Checkout, a.Head, a.edits())
	}
	if verdict, err = a.withoutSecrets(verdict); err != nil {
		return verdict, err
	}
	return verdict, verdict.PutOn(ctx, a.Record)
}

// withoutSecrets covers all of a proof, as any of its texts may be the repository's: a command, a variable or a file's name.
func (a *attempt) withoutSecrets(p proof.Proof) (clean proof.Proof, _ error) {
	encoded, err := redact.JSON(p, a.Redactor.String)
	if err == nil {
		err = json.Unmarshal(encoded, &clean)
	}
	return clean, err
}
