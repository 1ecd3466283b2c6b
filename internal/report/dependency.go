package report

import (
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

// Dependency is a package that the model has asked for. Plain code has checked all but Why.
type Dependency struct {
	Name, Version, Dir, Why string
	// Commands add it. Where there are none, Entry is what to put in the manifest.
	Commands, Entry string
	// Unfit says why it cannot be approved, where the operator allows approvals.
	Unfit string
}

func (r Run) dependency() []string {
	d := r.Dependency
	place := "at the repository's root"
	if d.Dir != "." {
		place = "in " + inert.Code(d.Dir, maxName)
	}
	blocks := []string{
		"**Waiting for a dependency:** " + inert.Code(d.Name, maxName) + " " + inert.Code(d.Version, maxName) + ". Check that it is the package you expect: a model can make a name up. In the model's words:",
		inert.Prose(d.Why, maxSentence),
	}
	if d.Commands != "" {
		blocks = append(blocks, "To add it yourself, run this "+place+":", inert.Block("sh", d.Commands, maxSentence))
	} else {
		blocks = append(blocks, "Add this to the dependencies "+place+":", inert.Block("text", d.Entry, maxSentence))
	}
	if d.Unfit != "" {
		blocks = append(blocks, inert.Line("Draftproof cannot add it for you: "+d.Unfit+".", maxSentence))
	}
	blocks = append(blocks, r.suggestions()...)
	if r.Diff != "" {
		blocks = append(blocks, folded("The change so far, which is kept: "+r.size(), inert.Block("diff", r.Diff, maxDiff)))
	}

	goOn := "`/draftproof retry`"
	if r.FollowUp {
		goOn = "`/draftproof update` and then " + goOn
	}
	byHand := "it to " + r.base() + ", then comment " + goOn + ". To do without it, comment `/draftproof` and say so."
	if r.Awaits == "dependency" {
		return append(blocks, "**Next:** Comment `/draftproof approve` to have it added to this change, with install scripts off. Or add "+byHand)
	}
	return append(blocks, "**Next:** Add "+byHand)
}

func addedDependencies(p proof.Proof) string {
	if len(p.Dependencies) == 0 {
		return ""
	}
	return "**Approved dependencies:** " + names(p.Dependencies) + ". Their install scripts did not run."
}
