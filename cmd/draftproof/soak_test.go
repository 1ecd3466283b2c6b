package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

var soakTime = flag.Duration("soak", 24*time.Second, "how long TestSoak keeps the load up")

const (
	// A soak has four quarters. The first is the warm-up, and the last is compared with the second.
	samplesPerQuarter = 7
	// A figure is flat if its median grows by no more than this share, plus its slack.
	flatShare = 0.1
	// keptThroughput is required once a quarter lasts steadyTime. A shorter one tells more of the machine than of the service.
	keptThroughput, steadyTime = 0.8, time.Minute
)

// slack is what the runs in flight, and pools that fill and drain, can add to a figure.
var slack = map[string]float64{liveHeap: 3, resident: 12, goroutines: 15, openFiles: 20, connections: 24, transactions: 10, scratchDisk: 1}

// bounds hold for what is kept on disk. A run holds one mirror, one cache and up to three checkouts.
var bounds = map[string]float64{mirrors: 2, mirrorCommits: 100, checkouts: 3 * soakRunsEach, caches: 4 + soakRunsEach}

func TestSoak(t *testing.T) {
	f := newFleet(t, 1, soakWorkers, soakTurns...)
	// Enough installations that the pacing of writes never holds a run up.
	l := f.startLoad(min(max(int(soakTime.Seconds()/2), 12), 48))
	warmUp := l.quarter()
	early, middle, late := l.quarter(), l.quarter(), l.quarter()
	l.stop()

	fmt.Printf("soak: %s, seed %d: %s runs, all published; median of the second quarter → of the last\n", *soakTime, *campaignSeed, f.value(`SELECT count(*) FROM runs`))
	compare := func(of string, figures ...string) string {
		var parts []string
		for _, figure := range figures {
			before, after := early.median(reading{of, figure}), late.median(reading{of, figure})
			parts = append(parts, fmt.Sprintf("%s %.5g → %.5g", figure, tenths(before), tenths(after)))
			// Under the race detector, most resident memory is the detector's own, which it never gives back.
			if room, flat := slack[figure]; flat && after > before*(1+flatShare)+room && (figure != resident || !underRaceDetector()) {
				t.Errorf("%s has grown from %.1f to %.1f", strings.TrimSpace(of+" "+figure), before, after)
			}
		}
		return strings.Join(parts, ", ")
	}
	for _, m := range f.members() {
		fmt.Printf("  %s: %s\n", m.name, compare(m.name, liveHeap, resident, goroutines, openFiles))
	}
	fmt.Printf("  together: %s\n", compare("", connections, transactions, scratchDisk, waitingRuns))
	fmt.Printf("  up to a bound: %s\n", compare("", keptDisk, mirrorCommits, checkouts, caches))

	first, last := warmUp.last(), late.last()
	gain := func(figure string) float64 { return last[reading{figure: figure}] - first[reading{figure: figure}] }
	fmt.Printf("  for each run, by design: %.0f audit rows, %.0f kB of database\n", gain(auditRows)/gain(endedRuns), 1000*gain(databaseSize)/gain(endedRuns))
	before, after := early.runsPerMinute(warmUp), late.runsPerMinute(middle)
	fmt.Printf("  runs a minute: %.0f → %.0f\n", before, after)
	if *soakTime/4 >= steadyTime && after < before*keptThroughput {
		t.Errorf("throughput has fallen from %.0f to %.0f runs a minute", before, after)
	}

	all := quarter{samples: slices.Concat(early.samples, middle.samples, late.samples)}
	if all.median(reading{figure: waitingRuns}) == 0 {
		t.Error("the workers had no queue, so this was not full load")
	}
	for figure, bound := range bounds {
		if most := slices.Max(all.values(reading{figure: figure})); most == 0 || most > bound {
			t.Errorf("a repository had %.0f %s, want 1 to %.0f", most, figure, bound)
		}
	}
}

type quarter struct {
	samples []sample
	took    time.Duration
}

// quarter samples at even times. On a slow machine it goes on until each worker's place could have seen a run end.
func (l *load) quarter() (q quarter) {
	l.t.Helper()
	began, ticks := time.Now(), time.NewTicker(*soakTime/4/samplesPerQuarter)
	defer ticks.Stop()
	ended := reading{figure: endedRuns}
	for len(q.samples) < samplesPerQuarter || q.last()[ended]-q.samples[0][ended] < soakWorkers*soakRunsEach {
		select {
		case <-ticks.C:
		case <-l.failed:
			l.t.Fatal(l.group.Wait())
		}
		q.samples = append(q.samples, l.sample())
		// The stand-ins would otherwise grow and slow down themselves.
		l.hub.ForgetHistory()
		l.model.ForgetRequests()
	}
	q.took = time.Since(began)
	return q
}

func (q quarter) last() sample { return q.samples[len(q.samples)-1] }

func (q quarter) values(r reading) (values []float64) {
	for _, s := range q.samples {
		values = append(values, s[r])
	}
	return values
}

func (q quarter) median(r reading) float64 {
	return slices.Sorted(slices.Values(q.values(r)))[len(q.samples)/2]
}

func (q quarter) runsPerMinute(previous quarter) float64 {
	ended := reading{figure: endedRuns}
	return (q.last()[ended] - previous.last()[ended]) / q.took.Minutes()
}

func tenths(value float64) float64 { return float64(int(value*10+0.5)) / 10 }
