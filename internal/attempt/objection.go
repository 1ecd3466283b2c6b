package attempt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/proof/judge"
)

const maxFindingsShown = 8

// objectionTo says what is wrong with a change, if anything is. A lesser verdict that gets a pull request is
// not wrong in itself: a model that is pushed towards a better one writes tests that show nothing.
func objectionTo(p proof.Proof, publishable bool) string {
	findings := slices.Concat(p.Failures, p.Changed, p.Unrun)
	if len(p.Fixed) == 0 {
		for _, flaky := range p.Flaky {
			if flaky.Note = "flaky"; slices.ContainsFunc(p.Added, func(test proof.Finding) bool { return test.ID == flaky.ID }) {
				findings = append(findings, flaky)
			}
		}
	}
	for _, test := range p.Withdrawn {
		test.Note = "was in the pull request, and is now gone"
		findings = append(findings, test)
	}
	var text strings.Builder
	switch {
	case !publishable:
		fmt.Fprintf(&text, "The verdict would be %q, so there would be no pull request. %s\n", p.Verdict, p.Reason)
	case len(findings) > 0:
		text.WriteString("There will be a pull request, and it will point the reviewer to these tests. Mend what you did not intend; otherwise finish again, and say why in the summary.\n")
	}
	for _, finding := range findings[:min(len(findings), maxFindingsShown)] {
		fmt.Fprintf(&text, "\n%s\n%s\n", strings.TrimSpace(finding.Suite+" "+finding.Name+" "+finding.Note), strings.TrimSpace(finding.Output))
	}
	if more := len(findings) - maxFindingsShown; more > 0 {
		fmt.Fprintf(&text, "\n(and %d more)\n", more)
	}
	return text.String()
}

// questionAbout asks what a careful reviewer would: why no test notices some of the functions.
func questionAbout(p proof.Proof) string {
	var lines []string
	for _, f := range p.Unnoticed() {
		lines = append(lines, fmt.Sprintf("%s:%d %s: the tests pass %s", f.File, f.Line, f.Name, f.HowUndone()))
	}
	for _, f := range p.Functions {
		if f.Outcome == judge.NeverRan {
			lines = append(lines, fmt.Sprintf("%s:%d %s: no test runs it", f.File, f.Line, f.Name))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	if more := len(lines) - maxFindingsShown; more > 0 {
		lines = append(lines[:maxFindingsShown], fmt.Sprintf("(and %d more)", more))
	}
	return "\nA reviewer will see that no test notices these functions:\n" + strings.Join(lines, "\n") +
		"\nIf one has new behaviour that a test can check for real, add that test. For a refactor, for looks, or where a test would only check a mock, add none and finish again. Remove no test for this.\n"
}
