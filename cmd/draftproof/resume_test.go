package main

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

var askAboutRounding = turn(call("ask", "question", "Should it round?"))

func TestAnAnswerOutlastsARunThatNeverReachedTheModel(t *testing.T) {
	s := newWorld(t, askAboutRounding, solve[1], solve[2]).start().scene("calculator").labelled()
	s.settle()
	s.push("main", repoFile, "setup: [[sh, -c, 'exit 3']]\n"+calculator[repoFile])
	contains(t, s.exchange(s.issue, "maintainer", "Never round."), "**Refused.**")
	s.push("main", repoFile, calculator[repoFile])
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**")
	contains(t, s.latestPrompt(), "Never round.")
}

func TestAQuestionCanBeCalledOff(t *testing.T) {
	w := newWorld(t, askAboutRounding, solve[1], solve[2]).start()
	for _, way := range []string{"stop", "unlabel", "close"} {
		s := w.scene(way).labelled()
		s.settle()
		switch way {
		case "stop":
			contains(t, s.exchange(s.issue, "maintainer", "/draftproof stop"), "no longer waits for an answer")
		case "unlabel":
			s.must(s.issue.Unlabel("maintainer", "draftproof"))
		case "close":
			s.must(s.issue.Close("maintainer"))
		}
		s.settle()
		equal(t, s.value(`SELECT count(*) FROM stops WHERE repository_id = $1`, s.repo.ID), "1")
		equal(t, s.exchange(s.issue, "maintainer", "Never round."), "")
		equal(t, s.runs(), "asked")
		if way == "stop" {
			contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**")
			contains(t, s.latestPrompt(), "Should it round?", "Never round.")
		}
	}
}

func TestEditsThatThePolicyNowForbidsHaltOnlyOnce(t *testing.T) {
	w := newWorld(t, turn(edit("README.md", "Calculator", "Abacus")), askAboutRounding, solve[1], solve[2]).start()
	s := w.scene("calculator").labelled()
	s.settle()
	s.push("main", repoFile, calculator[repoFile]+"allow: ['*.sh']\n")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Halted.", "README.md")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**", "2 files")
	contains(t, s.latestPrompt(), "not committed are gone")
}

func (s *scene) releaseAndFailCI() {
	s.t.Helper()
	s.exchange(s.onPull(), "maintainer", "/draftproof ci")
	s.must(s.repo.FinishCI(s.pull().HeadSHA, "failure", fakehub.Job{Name: "lint", Conclusion: "failure", Log: "The title is wrong."}))
}

func TestARepairGivesWayToAPersonsOwnFix(t *testing.T) {
	s, working := newWorld(t).start().scene("calculator"), newGate(t)
	s.drafted(retitling(working), turn(finishAs("Nothing"))).releaseAndFailCI()
	s.await(working)
	theirs := s.push(s.pull().Head, "NOTES.md", "Fixed by hand.\n")
	working.open()
	s.settle()
	contains(t, latestOfOurs(s.onPull()), "**No change.**", "changed since CI failed")

	// Nor does its edit come along with a later round.
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof look it over"), "**No change.**")
	equal(t, s.pull().HeadSHA, theirs)
}

func TestARepairLeavesUnfinishedWorkAlone(t *testing.T) {
	s := newWorld(t).start().scene("calculator").drafted(turn(edit("README.md", "Calculator", "Abacus")), askAboutRounding, turn(finishAs("Retitle")))
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof retitle it"), "Should it round?")
	s.releaseAndFailCI()
	s.settle()
	contains(t, latestOfOurs(s.onPull()), "CI has failed", "that comes first")
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof never round"), "**Pushed**")
	equal(t, s.onBranch("README.md"), "# Abacus")
}
