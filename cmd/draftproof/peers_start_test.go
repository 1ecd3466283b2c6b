package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// BenchmarkPeersFirstRequest times a label to the model's first request, in a known repository of 20,000 files with a new commit.
func BenchmarkPeersFirstRequest(b *testing.B) {
	f, asked := newFigures(b), make(chan time.Time, 1)
	w := newWorld(b, fakemodel.Turn{Calls: solve[0].Calls, Before: func() { asked <- time.Now() }}, solve[1], solve[2])
	w.env["DRAFTPROOF_ADMIN_TOKEN"] = fleetAdminToken // for profiles
	repo := w.withPolicy(roomyBudgets).withEmbeddedDatabase().start().newRepo(sourceFiles(20_000))
	w.timeDraft(repo)
	<-asked
	for n := 0; b.Loop(); n++ {
		for _, later := range []time.Duration{0, 2 * time.Second} {
			issue := w.open(repo)
			_, err := repo.Push("maintainer", "main", map[string]string{sourcePath(n): fmt.Sprintln(later)})
			w.must(err)
			time.Sleep(later)
			calls, start := len(w.hub.Requests()), time.Now()
			w.must(issue.Label("maintainer", "draftproof"))
			f.time(fmt.Sprintf("draftproof, labelled %s after the push", later), (<-asked).Sub(start))
			early := len(w.hub.Requests()) - calls
			if w.untilOpened(issue); later > 0 {
				f.add("calls to GitHub by then", float64(early))
				f.add("calls to GitHub in the whole run", float64(len(w.hub.Requests())-calls))
			}
		}
		clone := filepath.Join(w.dir, "clone")
		f.time("git clone --depth 1", timed(b, commandIn(b, w.dir, "git", "clone", "--depth", "1", "file://"+repo.Dir, clone)))
		w.must(os.RemoveAll(clone))
	}
}

const roomyBudgets = `defaults: {budget: {open_pulls: 1000, runs_per_day: 1000, concurrent_runs: 200}}
installation_budget: {open_pulls: 1000, runs_per_day: 1000, concurrent_runs: 200}
`

func (w *world) untilOpened(issue *fakehub.Issue) {
	w.t.Helper()
	w.until("the run has ended", func() bool {
		return len(ourComments(issue)) > 0 && !strings.Contains(latestOfOurs(issue), "Working on this")
	})
	if contains(w.t, latestOfOurs(issue), "Opened"); w.t.Failed() {
		w.t.FailNow()
	}
}

// BenchmarkPeersMemory reads the service's memory at rest, and what the scripted job of 20 steps adds at its peak.
func BenchmarkPeersMemory(b *testing.B) {
	defer onlyOnce(b)
	f := newFigures(b)
	for _, size := range []int{500, 20_000} {
		w := newWorld(b, turnsOf(scriptedJob(20, size), func(step jobStep) fakemodel.Call { return step.ours }, turn(finish))...)
		files := sourceFiles(size)
		files["test.sh"] = jobTests
		repo := w.withEmbeddedDatabase().start().newRepo(files)
		pid := w.process.Process.Pid
		time.Sleep(2 * time.Second)
		fresh := w.memoryOf(pid, "VmRSS")
		f.add("fresh, MB", fresh)
		for range 3 {
			w.must(os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0))
			f.time(fmt.Sprintf("label to draft, 20 steps, %d files", size), w.timeDraft(repo))
			f.add(fmt.Sprintf("added by a run on %d files, MB", size), w.memoryOf(pid, "VmHWM")-fresh)
			time.Sleep(2 * time.Second)
			f.add("idle after a run, MB", w.memoryOf(pid, "VmRSS"))
			f.add("idle, of its own, MB", w.memoryOf(pid, "RssAnon"))
		}
		f.add("the embedded Postgres, MB", w.postgresMegabytes())
	}
}

// BenchmarkPeersCrowd has more and more runs wait on a model that answers none of them until the last has asked.
func BenchmarkPeersCrowd(b *testing.B) {
	defer onlyOnce(b)
	const runs, perOwner = 200, 8
	f, model := newFigures(b), newGate(b)
	var waiting atomic.Int64
	w := newWorld(b, solve[0], solve[1], fakemodel.Turn{Calls: solve[2].Calls, Before: func() { waiting.Add(1); model.pass() }})
	var owners []string
	var issues []*fakehub.Issue
	for n := range runs / perOwner {
		owners = append(owners, fmt.Sprint("owner-", n))
		repo := w.newRepoAs(owners[n]+"/calculator", "main", sourceFiles(500))
		for range perOwner {
			issues = append(issues, w.open(repo))
		}
	}
	w.env["DRAFTPROOF_RUNS"] = fmt.Sprint(runs)
	w.withPolicy(roomyBudgets + "accounts: [" + strings.Join(owners, ", ") + "]").withEmbeddedDatabase().start()
	pid := w.process.Process.Pid
	time.Sleep(2 * time.Second)
	idle, labelled := w.memoryOf(pid, "VmRSS"), 0
	for _, count := range []int{1, 50, runs} {
		for ; labelled < count; labelled++ {
			w.must(issues[labelled].Label("maintainer", "draftproof"))
		}
		w.until("all wait", func() bool { return waiting.Load() >= int64(count) })
		time.Sleep(2 * time.Second)
		f.add(fmt.Sprintf("added for each of %d waiting runs, MB", count), (w.memoryOf(pid, "VmRSS")-idle)/float64(count))
	}
	start := time.Now()
	model.open()
	for _, issue := range issues {
		w.untilOpened(issue)
	}
	f.time("from the model's answer to the last of 200 drafts", time.Since(start))
	equal(b, waiting.Load(), runs)
}
