package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

func replyTo(thread int, text string) fakemodel.Call {
	return call("reply", "thread", thread, "text", text)
}

func finishAs(title string) fakemodel.Call {
	return call("finish", "title", title, "summary", "It adds now.")
}

// retitling is a round that changes the README's first line, once the gate opens.
func retitling(at *gate) fakemodel.Turn {
	return fakemodel.Turn{Calls: []fakemodel.Call{edit("README.md", "Calculator", "Abacus"), finishAs("Retitle")}, Before: at.pass}
}

func TestTheModelGetsTheOpenThreadsOfWriters(t *testing.T) {
	s := newWorld(t).start().scene("calculator").drafted(
		turn(replyTo(1, "Shell has no floats."), finishAs("Nothing")),
		turn(replyTo(1, "Done."), edit("add.sh", "add() {", "# Whole numbers only.\nadd() {"), finishAs("Say what add takes")),
	)
	pull := s.pull()
	s.must(s.repo.Review("maintainer", pull.Number, "commented", "Thinking aloud.",
		fakehub.Inline{Path: "add.sh", Line: 1, Body: "What about floats?"}, fakehub.Inline{Path: "test.sh", Line: 3, Body: "Settled already."}))
	s.must(s.repo.Review("outsider", pull.Number, "commented", "", fakehub.Inline{Path: "test.sh", Line: 2, Body: "A passer-by's thread."}))
	threads := s.repo.Threads(pull.Number)
	s.must(s.repo.ReplyInThread("outsider", threads[0].ID, "A passer-by's reply."))
	s.must(s.repo.ReplyInThread("maintainer", threads[0].ID, "Such as 0.5."))
	s.must(s.repo.ResolveThread(threads[1].ID))
	s.must(s.repo.Review("maintainer", pull.Number, "approved", "Fine by me."))
	s.settle()
	equal(t, s.runs(), "published")

	// A round with no edit answers, and pushes nothing.
	s.review("maintainer", "See my note.")
	s.settle()
	contains(t, s.latestPrompt(), "See my note.", "File: add.sh, line 1", "+add() { echo $(($1 + $2)); }", "What about floats?", "Such as 0.5.", "without write access: 1")
	lacks(t, s.prompts(), "passer-by", "Settled already.")
	contains(t, strings.Join(s.repliesIn(1), ""), "**Nothing was changed.**", "Shell has no floats.")
	contains(t, latestOfOurs(s.onPull()), "**No change.**")
	equal(t, s.pull().HeadSHA, pull.HeadSHA)

	// A command in a thread takes it up again.
	s.must(s.repo.ReplyInThread("maintainer", threads[0].ID, "/draftproof then say so in a comment"))
	s.settle()
	contains(t, s.latestPrompt(), "then say so in a comment")
	contains(t, strings.Join(s.repliesIn(1)[1:], ""), "**Pushed**", "Done.")
	equal(t, slices.ContainsFunc(s.repo.Threads(pull.Number)[0].Comments, func(c fakehub.Comment) bool { return len(c.Reactions) == 1 }), true)
	equal(t, len(s.repliesIn(2))+len(s.repliesIn(3)), 0)
	// Our own replies have added no run.
	equal(t, s.runs(), "published no-change published")
}

func TestWhatArrivesDuringARunIsHandledNext(t *testing.T) {
	s := newWorld(t).start().scene("calculator")
	working := newGate(t)
	first := retitling(working)
	first.Calls = slices.Insert(first.Calls, 0, replyTo(1, "First round."), replyTo(2, "First round."))
	s.drafted(first, turn(replyTo(1, "Second round."), replyTo(2, "Second round."), edit("README.md", "Abacus", "Adder"), finishAs("Retitle again")))
	s.review("maintainer", "Retitle it.", fakehub.Inline{Path: "add.sh", Line: 1, Body: "Why?"}, fakehub.Inline{Path: "test.sh", Line: 2, Body: "And this?"})
	s.await(working)

	s.must(s.repo.ReplyInThread("maintainer", s.repo.Threads(s.pull().Number)[0].ID, "A late thought."))
	s.review("maintainer", "A second review.", fakehub.Inline{Path: "test.sh", Line: 3, Body: "A new thread."})
	s.post(s.onPull(), "maintainer", "/draftproof call it Adder")
	s.deliveriesDone()
	contains(t, strings.Join(ourComments(s.onPull()), ""), "this review is next")
	equal(t, reactionsAt(s.onPull()), "eyes")
	working.open()
	s.settle()

	equal(t, s.runs(), "published published published")
	equal(t, s.commits(), "Make add add | Retitle | Retitle again | (hold)")
	contains(t, s.latestPrompt(), "A late thought.", "A second review.", "A new thread.", "call it Adder")
	for i, replies := range []int{2, 1, 1} {
		equal(t, len(s.repliesIn(i+1)), replies)
	}
}

func TestAPersonsPushDuringARoundSurvives(t *testing.T) {
	w := newWorld(t).start()
	for name, test := range map[string]struct {
		content, merged string
		turns           int
	}{
		"clean":       {"# Calculator\n\nOne.\nTwo.\nTheirs.\n", "# Abacus\n\nOne.\nTwo.\nTheirs.", 1},
		"conflicting": {"# Their Calculator\n", "# Their Abacus", 2},
	} {
		s, working := w.scene(name), newGate(t)
		s.push("main", "README.md", "# Calculator\n\nOne.\nTwo.\n")
		s.drafted(retitling(working), retitling(working))
		asked := len(s.model.Requests())
		s.review("maintainer", "Retitle it.")
		s.await(working)
		theirs := s.push(s.pull().Head, "README.md", test.content)
		working.open()
		s.settle()

		equal(t, s.git(s.repo, "rev-parse", s.pull().Head+"~2"), theirs)
		equal(t, s.onBranch("README.md"), test.merged)
		equal(t, len(s.model.Requests())-asked, test.turns)
		equal(t, strings.Contains(s.latestPrompt(), "not committed are gone"), test.turns == 2)
		contains(t, s.pull().Body, "**Passing**", s.git(s.repo, "rev-parse", s.pull().Head+"^{tree}")[:7])
		lacks(t, s.pull().Body, "Stale")
	}
}

func TestAPullRequestThatEndsDuringARoundGetsNoPush(t *testing.T) {
	w := newWorld(t).start()
	for _, way := range []string{"merged", "closed", "closed-unheard"} {
		s, working := w.scene(way), newGate(t)
		pull := s.drafted(retitling(working)).pull()
		s.review("maintainer", "Retitle it.")
		s.await(working)
		s.post(s.onPull(), "maintainer", "/draftproof and one more thing")
		s.deliveriesDone()
		switch closeIt := func() { s.must(s.repo.ClosePull("maintainer", pull.Number)) }; way {
		case "merged":
			s.must(s.repo.MarkReady("maintainer", pull.Number))
			s.deliveriesDone()
			s.must(s.repo.Merge("maintainer", pull.Number, "squash"))
		case "closed":
			closeIt()
		default:
			s.withhold(closeIt)
		}
		s.deliveriesDone()
		working.open()
		s.settle()

		contains(t, latestOfOurs(s.onPull()), "**Stopped.**", "merged or closed, so nothing was pushed")
		lacks(t, s.git(s.repo, "log", "--all", "--format=%s"), "Retitle")
		lacks(t, s.prompts(), "one more thing")
		equal(t, len(s.repo.Pulls()), 1)
	}
}

func TestLabellingAgainContinuesOurOpenPullRequest(t *testing.T) {
	s := newWorld(t).start().scene("calculator").drafted(turn(edit("README.md", "Calculator", "Abacus"), finishAs("Retitle")))
	s.must(s.issue.Edit("reporter", "add subtracts", "Also, call it Abacus."))
	s.relabel(s.issue, "maintainer")
	s.draft(s.repo)
	contains(t, s.latestPrompt(), "The issue has been edited", "Also, call it Abacus.")
	contains(t, latestOfOurs(s.issue), "**Pushed**", "to #2")
	equal(t, s.commits(), "Make add add | Retitle | (hold)")
}
