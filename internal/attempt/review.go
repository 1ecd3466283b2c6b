package attempt

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/redact"
)

const (
	// maxObjections keeps a model that cannot do better from using up its whole budget.
	maxObjections    = 4
	maxFindingsShown = 8
)

// review proves the edits when the model says that it has finished, and tells it the verdict if a better one is possible.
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
	now := a.result.Proof
	toldBefore := earlier != nil && earlier.Reason == now.Reason
	if a.objections++; now.Best() || a.objections > maxObjections || toldBefore && a.isPublishable() {
		return "", nil
	}
	return objectionTo(*now, a.isPublishable()) + a.generated.warning(), nil
}

// isProved reports whether the latest proof is of the edits as they are now.
func (a *attempt) isProved() bool {
	return a.result.Proof != nil && slices.EqualFunc(a.result.Changes, a.edits(), gittree.Change.Equal)
}

func (a *attempt) isPublishable() bool { return a.isProved() && a.suffices(*a.result.Proof) }

func (a *attempt) suffices(p proof.Proof) bool {
	// A repository may waive tests only while the operator demands no more than the default.
	mayWaive := proof.Verdict(a.Rules.Require) == proof.TestsChanged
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

func objectionTo(p proof.Proof, publishable bool) string {
	var text strings.Builder
	consequence := "so there would be no pull request"
	if publishable {
		consequence = fmt.Sprintf("which gets a pull request but is less than %q", proof.Proven)
	}
	fmt.Fprintf(&text, "The verdict would be %q, %s. %s\n", p.Verdict, consequence, p.Reason)
	findings := slices.Concat(p.Failures, p.Changed, p.Unrun)
	for _, flaky := range p.Flaky {
		flaky.Note = "flaky"
		findings = append(findings, flaky)
	}
	for _, finding := range findings[:min(len(findings), maxFindingsShown)] {
		fmt.Fprintf(&text, "\n%s\n%s\n", strings.TrimSpace(finding.Suite+" "+finding.Name+" "+finding.Note), strings.TrimSpace(finding.Output))
	}
	if more := len(findings) - maxFindingsShown; more > 0 {
		fmt.Fprintf(&text, "\n(and %d more)\n", more)
	}
	return text.String()
}
