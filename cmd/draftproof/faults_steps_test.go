package main

import (
	"flag"
	"fmt"
	"strconv"
	"syscall"
	"testing"
)

var everyStep = flag.Bool("every-step", false, "have TestKilledAtEveryStep kill at each step, not at a sample")

const sampledKills = 6

// tripwire holds up the commit of the audit row that brings the countdown to 0, for as long as the test has the lock.
// Then that commit goes through or fails, as the plan says, with nobody left to hear of it.
const tripwire = `
CREATE SEQUENCE observed.countdown INCREMENT -1 MINVALUE -1000000 MAXVALUE 1000000 START -1;
CREATE TABLE observed.plan AS SELECT true AS commits;
CREATE FUNCTION observed.trip() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
	IF nextval('observed.countdown') = 0 THEN
		PERFORM pg_advisory_xact_lock(7, 7);
		IF NOT (SELECT commits FROM observed.plan) THEN RAISE 'the step is lost'; END IF;
	END IF;
	RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER tripwire AFTER INSERT ON audit_log INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION observed.trip()`

// Each step is a row of the audit log. The service dies once with the row lost, and once with it stored.
func TestKilledAtEveryStep(t *testing.T) {
	c := newCampaign(t, 1, 0)
	c.webs[0].role = "all"
	c.exec(tripwire)
	c.start()

	unharmed := c.open(plainDraft)
	c.finish()
	before := c.value(`SELECT coalesce(max(id), 0) FROM audit_log`)
	unharmed.label()
	c.finish()
	steps, err := strconv.Atoi(c.value(`SELECT count(*) FROM audit_log WHERE id > $1`, before))
	c.must(err)

	plans := c.random().Perm(2 * steps)
	if !*everyStep {
		plans = plans[:sampledKills]
	}
	kills := 0
	for _, plan := range plans {
		if c.killAt(plan/2, plan%2 == 0) {
			kills++
		}
	}
	c.check()
	t.Logf("a run has %d recorded steps; killed %d times, of %d planned", steps, kills, len(plans))
	// A run whose first status comment is also its last has a few steps less.
	if kills < len(plans)/2 {
		t.Error("too few runs came as far as their step")
	}
}

// killAt plays one run, and kills the service at the step of that index, if the run has as many.
func (c *campaign) killAt(step int, commits bool) (killed bool) {
	s, service := c.open(plainDraft), c.webs[0]
	c.finish()
	lock, err := c.db.Begin(c.t.Context())
	c.must(err)
	defer lock.Rollback(c.t.Context()) //nolint:errcheck // it may have ended
	_, err = lock.Exec(c.t.Context(), `SELECT pg_advisory_xact_lock(7, 7)`)
	c.must(err)
	c.exec(fmt.Sprintf(`UPDATE observed.plan SET commits = %t; SELECT setval('observed.countdown', %d, false)`, commits, step))

	s.label()
	c.until("the step or the end is reached", func() bool {
		killed = c.value(`SELECT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND (classid, objid) = (7, 7) AND NOT granted)`) == "true"
		return killed || issueSays(openedText)(s) && c.idleBut("reconcile")
	})
	c.exec(`SELECT setval('observed.countdown', -1)`)
	if killed {
		service.stop(syscall.SIGKILL)
	}
	c.must(lock.Rollback(c.t.Context()))
	if killed {
		c.until("all that the service had begun is over", func() bool {
			return c.wire.underWay.Load() == 0 && c.value(`SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename <> current_user)`) == "true"
		})
		c.skipWaits()
		service.launch()
		service.awaitListening()
	}
	c.finish()
	return killed
}
