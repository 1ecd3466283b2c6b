package main

import (
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// atWork labels an issue, and returns once its run has said so and waits for the model's last answer.
func (w *world) atWork(repo *fakehub.Repo) (*fakehub.Issue, *gate) {
	w.t.Helper()
	model := w.pauseBeforeFinish()
	issue := w.label(repo)
	w.await(model)
	w.shortJobsDone()
	contains(w.t, ourComments(issue)[0], "Working on this")
	return issue, model
}

func TestLosingARepositoryStopsItsRunUntilAccessReturns(t *testing.T) {
	always := func(do func(*fakehub.Repo)) func(*fakehub.Repo) error {
		return func(repo *fakehub.Repo) error {
			do(repo)
			return nil
		}
	}
	for says, change := range map[string]struct{ lose, regain func(*fakehub.Repo) error }{
		"was suspended":   {always((*fakehub.Repo).Suspend), always((*fakehub.Repo).Unsuspend)},
		"was archived":    {always((*fakehub.Repo).Archive), always((*fakehub.Repo).Unarchive)},
		"was removed":     {(*fakehub.Repo).Remove, (*fakehub.Repo).Add},
		"was uninstalled": {(*fakehub.Repo).Uninstall, (*fakehub.Repo).Add},
	} {
		t.Run(says, func(t *testing.T) {
			w := newWorld(t).start()
			repo := w.newRepo(nil)
			issue, model := w.atWork(repo)
			w.must(change.lose(repo))
			w.settle()
			model.open()
			equal(t, w.states(), "stopped")

			w.must(change.regain(repo))
			contains(t, w.comment(issue), "**Stopped.**", says)
			w.nothingPublished(repo)
			contains(t, w.orderOn(issue, "retry"), "Opened #2")
			equal(t, len(w.model.Requests()), len(solve)+1)
		})
	}
}

func TestOpenDraftsCountAgainOnceTheAppIsBack(t *testing.T) {
	w := newWorld(t, solve...).withPolicy("defaults: {budget: {open_pulls: 1}}").start()
	d := w.draftIn(w.newRepo(nil))
	w.must(d.repo.Remove())
	w.settle()
	w.must(d.repo.Add())
	w.settle()
	contains(t, w.comment(w.label(d.repo)), "`budget.open_pulls`")
	w.missing(d.closePull)
	w.sweep()
	equal(t, d.head(), "")
}

func TestADraftFollowsItsRepositoryThroughARenameAndATransfer(t *testing.T) {
	w := newWorld(t, solve...).withPolicy("accounts: [octo-org, other-org]\nrepositories: {octo-org/calculator: {protect: [db]}}").start()
	d := w.draftIn(w.newRepo(nil))
	w.must(d.repo.Rename("abacus"))
	contains(t, w.alerts(), "renamed octo-org/calculator to octo-org/abacus")

	issue, model := w.atWork(d.repo)
	w.must(d.repo.Transfer("other-org"))
	contains(t, w.comment(issue), "**Stopped.**")
	model.open()

	w.model.Script(solveThenAdd("one.txt")...)
	contains(t, d.order("add a file"), "**Pushed**")
	d.closePull()
	equal(t, len(d.repo.Branches()), 1)
}

func TestARunStopsWhenItsIssueOrRepositoryIsGone(t *testing.T) {
	w := newWorld(t).start()
	repo, elsewhere := w.newRepo(nil), w.newRepoAs("octo-org/elsewhere", "main", nil)

	issue, model := w.atWork(repo)
	w.must(issue.Delete("maintainer"))
	w.settle()
	model.open()

	issue, model = w.atWork(repo)
	w.must(issue.Transfer("maintainer", elsewhere))
	contains(t, w.comment(issue.MovedTo()), "**Stopped.**", "moved")
	model.open()

	_, model = w.atWork(repo)
	w.must(repo.Delete())
	w.settle()
	model.open()
	equal(t, w.states(), "stopped stopped stopped")
	w.nothingPublished(repo)
	w.nothingPublished(elsewhere)
}

func TestAFollowUpSaysThatItsIssueIsGone(t *testing.T) {
	model, script := newGate(t), solveThenAdd("one.txt")
	script[len(solve)].Before = model.pass
	w := newWorld(t, script...).start()
	d := w.draftIn(w.newRepo(nil))
	d.post("/draftproof add a file")
	w.await(model)
	w.shortJobsDone()
	w.must(d.issue.Delete("maintainer"))
	contains(t, w.comment(d.conversation()), "The issue was deleted")
}

func TestALossThatIsOverAlreadyStopsNothing(t *testing.T) {
	w := newWorld(t).start()
	repo := w.newRepo(nil)
	issue, model := w.atWork(repo)
	before := len(w.hub.Deliveries())
	w.missing(func() {
		repo.Suspend()
		repo.Unsuspend()
		repo.Archive()
		repo.Unarchive()
	})
	for _, late := range slices.Backward(w.hub.Deliveries()[before:]) {
		w.must(w.hub.Redeliver(late.GUID))
	}
	w.shortJobsDone()
	model.open()
	contains(t, w.comment(issue), "Opened #2")
}
