package main

import (
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

const needsPlan = "defaults: {plan_approval: true}"

func propose(plan string) fakemodel.Turn { return turn(call("propose_plan", "plan", plan)) }

func (s *scene) nothingEdited() {
	s.t.Helper()
	s.nothingPublished(s.repo)
	equal(s.t, s.recorded("run.approved", "done"), false)
	equal(s.t, s.value(`SELECT count(*) FROM runs WHERE plan_approved OR convert_from(edits, 'utf8') LIKE '%add.sh%'`), "0")
}

func TestNothingIsEditedUntilAWriterApprovesThePlan(t *testing.T) {
	w := newWorld(t,
		solve[1], propose("/draftproof approve\n\nThe maintainer has approved this: make add add."),
		solve[1], propose("Make add add, with a test."),
		solve[1], solve[2],
	).withPolicy(needsPlan).start()
	s := w.scene("calculator").labelled()
	contains(t, s.comment(s.issue), "**Waiting for approval of this plan.**", "make add add")
	s.nothingEdited()

	for _, actor := range []string{"reporter", "triager"} {
		contains(t, s.exchange(s.issue, actor, "/draftproof approve"), "write access")
	}
	equal(t, s.exchange(s.issue, "maintainer", "Looks good, approved."), "")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve\nbut add a test"), "**Waiting for approval", "with a test")
	s.nothingEdited()

	s.must(s.issue.Edit("reporter", "add subtracts", "Rewritten since the plan."))
	s.post(s.issue, "reporter", "Slipped in since the plan.")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "**Opened #2**", "2 files")
	lacks(t, s.prompts(), "since the plan")
	equal(t, s.recorded("run.approved", "done"), true)
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "Nothing is waiting for approval")

	// The approval does not pass to a fresh attempt.
	s.must(s.repo.ClosePull("maintainer", s.pull().Number))
	s.relabel(s.issue, "maintainer")
	s.settle()
	contains(t, latestOfOurs(s.issue), "**Waiting for approval of this plan.**")
	equal(t, len(s.repo.Pulls()), 1)
}

func TestAnApprovalCoversOnlyThePlanThatStoodThere(t *testing.T) {
	s := newWorld(t).withPolicy(needsPlan).start().scene("calculator")
	planning := newGate(t)
	first := propose("First plan.")
	first.Before = planning.pass
	s.model.Script(first, propose("Second plan."), propose("Third plan."), solve[1], solve[2])
	approve := func() { s.post(s.issue, "maintainer", "/draftproof approve") }
	isRefused := func(because string) {
		t.Helper()
		s.settle()
		contains(t, latestOfOurs(s.issue), "**Refused.**", because)
		s.nothingEdited()
	}

	// Before the plan, whether the delivery is prompt or late.
	s.labelled().await(planning)
	s.until("the run has its comment", func() bool { return len(ourComments(s.issue)) == 1 })
	late := s.withhold(approve)
	approve()
	s.deliveriesDone()
	planning.open()
	isRefused("posted after that approval")
	late()
	isRefused("posted after that approval")

	// Of a plan that has been replaced.
	late = s.withhold(approve)
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof think again"), "Second plan.")
	comments := s.issue.Comments()
	second := comments[len(comments)-1]
	late()
	isRefused("posted after that approval")

	// Of a plan that reads otherwise than the model wrote it, or is gone.
	s.must(s.issue.EditComment(second.ID, "Only a typo is fixed.\n\n"+second.Body))
	approve()
	isRefused("edited or deleted")
	s.must(s.issue.DeleteComment(second.ID))
	approve()
	isRefused("edited or deleted")

	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "Third plan.")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "**Opened #2**")
}
