package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

const customer = "Ada Lovelace,ada@example.com"

// leak is a commit that should never have been on a base branch.
type leak struct {
	*scene
	branch, commit string
}

func (s *scene) leakOn(branch string) leak {
	return leak{s, branch, s.push(branch, "customers.csv", customer+"\n")}
}

// purge force-pushes the commit away, and returns the branch's new head.
func (l leak) purge() string {
	l.git(l.repo, "update-ref", "refs/heads/"+l.branch, l.commit+"^")
	return l.push(l.branch, "NOTICE", "Cleaned.\n")
}

// isGone checks that no branch has the commit, and that nothing of ours quotes the file.
func (l leak) isGone() {
	l.t.Helper()
	equal(l.t, l.git(l.repo, "branch", "--contains", l.commit), "")
	lacks(l.t, l.git(l.repo, "log", "--branches", "--patch")+strings.Join(ourComments(l.issue), ""), "ada@")
}

// isDraftedOn checks that the draft is one commit on base, whose very tree was proved.
func (l leak) isDraftedOn(base string) {
	l.t.Helper()
	head := l.draft(l.repo).Head
	equal(l.t, l.git(l.repo, "rev-parse", head+"~2"), base)
	equal(l.t, l.git(l.repo, "rev-parse", head+"^{tree}"), l.value(`SELECT detail->>'tree' FROM audit_log WHERE action = 'proof.verdict' ORDER BY id DESC LIMIT 1`))
	contains(l.t, l.onBranch("add.sh"), "$1 + $2")
	l.isGone()
}

func TestACommitPurgedDuringARunIsNotPublishedAgain(t *testing.T) {
	w := newWorld(t).withPolicy(releaseBases).start()
	for _, moment := range []string{"model", "named-base", "git/create-commit", "git/create-ref"} {
		s, branch, ask := w.scene(strings.TrimPrefix(moment, "git/")), "main", "/draftproof retry"
		if moment == "named-base" {
			branch, ask = "release/2.x", retryOnRelease
		}
		l, held, asked := s.leakOn(branch), newGate(t), len(w.model.Requests())
		if strings.HasPrefix(moment, "git/") {
			w.model.Script(solve...)
			w.hub.Inject(fakehub.Fault{Operation: moment, Hook: held.pass})
		} else {
			held = w.pauseBeforeFinish()
		}
		if moment == "model" {
			s.labelled()
		} else {
			s.post(s.issue, "maintainer", ask)
		}
		s.await(held)
		base := l.purge()
		held.open()
		l.isDraftedOn(base)
		equal(t, s.runs(), "published")
		equal(t, len(w.model.Requests()), asked+len(solve))
	}
}

func TestABranchThatACrashLeftOnAPurgedCommitIsTakenBack(t *testing.T) {
	s, opening := newWorld(t, solve...).start().scene("calculator"), newGate(t)
	l := s.leakOn("main")
	s.hub.Inject(fakehub.Fault{Operation: "pulls/create", Status: 502, Hook: opening.pass})
	s.labelled().await(opening)
	s.signal(syscall.SIGKILL)
	opening.open()
	base := l.purge()
	s.skipWaits().start()
	l.isDraftedOn(base)
}

func TestWorkThatWaitedMovesOffAPurgedCommit(t *testing.T) {
	w := newWorld(t, solve[1], askAboutRounding, solve[2]).start()
	l := w.scene("answer").leakOn("main")
	l.labelled().settle()
	base := l.purge()
	l.exchange(l.issue, "maintainer", "Never round.")
	l.isDraftedOn(base)

	// The approval was for a tree that held the file.
	w.model.Script(solve...)
	s := w.scene("approval")
	s.push("main", "vercel.json", "{}\n")
	l = s.leakOn("main")
	l.labelled().settle()
	base = l.purge()
	contains(t, l.exchange(l.issue, "maintainer", "/draftproof approve"), "Waiting for approval to push")
	contains(t, l.exchange(l.issue, "maintainer", "/draftproof approve"), "**Opened #2**")
	equal(t, l.git(l.repo, "rev-parse", l.pull().Head+"^"), base)
	l.isGone()
}

func TestWorkThatAPurgeSpoilsIsDropped(t *testing.T) {
	w := newWorld(t).start()
	for name, test := range map[string]struct{ work, finish fakemodel.Call }{
		"conflict": {edit("customers.csv", "Ada", "Augusta"), finish},
		"copy":     {write("fixture.txt", "to: ada@example.com\n"), finish},
		"words":    {call("list_files"), call("finish", "title", "Make add add", "summary", "It overcharged ada@example.com.")},
	} {
		l, model := w.scene(name).leakOn("main"), newGate(t)
		w.model.Script(turn(addTest, fixAdd, test.work), fakemodel.Turn{Calls: []fakemodel.Call{test.finish}, Before: model.pass})
		l.labelled().await(model)
		base := l.purge()
		model.open()
		contains(t, l.comment(l.issue), "**Refused.**", "`main` was rewritten")
		l.nothingPublished(l.repo)

		w.model.Script(solve...)
		l.exchange(l.issue, "maintainer", "/draftproof retry")
		l.isDraftedOn(base)
		lacks(t, l.latestPrompt(), "ada@", "Augusta")
	}
}

func TestTheModelCannotBringBackWhatItReadBeforeAPurge(t *testing.T) {
	w := newWorld(t, turn(call("read_file", "path", "customers.csv")), askAboutRounding, turn(addTest, fixAdd, write("fixture.txt", customer)), solve[2]).start()
	l := w.scene("calculator").leakOn("main")
	l.labelled().settle()
	l.purge()
	contains(t, l.exchange(l.issue, "maintainer", "Never round."), "**Refused.**", "repeats text that was removed")
	l.isGone()
}

func TestAnEndingDoesNotQuoteWhatWasPurged(t *testing.T) {
	s, model := newWorld(t).start().scene("calculator"), newGate(t)
	l := s.leakOn("main")
	s.model.Script(turn(edit("customers.csv", "Ada", "Augusta")), fakemodel.Turn{Calls: askAboutRounding.Calls, Before: model.pass})
	s.labelled().await(model)
	l.purge()
	model.open()
	contains(t, s.comment(s.issue), "Should it round?", "the change is not shown")
	l.isGone()
}

func TestUpdateMovesADraftOffAPurgedCommit(t *testing.T) {
	s, model, script := newWorld(t).start().scene("calculator"), newGate(t), solveThenAdd("one.txt")
	script[len(script)-1].Before = model.pass
	l := s.leakOn("main")
	before := s.drafted(script[len(solve):]...).pull().HeadSHA
	s.post(s.onPull(), "maintainer", "/draftproof add a file")
	s.await(model)
	base := l.purge()
	model.open()
	contains(t, s.latestOn(s.onPull()), "**Refused.**", "still holds `"+l.commit[:7], "`/draftproof update`")
	equal(t, s.pull().HeadSHA, before)

	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof update"), "**Rebased #2** onto `main`", "CI is held")
	l.isDraftedOn(base)
	equal(t, s.commits(), "Make add add | (hold)")

	s.model.Script(append(script, turn(finishAs("Add one.txt")))...)
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof retry"), "**Pushed**")
	equal(t, s.onBranch("one.txt"), "added in a round")
	l.isGone()
}

func TestUpdateRebasesNoPersonsCommitAndNothingPurged(t *testing.T) {
	w := newWorld(t).start()
	l := w.scene("theirs").leakOn("main")
	theirs := l.push(l.drafted().pull().Head, "NOTES.md", "mine\n")
	l.settle()
	l.purge()
	contains(t, l.exchange(l.onPull(), "maintainer", "/draftproof update"), "**Refused.**", "git rebase --onto main "+l.commit[:7])
	equal(t, l.pull().HeadSHA, theirs)

	w.model.Script(turn(addTest, fixAdd, write("fixture.txt", customer+"\n")), solve[2])
	l = w.scene("copied").leakOn("main")
	before := l.labelled().draft(l.repo).HeadSHA
	l.purge()
	contains(t, l.exchange(l.onPull(), "maintainer", "/draftproof update"), "**Refused.**", "repeats text that was removed")
	equal(t, l.pull().HeadSHA, before)
}
