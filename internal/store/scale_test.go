package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

const (
	pastRuns     = 20_000
	mostRowsRead = 150
)

// history has two runs an issue. One repository has half of all issues, and every tenth run asked a question.
const history = `
	INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, lease_until, epoch, claimed_at, task,
		state, ended_at, awaits, branch, head_commit, pull_number, comment_id, told_ending)
	SELECT 3, CASE WHEN n / 2 %% 2 = 0 THEN 1 ELSE 2 + n / 2 %% 20 END, 'octo-org/shop', n / 2, 'maintainer', n, now(), 1, now(), '{}',
		CASE WHEN live THEN 'attempting' ELSE 'published' END, CASE WHEN NOT live THEN now() END, CASE n %% 10 WHEN 0 THEN 'answer' ELSE '' END,
		'draftproof/issue-' || n / 2, 'head', n / 2 + 1000000, n, NOT live
	FROM generate_series(1, %[1]d) AS n, LATERAL (SELECT n > %[1]d - 20 AND n %% 2 = 1) AS is_ (live);
	INSERT INTO deliveries SELECT delivery, delivery::bytea, '{}' FROM runs;
	INSERT INTO requests (delivery, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, head, inline_comment, run_id)
	SELECT delivery, 3, repository_id, repository, issue, pull_number, kind, requester, asked_at, '', 0, id FROM runs;
	INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, pull_number, state, proof_run, tidied)
	SELECT repository_id, branch, 3, repository, issue, requester, 'main', pull_number,
		CASE WHEN told_ending THEN 'merged' ELSE 'open' END, id, told_ending FROM runs WHERE id %% 2 = 1;
	INSERT INTO spending SELECT id, current_date - (%[1]d - id)::integer / 20, 3, repository_id, 1, 1 FROM runs;
	INSERT INTO stops SELECT repository_id, issue, pushed_at, '' FROM branches;
	ANALYZE stops, runs, deliveries, requests, branches, spending`

const rowsRead = `SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace`

func second[T any](_ T, err error) error { return err }

func TestDeliveriesAndSweepsReadNoMoreAsHistoryGrows(t *testing.T) {
	owner, _ := schematest.NewWithOwner(t)
	ctx := t.Context()
	check(t, second(owner.Exec(ctx, fmt.Sprintf(history, pastRuns))))

	const issue, pull, branch = 10, 1_000_010, "draftproof/issue-10"
	var q *store.Queries
	calls := map[string]func() error{
		"WaitingRuns":                         func() error { return second(q.WaitingRuns(ctx)) },
		"TakeBranchesToCheck":                 func() error { return second(q.TakeBranchesToCheck(ctx, 0, 2)) },
		"LiveRun":                             func() error { return second(q.LiveRun(ctx, 1, issue)) },
		"LiveRunsOfRepository":                func() error { return second(q.LiveRunsOfRepository(ctx, 1)) },
		"AwaitsAnswer":                        func() error { return second(q.AwaitsAnswer(ctx, 1, issue)) },
		"IsOpeningPull":                       func() error { return second(q.IsOpeningPull(ctx, 1)) },
		"RefusedBefore":                       func() error { return second(q.RefusedBefore(ctx, 1, issue, "outsider")) },
		"LastRun":                             func() error { return second(q.LastRun(ctx, 1, issue)) },
		"LastWork":                            func() error { return second(q.LastWork(ctx, 1, issue, 0)) },
		"AskedRuns":                           func() error { return second(q.AskedRuns(ctx, 1, issue)) },
		"ReleaseRun":                          func() error { return second(q.ReleaseRun(ctx, 1, branch, "code")) },
		"OurCommits":                          func() error { return second(q.OurCommits(ctx, 1, branch)) },
		"BranchOfPull":                        func() error { return second(q.BranchOfPull(ctx, 1, pull)) },
		"BranchesOfIssue":                     func() error { return second(q.BranchesOfIssue(ctx, 1, issue)) },
		"RepositoriesOfInstallation":          func() error { return second(q.RepositoriesOfInstallation(ctx, 3)) },
		"RepositoriesOfInstallation, of none": func() error { return second(q.RepositoriesOfInstallation(ctx, 4)) },
		"RunsCutOff":                          func() error { return second(q.RunsCutOff(ctx, 1, 3)) },
		"AbandonBranches":                     func() error { return q.AbandonBranches(ctx, 1, 3) },
		"WaitingRequests":                     func() error { return second(q.WaitingRequests(ctx, 1, issue)) },
		"DropMootRequests":                    func() error { return second(q.DropMootRequests(ctx, 1, issue)) },
		"TakeRequests":                        func() error { return q.TakeRequests(ctx, 1, []int64{1, 2}) },
		"Labeller":                            func() error { return second(q.Labeller(ctx, 1, issue, pastRuns)) },
		"OpenPulls":                           func() error { return second(q.OpenPulls(ctx, 3, 0)) },
		"SpentToday":                          func() error { return second(q.SpentToday(ctx, 3, 0)) },
		"Repairs":                             func() error { return second(q.Repairs(ctx, 1, issue, pull)) },
		"HaltedAtOnce":                        func() error { return second(q.HaltedAtOnce(ctx, 1, issue, 20)) },
		"HeadOfRequest":                       func() error { return second(q.HeadOfRequest(ctx, "20")) },
		"StopSince":                           func() error { return second(q.StopSince(ctx, 1, issue, noon)) },
		"InsertRequest": func() error {
			return second(q.InsertRequest(ctx, request{RepositoryID: 1, Issue: issue, Kind: store.Label, AskedAt: time.Now()}))
		},
		"CancelRequests": func() error {
			return q.CancelRequests(ctx, store.CancelRequestsParams{RunID: 1, RepositoryID: 1, Issue: issue, Before: time.Now()})
		},
		"UnreadRequests": func() error {
			return second(q.UnreadRequests(ctx, store.UnreadRequestsParams{RepositoryID: 1, Issue: issue, PullNumber: pull, RunID: 20}))
		},
	}
	// Postgres plans a prepared statement for its arguments at first, and later perhaps for none.
	for _, mode := range []string{"force_custom_plan", "force_generic_plan"} {
		tx, err := owner.Begin(ctx)
		check(t, err)
		check(t, second(tx.Exec(ctx, "SET LOCAL plan_cache_mode = "+mode)))
		q = store.New(tx)
		for name, call := range calls {
			var before, after int
			check(t, tx.QueryRow(ctx, rowsRead).Scan(&before))
			if err := call(); !errors.Is(err, pgx.ErrNoRows) {
				check(t, err)
			}
			check(t, tx.QueryRow(ctx, rowsRead).Scan(&after))
			if after-before > mostRowsRead {
				t.Errorf("%s reads %d rows under %s", name, after-before, mode)
			}
		}
		check(t, tx.Rollback(ctx))
	}
}
