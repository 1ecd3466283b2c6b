package query_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func done(name record.Name, actor string, detail map[string]any) record.Action {
	return record.Action{Name: name, Outcome: record.Done, Actor: actor, Detail: detail}
}

// withRuns has a plan (run 1), a halt elsewhere (2), the plan's approval (3), and a review's follow-up (4) that is merged.
func withRuns(t *testing.T) *pgxpool.Pool {
	db := schematest.New(t)
	_, err := db.Exec(t.Context(), `
		INSERT INTO runs (installation_id, delivery, lease_until, repository_id, repository, issue, requester, state, verdict,
			created_at, ended_at, pull_number, follow_up, branch, head_commit, task, outcome)
		VALUES (1, 'a', now(), 10, 'Octo-Org/Shop', 7, 'labeller', 'asked', '', '2027-01-31Z', '2027-01-31Z', 0, false, '', '', NULL, NULL),
			(1, 'b', now(), 20, 'octo-org/shop2', 8, 'maintainer', 'halted', '', '2027-02-01Z', '2027-02-01Z', 0, false, '', '', NULL, NULL),
			(1, 'c', now(), 10, 'Octo-Org/Shop', 7, 'approver', 'published', 'proven', '2027-02-01Z', '2027-02-01Z', 9, false, 'fix', 'abcd1', NULL, NULL),
			(1, 'd', now(), 10, 'Octo-Org/Shop', 7, 'reviewer', 'published', 'passing', '2027-02-02Z', '2027-02-02Z', 9, true, 'fix', 'abcd2',
				'{"Title": "Off by a cent"}', '{"summary": "Rounds.", "patch": {"diff": "K3g="}, "proof": {"verdict": "passing"}}');
		INSERT INTO spending VALUES (1, '2027-01-31', 1, 10, 1, 100), (2, '2027-02-01', 1, 20, 2, 200),
			(3, '2027-02-01', 1, 10, 4, 400), (3, '2027-02-02', 1, 10, 8, 800), (4, '2027-02-02', 1, 10, 16, 1600);
		INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, pull_number, state, closed_at, proof_run)
		VALUES (10, 'fix', 1, 'Octo-Org/Shop', 7, 'approver', 'main', 9, 'merged', '2027-02-03Z', 4)`)
	check(t, err)
	in := func(run int64) audit.Scope {
		scope := shop
		scope.RunID = run
		return scope
	}
	type facts = map[string]any
	add(t, db, in(1), done(record.RunRequested, "labeller", facts{"kind": "label"}))
	add(t, db, other, done(record.RunRequested, "", facts{"kind": "label"}))
	add(t, db, in(3), done(record.RunRequested, "approver", facts{"kind": "approve"}), done(record.RunApproved, "", facts{"of_run": 1}), done(record.CommitCreate, "", facts{"commit": "abcd1"}))
	add(t, db, in(4), done(record.RunRequested, "reviewer", facts{"kind": "steer"}), done(record.CommitCreate, "", facts{"commit": "abcd2"}), done(record.CIRelease, "releaser", nil))
	add(t, db, in(0), done(record.PullClosed, "", facts{"pull": 9}))
	return db
}

func expectText(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestRuns(t *testing.T) {
	ctx, r := t.Context(), readerOf(withRuns(t), operator)
	february := time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	for f, want := range map[query.Filter]string{
		{}: "[4 3 2 1]", {Repository: "octo-org/shop"}: "[4 3 1]", {Issue: 8}: "[2]", {Pull: 9}: "[4 3]", {Actor: "Approver"}: "[3]",
		{Commit: "ABCD2"}: "[4]", {Commit: "ffff"}: "[]", {Blocked: true}: "[2]", {Since: february}: "[4 3 2]", {Until: february}: "[1]",
	} {
		var ids []int64
		for cursor, more := "", true; more; more = cursor != "" {
			page, err := r.Runs(ctx, f, "", cursor, 2)
			check(t, err)
			for _, run := range page.Items {
				ids = append(ids, run.ID)
			}
			cursor = page.Next
		}
		expectText(t, ids, want)
	}
	expectIDs(t, "a pull request", all(t, r.Export(ctx, query.Filter{Pull: 9}, 0)), 3, 4, 5, 6, 7, 8, 9)
	expectIDs(t, "a commit", all(t, r.Export(ctx, query.Filter{Commit: "abcd2"}, 0)), 6, 7, 8)

	run, err := r.Run(ctx, 4)
	check(t, err)
	expectText(t, []any{run.Title, run.Summary, run.Diff, run.Proof.Verdict, run.Tokens}, "[Off by a cent Rounds. +x passing 16]")
	check(t, errorOf(r.Run(ctx, 1)))
	expectIDs(t, "reading a run", all(t, r.Export(ctx, query.Filter{RunID: 4, Action: "audit.read"}, 0)), 10)
}

func TestCause(t *testing.T) {
	r := readerOf(withRuns(t), operator)
	for commit, want := range map[string]string{
		"abcd1": "[labeller labelled approver approved]",
		"abcd2": "[labeller labelled approver approved reviewer steered releaser released]",
	} {
		cause, err := r.Cause(t.Context(), commit)
		check(t, err)
		var people []string
		for _, person := range cause.People {
			people = append(people, person.Login, person.Role)
		}
		expectText(t, people, want)
	}
	expectText(t, errorOf(r.Cause(t.Context(), "abcd")), "commit: abcd could be abcd1 or abcd2: give more of its id")
}

func TestTotals(t *testing.T) {
	r := readerOf(withRuns(t), operator)
	east := time.FixedZone("east", 9*60*60)
	costs, err := r.Costs(t.Context(), time.Date(2027, 2, 1, 0, 0, 0, 0, east), time.Date(2027, 3, 1, 0, 0, 0, 0, east))
	check(t, err)
	want := []query.RepositoryCost{
		{Repository: "Octo-Org/Shop", RepositoryID: 10, Runs: 2, Tokens: 28, Cost: 2800, Opened: 1, Merged: 1, PerMerged: 2800},
		{Repository: "octo-org/shop2", RepositoryID: 20, Runs: 1, Tokens: 2, Cost: 200},
	}
	expectText(t, fmt.Sprintf("%#v", costs), fmt.Sprintf("%#v", want))

	days, err := r.Days(t.Context(), query.Filter{Repository: "octo-org/shop"})
	check(t, err)
	var got []any
	for _, d := range days {
		got = append(got, []any{d.Date.Day(), int64(d.Cost), d.Verdicts, d.Opened, d.Merged})
	}
	expectText(t, got, "[[31 100 map[] 0 0] [1 400 map[proven:1] 1 0] [2 2400 map[passing:1] 0 0] [3 0 map[] 0 1]]")
}

func TestNothingOfAnotherRepositoryShows(t *testing.T) {
	ctx, db := t.Context(), withRuns(t)
	add(t, db, shop, record.Action{Name: record.AlertSend, Outcome: record.Done, Content: []byte("halted")})
	add(t, db, audit.Scope{}, record.Action{Name: record.AlertSend, Outcome: record.Done, Content: []byte("for operators")})
	for own, viewer := range []query.Viewer{{}, {Login: "maintainer", Repositories: []int64{20}}} {
		r := readerOf(db, viewer)
		runs, runsErr := r.Runs(ctx, query.Filter{}, "", "", 0)
		named, namedErr := r.Runs(ctx, query.Filter{Repository: "octo-org/shop"}, "", "", 0)
		pull, pullErr := r.Rows(ctx, query.Filter{Pull: 9}, "", 0, 0)
		costs, costsErr := r.Costs(ctx, time.Time{}, time.Time{})
		days, daysErr := r.Days(ctx, query.Filter{})
		alerts, alertsErr := r.Alerts(ctx, "", 0)
		check(t, errors.Join(runsErr, namedErr, pullErr, costsErr, daysErr, alertsErr))
		expectText(t, []int{len(runs.Items), len(costs), len(days), len(named.Items), len(pull.Items), len(alerts.Items)}, fmt.Sprint([]int{own, own, own, 0, 0, 0}))
		for _, err := range []error{errorOf(r.Run(ctx, 4)), errorOf(r.Cause(ctx, "abcd")), errorOf(r.Row(ctx, 1))} {
			if !errors.Is(err, query.ErrNotFound) {
				t.Errorf("%+v got %v", viewer, err)
			}
		}
	}
}

func TestAnAlertShowsOnceHoweverOftenItWasSent(t *testing.T) {
	db := schematest.New(t)
	row := func(alert int, outcome record.Outcome, text string) record.Action {
		return record.Action{Name: record.AlertSend, Outcome: outcome, Detail: map[string]any{"alert": alert}, Content: []byte(text)}
	}
	add(t, db, shop, row(1, record.Intent, "posted"), row(1, record.Failed, "503"), row(2, record.Done, "logged"), row(1, record.Intent, "posted"), row(1, record.Done, ""))
	page, err := readerOf(db, operator).Alerts(t.Context(), "", 0)
	check(t, err)
	var texts []string
	for _, alert := range page.Items {
		texts = append(texts, alert.Text)
	}
	expectText(t, texts, "[logged posted]")
}

func TestViewsCanBeReadButNotWrittenThrough(t *testing.T) {
	db := withRuns(t)
	for view, want := range map[string]string{"audit_rows": "9", "run_summaries": "4", "daily_spending": "5", "pull_requests": "1"} {
		var count int
		check(t, db.QueryRow(t.Context(), `SELECT count(*) FROM `+view).Scan(&count))
		expectText(t, count, want)
		if _, err := db.Exec(t.Context(), `DELETE FROM `+view); err == nil || !strings.Contains(err.Error(), "cannot delete from view") {
			t.Errorf("deleting from %s: %v", view, err)
		}
	}
}
