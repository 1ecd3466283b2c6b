package main

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestAPersonsPushIsStaleUntilItIsProved(t *testing.T) {
	w := newWorld(t, solve...).start()
	d := w.draftIn(w.newRepo(nil))
	fetch := newGate(t)
	w.hub.Inject(fakehub.Fault{Operation: fakehub.OperationFetch, Hook: fetch.pass})
	passing := d.pushTo(d.branch, "NOTES.md", "mine\n")
	w.await(fetch)
	w.shortJobsDone()
	contains(t, d.pull().Body, "**Stale:** `"+passing[:7]+"`")
	lacks(t, d.pull().Body, "**Passing**")
	fetch.open()

	equal(t, w.latestOn(d.conversation()), "")
	contains(t, d.pull().Body, "**Passing** on tree `"+d.at("^{tree}")[:7]+"` · 3 files", "It subtracted.", "when you merge")
	lacks(t, d.pull().Body, "Stale", "CI is held")
	equal(t, d.conclusions(passing), "success")

	failing := d.pushTo(d.branch, "add.sh", "add() { echo $(($1 + $2 * 2)); }\n")
	contains(t, w.latestOn(d.conversation()), "**Tested** `"+failing[:7]+"`", "2+3 is 8", "Push a fix")
	contains(t, d.pull().Body, "**Failing** on tree `"+d.at("^{tree}")[:7])
	equal(t, d.conclusions(failing), "failure")
	equal(t, d.head(), failing)
	equal(t, len(w.model.Requests()), len(solve))
}

func TestAPersonsCommitAndWordsSurviveARound(t *testing.T) {
	w := newWorld(t, solveThenAdd("one.txt")...).start()
	d := w.draftIn(w.newRepo(nil))
	edited := "Ship this on Monday.\n\n" + strings.Replace(d.pull().Body, "It subtracted.", "It was wrong.", 1) + "\n- [x] Told support\n"
	w.must(d.repo.EditPull("maintainer", d.number, strings.ReplaceAll(edited, "\n", "\r\n")))
	theirs := d.pushTo(d.branch, "NOTES.md", "mine\n")
	d.order("add a file")

	equal(t, d.at("~2"), theirs)
	contains(t, d.pull().Body, "Ship this on Monday.", "It was wrong.", "- [x] Told support", "on tree `"+d.at("^{tree}")[:7]+"` · 4 files", "when you merge")
	equal(t, strings.Count(d.pull().Body, "on tree"), 1)
}

func TestUpdateMergesTheBaseAndProvesIt(t *testing.T) {
	w := newWorld(t, solve...).start()
	d := w.draftIn(w.newRepo(nil))
	held, code := d.head(), d.at("^")
	contains(t, d.order("update"), "has all of `main` already")
	equal(t, d.head(), held)

	base := d.pushTo("main", "test.sh", "# A calculator's tests.\n"+calculator["test.sh"])
	contains(t, d.order("update"), "**Updated #2** with `main`", "CI is held")
	equal(t, d.at("^^1")+d.at("^^2"), code+base)
	equal(t, d.at("^{tree}"), w.value(`SELECT detail->>'tree' FROM audit_log WHERE action = 'proof.verdict' ORDER BY id DESC LIMIT 1`))
	contains(t, w.git(d.repo, "show", d.branch+":test.sh"), "A calculator's tests", "2+3 is")
	contains(t, d.pull().Body, "**Passing** on tree `"+d.at("^{tree}")[:7]+"` · 2 files", "It subtracted.")
	equal(t, d.conclusions(d.head()), "success")
	d.ranCIOn(base)

	theirs := d.pushTo(d.branch, "NOTES.md", "mine\n")
	base = d.pushTo("main", "later.txt", "later\n")
	contains(t, d.order("update"), "**Updated #2**")
	equal(t, d.at("^^1")+d.at("^^2"), theirs+base)
	equal(t, w.git(d.repo, "diff", "--name-only", "main", d.branch), "NOTES.md\nadd.sh\ntest.sh")
	equal(t, len(w.model.Requests()), len(solve))
}

func TestAnUpdateThatFailsOrConflictsPushesNothing(t *testing.T) {
	w := newWorld(t, solve...).start()
	d := w.draftIn(w.newRepo(nil))
	before := d.pull()
	d.pushTo("main", "test.sh", "grep -q -e '- $2' add.sh || exit 1\n"+calculator["test.sh"])
	contains(t, d.order("update"), "Nothing was pushed")
	d.pushTo("main", "add.sh", "add() { expr $1 + $2; }\n")
	contains(t, d.order("update"), "conflicts with `main`", ": `add.sh`.")
	equal(t, d.head()+d.pull().Body, before.HeadSHA+before.Body)

	w.must(d.repo.ClosePull("maintainer", before.Number))
	w.settle()
	lacks(t, w.orderOn(d.issue, "retry"), "no open pull request")
	equal(t, w.value(`SELECT kind FROM runs ORDER BY id DESC LIMIT 1`), "steer")
}
