package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// check holds a campaign that has settled to every promise.
func (c *campaign) check() {
	published := map[int64]int{}
	for _, s := range c.errands {
		s.checkEnding()
		if s.kind.commits != "" {
			published[s.repo.ID]++
		}
	}
	for _, repo := range c.repos {
		if want := published[repo.ID]; len(repo.Pulls()) != want || len(repo.Branches()) != 1+want {
			c.t.Errorf("repository %d should have %d drafts, and has %d, with the branches %v", repo.ID, want, len(repo.Pulls()), repo.Branches())
		}
	}
	c.t.Logf("seed %d: %d issues in %d repositories, %s; runs: %s", *campaignSeed, len(c.errands), len(c.repos), time.Since(c.began).Round(time.Second),
		c.value(`SELECT string_agg(state || ' ' || count, ', ' ORDER BY count DESC) FROM (SELECT state, count(*) FROM runs GROUP BY state) AS states`))
	c.checkDeliveries()
	c.checkModelCalls()
	c.checkNothingLeft()
	c.checkRecord()
	for _, m := range c.members() {
		for _, sign := range []string{"panic", "fatal error:"} {
			if _, rest, found := strings.Cut(m.logs.String(), sign); found {
				c.t.Errorf("%s logs: %s%.2000s", m.name, sign, rest)
			}
		}
	}
}

func (c *campaign) checkDeliveries() {
	type stored struct {
		GUID    string
		At      time.Time
		ActedOn bool
	}
	orders, recovered := c.wire.ordersSent(), 0
	missing := maps.Clone(orders)
	for _, delivery := range selectAll[stored](c, `SELECT guid, received_at, guid IN (SELECT args ->> 'guid' FROM river_job WHERE state = 'completed' AND args ? 'guid') FROM deliveries`) {
		delete(missing, delivery.GUID)
		switch acknowledged, isOrder := orders[delivery.GUID]; {
		case !delivery.ActedOn:
			c.t.Errorf("delivery %s was not acted on", delivery.GUID)
		case !isOrder:
		case acknowledged.IsZero():
			recovered++
		case delivery.At.After(acknowledged):
			c.t.Errorf("delivery %s was acknowledged before it was stored", delivery.GUID)
		}
	}
	if len(missing) > 0 || len(orders) < len(c.errands) {
		c.t.Errorf("of %d deliveries, these are lost: %v", len(orders), missing)
	}
	c.t.Logf("deliveries: %d attempts; of %d labels, comments and reviews, %d were never acknowledged and were recovered, and %d are lost",
		len(c.hub.Deliveries()), len(orders), recovered, len(missing))
}

// checkModelCalls allows one repeat each time that an attempt changed hands, and none of a call whose answer was stored.
func (c *campaign) checkModelCalls() {
	type answer struct {
		Turn int
		At   time.Time
	}
	const ofIssue = ` JOIN runs ON runs.id = run_id WHERE repository_id = $1 AND issue = $2 `
	var calls, repeats, interruptions int
	for _, s := range c.errands {
		stored := map[int]time.Time{}
		for _, a := range selectAll[answer](c, `SELECT turn, min(at) FROM observed.answers`+ofIssue+`AND turn IS NOT NULL GROUP BY turn`, s.repo.ID, s.issue.Number) {
			stored[a.Turn] = a.At
		}
		answered, repeated := map[int]bool{}, 0
		for _, call := range s.modelCalls() {
			calls++
			// A process that froze on the point of asking asks when it wakes.
			at, isStored := stored[call.turn]
			woken := slices.ContainsFunc(c.wakes, func(wake time.Time) bool { return wake.After(at) && wake.Before(call.at) })
			if isStored && call.at.After(at) && !woken {
				s.fail("turn %d was asked for after its answer was stored", call.turn)
			}
			if !call.spoiled && answered[call.turn] {
				repeated++
			}
			answered[call.turn] = answered[call.turn] || !call.spoiled
		}
		resumed := len(selectAll[struct{ ID int64 }](c, `SELECT run_id FROM observed.claims`+ofIssue+`AND again AND claims.state = 'attempting'`, s.repo.ID, s.issue.Number))
		// A run can be stopped before any call gets through.
		if repeated > resumed || len(stored) == 0 && s.kind.name != "stop" {
			s.fail("%d answers are stored, and %d calls were repeated for %d interruptions", len(stored), repeated, resumed)
		}
		repeats, interruptions = repeats+repeated, interruptions+resumed
	}
	c.t.Logf("model: %d calls, of which %d repeated one that was in flight at one of %d interruptions", calls, repeats, interruptions)
}

func (c *campaign) reportTakeovers() (slowest time.Duration) {
	waits := selectAll[struct{ Wait time.Duration }](c, `SELECT unattended FROM observed.claims WHERE unattended IS NOT NULL ORDER BY 1`)
	if len(waits) == 0 {
		return 0
	}
	slowest = waits[len(waits)-1].Wait
	c.t.Logf("takeovers: %d, from the last renewal of the lease: median %.1f s, slowest %.1f s", len(waits), waits[len(waits)/2].Wait.Seconds(), slowest.Seconds())
	return slowest
}

// checkNothingLeft gives a worker that has just lost or ended a run the time to clear up.
func (c *campaign) checkNothingLeft() {
	left := c.leftovers()
	for deadline := time.Now().Add(c.timeLeft() / 10); len(left) > 0 && time.Now().Before(deadline); left = c.leftovers() {
		time.Sleep(campaignTick)
	}
	if len(left) > 0 {
		c.t.Errorf("left behind:\n%s", strings.Join(left, "\n"))
	}
}

func (c *campaign) leftovers() []string {
	glob := func(parts ...string) []string {
		paths, err := filepath.Glob(filepath.Join(parts...))
		c.must(err)
		return paths
	}
	left := glob(c.env["TMPDIR"], "*")
	signs, own := []string{string(c.sleeper)}, map[string]bool{}
	for _, m := range c.members() {
		left = append(left, glob(m.dataDir, "workspaces", "temp", "*")...)
		signs, own[fmt.Sprint("/proc/", m.pid())] = append(signs, m.dataDir, fmt.Sprintf("\nPPid:\t%d\n", m.pid())), true
	}
	// An orphan still names its data folder, in its arguments, its mounts or where it stands.
	for _, process := range glob("/proc/[0-9]*") {
		folder, _ := os.Readlink(filepath.Join(process, "cwd"))
		line, _ := os.ReadFile(filepath.Join(process, "cmdline"))
		status, _ := os.ReadFile(filepath.Join(process, "status"))
		mounts, _ := os.ReadFile(filepath.Join(process, "mountinfo"))
		about := folder + string(slices.Concat(line, status, mounts))
		if !own[process] && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(about, sign) }) {
			left = append(left, fmt.Sprintf("%s: %.300s", process, bytes.ReplaceAll(line, []byte{0}, []byte{' '})))
		}
	}
	return left
}
