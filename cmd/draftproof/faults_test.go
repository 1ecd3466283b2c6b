package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/fakehub"
)

var faultRuns = flag.Int("runs", 20, "how many issues TestFaults labels; the full form has 1000")

const (
	fullFaultRuns = 1000
	// These keep each repository and installation within the default budgets.
	campaignOwners, campaignRepos = 40, 200
	campaignTick                  = 100 * time.Millisecond
	takeoverBound                 = 30 * time.Second
)

func TestFaults(t *testing.T) {
	full := *faultRuns >= fullFaultRuns
	c := newCampaign(t, 2, 3)
	c.start()
	// The short form has a round of faults in about 25 seconds, and its issues are spread over that.
	gap := 2 * time.Second
	if full {
		gap = 4 * time.Second
	}
	schedule, kinds := newSchedule(c, gap), newDeck(c.random(), errandKinds)
	labelEvery := max(250*time.Millisecond, gap*time.Duration(len(schedule.deck.cards))/time.Duration(*faultRuns))

	c.wire.spoiling.Store(true)
	room := true
	for labelled := time.Now(); len(c.errands) < *faultRuns || schedule.deck.rounds() == 0; time.Sleep(campaignTick) {
		schedule.strike()
		schedule.mend()
		c.advanceErrands()
		if !schedule.postgresDown {
			room = c.hasRoom()
		}
		if since := time.Since(labelled); since > patience {
			t.Errorf("the fleet takes no more work after %d issues", len(c.errands))
			break
		} else if len(c.errands) < *faultRuns && since >= labelEvery && room {
			c.open(kinds.draw()).label()
			labelled = time.Now()
		}
	}
	c.wire.spoiling.Store(false)
	c.until("every process is back", schedule.mend)
	c.finish()

	c.check()
	slowest := c.reportTakeovers()
	c.t.Logf("faults: %s", c.wire.injected)
	if !full {
		return
	}
	if slowest > takeoverBound {
		t.Errorf("a takeover took %s", slowest)
	}
	for _, kind := range append(schedule.kinds(), c.wire.kinds()...) {
		if c.wire.injected.of(kind) == 0 {
			t.Errorf("never injected: %s", kind)
		}
	}
}

// campaign is a fleet, the issues that it is given, and the faults on the way between it, GitHub and the model.
type campaign struct {
	*fleet
	wire    *wire
	began   time.Time
	seeds   *rand.Rand
	repos   map[int]*fakehub.Repo
	sleeper sleeper
	// wakes are the times at which frozen processes went on.
	wakes []time.Time

	// mu is for the model's goroutines, which read errands and write their calls.
	mu      sync.Mutex
	errands []*errand
}

// observers note, on the database's clock, each claim of a run and each stored answer of the model.
const observers = `
CREATE SCHEMA observed;
CREATE TABLE observed.claims (run_id bigint, state text, again boolean, unattended interval);
CREATE TABLE observed.answers (run_id bigint, turn integer, at timestamptz);
CREATE FUNCTION observed.claim() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
	-- Both leases are equally long, so this is the time since the last holder's last sign of life.
	INSERT INTO observed.claims VALUES (NEW.id, NEW.state, OLD.claimed_at IS NOT NULL, CASE WHEN OLD.working THEN NEW.lease_until - OLD.lease_until END);
	RETURN NULL;
END $$;
CREATE FUNCTION observed.answer() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
	INSERT INTO observed.answers VALUES (NEW.run_id, substring(convert_from(NEW.message, 'utf8') FROM 'call_(\d+)_0')::integer, clock_timestamp());
	RETURN NULL;
END $$;
CREATE TRIGGER observed AFTER UPDATE ON runs FOR EACH ROW WHEN (NEW.claimed_at IS DISTINCT FROM OLD.claimed_at) EXECUTE FUNCTION observed.claim();
CREATE TRIGGER observed AFTER INSERT ON run_messages FOR EACH ROW EXECUTE FUNCTION observed.answer()`

func newCampaign(t *testing.T, webs, workers int) *campaign {
	c := &campaign{
		fleet: newFleet(t, webs, workers), began: time.Now(), seeds: rand.New(rand.NewPCG(*campaignSeed, 0)),
		repos: map[int]*fakehub.Repo{}, sleeper: newSleeper(),
	}
	var owners []string
	for n := range campaignOwners {
		owners = append(owners, fmt.Sprint("owner-", n))
	}
	c.withPolicy("accounts: [" + strings.Join(owners, ", ") + "]")
	c.env["TMPDIR"] = filepath.Join(c.dir, "tmp")
	c.must(os.Mkdir(c.env["TMPDIR"], 0o711))
	if output, code := c.cli("migrate"); code != 0 {
		t.Fatal(output)
	}
	c.exec(observers)
	c.wire = newWire(c)
	c.model.Direct(c.direct)
	return c
}

func (c *campaign) start() {
	c.fleet.start()
	c.until("missed deliveries are watched for", func() bool { return c.value(`SELECT EXISTS (SELECT FROM poll_marks)`) == "true" })
}

// random gives each kind of choice a sequence of its own.
func (c *campaign) random() *rand.Rand { return rand.New(rand.NewPCG(c.seeds.Uint64(), 0)) }

// hasRoom keeps the workers busy and the queue short, so that the faults meet work at every stage.
func (c *campaign) hasRoom() bool {
	return c.value(`SELECT (SELECT count(*) FROM runs WHERE ended_at IS NULL AND lease_until <= now()) < 2
		AND (SELECT count(*) FROM river_job WHERE state = 'available' AND kind <> 'run') < 4
		AND $1 - (SELECT count(*) FROM runs WHERE kind = 'label') < 16`, len(c.errands)) == "true"
}

// finish plays the errands to their ends, with no more faults. It shortens two waits, for the next look for missed
// deliveries and for reconciling. If work is left in the end, the checks say which.
func (c *campaign) finish() {
	var prompted time.Time
	for deadline := time.Now().Add(c.timeLeft() / 2); time.Now().Before(deadline); time.Sleep(campaignTick) {
		waiting := c.advanceErrands()
		switch {
		case c.wire.underWay.Load() > 0:
		case len(c.wire.unstored()) > 0:
			if time.Since(prompted) > 30*time.Second {
				c.promptRecovery()
				prompted = time.Now()
			}
		case waiting > 0 || !c.idleBut("reconcile"):
		case !c.idleBut(""):
			c.exec(`UPDATE river_job SET state = 'available', scheduled_at = now() WHERE kind = 'reconcile' AND state = 'scheduled'`)
		case c.wire.underWay.Load() == 0:
			return
		}
	}
	c.t.Errorf("the work never settled; jobs left: %s", c.value(`SELECT coalesce(string_agg(concat_ws(' ', kind, state, args, errors[attempt]), E'\n'), '')
		FROM river_job WHERE finalized_at IS NULL AND kind <> 'run'`))
}

func (c *campaign) idleBut(kind string) bool {
	return c.value(`SELECT NOT EXISTS (SELECT FROM runs WHERE ended_at IS NULL)
		AND NOT EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL AND kind NOT IN ('run', $1))`, kind) == "true"
}

// promptRecovery takes the turn from the worker that looks for missed deliveries. Whoever gets it next looks at once.
func (c *campaign) promptRecovery() {
	conn, err := pgx.Connect(c.t.Context(), c.postgres.ServiceURL)
	c.must(err)
	defer conn.Close(c.t.Context())
	_, err = conn.Exec(c.t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND classid = hashtext('draftproof polling')::oid`)
	c.must(err)
}

// selectAll fills the fields of T in their order.
func selectAll[T any](c *campaign, query string, args ...any) []T {
	c.t.Helper()
	rows, _ := c.db.Query(c.t.Context(), query, args...)
	all, err := pgx.CollectRows(rows, pgx.RowToStructByPos[T])
	c.must(err)
	return all
}

// deck deals its cards in a seeded order, each once in a round.
type deck[T any] struct {
	random *rand.Rand
	cards  []T
	dealt  int
}

func newDeck[T any](random *rand.Rand, cards []T) *deck[T] {
	return &deck[T]{random: random, cards: append([]T(nil), cards...)}
}

func (d *deck[T]) draw() T {
	n := d.dealt % len(d.cards)
	if n == 0 {
		d.random.Shuffle(len(d.cards), func(i, j int) { d.cards[i], d.cards[j] = d.cards[j], d.cards[i] })
	}
	d.dealt++
	return d.cards[n]
}

func (d *deck[T]) rounds() int { return d.dealt / len(d.cards) }
