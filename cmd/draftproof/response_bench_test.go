package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkUnlabelToProcessesGone times the removal of the label to the end of a command that ignores SIGTERM.
// The processes are looked for every 25 ms.
func BenchmarkUnlabelToProcessesGone(b *testing.B) {
	sleeper := newSleeper()
	s := newWorld(b, sleeper.turn()).start().scene("calculator")
	timeResponses(b, func() time.Duration {
		s.labelled().awaitProcesses(sleeper, 2)
		// A worker looks for a stop at fixed times from the run's start, and people don't keep to those.
		time.Sleep(rand.N(time.Second))
		start := time.Now()
		s.must(s.issue.Unlabel("maintainer", "draftproof"))
		s.awaitProcesses(sleeper, 0)
		took := time.Since(start)
		s.settle()
		return took
	})
}

// BenchmarkCommandToAcknowledgement times guidance to its reaction, while a run is at work.
func BenchmarkCommandToAcknowledgement(b *testing.B) {
	sleeper := newSleeper()
	s := newWorld(b, sleeper.turn()).start().scene("calculator")
	s.labelled().awaitProcesses(sleeper, 2)
	commands := 0
	timeResponses(b, func() time.Duration {
		// Writes to GitHub are paced, and people don't comment many times in a second.
		time.Sleep(time.Second + rand.N(time.Second))
		commands++
		start := time.Now()
		s.post(s.issue, "maintainer", "/draftproof keep it short")
		s.until("it has its reaction", func() bool { return strings.Count(reactionsAt(s.issue), "eyes") == commands })
		return time.Since(start)
	})
}

func timeResponses(b *testing.B, once func() time.Duration) {
	var times []time.Duration
	for b.Loop() {
		times = append(times, once())
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(times[len(times)-1].Milliseconds()), "slowest-ms")
}
