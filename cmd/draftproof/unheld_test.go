package main

import (
	"strings"
	"syscall"
	"testing"
)

// deploysEveryPush has a CI service that ignores the marker.
var deploysEveryPush = map[string]string{"vercel.json": "{}\n"}

func TestCIThatCannotBeHeldWaitsForApprovalOfEachPush(t *testing.T) {
	script := solveThenAdd("one.txt")
	w := newWorld(t, script...).start()
	repo := w.newRepo(deploysEveryPush)
	issue := w.label(repo)
	contains(t, w.comment(issue), "Waiting for approval to push", "vercel.json", "+add() { echo $(($1 + $2)); }", "/draftproof approve")
	shown := w.value(`SELECT detail->>'tree' FROM audit_log WHERE action = 'proof.verdict'`)

	_, err := issue.Comment("reporter", "/draftproof approve")
	w.must(err)
	w.settle()
	contains(t, w.orderOn(issue, "retry"), "Waiting for approval to push")
	w.nothingPublished(repo)

	_, err = repo.Push("maintainer", "main", map[string]string{"later.txt": "later\n"})
	w.must(err)
	contains(t, w.orderOn(issue, "approve"), "Opened #2")
	d := w.draftFor(repo, issue)
	first := d.head()
	equal(t, d.at("^{tree}"), shown)
	equal(t, len(w.model.Requests()), len(solve))

	asked := d.order("add a file")
	contains(t, asked, "Waiting for approval to push", "+added in a round")
	lacks(t, asked, "+add()")
	equal(t, d.head(), first)
	contains(t, d.order("approve"), "**Pushed**")
	equal(t, d.at("^"), first)
	d.ranCIOn(w.git(repo, "rev-parse", "main"), first, d.head())
	equal(t, len(w.model.Requests()), len(script))
}

func TestAnApprovalCoversOnlyTheTreeThatWasShown(t *testing.T) {
	script := solveThenAdd("one.txt")
	w := newWorld(t, script...).start()
	repo := w.newRepo(deploysEveryPush)
	issue := w.label(repo)
	w.settle()
	w.orderOn(issue, "approve")
	d := w.draftFor(repo, issue)
	d.order("add a file")
	theirs := d.pushTo(d.branch, "NOTES.md", "mine\n")
	w.settle()

	contains(t, d.order("approve"), "Waiting for approval to push")
	equal(t, d.head(), theirs)
	contains(t, d.order("approve"), "**Pushed**")
	equal(t, d.at("^"), theirs)
	equal(t, len(w.model.Requests()), len(script))
}

func TestAChangeTooLargeToShowCannotBeApproved(t *testing.T) {
	w := newWorld(t, turn(addTest, fixAdd, write("table.txt", strings.Repeat("a line of a long table\n", 4000))), turn(finish)).start()
	repo := w.newRepo(deploysEveryPush)
	issue := w.label(repo)
	contains(t, w.comment(issue), "too long for a comment")
	contains(t, w.orderOn(issue, "approve"), "Nothing is waiting for approval")
	w.nothingPublished(repo)
}

func TestAnUpdateDoesNotStartCIOnCodeThatIsHeld(t *testing.T) {
	w := newWorld(t, solve...).start()
	d := w.draftIn(w.newRepo(nil))
	held := d.head()
	d.pushTo("main", "vercel.json", "{}\n")
	contains(t, d.order("update"), "CI cannot be held any more", "vercel.json", "`/draftproof ci`")
	equal(t, d.head(), held)
	d.order("ci")
	contains(t, d.order("update"), "**Updated #2**")
}

func TestAnApprovalDoesNotOutrankRulesTightenedSince(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(deploysEveryPush)
	issue := w.label(repo)
	w.settle()
	w.signal(syscall.SIGTERM)
	w.withPolicy("defaults: {protect: [add.sh]}").start()

	contains(t, w.orderOn(issue, "approve"), "Halted", "add.sh")
	w.nothingPublished(repo)
}

func TestStopCallsOffADiffThatWaits(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(deploysEveryPush)
	issue := w.label(repo)
	w.settle()
	contains(t, w.orderOn(issue, "stop"), "called off")
	contains(t, w.orderOn(issue, "approve"), "has been called off")
	w.nothingPublished(repo)

	contains(t, w.orderOn(issue, "retry"), "Waiting for approval to push")
	contains(t, w.orderOn(issue, "approve"), "Opened #2")
}
