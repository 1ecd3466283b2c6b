package store_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/store"
)

func TestSpendingAddsUpForTheRepositoryAndTheInstallation(t *testing.T) {
	s := newState(t)
	first := s.start(steer(1, 7))
	for _, run := range []store.Run{first, first, s.start(steer(2, 7)), s.start(request{InstallationID: 4, RepositoryID: 3, Kind: store.Label})} {
		day, err := s.Spend(t.Context(), 100, 10, run.ID)
		check(t, err)
		id, err := s.InsertReservation(t.Context(), store.InsertReservationParams{RunID: run.ID, Day: day, Tokens: 100, Cost: 10})
		check(t, err)
		for range 2 { // as after a lost reply
			check(t, s.SettleReservation(t.Context(), store.SettleReservationParams{ID: id, Tokens: 40, Cost: 3}))
		}
	}
	for repository, want := range map[int64]store.SpentTodayRow{1: {Runs: 1, Tokens: 80, Cost: 6}, 0: {Runs: 2, Tokens: 120, Cost: 9}, 9: {}} {
		if got, err := s.SpentToday(t.Context(), 3, repository); err != nil || got != want {
			t.Errorf("repository %d: got %+v, %v, want %+v", repository, got, err, want)
		}
	}
}

func TestOpenPullsCountRunsOnTheirWayToOne(t *testing.T) {
	s := newState(t)
	s.publish(1, 7, 8)
	s.admit(s.start(onPull(store.Steer, "")), store.AdmitRunParams{})
	s.admit(s.start(steer(1, 9)), store.AdmitRunParams{})
	s.start(steer(1, 10))
	check(t, s.SaveBranchState(t.Context(), store.SaveBranchStateParams{RepositoryID: 1, Name: s.publish(1, 11, 12), State: store.Merged}))
	s.publish(2, 7, 8)
	for repository, want := range map[int64]int{1: 2, 0: 3} {
		if got, err := s.OpenPulls(t.Context(), 3, repository); err != nil || got != want {
			t.Errorf("repository %d: got %d, %v, want %d", repository, got, err, want)
		}
	}
}
