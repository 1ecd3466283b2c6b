package store_test

import (
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// state is a database of its own, with the steps that tests build on.
type state struct {
	*store.Queries
	t *testing.T
}

type request = store.InsertRequestParams

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

func newState(t *testing.T) state { return state{store.New(schematest.New(t)), t} }

// ask stores a request with its delivery, and returns its id, or 0 if it was not taken.
func (s state) ask(r request) int64 {
	s.t.Helper()
	r.Delivery = rand.Text()
	_, err := s.InsertDeliveries(s.t.Context(), []string{r.Delivery}, [][]byte{[]byte(r.Delivery)}, [][]byte{[]byte("{}")})
	check(s.t, err)
	added, err := s.InsertRequest(s.t.Context(), r)
	if check(s.t, err); added == 0 {
		return 0
	}
	return slices.Max(s.waiting(r.RepositoryID, r.Issue))
}

func (s state) waiting(repository int64, issue int) (ids []int64) {
	s.t.Helper()
	requests, err := s.WaitingRequests(s.t.Context(), repository, issue)
	check(s.t, err)
	for _, r := range requests {
		ids = append(ids, r.ID)
	}
	return ids
}

// start gives a new request its run.
func (s state) start(r request) store.Run {
	s.t.Helper()
	id := s.ask(r)
	run, err := s.InsertRun(s.t.Context(), id)
	check(s.t, err)
	check(s.t, s.TakeRequests(s.t.Context(), run.ID, []int64{id}))
	return run
}

func steer(repository int64, issue int) request {
	return request{InstallationID: 3, RepositoryID: repository, Issue: issue, Kind: store.Steer, AskedAt: noon}
}

func (s state) claim(id int64, lease time.Duration) store.Run {
	s.t.Helper()
	run, err := s.ClaimRun(s.t.Context(), lease, id)
	check(s.t, err)
	return run
}

func (s state) admit(run store.Run, with store.AdmitRunParams) store.Run {
	s.t.Helper()
	with.ID, with.State, with.Task = run.ID, store.Attempting, []byte("{}")
	run, err := s.AdmitRun(s.t.Context(), with)
	check(s.t, err)
	return run
}

func (s state) end(run store.Run, ending store.State, awaits store.Awaited) {
	s.t.Helper()
	_, err := s.EndRun(s.t.Context(), store.EndRunParams{ID: run.ID, State: ending, Awaits: awaits})
	check(s.t, err)
}

// publish gives an issue a pull request, and returns the branch's name.
func (s state) publish(repository int64, issue, pull int) string {
	s.t.Helper()
	run, branch := s.start(steer(repository, issue)), rand.Text()
	_, err := s.SavePush(s.t.Context(), store.SavePushParams{ID: run.ID, Branch: branch, CodeCommit: "code", HeadCommit: "head"})
	check(s.t, err)
	check(s.t, s.InsertBranch(s.t.Context(), run.ID))
	check(s.t, s.OpenBranchPull(s.t.Context(), store.OpenBranchPullParams{RepositoryID: repository, Name: branch, PullNumber: pull}))
	s.end(run, store.Published, "")
	return branch
}

// expectWinners makes 32 calls at once, and counts those that get a row.
func expectWinners(t *testing.T, want int64, call func(i int) (store.Run, error)) {
	t.Helper()
	var winners atomic.Int64
	var callers sync.WaitGroup
	for i := range 32 {
		callers.Go(func() {
			if _, err := call(i); err == nil {
				winners.Add(1)
			} else if !errors.Is(err, pgx.ErrNoRows) {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if got := winners.Load(); got != want {
		t.Errorf("%d calls got a row, want %d", got, want)
	}
}
