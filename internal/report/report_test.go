package report_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/toolchain"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later and wins.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("run with -update if this is meant:\n%s", udiff.Unified(path, "got", string(want), got))
	}
}

const (
	tree      = "4f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39"
	branch    = "draftproof/issue-7"
	branchURL = "https://github.example/octo-org/shop/tree/" + branch
	diff      = "--- a/cart/total.go\n+++ b/cart/total.go\n@@ -9 +9 @@\n-\treturn int(sum)\n+\treturn int(math.Round(sum))\n"
)

var suggestion = report.Suggestion{Path: "go.mod", Diff: "-go 1.25\n+go 1.26\n"}

func finding(name, note, output string) proof.Finding {
	return proof.Finding{ID: toolchain.ID{Name: name}, Note: note, Output: output}
}

func requested(r report.Run) report.Run {
	r.ID, r.Issue, r.Requester, r.Label = 42, 7, "maintainer", "draftproof"
	return r
}

func published() report.Run {
	r := requested(report.Run{})
	r.State, r.CI, r.Branch, r.Pull, r.Tokens, r.Duration = "published", "held", branch, 8, 48_213, 83*time.Second
	r.Title, r.Summary = "Round totals to the nearest cent", "`Total` cut off fractions of a cent. It now rounds them."
	r.BaseCommit = "9b6ddcddb96aa14648702e7eaabef38e14e65157"
	r.Diff, r.Files, r.Added, r.Removed = diff, 2, 14, 1
	r.Proof = &proof.Proof{
		Verdict: proof.Proven, Tree: tree, Dir: ".", SourceFiles: []string{"cart/total.go"}, Setup: [][]string{{"go", "mod", "download"}},
		Test: []string{"go", "test", "./..."}, Checks: [][]string{{"go", "vet", "./..."}},
		Before: &proof.Tally{Counted: true, Passed: 31}, After: &proof.Tally{Counted: true, Passed: 32},
		Fixed: []proof.Finding{finding("TestTotalRounds", "new", "    total_test.go:12: got 99, want 100\n--- FAIL: TestTotalRounds (0.00s)\n")},
	}
	return r
}

func TestCommentInEachState(t *testing.T) {
	endings := map[string]report.Run{
		"asked":     {Question: "Should half a cent round up, or to even?", Remedy: "Answer in a comment."},
		"no-change": {Summary: "`Total` already rounds.", Suggestions: []report.Suggestion{suggestion}, Remedy: "Say more in the issue."},
		"failing": {
			Reason: "Some tests fail.", Remedy: "Read the failures.", Diff: diff, Files: 1, Added: 1, Removed: 1,
			Proof: &proof.Proof{Verdict: proof.Failing, Tree: tree, Failures: []proof.Finding{
				finding("TestRefund", "", "refund_test.go:12: got 101, want 100\n"), finding("TestTax", "", ""),
			}},
		},
		"refused":     {Reason: "The repository is archived.", Remedy: "Unarchive it."},
		"halted":      {Reason: "The model tried to edit `.env`, which is protected.", Remedy: "Check the issue for planted instructions."},
		"stopped":     {Reason: "This repository cannot have drafts.", Remedy: "Open the pull request yourself.", Branch: branch, BranchURL: branchURL},
		"over-budget": {Reason: "The run used its 100 steps.", Remedy: "Split the issue.", Tokens: 1_250_000, Duration: 12 * time.Minute},
		"errored":     {Reason: "Set-up failed.", Remedy: "Correct `setup`.", Output: "go: errors parsing go.mod\n"},
		"published":   published(),
	}
	for _, state := range store.States {
		r, ended := endings[string(state)]
		r = requested(r)
		r.State = string(state)
		name := r.State
		if !ended {
			name = "working"
		}
		golden(t, "comment-"+name, report.Comment(r))
	}
	for _, ci := range []string{"released", "running"} {
		r := published()
		r.CI = ci
		golden(t, "comment-published-"+ci, report.Comment(r))
	}
}

func TestPullAndCheck(t *testing.T) {
	gaps, waived, uncounted := published(), published(), published()
	gaps.Suggestions = slices.Repeat([]report.Suggestion{suggestion}, 4)
	gaps.Proof.Dir, gaps.Proof.StillBroken, gaps.Proof.Hidden = "web shop", []string{"shop/legacy"}, []string{".env"}
	gaps.Proof.StillFailing, gaps.Proof.Flaky = []proof.Finding{finding("TestLeapYear", "", "")}, []proof.Finding{finding("TestClock", "", "")}
	gaps.Proof.Verdict, gaps.Proof.Submodules = proof.TestsChanged, []string{"third_party/rates"}
	gaps.Proof.Changed = []proof.Finding{finding("TestTotal", "fails in its old form", "got 100, want 99\n"), finding("TestFloor", "gone", "")}
	gaps.Proof.Before.Failed, gaps.Proof.After.Failed, gaps.Proof.After.Skipped = 1, 1, 2
	waived.CI = "running"
	waived.Proof = &proof.Proof{Verdict: proof.Untested, Waived: true, Tree: tree, Dir: ".", Reason: "This change needs no test."}
	uncounted.Proof = &proof.Proof{
		Verdict: proof.Passing, Tree: tree, Dir: ".", Reason: "Only the test command's exit status is known.",
		Test: []string{"make", "test"}, Before: &proof.Tally{ExitCode: 2}, After: &proof.Tally{},
	}
	stale := published()
	stale.Stale, stale.Buried, stale.CI = "77aa0b1c2d3e4f5a", true, "running"
	for name, r := range map[string]report.Run{
		"proven": published(), "gaps": gaps, "waived": waived, "uncounted": uncounted, "stale": stale, "failing": brokenByAPush(),
	} {
		golden(t, "pull-"+name, report.Pull(r))
		conclusion, title, summary := report.Check(r)
		golden(t, "check-"+name, conclusion+": "+title+"\n\n"+summary)
	}
}

func TestCommitMessage(t *testing.T) {
	golden(t, "commit", report.CommitMessage(published()))
	golden(t, "commit-untitled", report.CommitMessage(requested(report.Run{})))
	golden(t, "commit-follow-up", report.CommitMessage(followUp("steer")))
	golden(t, "commit-update", report.CommitMessage(followUp("update")))
}
