package jobs

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/app"
)

func TestAHistoryIsSplitAtItsLatestBase(t *testing.T) {
	// Each commit is its id and then its parents' ids, a letter each. The bases are B and C.
	for commits, want := range map[string]string{
		"xA yx":              " yx",
		"pA Bp xB":           "B x",
		"BA xB qB Cq mxC":    "C mx",
		"BA CB xB tx mtC hm": "C hmtx",
	} {
		var h history
		for commit := range strings.FieldsSeq(commits) {
			h.Commits = append(h.Commits, app.Revision{SHA: commit[:1], Parents: strings.Split(commit[1:], "")})
		}
		got, since := h.splitAt([]string{"B", "C"})
		got += " "
		for _, commit := range since {
			got += commit.SHA
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", commits, got, want)
		}
	}
}
