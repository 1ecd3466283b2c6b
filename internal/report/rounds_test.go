package report_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/report"
)

var kinds = []string{"label", "steer", "approve", "repair", "update", "prove"}

func followUp(kind string) report.Run {
	r := published()
	r.Kind, r.FollowUp, r.Commit, r.Base, r.BranchURL, r.Cost = kind, true, "c0ffee1234567890", "main", branchURL, "$0.84"
	return r
}

func brokenByAPush() report.Run {
	r := followUp("prove")
	r.State, r.CI, r.Summary, r.Tokens = "failing", "running", "", 0
	r.Proof.Verdict, r.Proof.Reason, r.Proof.Fixed, r.Proof.After.Failed = proof.Failing, "Some tests fail.", nil, 1
	r.Proof.Failures = []proof.Finding{finding("TestRefund", "", "refund_test.go:12: got 101, want 100\n")}
	return r
}

func awaiting(what, text string) report.Run {
	r := published()
	r.State, r.Awaits, r.Plan, r.Diff = "asked", what, text, text
	r.Unheld = []string{"`.github/workflows/preview.yml` runs on `pull_request_target`."}
	return r
}

func TestCommentsOfLaterRounds(t *testing.T) {
	var working strings.Builder
	for _, kind := range []string{"steer", "approve", "repair", "update"} {
		r := followUp(kind)
		r.State, r.Tokens = "attempting", 0
		working.WriteString(report.Comment(r))
	}
	golden(t, "comment-working-follow-ups", working.String())

	failing := brokenByAPush()
	failing.Kind, failing.Reason = "repair", "Some tests fail."
	onPull := func(r report.Run) report.Run {
		r.FollowUp, r.Pull, r.Base = true, 8, "main"
		return requested(r)
	}
	for name, r := range map[string]report.Run{
		"pushed": followUp("steer"), "updated": followUp("update"),
		"proved-failing": brokenByAPush(), "follow-up-failing": failing,
		"follow-up-asked": onPull(report.Run{State: "asked", Question: "Should refunds round too?"}),
		"conflicts":       onPull(report.Run{Kind: "update", State: "refused", Reason: "The base cannot be merged in.", Conflicts: []string{"cart/total.go"}}),
		"plan":            awaiting("plan", "1. Add a test for half a cent.\n2. Round in `Total`."),
		"push":            awaiting("push", diff+"+\t// admin\u202e only [skip ci]\n"),
		"unshowable":      awaiting("push", ""),
	} {
		golden(t, "comment-"+name, report.Comment(r))
	}
}

func TestAnswers(t *testing.T) {
	unchanged := followUp("steer")
	unchanged.State = "no-change"
	golden(t, "reply-pushed", report.Reply(followUp("steer"), "It now uses `math.Round`."))
	golden(t, "reply-unchanged", report.Reply(unchanged, ""))
	golden(t, "note", report.Note("Nothing is waiting for approval.", "Comment `/draftproof help` to see the commands."))
	golden(t, "help", report.Help("draftproof"))
}

func TestOnlyWhatIsShownWholeCanBeApproved(t *testing.T) {
	for name, c := range map[string]struct {
		run  report.Run
		want bool
	}{
		"a long diff":            {awaiting("push", strings.Repeat("+line\n", 8_000)), true},
		"too long a diff":        {awaiting("push", strings.Repeat("+line\n", 9_000)), false},
		"too long a plan":        {awaiting("plan", strings.Repeat("word ", 11_000)), false},
		"too long once revealed": {awaiting("push", strings.Repeat("\x00", 10_000)), false},
		"a blank plan":           {awaiting("plan", " \n"), false},
		"a binary patch":         {awaiting("push", "diff --git a/a b/a\nGIT binary patch\nliteral 0\n"), false},
		"a binary file":          {awaiting("push", "diff --git a/a b/a\nBinary files a/a and b/a differ\n"), false},
		"words about binaries":   {awaiting("push", diff+"+GIT binary patch\n"), true},
	} {
		comment := report.Comment(c.run)
		shown, offered := strings.Contains(comment, c.run.Diff) && !strings.Contains(comment, "Nothing to approve"), strings.Contains(comment, "/draftproof approve")
		if got := report.Showable(c.run); got != c.want || shown != c.want || offered != c.want {
			t.Errorf("%s: showable %t, shown %t, approval offered %t; want %t", name, got, shown, offered, c.want)
		}
	}
}
