package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

var endings = map[string]string{
	"asked":       "Waiting for an answer.",
	"no-change":   "No change.",
	"failing":     "No pull request.",
	"refused":     "Refused.",
	"halted":      "Halted. Nothing was published.",
	"stopped":     "Stopped.",
	"over-budget": "Over budget.",
	"errored":     "Something went wrong.",
}

var ciNotes = map[string]string{
	"held":     "CI is held until a maintainer marks it ready for review or comments `/draftproof ci`.",
	"released": "CI has been released.",
}

// Comment is the run's one comment, as the run stands now.
func Comment(r Run) string {
	var body document
	switch _, ended := endings[r.State]; {
	case r.State == "asked" && (r.Awaits == "plan" || r.Awaits == "push"):
		body.add(r.approval()...)
	case r.State == "asked" && r.Dependency != nil:
		body.add(r.dependency()...)
	case r.State == "failing" && r.Kind == "prove" && r.Proof != nil:
		body.add(r.failingPush()...)
	case ended:
		body.add(r.ending()...)
	case r.State == "published":
		body.add(r.published()...)
	default:
		body.add(r.working(), r.Progress)
	}
	if r.Kind != "update" && r.Kind != "prove" {
		body.add(r.unreadImages())
	}
	body.add(r.missingLabels(), r.footer())
	return body.String()
}

func (r Run) working() string {
	task := map[string]string{
		"steer":   ": going on",
		"approve": ": going ahead as approved",
		"repair":  ": finding out why CI failed",
		"update":  ": bringing the branch up to date with " + r.base(),
	}[r.Kind]
	if r.Requester != "" {
		task = " for @" + r.Requester + task
	}
	stop := "To stop it, comment `/draftproof stop`"
	if !r.FollowUp {
		stop += " or remove the " + inert.Code(r.Label, maxName) + " label"
	}
	return "**Working on this**" + task + ". This comment will say how it ends. " + stop + "."
}

func (r Run) base() string {
	return cmp.Or(inert.Code(r.Base, maxName), "the base branch")
}

func (r Run) published() []string {
	var line string
	switch {
	case !r.FollowUp && r.OtherBase:
		line = fmt.Sprintf("**Opened #%d** as a draft into %s · %s · %s", r.Pull, r.base(), r.headline(), r.size())
	case !r.FollowUp:
		line = fmt.Sprintf("**Opened #%d** as a draft · %s · %s", r.Pull, r.headline(), r.size())
	case r.Rebases:
		line = fmt.Sprintf("**Rebased #%d** onto %s, which was rewritten, as `%.7s` · %s", r.Pull, r.base(), r.Commit, r.headline())
	case r.Kind == "update":
		line = fmt.Sprintf("**Updated #%d** with %s in `%.7s` · %s", r.Pull, r.base(), r.Commit, r.headline())
	default:
		line = fmt.Sprintf("**Pushed** `%.7s` to #%d · %s · %s", r.Commit, r.Pull, r.headline(), r.size())
	}
	var what string
	if r.FollowUp && r.Kind != "update" {
		what = inert.Line(r.Title, maxName)
	}
	if r.Kind == "repair" {
		what = "CI had failed, and this is the model's repair: " + what
	}
	if r.Proof != nil {
		what += "\n\n" + withdrawnTests(*r.Proof)
	}
	return []string{line, strings.TrimLeft(what, "\n"), ciNotes[r.CI], inert.Line(r.Reason+" "+r.Remedy, maxSentence)}
}

// failingPush is the verdict on somebody else's commit.
func (r Run) failingPush() []string {
	blocks := []string{fmt.Sprintf("**Tested** `%.7s` · %s", r.Commit, r.headline()), inert.Line(r.Proof.Reason, maxSentence)}
	return append(append(blocks, failures(*r.Proof)...), "**Next:** Push a fix, or comment `/draftproof fix the failures`.")
}

func (r Run) ending() []string {
	heading, untouched := endings[r.State], ""
	if r.FollowUp && !r.Unknown {
		untouched = fmt.Sprintf("Pull request #%d is as it was.", r.Pull)
		if r.State == "failing" {
			heading = "Nothing was pushed."
		}
	}
	blocks := []string{sentences("**"+heading+"**", inert.Line(r.Reason, maxSentence), untouched), inert.Prose(r.Question, maxProse)}
	if len(r.Conflicts) > 0 {
		blocks = append(blocks, "**In conflict with** "+r.base()+": "+names(r.Conflicts)+".")
	}
	if r.onBranchOnly() {
		blocks = append(blocks, fmt.Sprintf("The change is on the branch [`%s`](%s).", r.Branch, r.BranchURL))
	}
	if r.Proof != nil {
		blocks = append(blocks, failures(*r.Proof)...)
	}
	blocks = append(blocks, r.modelsWords(maxProse)...)
	blocks = append(blocks, r.suggestions()...)
	if r.Diff != "" && !r.onBranchOnly() {
		blocks = append(blocks, folded("The change so far: "+r.size(), inert.Block("diff", r.Diff, maxDiff)))
	}
	return append(blocks, sentences("**Next:**", inert.Line(r.Remedy, maxSentence), r.wayOn()), output(r.Output))
}

// onBranchOnly reports whether the change was pushed and has no pull request.
func (r Run) onBranchOnly() bool { return r.BranchURL != "" && !r.FollowUp }

func (r Run) wayOn() string {
	switch {
	case r.onBranchOnly() && !r.Unknown, strings.Contains(r.Remedy, "`/draftproof"):
		return ""
	case r.State == "asked" && r.FollowUp:
		return "Start your answer with `/draftproof`, and the work goes on."
	case r.State == "asked":
		return "The work goes on when someone with write access answers. If the answer comes from the issue's author instead, follow it with `/draftproof retry`."
	case len(r.Conflicts) > 0:
		return "Once the conflicts are resolved and pushed, the new head is tested."
	case r.Kind == "update":
		return "To try again, comment `/draftproof update`."
	}
	return "To go on, comment `/draftproof retry`, or `/draftproof` and what to do differently."
}

func (r Run) modelsWords(maxBytes int) []string {
	if summary := inert.Prose(r.Summary, maxBytes); summary != "" {
		return []string{"In the model's words:", summary}
	}
	return nil
}

func failures(p proof.Proof) []string {
	var blocks []string
	for _, failure := range first(p.Failures, maxFailures) {
		blocks = append(blocks, inert.Code(failure.Name, maxName), output(failure.Output))
	}
	if more := len(p.Failures) - maxFailures; more > 0 {
		blocks = append(blocks, fmt.Sprintf("And %d more.", more))
	}
	return blocks
}
