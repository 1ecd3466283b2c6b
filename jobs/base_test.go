package jobs

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/policy"
)

func TestNoPolicyMakesOurOwnBranchABase(t *testing.T) {
	rules, info := policy.Rules{BaseBranches: []string{"**"}}, app.Info{DefaultBranch: "main"}
	if err := checkBaseAllowed(rules, info, "release/2.x"); err != nil {
		t.Fatal(err)
	}
	if err := checkBaseAllowed(rules, info, "draftproof/issue-9"); err == nil || !strings.Contains(err.Error(), "own branches") {
		t.Errorf("got %v", err)
	}
}
