package main

import (
	"maps"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// At this price, each request reserves $3.28 for the longest reply that it could get.
const priced = "prices: {compatible/scripted: {input: 0, output: 100}}\n"

// wordy is an honest run whose edits come with 20,000 tokens, or $2, of talk.
var wordy = []fakemodel.Turn{solve[0], {Text: strings.Repeat("hmm ", 20_000), Calls: solve[1].Calls}, solve[2]}

var askAtOnce = turn(call("ask", "question", "Which numbers?"))

func TestACapKeepsTheWorkForRetry(t *testing.T) {
	for key, policy := range map[string]string{
		"limits.cost":                        priced + "defaults: {limits: {cost: 5}, budget: {tokens_per_day: 1}}",
		"limits":                             "defaults: {limits: {tokens: 20000, cost: 0.01}, budget: {cost_per_day: 0.01}}",
		"budget.cost_per_day":                priced + "defaults: {budget: {cost_per_day: 5}}",
		"installation_budget.tokens_per_day": "installation_budget: {tokens_per_day: 70000}",
	} {
		t.Run(key, func(t *testing.T) {
			w := newWorld(t, wordy...).withPolicy(policy).start()
			repo := w.newRepo(nil)
			issue := w.label(repo)
			contains(t, w.comment(issue), "**Over budget.**", "`"+key+"`", "+add() { echo $(($1 + $2)); }", "/draftproof retry")
			w.nothingPublished(repo)
			if strings.HasSuffix(key, "_per_day") {
				contains(t, w.orderOn(issue, "retry"), "**Over budget.**")
				w.exec(`UPDATE spending SET day = day - 1`)
			}
			equal(t, len(w.model.Requests()), 2)

			opened := w.orderOn(issue, "retry")
			contains(t, opened, "Opened #2", "2 files")
			equal(t, strings.Contains(opened, "$0.0"), strings.HasPrefix(policy, priced))
			equal(t, len(w.model.Requests()), len(wordy))
		})
	}
}

func TestADaysBudgetIsForItsRepositoryOrItsInstallation(t *testing.T) {
	for _, test := range []struct{ key, policy, repository, installation string }{
		{"cost_per_day", priced, "5", "7"},
		{"tokens_per_day", "", "60000", "80000"},
		{"runs_per_day", "", "1", "2"},
	} {
		t.Run(test.key, func(t *testing.T) {
			w := newWorld(t, fakemodel.Turn{Text: wordy[1].Text, Calls: askAtOnce.Calls})
			w.withPolicy(test.policy + "accounts: [octo-org, other-org]\n" +
				"defaults: {budget: {" + test.key + ": " + test.repository + "}}\ninstallation_budget: {" + test.key + ": " + test.installation + "}").start()
			ending := func(name string) string { return w.comment(w.label(w.newRepoAs(name, "main", nil))) }
			repo := w.newRepo(nil)
			contains(t, w.comment(w.label(repo)), "Which numbers?")
			contains(t, w.comment(w.label(repo)), "The repository's", "`budget."+test.key+"`")
			contains(t, ending("octo-org/second"), "Which numbers?")
			contains(t, ending("octo-org/third"), "The installation's", "`installation_budget."+test.key+"`")
			contains(t, ending("other-org/first"), "Which numbers?")
			equal(t, len(w.model.Requests()), 3)
		})
	}
}

// startAnother runs a second service on the same database, with a folder of its own.
func (w *world) startAnother() *world {
	other := &world{t: w.t, dir: w.dir, env: maps.Clone(w.env), hub: w.hub, model: w.model, db: w.db}
	other.env["DRAFTPROOF_DATA_DIR"] = filepath.Join(w.dir, "other")
	other.env["DRAFTPROOF_SIGNING_KEY_FILE"] = filepath.Join(w.env["DRAFTPROOF_DATA_DIR"], "ledger", "keys")
	w.t.Cleanup(func() { other.signal(syscall.SIGKILL) })
	return other.start()
}

func TestABudgetHoldsAcrossTwoServices(t *testing.T) {
	w := newWorld(t).withPolicy(priced + "installation_budget: {cost_per_day: 5}")
	model := newGate(t)
	w.model.Script(fakemodel.Turn{Calls: askAtOnce.Calls, Before: model.pass})
	w.env["DRAFTPROOF_RUNS"] = "1"
	w.start().startAnother()

	// A reservation stalls between reading the day's sum and adding to it, until the other service has come as far as it can.
	w.exec(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END';
		CREATE TRIGGER stall BEFORE UPDATE ON spending FOR EACH ROW EXECUTE FUNCTION stall()`)
	stall, err := w.db.Begin(t.Context())
	w.must(err)
	defer func() { _ = stall.Rollback(t.Context()) }()
	_, err = stall.Exec(t.Context(), `SELECT pg_advisory_xact_lock(7)`)
	w.must(err)
	w.label(w.newRepo(nil))
	w.label(w.newRepoAs("octo-org/second", "main", nil))
	w.shortJobsDone()
	w.until("both services wait to reserve", func() bool {
		return w.value(`SELECT count(*) >= 2 FROM pg_stat_activity WHERE datname = current_database() AND pg_blocking_pids(pid) <> '{}'`) == "true"
	})
	w.must(stall.Rollback(t.Context()))

	w.until("both have their answer", func() bool { return len(w.model.Requests())+strings.Count(w.states(), "over-budget") == 2 })
	equal(t, len(w.model.Requests()), 1)
	equal(t, w.value(`SELECT sum(cost)::bigint FROM spending`), "3276800")
	model.open()
	w.settle()
	equal(t, w.value(`SELECT sum(cost) BETWEEN 1 AND 10000 FROM spending`), "true")
}

func TestOpenPullRequestsAreCapped(t *testing.T) {
	w := newWorld(t).withPolicy("defaults: {budget: {open_pulls: 1}}\ninstallation_budget: {open_pulls: 2}").start()
	model, script := newGate(t), solveThenAdd("one.txt")
	script[0].Before = model.pass
	w.model.Script(script...)
	repo := w.newRepo(nil)
	first := w.label(repo)
	w.await(model)
	second := w.label(repo)
	w.until("the second run is at an end or at the model", func() bool { return strings.Contains(w.states(), "over-budget") || len(w.model.Requests()) > 1 })
	model.open()
	contains(t, w.comment(second), "`budget.open_pulls`")

	d := w.draftFor(repo, first)
	w.draftIn(w.newRepoAs("octo-org/second", "main", nil))
	contains(t, w.comment(w.label(w.newRepoAs("octo-org/third", "main", nil))), "`installation_budget.open_pulls`")
	contains(t, d.order("add a file"), "**Pushed**")
	d.closePull()
	contains(t, w.orderOn(second, "retry"), "Opened #4")
}

// queueUp labels an issue in each repository in turn, and holds the runs at the model.
func (w *world) queueUp(names ...string) *gate {
	model := newGate(w.t)
	w.model.Script(fakemodel.Turn{Calls: askAtOnce.Calls, Before: model.pass})
	repos := map[string]*fakehub.Repo{}
	for _, name := range names {
		if repos[name] == nil {
			repos[name] = w.newRepoAs("octo-org/"+name, "main", nil)
		}
		w.label(repos[name])
		w.until("the label is taken up", func() bool {
			return w.value(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND kind <> 'run'`) == "0"
		})
	}
	return model
}

func (w *world) turnsTaken() string {
	return w.value(`SELECT coalesce(string_agg(split_part(repository, '/', 2) || issue, ' ' ORDER BY claimed_at), '') FROM runs WHERE claimed_at IS NOT NULL`)
}

func TestRepositoriesTakeTurns(t *testing.T) {
	w := newWorld(t)
	w.env["DRAFTPROOF_RUNS"] = "1"
	w.start().queueUp("a", "a", "a", "b", "b").open()
	w.settle()
	equal(t, w.turnsTaken(), "a1 b1 a2 b2 a3")
}

func TestConcurrentRunsAreCapped(t *testing.T) {
	w := newWorld(t).withPolicy("defaults: {budget: {concurrent_runs: 1}}\ninstallation_budget: {concurrent_runs: 2}").start()
	model := w.queueUp("a", "a", "b", "c")
	w.until("two runs are at the model", func() bool { return len(w.model.Requests()) >= 2 })
	w.shortJobsDone()
	equal(t, w.turnsTaken(), "a1 b1")
	model.open()
	w.settle()
	equal(t, w.states(), "asked asked asked asked")
}
