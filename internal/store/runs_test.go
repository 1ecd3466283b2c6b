package store_test

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/store"
)

func TestOneLiveRunPerIssue(t *testing.T) {
	s := newState(t)
	var requests []int64
	for range 32 {
		requests = append(requests, s.ask(steer(1, 7)))
	}
	start := func(i int) (store.Run, error) { return s.InsertRun(t.Context(), requests[i]) }
	expectWinners(t, 1, start)
	live, err := s.LiveRun(t.Context(), 1, 7)
	check(t, err)
	s.start(steer(1, 8))
	s.start(steer(2, 7))

	_, err = s.StartPublishing(t.Context(), live.ID, "passing", nil)
	check(t, err)
	expectWinners(t, 0, start)
	s.end(live, store.Published, "")
	expectWinners(t, 1, start)
}

func TestARequestGetsOneRun(t *testing.T) {
	s := newState(t)
	id := s.ask(steer(1, 7))
	run, err := s.InsertRun(t.Context(), id)
	check(t, err)
	s.end(run, store.Published, "")
	if _, err := s.InsertRun(t.Context(), id); !errors.Is(err, pgx.ErrNoRows) {
		t.Errorf("a second run: %v", err)
	}
}

func TestARefusedRunBlocksNoOther(t *testing.T) {
	s := newState(t)
	_, err := s.InsertRefusedRun(t.Context(), store.InsertRefusedRunParams{RepositoryID: 1, Issue: 7, Kind: store.Label, Delivery: "refused"})
	check(t, err)
	s.start(steer(1, 7))
}

func TestExactlyTheEndingsEndARun(t *testing.T) {
	s := newState(t)
	for i, state := range store.States {
		_, err := s.EndRun(t.Context(), store.EndRunParams{ID: s.start(steer(1, i)).ID, State: state})
		if live := state == store.Queued || state == store.Attempting || state == store.Publishing; live != (err != nil) {
			t.Errorf("ending as %s: %v", state, err)
		}
	}
}

func TestARunThatHasBegunToPushIsNotStopped(t *testing.T) {
	s := newState(t)
	run := s.start(steer(1, 7))
	_, err := s.SavePush(t.Context(), store.SavePushParams{ID: run.ID, HeadCommit: "head"})
	check(t, err)
	if _, err := s.StopRun(t.Context(), run.ID, "", nil); !errors.Is(err, pgx.ErrNoRows) {
		t.Errorf("stopping it: %v", err)
	}
}

func TestAQuestionAwaitsItsAnswerWhereItWasAskedUntilTheModelGoesOn(t *testing.T) {
	s := newState(t)
	awaited := func(when string, want ...int) {
		t.Helper()
		var numbers []int
		for _, number := range []int{7, 8} {
			awaits, err := s.AwaitsAnswer(t.Context(), 1, number)
			if check(t, err); awaits {
				numbers = append(numbers, number)
			}
		}
		expect(t, when, numbers, want...)
	}
	s.end(s.admit(s.start(steer(1, 7)), store.AdmitRunParams{}), store.Asked, store.Answer)
	awaited("asked on the issue", 7)
	s.end(s.start(steer(1, 7)), store.OverBudget, "")
	awaited("after a run that was never admitted", 7)
	s.end(s.admit(s.start(onPull(store.Steer, "")), store.AdmitRunParams{}), store.Asked, store.Answer)
	awaited("asked on the pull request", 8)
	s.end(s.admit(s.start(onPull(store.Prove, "theirs")), store.AdmitRunParams{}), store.Published, "")
	awaited("after a person's push", 8)
	s.end(s.admit(s.start(steer(1, 7)), store.AdmitRunParams{}), store.Asked, store.PlanApproval)
	awaited("after a plan")
}

func TestAnInstallationsRepositoriesAreListedOnce(t *testing.T) {
	s := newState(t)
	for issue, repository := range []int64{9, 2, 9, 5} {
		s.start(steer(repository, issue))
	}
	s.start(request{InstallationID: 4, RepositoryID: 6, Kind: store.Label})
	for installation, want := range map[int64][]int64{3: {2, 5, 9}, 4: {6}, 5: nil} {
		got, err := s.RepositoriesOfInstallation(t.Context(), installation)
		check(t, err)
		expect(t, "repositories", got, want...)
	}
}
