package main

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestARunResumesFromItsLastStep(t *testing.T) {
	for signal, exitCode := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGTERM: 0} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorld(t).start()
			model := w.pauseBeforeFinish()
			repo := w.newRepo(nil)
			issue := w.label(repo)
			w.await(model)
			w.until("the comment is posted", func() bool { return w.value(`SELECT comment_id > 0 FROM runs`) == "true" })
			equal(t, w.signal(signal), exitCode)
			model.open()

			w.start()
			w.until("the comment has its ending", func() bool { return strings.Contains(ourComments(issue)[0], "Opened #2") })
			contains(t, repo.Pulls()[0].Body, "2 files")
			equal(t, len(ourComments(issue)), 1)
			// Only the call that was in flight is repeated.
			equal(t, len(w.model.Requests()), len(solve)+1)
		})
	}
}

func TestACrashWhilePublishingMakesNothingTwice(t *testing.T) {
	for _, operation := range []string{"git/create-ref", "pulls/create"} {
		t.Run(operation, func(t *testing.T) {
			w := newWorld(t).start()
			model, request := w.pauseBeforeFinish(), newGate(t)
			w.hub.Inject(fakehub.Fault{Operation: operation, Hook: request.pass})
			repo := w.newRepo(nil)
			issue := w.label(repo)
			w.await(model)
			w.shortJobsDone()
			model.open()
			w.await(request)
			w.signal(syscall.SIGKILL)
			request.open()

			w.skipWaits().start().draft(repo)
			contains(t, w.comment(issue), "Opened #2")
			equal(t, len(repo.Branches()), 2)
			equal(t, len(w.model.Requests()), len(solve))
		})
	}
}

func TestAWorkerThatLostItsLeaseStartsNothing(t *testing.T) {
	w := newWorld(t, solve...).start()
	request := newGate(t)
	// Between this look and the pull request, only the recording of intents checks the lease.
	w.hub.Inject(fakehub.Fault{Operation: "pulls/list", Hook: request.pass})
	repo := w.newRepo(nil)
	w.label(repo)
	w.await(request)
	w.exec(`UPDATE runs SET epoch = epoch + 1, lease_until = now() + interval '1 hour'`)
	request.open()
	w.until("the worker gives up", func() bool { return strings.Contains(w.logs.String(), "taken over") })
	equal(t, len(repo.Pulls()), 0)
	equal(t, w.states(), "publishing")

	w.exec(`UPDATE runs SET lease_until = now()`)
	w.draft(repo)
}

func TestARunThatKeepsFailingEndsAndSaysSo(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.hub.Inject(fakehub.Fault{Operation: fakehub.OperationFetch, Times: -1, Status: http.StatusBadRequest})
	issue := w.label(w.newRepo(nil))
	w.until("the first try has failed", func() bool { return strings.Contains(w.logs.String(), "run will be tried again") })
	w.exec(`UPDATE runs SET tries = 11`)
	contains(t, w.comment(issue), "Something went wrong", "operator")
	equal(t, w.states(), "errored")
	equal(t, w.recorded("alert.send", "done"), true)
}

func TestTheLastEditOfTheCommentOutlastsARefusal(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	issue := w.label(w.newRepo(nil))
	w.until("the comment is posted", func() bool { return w.value(`SELECT coalesce(max(comment_id), 0) > 0 FROM runs`) == "true" })
	w.hub.Inject(fakehub.Fault{Operation: "issues/update-comment", Status: http.StatusForbidden, Message: "This installation has been suspended"})
	model.open()
	contains(t, w.comment(issue), "Opened #2")
}

func TestTimeCountsAcrossRestarts(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	issue := w.label(w.newRepo(nil))
	w.await(model)
	w.until("the comment is posted", func() bool { return w.value(`SELECT comment_id > 0 FROM runs`) == "true" })
	equal(t, w.value(`SELECT (convert_from(spent, 'utf8')::json->>'time')::bigint > 0 FROM runs`), "true")
	w.exec(`UPDATE runs SET spent = '{"time": 3600000000000}', lease_until = now(), epoch = epoch + 1`)
	contains(t, w.comment(issue), "**Over budget.**", "1h0m0s")
}
