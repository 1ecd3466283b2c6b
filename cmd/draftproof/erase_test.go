package main

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/migrations/schematest"
)

// erased runs `audit erase`, and expects the canary to be nowhere and the record to verify.
func (w *world) erased(canary string, selector ...string) {
	w.t.Helper()
	output, code := w.cli(append([]string{"audit", "erase", "--yes"}, selector...)...)
	if left := schematest.ColumnsHolding(w.t, w.db, canary); code != 0 || left != nil {
		w.t.Fatalf("it is left in %q after:\n%s", left, output)
	}
	if output, code := w.cli("audit", "verify"); code != 0 {
		w.t.Fatal(output)
	}
}

func TestWorkGoesOnAfterAnErasure(t *testing.T) {
	const pasted, reviewed = "Zoë's card 4000-1234", "account_77@example.com"
	s := newWorld(t).start().scene("calculator")
	s.must(s.issue.Edit("reporter", "add subtracts", "It broke "+pasted))
	s.model.Script(turn(addTest, fixAdd, write("notes.txt", pasted+"\n")), turn(finish))
	pull := s.labelled().draft(s.repo)
	r, issue := s.reviewer(), []string{"--repo", "octo-org/calculator", "--issue", fmt.Sprint(s.issue.Number)}
	output, _ := s.cli(append([]string{"audit", "erase"}, issue...)...)
	contains(t, output, "would erase", "1 run: 1", "--yes")
	contains(t, strings.Join(schematest.ColumnsHolding(t, s.db, pasted), " "), "audit_content.content", "deliveries.event", "run_messages.message", "run_files.content", "runs.outcome", "runs.task")
	s.erased(pasted, issue...)

	s.must(s.repo.MarkReady("maintainer", pull.Number))
	s.settle()
	equal(t, s.commits(), "Make add add")
	contains(t, s.pull().Body, "It subtracted.", "has been erased", "3 files")
	contains(t, latestOfOurs(s.issue), "3 files", "CI has been released.")
	r.expect(0, "Verified", s.pull().Body, pull.Head)

	// The conversation is gone, so each script starts from its first turn.
	s.model.Script(turn(edit("README.md", "Calculator", "Abacus"), finishAs("Retitle")))
	s.review("maintainer", "Retitle it for "+reviewed)
	s.settle()
	contains(t, s.latestPrompt(), "text has been erased", reviewed, "+add() { echo $(($1 + $2)); }")
	lacks(t, s.latestPrompt(), "It broke")
	equal(t, s.runs(), "published published")
	r.expect(0, "it matches", s.pull().Body, pull.Head, "--issue-file", s.file("issue.md", "add subtracts\nIt broke "+pasted))
	s.erased(reviewed, "--text", s.file("text", reviewed+"\r\n"))

	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof approve"), "Nothing is waiting for approval.")
	s.push("main", "LICENSE", "Free.\n")
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof update"), "**Updated")
	s.erased(pasted, "--before", "0s")
	s.model.Script(turn(edit("README.md", "Abacus", "Adder"), finishAs("Retitle again")))
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof call it Adder"), "**Pushed**")
	r.expect(0, "Verified", s.pull().Body, pull.Head)
}

func TestTheServiceExpiresWhatIsOldAndAnErasedIssueStartsAfresh(t *testing.T) {
	s := newWorld(t, turn(call("ask", "question", "Is it the Zurich ledger?"))).start().scene("calculator").labelled()
	contains(t, s.comment(s.issue), "Zurich")
	s.signal(syscall.SIGTERM)
	s.exec(`UPDATE deliveries SET received_at = now() - interval '31 days'; UPDATE runs SET ended_at = now() - interval '91 days'`)

	s.env["DRAFTPROOF_RETENTION"] = "3m"
	output, _ := s.cli("serve")
	contains(t, output, `DRAFTPROOF_RETENTION: "3m" is not an age`)
	s.env["DRAFTPROOF_RETENTION"] = "90d"
	s.start().until("the old things are erased", func() bool {
		return s.value(`SELECT count(*) FROM (SELECT erased_at FROM runs UNION ALL SELECT erased_at FROM deliveries) AS old WHERE erased_at IS NULL`) == "0"
	})

	s.model.Script(solve...)
	s.post(s.issue, "maintainer", "No, the other one.")
	s.draft(s.repo)
	contains(t, s.latestPrompt(), "prints -1", "No, the other one.")
	lacks(t, s.latestPrompt(), "Zurich")
}
