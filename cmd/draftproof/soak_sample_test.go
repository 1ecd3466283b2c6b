package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
)

const megabyte = 1e6

// sample is each figure at one moment.
type sample map[reading]float64

// reading is a figure of one process or, with no name, of the whole fleet.
type reading struct{ of, figure string }

const (
	liveHeap     = "live heap (MB)"
	resident     = "resident (MB)"
	goroutines   = "goroutines"
	openFiles    = "open files"
	connections  = "connections"
	transactions = "open transactions"
	scratchDisk  = "scratch (MB)"
	keptDisk     = "mirrors, checkouts and caches (MB)"
	databaseSize = "database (MB)"
	auditRows    = "audit rows"
	waitingRuns  = "waiting runs"
	endedRuns    = "ended runs"
	// These are the most that one repository has in one data folder.
	mirrors       = "mirrors"
	mirrorCommits = "commits in a mirror"
	checkouts     = "checkouts"
	caches        = "caches"
)

func (l *load) sample() sample {
	l.t.Helper()
	s := sample{}
	for _, m := range l.members() {
		heap, err := l.read(l.t.Context(), m.address(), "/debug/pprof/heap?gc=1&debug=1")
		l.must(err)
		stacks, err := l.read(l.t.Context(), m.address(), "/debug/pprof/goroutine?debug=1")
		l.must(err)
		descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", m.pid()))
		l.must(err)
		s[reading{m.name, liveHeap}] = l.numberAfter("# HeapAlloc =", heap) / megabyte
		s[reading{m.name, resident}] = l.memoryOf(m.pid(), "VmRSS")
		s[reading{m.name, goroutines}] = l.numberAfter("goroutine profile: total", stacks)
		s[reading{m.name, openFiles}] = float64(len(descriptors))
		s.addDataFolder(m.dataDir)
	}
	const ofTheService = `FROM pg_stat_activity WHERE datname = current_database() AND usename <> current_user`
	for figure, query := range map[string]string{
		connections:  `SELECT count(*) ` + ofTheService,
		transactions: `SELECT count(*) FROM pg_locks WHERE locktype = 'virtualxid' AND pid IN (SELECT pid ` + ofTheService + `)`,
		databaseSize: `SELECT pg_database_size(current_database()) / 1000000`,
		auditRows:    `SELECT max(id) FROM audit_log`,
		waitingRuns:  `SELECT count(*) FROM runs WHERE ended_at IS NULL AND NOT working`,
		endedRuns:    `SELECT count(*) FROM runs WHERE ended_at IS NOT NULL`,
	} {
		s[reading{figure: figure}] = l.numberAfter("", l.value(query))
	}
	return s
}

// memoryOf reads a line of a process's status, in MB.
func (w *world) memoryOf(pid int, field string) float64 {
	w.t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	w.must(err)
	return w.numberAfter(field+":", string(status)) * 1024 / megabyte
}

func (w *world) numberAfter(label, text string) float64 {
	w.t.Helper()
	match := regexp.MustCompile(label + `\s*(\d+)`).FindStringSubmatch(text)
	if match == nil {
		w.t.Fatalf("no number follows %q in:\n%.500s", label, text)
	}
	number, err := strconv.ParseFloat(match[1], 64)
	w.must(err)
	return number
}

// addDataFolder passes over what vanishes under it.
func (s sample) addDataFolder(dir string) {
	repos := filepath.Join(dir, "workspaces", "repos")
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		figure := scratchDisk
		if strings.HasPrefix(path, repos) {
			figure = keptDisk
		}
		var stat syscall.Stat_t
		if syscall.Lstat(path, &stat) == nil {
			s[reading{figure: figure}] += float64(stat.Blocks) * 512 / megabyte
		}
		return nil
	})
	for figure, in := range map[string]struct{ folders, pattern string }{
		mirrors: {"*", "mirror-*"}, checkouts: {"*", "checkout-*"}, caches: {"*", "cache-*"}, mirrorCommits: {"*/mirror-*", "refs/heads/*"},
	} {
		folders, _ := filepath.Glob(filepath.Join(repos, in.folders))
		for _, folder := range folders {
			found, _ := filepath.Glob(filepath.Join(folder, in.pattern))
			s[reading{figure: figure}] = max(s[reading{figure: figure}], float64(len(found)))
		}
	}
}
