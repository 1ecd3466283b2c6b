// Package report writes what people read on GitHub. Plain code writes every line;
// whatever comes from the model, the repository or its tests is made inert and bounded first.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

// Run is what there is to say about a run.
type Run struct {
	ID        int64
	Issue     int
	Requester string
	Label     string
	// Kind, State and CI are spelled as they are stored.
	Kind, State, CI string
	// FollowUp is set if the run works on the open pull request Pull.
	FollowUp bool
	// Rebases is set if an update replaces the branch with one commit on the base.
	Rebases bool
	// Awaits is what a run that asked waits for: "answer", "plan" or "push".
	Awaits, Plan string
	// Dependency is set if that is what it asked for. Awaits is then "dependency" if an approval can add it.
	Dependency *Dependency
	// Unheld says why CI cannot be held. Conflicts are the files that stop an update.
	Unheld, Conflicts []string

	// Progress is what [Progress] says of a run that is still at work.
	Progress string

	Reason, Remedy, Output   string
	Title, Summary, Question string
	Suggestions              []Suggestion

	Proof *proof.Proof
	// Receipt is the proof's signed envelope. Erased is set once only the proof's verdict and tree are left.
	Receipt string
	Erased  bool
	// Commit is what this run pushed or proved, and Stale a head that somebody pushed after the proof.
	Commit, Stale string
	// Buried is set if a commit that held CI lies under someone else's.
	Buried           bool
	Base, BaseCommit string
	// The change is this round's for a comment, and the whole pull request's otherwise.
	Diff           string
	Files          int
	Added, Removed int

	// BranchURL is set once the branch is pushed.
	Branch, BranchURL string
	Pull              int

	// Template is the repository's pull request template, and Subjects are those of its recent commits.
	Template string
	Subjects []string

	// KeepTitle is set if the repository has a pattern for titles, which goes before the style of Subjects.
	KeepTitle bool
	// Unknown is set if the run could not tell what it left on GitHub.
	Unknown bool
	// OtherBase is set if Base is not the default branch.
	OtherBase     bool
	MissingLabels []string
	Unread        []UnreadImage

	Tokens int64
	// Cost is empty for a model with no price.
	Cost string
	// Estimated says that the provider did not report all of that.
	Estimated bool
	// ReservedTokens and ReservedCost are the most that calls with no bill can have added.
	ReservedTokens int64
	ReservedCost   string
	Duration       time.Duration
}

// Suggestion is a change to a file that the model may not make.
type Suggestion struct{ Path, Diff string }

// Each part has its own bound, so that their sum fits GitHub's limit and no cut can lose the verdict.
const (
	maxName        = 200
	maxSentence    = 1_500
	maxProse       = 4_000
	maxOutput      = 3_000
	maxDiff        = 16_000
	maxTemplate    = 12_000
	maxAwaited     = 50_000
	maxListed      = 8
	maxFailures    = 5
	maxSuggestions = 3
)

// document is Markdown blocks. Empty ones are left out.
type document []string

func (d *document) add(blocks ...string) {
	for _, block := range blocks {
		if block = strings.TrimRight(block, " \n"); block != "" {
			*d = append(*d, block)
		}
	}
}

func (d document) String() string { return strings.Join(d, "\n\n") + "\n" }

func folded(summary, block string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + block + "\n\n</details>"
}

func output(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return inert.Block("text", text, maxOutput)
}

// names lists the first few as code and counts the rest.
func names(all []string) string {
	var shown []string
	for _, name := range all[:min(len(all), maxListed)] {
		shown = append(shown, inert.Code(name, maxName))
	}
	if more := len(all) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("%d more", more))
	}
	return strings.Join(shown, ", ")
}

func (r Run) size() string {
	return fmt.Sprintf("%s, +%d −%d", english.Plural(r.Files, "file", ""), r.Added, r.Removed)
}

func (r Run) suggestions() []string {
	var blocks []string
	for _, suggestion := range r.Suggestions[:min(len(r.Suggestions), maxSuggestions)] {
		blocks = append(blocks,
			"**Suggested, not applied or tested:** "+inert.Code(suggestion.Path, maxName),
			inert.Block("diff", suggestion.Diff, maxOutput))
	}
	if more := len(r.Suggestions) - maxSuggestions; more > 0 {
		blocks = append(blocks, fmt.Sprintf("The run's audit trail has %s.", english.Plural(more, "more suggestion", "")))
	}
	return blocks
}

func (r Run) footer() string {
	parts := []string{fmt.Sprintf("Draftproof run %d", r.ID)}
	if r.Tokens > 0 {
		parts = append(parts, humanize.Comma(r.Tokens)+" tokens")
		if r.Cost != "" {
			parts = append(parts, r.Cost)
		}
		if r.Estimated {
			parts[len(parts)-1] += " (partly estimated)"
		}
		parts = append(parts, r.Duration.Round(time.Second).String())
	}
	if r.ReservedTokens > 0 {
		parts = append(parts, cmp.Or(r.ReservedCost, humanize.Comma(r.ReservedTokens)+" tokens")+" reserved for model calls that were cut off")
	}
	return "<sub>" + strings.Join(parts, " · ") + "</sub>"
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}
