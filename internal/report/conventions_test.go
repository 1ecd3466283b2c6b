package report_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/report"
)

func TestPullFollowsTheTemplate(t *testing.T) {
	for name, template := range map[string]string{
		"headings": "\ufeff<!-- Thank you!\r\nAsk @maintainer. -->\r\n## Type of change\r\n- [x] Bug fix\r\n  - [ ] with a **test**\r\n\r\n## Description\r\n" +
			"<!-- Say why. -->\r\n\r\nCloses # (issue)\r\n\r\nHow was it tested?\r\n---\r\nSee the [guide][g], and add [skip ci] for docs. cc @octo-org/cart\r\n\r\n[g]: https://example.com\r\n",
		"bold":  "**What it does**:\n\n**Issues** *(optional)*:\n- Fixes #123\n\n/kind bug\n\n```release-note\n\n```\n<details>",
		"table": "| Question | Answer\n|---|---\n| Breaking? | yes/no\n\n> Read this first.\n\nDescription of changes:\n#\n",
	} {
		r := published()
		r.Template = template
		golden(t, "pull-template-"+name, report.Pull(r))
	}
}

func TestFindTemplate(t *testing.T) {
	for paths, want := range map[string]string{
		"docs/pull_request_template.md PULL_REQUEST_TEMPLATE.md .github/Pull_Request_Template.md": ".github/Pull_Request_Template.md",
		"docs/pull_request_template.md PULL_REQUEST_TEMPLATE":                                     "PULL_REQUEST_TEMPLATE",
		"README.md docs/pull_request_template.txt":                                                "docs/pull_request_template.txt",
		".github/PULL_REQUEST_TEMPLATE/bug.md web/pull_request_template.md":                       "",
	} {
		if got := report.FindTemplate(strings.Fields(paths)); got != want {
			t.Errorf("of %s: got %q, want %q", paths, got, want)
		}
	}
}

func TestTitleFollowsRecentSubjects(t *testing.T) {
	lower := []string{"fix(cart): round", "feat!: add tax", "Release 2.0"}
	for _, c := range []struct {
		subjects    []string
		title, want string
	}{
		{nil, "Round totals", "Round totals"},
		{[]string{"fix: round", "Release 2.0"}, "Round totals", "Round totals"},
		{[]string{"cart: round", "net/http: retry"}, "Round totals", "Round totals"},
		{[]string{"fix: Round", "feat: Add tax"}, "Round totals", "fix: Round totals"},
		{lower, "Round totals.", "fix: round totals"},
		{lower, "Fix rounding", "fix: rounding"},
		{lower, "Add refunds", "feat: add refunds"},
		{lower, "ParseURL accepts ports", "fix: ParseURL accepts ports"},
		{lower, "cart: Round totals", "fix(cart): round totals"},
		{lower, "Perf(cart): cache totals", "perf(cart): cache totals"},
		{lower, "Fix #12", "fix: #\u200b12"},
		{lower, "", "fix: address issue 7"},
	} {
		if got := report.Title(requested(report.Run{Title: c.title, Subjects: c.subjects})); got != c.want {
			t.Errorf("%q after %q: got %q, want %q", c.title, c.subjects, got, c.want)
		}
	}
}
