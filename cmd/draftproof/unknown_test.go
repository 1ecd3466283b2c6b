package main

import (
	"net/http"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// loseReply lets a write happen, does something on GitHub, and only then lets the retry through.
func (w *world) loseReply(operation string, meanwhile func()) {
	w.hub.Inject(fakehub.Fault{Operation: operation, AfterEffect: true})
	w.hub.Inject(fakehub.Fault{Operation: operation, Hook: meanwhile})
}

// rewrite replaces all that our branch holds, as a force push would.
func (s *scene) rewrite() {
	theirs, _ := s.repo.Push("maintainer", "theirs", map[string]string{"theirs.txt": "theirs\n"})
	_, _ = s.repo.Git("update-ref", "refs/heads/draftproof/issue-1", theirs)
}

func TestALostReplyIsSettledByLookingWhereThatCan(t *testing.T) {
	s := newWorld(t).start().scene("seen")
	s.loseReply("git/create-ref", func() {
		_, _ = s.repo.Push("maintainer", "draftproof/issue-1", map[string]string{"theirs.txt": "theirs\n"})
	})
	s.drafted()
	equal(t, s.pull().Head, "draftproof/issue-1")
	equal(t, len(s.repo.Branches()), 2)
}

func TestAPushThatWasClosedBeforeItsReplyIsNotDenied(t *testing.T) {
	s := newWorld(t).start().scene("merged").drafted(solveThenAdd("more.txt")[len(solve):]...)
	s.hub.Inject(fakehub.Fault{Operation: fakehub.OperationGraphQL, AfterEffect: true})
	s.hub.Inject(fakehub.Fault{Operation: fakehub.OperationGraphQL, Status: http.StatusBadGateway, Times: 3, Hook: func() { _ = s.repo.ClosePull("maintainer", 2) }})
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof add more"), "**Pushed**")
}

func TestAnUnknownOutcomeWaitsForAPerson(t *testing.T) {
	t.Parallel()
	resolve := func(s *scene, run, found, says string) {
		s.t.Helper()
		contains(s.t, s.alerts(), "It is not known whether GitHub made")
		asked := len(s.model.Requests())
		contains(s.t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Refused.**", "draftproof runs resolve "+run)
		equal(s.t, len(s.model.Requests()), asked)

		output, exitCode := s.cli("runs", "resolve", run, "--found", found, "--note", "Seen in the activity view.")
		contains(s.t, output, says)
		equal(s.t, exitCode, 0)
		s.settle()
		trail, _ := s.cli("audit", "--action", "run.resolve", "--content")
		contains(s.t, trail, "Seen in the activity view.")
		output, exitCode = s.cli("runs", "resolve", run, "--found", found)
		contains(s.t, output, "has no unknown outcome")
		equal(s.t, exitCode, 1)
	}
	t.Run("a branch", func(t *testing.T) {
		s := newWorld(t, solve...).start().scene("unknown")
		s.loseReply("git/create-ref", s.rewrite)
		contains(t, s.labelled().comment(s.issue), "not known whether GitHub made the branch", "runs resolve 1")
		equal(t, len(s.repo.Branches()), 3)
		resolve(s, "1", "made", "found that GitHub made the branch")
		contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "Opened #2")
	})
	t.Run("a push", func(t *testing.T) {
		s := newWorld(t).start().scene("unknown").drafted(solveThenAdd("more.txt")[len(solve):]...)
		// The first GraphQL call is the push, as there is no thread to list.
		s.loseReply(fakehub.OperationGraphQL, s.rewrite)
		comment := s.exchange(s.onPull(), "maintainer", "/draftproof add more")
		contains(t, comment, "not known whether GitHub made the push")
		lacks(t, comment, "is as it was")
		resolve(s, "2", "not-made", "did not make the push")
		contains(t, latestOfOurs(s.onPull()), "The operator found")
	})
	t.Run("a pull request", func(t *testing.T) {
		s := newWorld(t, solveThenAdd("more.txt")...).start().scene("unknown")
		s.hub.Inject(fakehub.Fault{Operation: "pulls/create", AfterEffect: true, Hook: func() {
			s.hub.Inject(fakehub.Fault{Operation: "pulls/list", Status: http.StatusForbidden, Message: "Resource not accessible by integration"})
		}})
		contains(t, s.labelled().comment(s.issue), "not known whether GitHub made a pull request", "lacks a permission")
		resolve(s, "1", "made", "found that GitHub made a pull request")
		contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof add more"), "**Pushed**")
		equal(t, len(s.repo.Pulls()), 1)
	})
}
