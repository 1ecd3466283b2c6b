package report

import (
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
)

const maxUnheldReason = 400

// Showable reports whether the comment can show the awaited plan or diff whole and faithfully.
// Nobody may be asked to approve one that it cannot.
func Showable(r Run) bool { return r.awaited() != "" }

func (r Run) awaited() string {
	switch {
	case r.Awaits == "plan":
		return inert.WholeProse(r.Plan, maxAwaited)
	// A file's own lines start with a sign or a space, so these can only be git's.
	case strings.Contains(r.Diff, "\nGIT binary patch\n"), strings.Contains(r.Diff, "\nBinary files "):
		return ""
	}
	return inert.WholeBlock("diff", r.Diff, maxAwaited)
}

func (r Run) approval() []string {
	awaited := r.awaited()
	if awaited == "" {
		return []string{
			"**Nothing to approve.** The plan or change cannot be shown here in full.",
			"**Next:** Comment `/draftproof` and ask for a smaller one, without binary files.",
		}
	}
	var legend string
	if strings.Contains(awaited, inert.CodePoint) {
		legend = "**Look closely:** a number in `⟨ ⟩` stands for a character that you could not otherwise see."
	}
	if r.Awaits == "plan" {
		return []string{
			"**Waiting for approval of this plan.** Nothing has been edited. In the model's words:", awaited, legend,
			"**Next:** Comment `/draftproof approve` to go ahead, or `/draftproof` and what to change in the plan.",
		}
	}

	blocks := []string{"**Waiting for approval to push.** CI cannot be held here, so it will run this code as soon as it is pushed.", r.unheld()}
	if r.Proof != nil {
		blocks = append(blocks, r.headline()+" · "+r.size())
	}
	blocks = append(blocks, r.modelsWords(maxSentence)...)
	return append(blocks, awaited, legend,
		"**Next:** Read the diff. Comment `/draftproof approve` to push it and start CI, or `/draftproof` and what to change.")
}

func (r Run) unheld() string {
	var lines []string
	for _, reason := range first(r.Unheld, maxListed) {
		lines = append(lines, "- "+inert.Line(reason, maxUnheldReason))
	}
	if more := len(r.Unheld) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}
