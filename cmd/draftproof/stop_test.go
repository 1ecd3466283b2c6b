package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// sleeper is a command that never ends. Its processes are known by the length of their sleep.
type sleeper string

func newSleeper() sleeper { return sleeper(fmt.Sprintf("600.%09d", rand.IntN(1e9))) }

// turn starts two processes, one of them in a session of its own.
func (s sleeper) turn() fakemodel.Turn {
	return turn(shell(fmt.Sprintf("trap '' TERM; setsid sleep %s & sleep %[1]s", s)))
}

func (s sleeper) processes() (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); string(line) == "sleep\x00"+string(s)+"\x00" {
			count++
		}
	}
	return count
}

func (w *world) awaitProcesses(of sleeper, count int) {
	w.t.Helper()
	w.until(fmt.Sprintf("the sandbox has %d sleeping processes", count), func() bool { return of.processes() == count })
}

func TestStoppingEndsTheProcessesAndKeepsTheWork(t *testing.T) {
	sleeper := newSleeper()
	w := newWorld(t, solve[1], sleeper.turn(), solve[2]).start()
	for _, way := range []string{"stop", "unlabel", "close"} {
		s := w.scene(way).labelled()
		s.awaitProcesses(sleeper, 2)
		says := "closed or its label removed"
		switch way {
		case "stop":
			s.post(s.issue, "maintainer", "/draftproof stop")
			says = "`maintainer` stopped the run"
		case "unlabel":
			s.must(s.issue.Unlabel("triager", "draftproof"))
		case "close":
			s.must(s.issue.Close("reporter"))
		}
		s.awaitProcesses(sleeper, 0)
		contains(t, s.comment(s.issue), "**Stopped.**", says)
		s.nothingPublished(s.repo)

		asked := len(s.model.Requests())
		reply := s.exchange(s.issue, "maintainer", "/draftproof retry")
		if way == "close" {
			contains(t, reply, "**Stopped.**", "closed")
			equal(t, len(s.model.Requests()), asked)
			continue
		}
		contains(t, reply, "**Opened #2**", "2 files")
		contains(t, s.latestPrompt(), "cut short", "Your latest edits are still in place")
		equal(t, len(s.model.Requests()), asked+1)
	}
}

func TestStopAlsoCancelsWhatWaitsButItsWordsAreKept(t *testing.T) {
	s := newWorld(t).start().scene("calculator")
	model := s.pauseBeforeFinish()
	s.labelled().await(model)
	s.post(s.issue, "maintainer", "/draftproof keep it short")
	s.deliveriesDone()
	s.exchange(s.issue, "maintainer", "/draftproof stop")
	equal(t, s.runs(), "stopped")

	model.open()
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**")
	contains(t, s.latestPrompt(), "keep it short")
}

func TestRetryOnAMovedBase(t *testing.T) {
	w := newWorld(t, solve[1], turn(call("list_files")), solve[2]).withPolicy("defaults: {limits: {steps: 2}}").start()
	for name, test := range map[string]struct {
		path, content string
		follows       bool
	}{
		"clean":       {"README.md", "# Abacus\n", true},
		"conflicting": {"add.sh", "add() { expr $1 - $2; }\n", false},
	} {
		s := w.scene(name).labelled()
		contains(t, s.comment(s.issue), "**Over budget.**")
		parent := s.repo.Branches()["main"]
		if moved := s.push("main", test.path, test.content); test.follows {
			parent = moved
		}
		contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry"), "**Opened #2**", "2 files")
		equal(t, s.git(s.repo, "rev-parse", s.pull().Head+"~2"), parent)
		contains(t, s.onBranch("add.sh"), "$1 + $2")
		equal(t, strings.Contains(s.latestPrompt(), "The files have changed"), test.follows)
	}
}

func TestLateDeliveries(t *testing.T) {
	w := newWorld(t).start()

	// A label that has been taken off since.
	s := w.scene("label")
	label := s.withhold(func() { s.labelled() })
	s.must(s.issue.Unlabel("maintainer", "draftproof"))
	label()
	contains(t, s.comment(s.issue), "**Stopped.**")

	// A retry that its own stop has overtaken.
	s = w.scene("retry")
	retry := s.withhold(func() { s.post(s.issue, "maintainer", "/draftproof retry") })
	s.exchange(s.issue, "maintainer", "/draftproof stop")
	retry()
	s.settle()
	contains(t, latestOfOurs(s.issue), "**Stopped.**", "`maintainer`")
	equal(t, len(s.model.Requests()), 0)

	// A label, an unlabel and a stop, all from before the label that stands. An outsider's stop is none.
	s = w.scene("older")
	model := s.pauseBeforeFinish()
	older := s.withhold(func() {
		s.labelled()
		s.must(s.issue.Unlabel("maintainer", "draftproof"))
		s.post(s.issue, "maintainer", "/draftproof stop")
	})
	label = s.withhold(func() { s.labelled() })
	s.withhold(func() { s.post(s.issue, "reporter", "/draftproof stop") })
	label()
	s.await(model)
	older()
	s.deliveriesDone()
	model.open()
	s.draft(s.repo)
	equal(t, s.runs(), "published")
}

func TestAStopAsPublishingBeginsKeepsTheOutcome(t *testing.T) {
	s := newWorld(t, solve...).start().scene("calculator")
	// The worker stalls before it commits its outcome, until the stop waits for it. It then gets no further than its tree.
	s.hub.Inject(fakehub.Fault{Operation: "git/create-tree", Status: http.StatusBadGateway, Hook: newGate(t).pass})
	s.exec(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END';
		CREATE TRIGGER stall BEFORE UPDATE ON runs FOR EACH ROW WHEN (OLD.state = 'attempting' AND NEW.state = 'publishing') EXECUTE FUNCTION stall()`)
	stall, err := s.db.Begin(t.Context())
	s.must(err)
	defer func() { _ = stall.Rollback(t.Context()) }()
	_, err = stall.Exec(t.Context(), `SELECT pg_advisory_xact_lock(7)`)
	s.must(err)
	blocked := func(query string) func() bool {
		return func() bool {
			return s.value(`SELECT EXISTS (SELECT FROM pg_locks AS waiting JOIN pg_locks AS held USING (pid)
				WHERE NOT waiting.granted AND held.database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND `+query+`)`) == "true"
		}
	}
	s.labelled().until("the worker stalls", blocked(`waiting.locktype = 'advisory' AND waiting.objid = 7`))
	s.post(s.issue, "maintainer", "/draftproof stop")
	s.until("the stop, which holds the issue, waits for the run", blocked(`waiting.locktype <> 'advisory' AND held.locktype = 'advisory'`))
	s.must(stall.Rollback(t.Context()))

	contains(t, s.comment(s.issue), "**Stopped.**", "+add() { echo $(($1 + $2)); }")
	equal(t, s.value(`SELECT convert_from(outcome, 'UTF8')::jsonb #>> '{proof,verdict}' = verdict FROM runs`), "true")
	s.nothingPublished(s.repo)
}
