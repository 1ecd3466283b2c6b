package main

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestAPushToTheDefaultBranchOfARepositoryInUseIsFetchedAhead(t *testing.T) {
	s := newWorld(t).start().scene("warm")
	fetchesAfter := func(do func()) int {
		before := s.requestsOf(fakehub.OperationFetch)
		do()
		s.settle()
		return s.requestsOf(fakehub.OperationFetch) - before
	}
	equal(t, fetchesAfter(func() { s.push("main", "unused.txt", "no run yet\n") }), 0)
	s.drafted()
	equal(t, fetchesAfter(func() { s.push("topic", "topic.txt", "another branch\n") }), 0)

	const commands = `SELECT count(*) FROM audit_log WHERE action = 'command.run'`
	ran := s.value(commands)
	equal(t, fetchesAfter(func() { s.push("main", "news.txt", "news\n") }) > 0, true)
	equal(t, s.value(commands), ran)
	equal(t, fetchesAfter(func() { s.label(s.repo) }), 0)
	contains(t, s.git(s.repo, "show", s.pull().Head+":news.txt"), "news")
}
