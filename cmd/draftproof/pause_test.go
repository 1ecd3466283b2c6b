package main

import (
	"testing"
)

func TestAPauseStopsEveryOutsideEffectAndLosesNothing(t *testing.T) {
	w := newWorld(t)
	lastAnswer := w.pauseBeforeFinish()
	w.start()
	repo, other := w.newRepo(nil), w.newRepoAs("octo-org/other", "main", nil)
	w.label(repo)
	w.await(lastAnswer)

	printed, code := w.cli("pause", "--repo", "Octo-Org/Calculator", "--reason", "an incident")
	equal(t, code, 0)
	contains(t, printed, "octo-org/calculator", "an incident")
	lastAnswer.open()
	later := w.label(repo)
	w.label(other)
	w.until("the other repository has its draft", func() bool { return len(other.Pulls()) == 1 })
	w.until("the later label has waited or got through", func() bool {
		return w.value(`SELECT EXISTS (SELECT FROM river_job WHERE kind = 'delivery' AND metadata ? 'snoozes') OR (SELECT count(*) FROM runs) > 2`) == "true"
	})
	equal(t, w.value(`SELECT count(*) FROM audit_log WHERE repository_id = $1 AND outcome = 'intent' AND action <> 'token.revoke'
		AND id > (SELECT id FROM audit_log WHERE action = 'work.paused')`, repo.ID), "0")
	w.nothingPublished(repo)
	equal(t, len(ourComments(later)), 0)

	printed, code = w.cli("resume")
	equal(t, code, 1)
	contains(t, printed, "all work: that is not paused")
	printed, _ = w.cli("resume", "--repo", "octo-org/calculator")
	contains(t, printed, "Nothing is paused")
	contains(t, w.comment(later), "Opened")
	equal(t, len(repo.Pulls()), 2)
}

func TestAStopSaidDuringAPauseComesBeforeItsRunGoesOn(t *testing.T) {
	w := newWorld(t)
	lastAnswer := w.pauseBeforeFinish()
	w.start()
	repo := w.newRepo(nil)
	issue := w.label(repo)
	w.await(lastAnswer)
	printed, _ := w.cli("pause")
	contains(t, printed, "all work")
	lastAnswer.open()
	_, err := issue.Comment("maintainer", "/draftproof stop")
	w.must(err)

	w.cli("resume")
	contains(t, w.comment(issue), "`maintainer` stopped the run")
	w.nothingPublished(repo)

	printed, code := w.cli("pause", "--repo", "octo-org/mistyped")
	equal(t, code, 1)
	contains(t, printed, "no run has been recorded")
}
