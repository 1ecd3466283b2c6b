package main

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func (d drafted) closePull() {
	d.t.Helper()
	d.must(d.repo.ClosePull("maintainer", d.number))
	d.settle()
}

// sweep has the branches looked at as if their time had come.
func (w *world) sweep() {
	w.t.Helper()
	w.exec(`UPDATE branches SET checked_at = now() - interval '1 day'`)
	w.until("the sweep has seen every branch", func() bool {
		return w.value(`SELECT count(*) FROM branches WHERE NOT tidied AND checked_at < now() - interval '1 hour'`) == "0"
	})
	w.settle()
}

func TestABranchGoesWithItsPullRequest(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	closed := w.draftIn(repo)
	closed.closePull()
	equal(t, closed.head(), "")

	unheardOf := w.draftIn(repo)
	merged := w.draftIn(repo)
	w.missing(unheardOf.closePull)
	equal(t, unheardOf.head() != "", true)
	w.sweep()
	equal(t, unheardOf.head(), "")

	merged.pushTo(merged.branch, "NOTES.md", "mine\n")
	w.must(repo.MarkReady("maintainer", merged.number))
	w.settle()
	w.must(repo.Merge("maintainer", merged.number, "squash"))
	w.settle()
	equal(t, merged.head(), "")
	equal(t, w.git(repo, "show", "main:NOTES.md"), "mine")
}

func TestABranchWithAPersonsUnmergedCommitIsKept(t *testing.T) {
	w := newWorld(t, solveThenAdd("one.txt")...).start()
	repo := w.newRepo(nil)

	underOurs := w.draftIn(repo)
	theirs := underOurs.pushTo(underOurs.branch, "NOTES.md", "mine\n")
	underOurs.order("add a file")
	underOurs.closePull()
	equal(t, underOurs.at("~2"), theirs)
	equal(t, w.recorded("branch.delete", "refused"), true)

	whileDeleting, request := w.draftIn(repo), newGate(t)
	w.hub.Inject(fakehub.Fault{Operation: fakehub.OperationGraphQL, Hook: request.pass})
	w.must(repo.ClosePull("maintainer", whileDeleting.number))
	w.await(request)
	theirs = whileDeleting.pushTo(whileDeleting.branch, "NOTES.md", "mine\n")
	request.open()
	w.settle()
	equal(t, whileDeleting.head(), theirs)

	afterMerging := w.draftIn(repo)
	w.missing(func() {
		w.must(repo.MarkReady("maintainer", afterMerging.number))
		w.must(repo.Merge("maintainer", afterMerging.number, "squash"))
	})
	theirs = afterMerging.pushTo(afterMerging.branch, "NOTES.md", "mine\n")
	w.sweep()
	equal(t, afterMerging.head(), theirs)
}

func TestABranchIsKeptWhileAPullRequestGoesIntoIt(t *testing.T) {
	w := newWorld(t, solve...).start()
	d := w.draftIn(w.newRepo(nil))
	head := d.head()
	d.pushTo("topic", "NOTES.md", "mine\n")
	stacked, err := d.repo.OpenPullInto("maintainer", "topic", d.branch, "On top")
	w.must(err)
	d.closePull()
	equal(t, d.head(), head)

	w.must(d.repo.ClosePull("maintainer", stacked))
	w.sweep()
	equal(t, d.head(), "")
}

func TestWithoutDraftsThereIsOnlyABranchUntilItIsSwept(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	repo.DisallowDrafts()
	contains(t, w.comment(w.label(repo)), "does not support draft", "/octo-org/calculator/tree/draftproof/issue-1)")
	equal(t, len(repo.Pulls()), 0)
	w.comment(w.label(repo))
	_, err := repo.OpenPull("maintainer", "draftproof/issue-2", "Taken up")
	w.must(err)
	_, err = repo.Push("maintainer", "draftproof/issue-9", map[string]string{"NOTES.md": "only named like ours\n"})
	w.must(err)
	w.sweep()
	equal(t, len(repo.Branches()), 4)

	w.exec(`UPDATE branches SET pushed_at = now() - interval '15 days'`)
	w.sweep()
	equal(t, w.git(repo, "branch", "--format=%(refname:short)"), "draftproof/issue-2\ndraftproof/issue-9\nmain")
}
