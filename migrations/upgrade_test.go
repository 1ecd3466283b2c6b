package migrations_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations"
)

// schema2Runs has one run for each issue, with the issue's number as its id, and a second on issue 1 under the same branch name.
const schema2Runs = `
	INSERT INTO runs (installation_id, repository_id, repository, requester, base_branch, base_commit, labelled_at, lease_until,
		issue, delivery, state, ended_at, epoch, task, branch, code_commit, head_commit, pull_number, ci, comment_id)
	SELECT 3, 5, 'octo-org/shop', 'maintainer', 'main', 'base', '2026-01-02T03:04:05Z', now(),
		issue, delivery, state, CASE WHEN ended THEN now() END, epoch, CASE WHEN epoch > 0 THEN '{}'::bytea END,
		CASE WHEN epoch > 0 THEN 'draftproof/issue-' || issue ELSE '' END, code, code, pull, ci, 100 + issue
	FROM (VALUES
		(1, 'replaced',    'published',  true,  1, 'a', 20, 'held'),
		(2, 'released',    'published',  true,  1, 'b', 22, 'released'),
		(3, 'buried',      'published',  true,  1, 'c', 23, 'buried'),
		(4, 'asked',       'asked',      true,  1, '',  0,  ''),
		(5, 'turned away', 'refused',    true,  0, '',  0,  ''),
		(6, 'no drafts',   'refused',    true,  1, 'd', 0,  'held'),
		(7, 'queued',      'queued',     false, 0, '',  0,  ''),
		(8, 'attempting',  'attempting', false, 1, '',  0,  ''),
		(9, 'publishing',  'publishing', false, 1, 'e', 0,  'held'),
		(1, 'held',        'published',  true,  1, 'f', 21, 'held')
	) AS old (issue, delivery, state, ended, epoch, code, pull, ci);
	INSERT INTO deliveries SELECT delivery, delivery::bytea, '{}' FROM runs;
	INSERT INTO run_messages VALUES (8, 0, 'first'), (8, 1, 'second')`

func upgraded(t *testing.T) *pgxpool.Pool {
	t.Helper()
	ownerURL, serviceURL := pgtest.New(t)
	owner := connect(t, ownerURL)
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(owner), os.DirFS("."))
	check(t, err)
	defer provider.Close()
	_, err = provider.UpTo(t.Context(), 2)
	check(t, err)
	run(t, owner, schema2Runs)
	check(t, migrations.Apply(t.Context(), owner, serviceRole))
	return connect(t, serviceURL)
}

func TestADatabaseOfSchema2MigratesWhole(t *testing.T) {
	db, ctx := upgraded(t), t.Context()
	q := store.New(db)

	t.Run("runs", func(t *testing.T) {
		expectTrue(t, db, `SELECT count(*) = 10 FROM runs WHERE kind = 'label' AND NOT follow_up AND asked_at = '2026-01-02T03:04:05Z'
			AND start_commit = 'base' AND parent_commit = 'base' AND told_ending = (ended_at IS NOT NULL) AND comment_id = 100 + issue`)
		expectTrue(t, db, `SELECT array_agg(ci ORDER BY id) = '{held,released,running}' FROM runs WHERE id <= 3`)
		expectTrue(t, db, `SELECT count(*) = 2 FROM run_messages WHERE run_id = 8`)
	})

	t.Run("only the question awaits an answer", func(t *testing.T) {
		for issue := 1; issue <= 9; issue++ {
			awaits, err := q.AwaitsAnswer(ctx, 5, issue)
			if err != nil || awaits != (issue == 4) {
				t.Errorf("issue %d: %t, %v", issue, awaits, err)
			}
		}
	})

	t.Run("each label that was accepted is a request of its run", func(t *testing.T) {
		expectTrue(t, db, `SELECT array_agg(run_id ORDER BY id) = '{1,2,3,4,6,7,8,9,10}' FROM requests`)
		unread, err := q.UnreadRequests(ctx, store.UnreadRequestsParams{RepositoryID: 5, Issue: 7, RunID: 7})
		if err != nil || len(unread) != 1 || unread[0].Kind != store.Label {
			t.Errorf("the queued run reads %+v, %v", unread, err)
		}
	})

	t.Run("branches", func(t *testing.T) {
		expectTrue(t, db, `SELECT array_agg(concat_ws(' ', name, state, pull_number, proof_run, nullif(released_commit, ''), nullif(released_by, '')) ORDER BY name) = ARRAY[
			'draftproof/issue-1 open 21 10', 'draftproof/issue-2 open 22 2 b maintainer', 'draftproof/issue-3 open 23 3',
			'draftproof/issue-6 pushed 0 6', 'draftproof/issue-9 pushed 0 9'] FROM branches`)
		due, err := q.TakeBranchesToCheck(ctx, 6*time.Hour, 100)
		if err != nil || len(due) != 5 {
			t.Errorf("due for a look: %v, %v", due, err)
		}
	})

	t.Run("live runs get their turns", func(t *testing.T) {
		var states []store.State
		for range 3 {
			waiting, err := q.WaitingRuns(ctx)
			if err != nil || len(waiting) != 1 {
				t.Fatalf("waiting: %v, %v", waiting, err)
			}
			claimed, err := q.ClaimRun(ctx, time.Hour, waiting[0].ID)
			check(t, err)
			states = append(states, claimed.State)
		}
		if !slices.Equal(states, store.States[:3]) {
			t.Errorf("claimed %v", states)
		}
	})
}

func TestAnOldReservationIsMarkedAsAnEstimate(t *testing.T) {
	ownerURL, _ := pgtest.New(t)
	db := connect(t, ownerURL)
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db), os.DirFS("."))
	check(t, err)
	defer provider.Close()
	_, err = provider.UpTo(t.Context(), 15)
	check(t, err)
	// Run 1 was billed in full. Run 2 crashed in its first call, and run 3 in one on either of its days.
	run(t, db, `
		INSERT INTO runs (installation_id, repository_id, repository, requester, lease_until, state, issue, delivery, spent)
		SELECT 3, 5, 'octo-org/shop', 'maintainer', now(), 'attempting', issue, issue, spent::bytea FROM (VALUES
			(1, '{"usage": {"input": 7, "output": 3}, "cost": 100}'), (2, NULL), (3, '{"usage": {"input": 20}, "cost": 200}')) AS old (issue, spent);
		INSERT INTO spending VALUES (1, '2027-01-01', 3, 5, 10, 100), (2, '2027-01-01', 3, 5, 90, 900), (3, '2027-01-01', 3, 5, 105, 1050), (3, '2027-01-02', 3, 5, 5, 50)`)
	check(t, migrations.Apply(t.Context(), db, serviceRole))
	expectTrue(t, db, `SELECT array_agg(concat_ws(' ', tokens, cost_microdollars, estimated_tokens, estimated_microdollars) ORDER BY id)
		= ARRAY['10 100 0 0', '90 900 90 900', '110 1100 90 900'] FROM run_summaries`)
}
