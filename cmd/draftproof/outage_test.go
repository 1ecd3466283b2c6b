package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

func (w *world) untilParked(waitsFor string) {
	w.t.Helper()
	w.until("the run waits", func() bool {
		return w.value(`SELECT EXISTS (SELECT FROM runs WHERE waits_for = $1 AND NOT working)`, waitsFor) == "true"
	})
}

var modelDown = fakemodel.Fault{Status: http.StatusServiceUnavailable, Header: http.Header{"Retry-After": {"3000"}}}

func TestARunWaitsForTheModelAndFinishes(t *testing.T) {
	s := newWorld(t, solve...).start().scene("waits")
	s.model.Inject(modelDown)
	s.labelled().untilParked("model")
	s.shortJobsDone()
	contains(t, latestOfOurs(s.issue), "The model does not answer at present")
	equal(t, s.value(`SELECT tries = 0 AND lease_until > now() + interval '49 minutes' FROM runs`), "true")

	for again := 2; again <= 3; again++ {
		s.model.Inject(modelDown)
		s.exec(`UPDATE runs SET waiting_since = now() - interval '23 hours', lease_until = now()`)
		s.until("it has asked again", func() bool { return len(s.model.Requests()) == again })
		s.untilParked("model")
	}
	s.exec(`UPDATE runs SET lease_until = now()`)
	contains(t, s.comment(s.issue), "Opened #2")
	equal(t, strings.Count(s.alerts(), "The model has not answered"), 1)
}

func TestARunWaitsForGitHubForADay(t *testing.T) {
	t.Parallel()
	for _, operation := range []string{fakehub.OperationFetch, "git/create-tree"} {
		t.Run(operation, func(t *testing.T) {
			s := newWorld(t, solve...).start().scene("waits")
			// More tries than any other fault gets.
			s.exec(`ALTER TABLE runs ALTER tries SET DEFAULT 11`)
			s.hub.Inject(fakehub.Fault{Operation: operation, Times: 4, Status: http.StatusBadGateway})
			s.labelled().untilParked("github")
			s.draft(s.repo)

			s.hub.Inject(fakehub.Fault{Operation: operation, Times: -1, Status: http.StatusBadGateway})
			never := s.scene("never").labelled()
			s.untilParked("github")
			s.exec(`UPDATE runs SET waiting_since = now() - interval '25 hours' WHERE ended_at IS NULL`)
			contains(t, s.comment(never.issue), "GitHub did not answer for a day")
		})
	}
}

func TestARateLimitHoldsTheInstallationInEveryProcess(t *testing.T) {
	s := newWorld(t, solve...).start().scene("limited")
	s.hub.Inject(fakehub.Fault{Operation: "repos/get-collaborator-permission-level", Status: http.StatusForbidden, Header: http.Header{"Retry-After": {"600"}}})
	const snoozed = `SELECT count(*) FROM river_job WHERE kind = 'delivery' AND state = 'scheduled' AND scheduled_at > now() + interval '5 minutes'`
	s.labelled().until("the job sleeps", func() bool { return s.value(snoozed) == "1" })
	s.signal(syscall.SIGTERM)

	s.start()
	minted := len(s.hub.Tokens())
	s.scene("also").labelled().until("the next one sleeps too", func() bool { return s.value(snoozed) == "2" })
	equal(t, len(s.hub.Tokens()), minted)
}

func TestAnAlertIsRetriedUntilItArrivesAndNotRepeated(t *testing.T) {
	var keys lockedBuffer
	var posts atomic.Int32
	chat := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		fmt.Fprintln(&keys, r.Header.Get("Idempotency-Key"))
		if posts.Add(1) <= 2 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer chat.Close()
	w := newWorld(t, turn(write("Makefile", "all:\n")))
	w.env["DRAFTPROOF_ALERT_URL"] = chat.URL
	w.start().scene("halts").labelled().settle()

	// As if its worker had died just after the post.
	w.exec(`UPDATE river_job SET state = 'running', finalized_at = NULL, attempted_by = '{dead}' WHERE kind = 'alert'`)
	w.settle()
	equal(t, w.value(`SELECT string_agg(state::text, ' ' ORDER BY id) FROM river_job WHERE kind = 'alert'`), "cancelled completed")
	key, _, _ := strings.Cut(keys.String(), "\n")
	contains(t, key, "draftproof-")
	equal(t, keys.String(), strings.Repeat(key+"\n", 3))
	equal(t, strings.Count(w.logs.String(), `"msg":"alert"`), 1)
}

func TestAJobThatIsGivenUpRaisesAnAlert(t *testing.T) {
	w := newWorld(t).start()
	w.exec(`INSERT INTO river_job (kind, args, max_attempts) VALUES ('delivery', '{"guid": "missing"}', 1)`)
	contains(t, w.alerts(), "gave up on a delivery job", "missing")
}

func TestAnAnswerIsKeptThroughALostDatabase(t *testing.T) {
	s := newWorld(t).start().scene("kept")
	// The first try at storing the model's answer loses its connection.
	s.exec(`CREATE SEQUENCE cuts; GRANT USAGE ON cuts TO PUBLIC;
		CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS
			$$BEGIN IF nextval('cuts') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END IF; RETURN NEW; END$$;
		CREATE TRIGGER cut BEFORE INSERT ON run_messages FOR EACH ROW WHEN (NEW.position = 1) EXECUTE FUNCTION cut()`)
	s.drafted()
	equal(t, s.value(`SELECT last_value FROM cuts`), "2")
	equal(t, len(s.model.Requests()), len(solve))
}
