package store_test

import (
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

// lapsed is a lease whose worker has died.
const lapsed = -time.Second

func (s state) due() []store.WaitingRunsRow {
	s.t.Helper()
	due, err := s.WaitingRuns(s.t.Context())
	check(s.t, err)
	return due
}

func TestOneClaimPerLease(t *testing.T) {
	s := newState(t)
	run := s.start(steer(1, 7))
	claim := func(int) (store.Run, error) { return s.ClaimRun(t.Context(), time.Hour, run.ID) }
	expectWinners(t, 1, claim)
	expectWinners(t, 0, claim)
	check(t, s.ParkRun(t.Context(), store.ParkRunParams{ID: run.ID, Epoch: 1}))
	expectWinners(t, 1, claim)
	check(t, s.ParkRun(t.Context(), store.ParkRunParams{ID: run.ID, Epoch: 3}))
	s.end(run, store.Stopped, "")
	expectWinners(t, 0, claim)
}

func TestATakeOverOrAStopEndsTheLease(t *testing.T) {
	s := newState(t)
	expectLease := func(run store.Run, holds bool) {
		t.Helper()
		renewed, err := s.RenewLease(t.Context(), run.ID, run.Epoch, time.Hour)
		check(t, err)
		if _, err := s.HoldLease(t.Context(), run.ID, run.Epoch); (err == nil) != holds || renewed != holds {
			t.Errorf("epoch %d: renewed %t, held with %v", run.Epoch, renewed, err)
		}
	}
	first := s.claim(s.start(steer(1, 7)).ID, lapsed)
	second := s.claim(first.ID, time.Hour)
	check(t, s.ParkRun(t.Context(), store.ParkRunParams{ID: first.ID, Epoch: first.Epoch}))
	expectLease(first, false)
	expectLease(second, true)

	_, err := s.StopRun(t.Context(), second.ID, "", nil)
	check(t, err)
	expectLease(second, false)
}

func TestOnlyALeasedRunIsBusyAndOnlyALapsedOneIsDue(t *testing.T) {
	s := newState(t)
	s.claim(s.start(steer(1, 1)).ID, time.Hour)
	s.end(s.claim(s.start(steer(1, 2)).ID, time.Hour), store.Published, "")
	parked := s.claim(s.start(steer(1, 3)).ID, time.Hour)
	check(t, s.ParkRun(t.Context(), store.ParkRunParams{ID: parked.ID, Epoch: parked.Epoch, Wait: time.Hour}))
	s.claim(s.start(steer(2, 1)).ID, time.Hour)
	s.claim(s.start(request{InstallationID: 4, RepositoryID: 3, Kind: store.Label}).ID, time.Hour)
	expect(t, "due", s.due())

	crashed := s.claim(s.start(steer(1, 4)).ID, lapsed)
	s.start(steer(1, 5))
	expect(t, "due", s.due(), store.WaitingRunsRow{ID: crashed.ID, BusyInRepository: 1, BusyInInstallation: 2})
}

func TestRepositoriesTakeTurns(t *testing.T) {
	for name, oneWorker := range map[string]bool{"one worker": true, "many workers": false} {
		t.Run(name, func(t *testing.T) {
			s := newState(t)
			for issue, repository := range []int64{1, 1, 1, 1, 2, 2, 3} {
				s.start(steer(repository, issue))
			}
			var issues []int
			for due := s.due(); len(due) > 0; due = s.due() {
				run := s.claim(due[0].ID, time.Hour)
				if issues = append(issues, run.Issue); oneWorker {
					s.end(run, store.Published, "")
				}
			}
			expect(t, "issues in turn", issues, 0, 4, 6, 1, 5, 2, 3)
		})
	}
}

func TestTheRepositoryWithFewerAtWorkGoesFirst(t *testing.T) {
	s := newState(t)
	s.claim(s.start(steer(1, 1)).ID, time.Hour)
	s.end(s.claim(s.start(steer(2, 1)).ID, time.Hour), store.Published, "")
	s.start(steer(1, 2))
	if idle := s.start(steer(2, 2)); s.due()[0].ID != idle.ID {
		t.Errorf("due: %v, want %d first", s.due(), idle.ID)
	}
}
