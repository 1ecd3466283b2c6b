package main

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// lookAgain does the second looks now, which would come a minute after each write in doubt.
func (w *world) lookAgain() {
	w.t.Helper()
	w.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE kind = 'reconcile' AND state = 'scheduled'`)
	w.settle()
}

func (w *world) requestsOf(operation string) (count int) {
	for _, request := range w.hub.Requests() {
		if request.Operation == operation {
			count++
		}
	}
	return count
}

const sayWorkingAgain = `UPDATE runs SET comment_digest = NULL; INSERT INTO river_job (kind, args, max_attempts) VALUES ('status', '{"run_id": 1}', 5)`

// aboutToSayWorking holds up a run, and a job that has the comment's lock and is about to write it.
func (s *scene) aboutToSayWorking() (model, job *gate) {
	model, job = s.pauseBeforeFinish(), newGate(s.t)
	s.labelled().await(model)
	s.shortJobsDone()
	s.hub.Inject(fakehub.Fault{Operation: "apps/create-installation-access-token", Hook: job.pass})
	s.exec(sayWorkingAgain)
	s.await(job)
	return model, job
}

func TestAFrozenWorkersJobsAreTakenOverAndItStartsNothingOnWaking(t *testing.T) {
	w := newWorld(t).start().scene("frozen")
	model, look := w.aboutToSayWorking()
	repo, issue := w.repo, w.issue
	w.must(w.process.Process.Signal(syscall.SIGSTOP))
	look.open()
	model.open()

	other := w.startAnother()
	contains(t, w.comment(issue), "Opened #2")
	contains(t, other.logs.String(), "ended the connections of silent processes", "handed on the jobs")
	edits := w.requestsOf("issues/update-comment")
	w.must(w.process.Process.Signal(syscall.SIGCONT))
	w.until("the woken worker gives up", func() bool { return strings.Contains(w.logs.String(), "paused or taken over") })
	w.lookAgain()
	contains(t, w.comment(issue), "Opened #2")
	equal(t, w.requestsOf("issues/update-comment"), edits)
	equal(t, len(repo.Pulls()), 1)
}

func TestAJobThatWasHandedOnStartsNothing(t *testing.T) {
	s := newWorld(t).start().scene("handed-on")
	_, look := s.aboutToSayWorking()
	s.exec(`UPDATE river_job SET state = 'cancelled', finalized_at = now() WHERE kind = 'status' AND state = 'running'`)
	look.open()
	s.until("the job is over", func() bool {
		return strings.Contains(s.logs.String(), "taken the job over") || s.requestsOf("issues/update-comment") > 0
	})
	equal(t, s.requestsOf("issues/update-comment"), 0)
}

func TestAWriteThatLandsLateIsPutRight(t *testing.T) {
	t.Parallel()
	// late holds a request back on GitHub's side, while a new process does the work again.
	late := func(w *world, operation string, cause func()) {
		request := newGate(w.t)
		w.hub.Inject(fakehub.Fault{Operation: operation, Hook: request.pass})
		cause()
		w.await(request)
		w.signal(syscall.SIGKILL)
		w.exec(`DELETE FROM processes; UPDATE runs SET lease_until = now()`)
		w.start().settle()
		answered := w.requestsOf(operation)
		request.open()
		w.until("the first request lands", func() bool { return w.requestsOf(operation) > answered })
	}
	t.Run("a status comment", func(t *testing.T) {
		s := newWorld(t, solve...).start().scene("late")
		late(s.world, "issues/create-comment", func() { s.labelled() })
		equal(t, len(ourComments(s.issue)), 2)
		s.lookAgain()
		contains(t, s.comment(s.issue), "Opened #2")
		equal(t, s.recorded("comment.delete", "done"), true)
	})
	t.Run("an answer", func(t *testing.T) {
		s := newWorld(t).start().scene("late")
		late(s.world, "issues/create-comment", func() { s.post(s.issue, "maintainer", "/draftproof help") })
		equal(t, len(ourComments(s.issue)), 2)
		s.post(s.issue, "reporter", ourComments(s.issue)[0])
		s.lookAgain()
		equal(t, len(ourComments(s.issue)), 1)
		equal(t, len(s.issue.Comments()), 3)
	})
	t.Run("a reply in a thread", func(t *testing.T) {
		s := newWorld(t).start().scene("late").drafted(turn(replyTo(1, "It is right."), replyTo(2, "This too.")), turn(finish))
		late(s.world, "pulls/create-reply-for-review-comment", func() {
			s.review("maintainer", "", fakehub.Inline{Path: "add.sh", Line: 1, Body: "Say more."}, fakehub.Inline{Path: "add.sh", Line: 1, Body: "And here."})
		})
		equal(t, len(s.repliesIn(1)), 2)
		s.lookAgain()
		equal(t, len(s.repliesIn(1))*10+len(s.repliesIn(2)), 11)
	})
	t.Run("an old status", func(t *testing.T) {
		s := newWorld(t).start().scene("late")
		model := s.pauseBeforeFinish()
		s.labelled().await(model)
		s.shortJobsDone()
		s.model.Script(solve...)
		late(s.world, "issues/update-comment", func() { s.exec(sayWorkingAgain) })
		contains(t, ourComments(s.issue)[0], "Working on this")
		s.lookAgain()
		contains(t, s.comment(s.issue), "Opened #2")
	})
}

func TestOnlyAWriteInDoubtGetsASecondLook(t *testing.T) {
	s := newWorld(t).start().scene("looks").drafted()
	const looks = `SELECT count(*) FROM river_job WHERE kind = 'reconcile'`
	equal(t, s.value(looks), "0")
	s.hub.Inject(fakehub.Fault{Operation: "issues/create-comment", Status: http.StatusBadGateway})
	s.exchange(s.issue, "maintainer", "/draftproof help")
	equal(t, s.value(looks), "1")
}
