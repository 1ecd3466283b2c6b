package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
