package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

const buriedWarning = "Someone pushed on top of the empty commit that held CI, so it is still there. " +
	"Leave that commit's message out when you merge, or CI will skip the base branch too."

const maxLogs = 4

// Pull is the pull request's body.
func Pull(r Run) string {
	parts, form := r.parts(), newForm(r.Template)
	closing, caveat := r.issueLink()
	opening := closing + " · requested by @" + r.Requester
	if form.fillStub(closing) {
		opening = "Requested by @" + r.Requester
	}

	var body document
	body.add(opening, caveat, parts.fenced(verdictPart))
	for _, name := range []string{summaryPart, proofPart} {
		if !form.fillSection(topics[name], parts.fenced(name)) {
			body.add(parts.fenced(name))
		}
	}
	body.add(form.String(), parts.fenced(nextPart))
	if parts[receiptPart] != "" {
		body.add(parts.fenced(receiptPart))
	}
	return body.String()
}

func (r Run) parts() parts {
	var details, next document
	if r.Stale != "" {
		details.add("This is from before the latest push:")
	}
	details.add(r.evidence(maxRows)...)
	details.add(r.unreadImages())
	details.add(r.suggestions()...)
	if commands := reproduction(*r.Proof, r.BaseCommit); commands != "" {
		details.add(folded("Reproduce", inert.Block("sh", commands, maxOutput)))
	}

	if r.Buried {
		next.add("**Before you merge:** " + buriedWarning)
	}
	if r.CI == "held" {
		next.add("**CI is held.** Read the diff, then mark this ready for review or comment `/draftproof ci`. Your own push, or GitHub's Update branch button, also starts it.")
	}
	next.add("Submit a review to ask for changes, or comment `/draftproof help`.", r.footer())
	all := parts{
		verdictPart: partText(r.headline()+" · "+r.size(), changedTests(*r.Proof)),
		summaryPart: partText(inert.Prose(unsigned(r.Summary), maxProse)),
		proofPart:   partText(details...),
		nextPart:    partText(next...),
	}
	if receipt := r.receipt(); receipt != "" {
		all[receiptPart] = receipt
	}
	return all
}

// Verdict is what a pull request would say of a change that has a proof, for reading without GitHub.
func Verdict(r Run) string {
	var text document
	text.add(slices.Concat(
		[]string{r.headline() + " · " + r.size(), changedTests(*r.Proof), inert.Prose(r.Summary, maxProse)},
		r.evidence(maxRows), []string{r.unreadImages()}, r.suggestions(),
	)...)
	return text.String()
}

// Check is the check run's conclusion, title and summary. It also has the logs, which the pull request leaves out.
func Check(r Run) (conclusion, title, summary string) {
	// A check run belongs to the commit that was tested, so it does not go stale.
	r.Stale = ""
	p := *r.Proof
	var text document
	text.add(r.headline(), changedTests(p))
	text.add(r.evidence(maxCheckRows)...)
	text.add(unannotated(p))
	logs := func(tests []proof.Finding, when string) {
		for _, test := range first(tests, maxLogs) {
			if log := output(test.Output); log != "" {
				text.add(inert.Code(test.Name, maxName)+" "+when+":", log)
			}
		}
	}
	if p.Verdict == proof.Failing {
		logs(p.Failures, "on this tree")
	} else {
		logs(p.Changed, "in its old form")
		logs(p.Fixed, "without the change")
	}
	if commands := reproduction(p, r.BaseCommit); commands != "" {
		text.add("To reproduce it, on this branch:", inert.Block("sh", commands, maxOutput))
	}
	text.add(r.footer())
	return cmp.Or(conclusions[p.Verdict], "neutral"), fmt.Sprintf("%s on tree %.7s", verdictName(p.Verdict), p.Tree), text.String()
}

var conclusions = map[proof.Verdict]string{proof.Proven: "success", proof.Passing: "success", proof.Failing: "failure"}

func (r Run) headline() string {
	if r.Stale != "" {
		return fmt.Sprintf("**Stale:** `%.7s` was pushed after this proof, and is not covered. Tree `%.7s` was %s", r.Stale, r.Proof.Tree, r.Proof.Verdict)
	}
	return fmt.Sprintf("**%s** on tree `%.7s`", verdictName(r.Proof.Verdict), r.Proof.Tree)
}

func verdictName(verdict proof.Verdict) string {
	return strings.ToUpper(string(verdict[:1])) + strings.ReplaceAll(string(verdict[1:]), "-", " ")
}
