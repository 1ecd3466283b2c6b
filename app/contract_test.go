//go:build contract

package app

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakehub/contract"
)

func TestEveryCallKeepsToGitHubsDescription(t *testing.T) {
	f := startWith(t, fakehub.Config{Observe: contract.Observer(t)}, fakehub.Seed{
		DefaultBranch: "release/2.x",
		Files:         map[string]string{"README.md": "hello\n", "old.txt": "old\n"},
	})
	f.remote.AddRuleset(fakehub.Ruleset{Include: []string{"refs/heads/release/2.x"}, Rules: []string{"deletion"}})
	f.everything()
	f.secondRound(f.remote.Pulls()[0].Number)
	if f.calls("repos/get-repo-ruleset") == 0 {
		t.Error("the ruleset was not read")
	}
}

func TestSignInKeepsToGitHubsDescription(t *testing.T) {
	checkWritable(t, fakehub.Config{Observe: contract.Observer(t)})
}
