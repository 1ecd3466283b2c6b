package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/store"
)

// onPull is a request on pull request 8, which is for issue 7.
func onPull(kind store.Kind, head string) request {
	r := steer(1, 7)
	r.PullNumber, r.Kind, r.Head = 8, kind, head
	return r
}

func (s state) expectAfterDroppingMoot(want ...int64) {
	s.t.Helper()
	_, err := s.DropMootRequests(s.t.Context(), 1, 7)
	check(s.t, err)
	expect(s.t, "still waiting", s.waiting(1, 7), want...)
}

func (s state) showProof(run store.Run, branch string, pushed bool) {
	s.t.Helper()
	check(s.t, s.SaveBranchProof(s.t.Context(), store.SaveBranchProofParams{RepositoryID: 1, Name: branch, ProofRun: run.ID, Pushed: pushed}))
	s.end(run, store.Published, "")
}

func TestOnlyANewerLabelIsARequest(t *testing.T) {
	s := newState(t)
	var taken []bool
	for _, r := range []request{
		{Kind: store.Label, AskedAt: noon},
		{Kind: store.Label, AskedAt: noon},
		{Kind: store.Label, AskedAt: noon.Add(-time.Second)},
		{Kind: store.Steer, AskedAt: noon},
		{Kind: store.Label, AskedAt: noon, Issue: 8},
		{Kind: store.Label, AskedAt: noon.Add(time.Second)},
	} {
		taken = append(taken, s.ask(r) != 0)
	}
	expect(t, "taken", taken, true, false, false, true, true, true)
}

func TestAPushThatWasProvedWhileItWaitedIsMoot(t *testing.T) {
	s := newState(t)
	branch := s.publish(1, 7, 8)
	proof := s.admit(s.start(onPull(store.Prove, "first")), store.AdmitRunParams{StartCommit: "second"})
	s.ask(onPull(store.Prove, "second"))
	newer := s.ask(onPull(store.Prove, "third"))
	s.showProof(proof, branch, false)
	askedAgain := s.ask(onPull(store.Prove, "second"))
	s.expectAfterDroppingMoot(newer, askedAgain)
}

func TestAnInlineCommandThatWasAnsweredIsMoot(t *testing.T) {
	s := newState(t)
	branch, inline := s.publish(1, 7, 8), onPull(store.Steer, "")
	inline.InlineComment = 11
	s.ask(inline)
	inline.InlineComment = 12
	unanswered, plain, onIssue := s.ask(inline), s.ask(onPull(store.Steer, "")), s.ask(steer(1, 7))
	check(t, s.SaveAnswered(t.Context(), []int64{10, 11}, 1, branch))
	s.expectAfterDroppingMoot(unanswered, plain, onIssue)
}

func TestARepairOfAReplacedOrAbandonedCommitIsMoot(t *testing.T) {
	s := newState(t)
	branch := s.publish(1, 7, 8)
	repair := s.start(onPull(store.Repair, "first"))
	secondWorkflow := s.ask(onPull(store.Repair, "first"))
	s.expectAfterDroppingMoot(secondWorkflow)
	s.showProof(repair, branch, true)
	s.expectAfterDroppingMoot()

	s.end(s.start(onPull(store.Repair, "second")), store.OverBudget, "")
	s.ask(onPull(store.Repair, "second"))
	s.expectAfterDroppingMoot(s.ask(onPull(store.Repair, "third")))
}

func TestCancelledWordsAreReadByTheNextRunOnce(t *testing.T) {
	s := newState(t)
	stopped, cancelled, after := s.start(request{RepositoryID: 1, Issue: 7, Kind: store.Label}), s.ask(steer(1, 7)), steer(1, 7)
	after.AskedAt = noon.Add(time.Second)
	spared := s.ask(after)
	check(t, s.CancelRequests(t.Context(), store.CancelRequestsParams{RunID: stopped.ID, RepositoryID: 1, Issue: 7, Before: after.AskedAt}))
	expect(t, "waiting", s.waiting(1, 7), spared)

	unread := func(onlyOwn bool) (ids []int64) {
		rows, err := s.UnreadRequests(t.Context(), store.UnreadRequestsParams{RepositoryID: 1, Issue: 7, RunID: stopped.ID + 1, OnlyOwn: onlyOwn})
		check(t, err)
		for _, row := range rows {
			ids = append(ids, row.ID)
		}
		return ids
	}
	expect(t, "unread", unread(false), cancelled, spared)
	expect(t, "unread by a repair", unread(true))
	s.admit(stopped, store.AdmitRunParams{LastRequest: cancelled})
	expect(t, "unread after an admission", unread(false), spared)
}

func TestTheLatestStopCallsOffWhatWasAskedBeforeIt(t *testing.T) {
	s := newState(t)
	s.end(s.admit(s.start(steer(1, 7)), store.AdmitRunParams{}), store.Asked, store.Answer)
	later := noon.Add(time.Second)
	check(t, s.SaveStop(t.Context(), store.SaveStopParams{RepositoryID: 1, Issue: 7, AskedBefore: later, Reason: "latest"}))
	check(t, s.SaveStop(t.Context(), store.SaveStopParams{RepositoryID: 1, Issue: 7, AskedBefore: noon, Reason: "delivered late"}))
	if reason, err := s.StopSince(t.Context(), 1, 7, noon); err != nil || reason != "latest" {
		t.Errorf("an earlier request: %q, %v", reason, err)
	}
	if _, err := s.StopSince(t.Context(), 1, 7, later); !errors.Is(err, pgx.ErrNoRows) {
		t.Errorf("a later request: %v", err)
	}
	if awaits, err := s.AwaitsAnswer(t.Context(), 1, 7); err != nil || awaits {
		t.Errorf("the question still waits: %t, %v", awaits, err)
	}
}
