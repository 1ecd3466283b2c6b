package app

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestAnyDefaultBranchIsTheBase(t *testing.T) {
	for _, base := range []string{"release/2.x", "開発/#1@100%"} {
		f := startWith(t, fakehub.Config{}, fakehub.Seed{DefaultBranch: base, Files: map[string]string{base: "same name\n", "old.txt": "old\n"}})
		f.everything()
		head, err := f.repo.BranchHead(f.ctx, base)
		if err != nil || head != f.remote.Branches()[base] || f.remote.Pulls()[0].Base != base {
			t.Errorf("%s: got %s, %v, %+v", base, head, err, f.remote.Pulls())
		}
		if got, err := f.repo.Compare(f.ctx, base, f.remote.Branches()[ourBranch]); err != nil || got.BaseHead != head || len(got.Commits) != 1 {
			t.Errorf("%s: got %+v, %v", base, got, err)
		}
		if has, err := f.repo.HasPullsInto(f.ctx, base); err != nil || !has {
			t.Errorf("%s: got %t, %v", base, has, err)
		}
		f.remote.AddRuleset(fakehub.Ruleset{Include: []string{"refs/heads/" + base}, Rules: []string{"deletion"}, AppCanBypass: true})
		f.wantRefusal(f.repo.CheckRules(f.ctx, base, ourBranch), "bypass")
	}
}

func TestMissingBranchesAndEmptyRepositories(t *testing.T) {
	f := start(t)
	if _, err := f.repo.BranchHead(f.ctx, "mai"); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	f = startWith(t, fakehub.Config{}, fakehub.Seed{DefaultBranch: "main"})
	_, err := f.repo.BranchHead(f.ctx, "main")
	f.wantRefusal(err, "empty")
}

func TestBranchesAreOfOneIssue(t *testing.T) {
	f := start(t)
	for _, branch := range []string{ourBranch, ourBranch + "-2", ourBranch + "2", ourBranch + "2-2"} {
		f.git("branch", branch, f.base)
	}
	if got, err := f.repo.Branches(f.ctx, 1); err != nil || !slices.Equal(got, []string{ourBranch, ourBranch + "-2"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoWriteReachesAnotherBranch(t *testing.T) {
	f := start(t)
	sha := f.remote.Branches()[f.base]
	for _, branch := range []string{"main", "draftproof", "draftproof/", "draftproof-x/a", "x/draftproof/a", "draftproof/../main", "Draftproof/a", "draftproof/a\nmain", "draftproof/a:main"} {
		f.wantRefusal(f.repo.CreateBranch(f.ctx, branch, sha), "its own branches")
		f.wantRefusal(f.repo.MoveBranch(f.ctx, branch, sha, sha), "its own branches")
		f.wantRefusal(f.repo.DeleteBranch(f.ctx, branch, sha), "its own branches")
		_, err := f.repo.CreateDraft(f.ctx, Draft{Branch: branch})
		f.wantRefusal(err, "its own branches")
	}
	for _, notACommit := range []string{"", "main", strings.Repeat("0", 40)} {
		f.wantRefusal(f.repo.MoveBranch(f.ctx, ourBranch, sha, notACommit), "not a commit")
		f.wantRefusal(f.repo.MoveBranch(f.ctx, ourBranch, notACommit, sha), "not a commit")
		f.wantRefusal(f.repo.DeleteBranch(f.ctx, ourBranch, notACommit), "not a commit")
	}
	if requests := f.hub.Requests(); len(requests) > 0 {
		t.Errorf("sent %v", requests)
	}
}

func TestAnAcceptedBranchNameStaysUnderOurPrefix(t *testing.T) {
	piece := rapid.SampledFrom([]string{"/", "/", ".", "..", "a", "issue-1", "main", "%2e", "\n", " ", ":", "#", `\`})
	rapid.Check(t, func(t *rapid.T) {
		branch := rapid.SampledFrom([]string{"draftproof/", "draftproof", ""}).Draw(t, "start") + strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces"), "")
		if checkOwnBranch(branch) == nil && (path.Clean(branch) != branch || !strings.HasPrefix(branch, "draftproof/") || strings.ContainsAny(branch, "%\n :#\\")) {
			t.Fatalf("accepted %q", branch)
		}
	})
}

func TestABranchIsNeverOverwritten(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	f.must(f.repo.CreateBranch(f.ctx, ourBranch, commits.Head))
	if err := f.repo.CreateBranch(f.ctx, ourBranch, commits.Code); !errors.Is(err, ErrBranchTaken) {
		t.Errorf("got %v", err)
	}
	theirs, err := f.remote.Push("maintainer", ourBranch, map[string]string{"mine.txt": "mine\n"})
	f.must(err)
	for _, branch := range []string{ourBranch, ourBranch + "-deleted"} {
		if err := f.repo.MoveBranch(f.ctx, branch, commits.Head, commits.Code); !errors.Is(err, ErrBranchMoved) {
			t.Errorf("%s: got %v", branch, err)
		}
	}
	if got := f.remote.Branches(); got[ourBranch] != theirs || len(got) != 2 {
		t.Errorf("got %v, want the maintainer's commit", got)
	}
}

func TestDroppingTheHoldCommitStartsCIOnce(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	before := len(f.remote.CIRuns())
	for range 2 {
		f.must(f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code))
	}
	if runs := f.remote.CIRuns()[before:]; !slices.Equal(runs, []string{commits.Code}) {
		t.Errorf("CI ran on %v", runs)
	}
}

func TestRules(t *testing.T) {
	const onBase, onOurs = "refs/heads/main", "refs/heads/draftproof/*"
	for name, c := range map[string]struct {
		ruleset fakehub.Ruleset
		refusal string
	}{
		"protected base":    {fakehub.Ruleset{Include: []string{onBase}, Rules: []string{"creation", "code_scanning"}}, ""},
		"bypassable base":   {fakehub.Ruleset{Include: []string{onBase}, Rules: []string{"deletion"}, AppCanBypass: true}, "can bypass"},
		"no new branches":   {fakehub.Ruleset{Include: []string{onOurs}, Rules: []string{"creation"}}, "forbids creating"},
		"reserved for us":   {fakehub.Ruleset{Include: []string{onOurs}, Rules: []string{"creation"}, AppCanBypass: true}, ""},
		"signatures needed": {fakehub.Ruleset{Include: []string{onOurs}, Rules: []string{"required_signatures"}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.remote.AddRuleset(c.ruleset)
			if err := f.repo.CheckRules(f.ctx, f.base, ourBranch); c.refusal != "" {
				f.wantRefusal(err, c.refusal)
			} else {
				f.must(err)
				f.pushed()
			}
		})
	}
}

func TestUnreadableRulesPassButAnOutageDoesNot(t *testing.T) {
	f := start(t)
	for status, passes := range map[int]bool{http.StatusForbidden: true, http.StatusNotFound: true, http.StatusBadGateway: false} {
		f.answer("/rules/", status, always(`{"message":"Upgrade to GitHub Pro"}`))
		if err := f.repo.CheckRules(f.ctx, f.base, ourBranch); (err == nil) != passes {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestBranchNamePatterns(t *testing.T) {
	f := start(t)
	for _, c := range []struct {
		operator, pattern string
		negate, forbids   bool
	}{
		{"starts_with", "feature/", false, true},
		{"starts_with", "draftproof/", false, false},
		{"ends_with", "-1", true, true},
		{"contains", "issue", false, false},
		{"contains", "wip", true, false},
		{"regex", "^(feat|fix)/", false, true},
		{"regex", "issue-[0-9]+$", false, false},
		{"regex", "(", false, false},
		{"sounds_like", "x", false, false},
	} {
		f.answer("/rules/branches/draftproof", http.StatusOK, always(fmt.Sprintf(
			`[{"type":"not_invented_yet","parameters":{"pattern":[1]}},{"type":"branch_name_pattern","ruleset_id":9,"parameters":{"operator":%q,"pattern":%q,"negate":%t}}]`,
			c.operator, c.pattern, c.negate)))
		if err := f.repo.CheckRules(f.ctx, f.base, ourBranch); c.forbids {
			f.wantRefusal(err, "branch_name_pattern")
		} else if err != nil {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
