package query

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// Cause says how a commit came about.
type Cause struct {
	Commit string `json:"commit"`
	// Run made the commit.
	Run    Run      `json:"run"`
	People []Person `json:"people"`
}

// Person is somebody's part in a commit. Role is labelled, steered, retried, approved, updated, pushed or released.
type Person struct {
	Login string    `json:"login"`
	Role  string    `json:"role"`
	At    time.Time `json:"at"`
	RunID int64     `json:"run"`
}

// maxCommitMatches bounds the rows that a short id may select.
const maxCommitMatches = 100

type madeCommit struct {
	Commit string
	RunID  int64
}

// commits goes by the record: a run forgets a commit when it has to start again.
func (r Reader) commits(ctx context.Context, prefix string) ([]madeCommit, error) {
	return collect(ctx, r, pgx.RowToStructByPos[madeCommit], `
		SELECT detail ->> 'commit', coalesce(run_id, 0)
		FROM (
			SELECT * FROM audit_log
			WHERE action = 'commit.create' AND detail ->> 'commit' ~>=~ @prefix AND detail ->> 'commit' ~<~ (@prefix || 'g') OFFSET 0) AS made
		WHERE `+r.visible()+` ORDER BY id LIMIT @limit`, pgx.NamedArgs{"prefix": prefix, "limit": maxCommitMatches})
}

func (r Reader) runsOfCommit(ctx context.Context, prefix string) ([]int64, error) {
	commits, err := r.commits(ctx, prefix)
	var runs []int64
	for _, commit := range commits {
		runs = append(runs, commit.RunID)
	}
	return runs, err
}

// Cause finds who caused a commit, given its full or short id.
func (r Reader) Cause(ctx context.Context, commit string) (Cause, error) {
	f, err := Filter{Commit: cmp.Or(strings.TrimSpace(commit), " ")}.checked()
	if err != nil {
		return Cause{}, err
	}
	commits, err := r.commits(ctx, f.Commit)
	made, err := first(commits, err)
	if err != nil {
		return Cause{}, fmt.Errorf("commit %s: %w", f.Commit, err)
	}
	for _, other := range commits {
		if other.Commit != made.Commit {
			return Cause{}, badInput("commit", "%s could be %.12s or %.12s: give more of its id", f.Commit, made.Commit, other.Commit)
		}
	}
	cause := Cause{Commit: made.Commit}
	if cause.Run, err = r.run(ctx, made.RunID); err != nil {
		return Cause{}, err
	}
	cause.People, err = collect(ctx, r, pgx.RowToStructByPos[Person], peopleBehind, pgx.NamedArgs{"run": made.RunID})
	return cause, err
}

// retriedRun is the run on whose page Retry was pressed, for a row that names the press as its delivery.
const retriedRun = `substring(detail ->> 'delivery' FROM '^page[.]retry-([0-9]+)$')`

// peopleBehind goes back through the runs whose work this one continues or retries, and those that built its branch.
// A repair is asked for by CI, so it names nobody. A retry names who pressed, not the person in whose name the run went on.
const peopleBehind = `
	WITH RECURSIVE lineage (run) AS (
		SELECT earlier.id FROM runs AS made JOIN runs AS earlier USING (repository_id, issue)
		WHERE made.id = @run AND (earlier.id = made.id OR earlier.id < made.id AND earlier.branch = made.branch AND earlier.head_commit <> '')
		UNION
		SELECT coalesce(detail ->> 'continues', detail ->> 'of_run', ` + retriedRun + `)::bigint
		FROM lineage, LATERAL (SELECT * FROM audit_log WHERE run_id = lineage.run OFFSET 0) AS rows
		WHERE action IN ('run.admitted', 'run.approved', 'run.requested')
	)
	SELECT coalesce(presser, actor), role, at, run_id
	FROM lineage, LATERAL (SELECT *, ` + retriedRun + `::bigint AS retried FROM audit_log WHERE run_id = lineage.run OFFSET 0) AS rows
	LEFT JOIN LATERAL (
		SELECT actor AS presser FROM (SELECT * FROM audit_log WHERE run_id = rows.retried OFFSET 0) AS earlier WHERE action = 'run.retry' LIMIT 1
	) AS press ON true, LATERAL (SELECT CASE
		WHEN action = 'ci.release' AND run_id = @run THEN 'released'
		WHEN action = 'run.requested' AND presser IS NOT NULL THEN 'retried'
		WHEN action = 'run.requested' THEN CASE detail ->> 'kind'
			WHEN 'label' THEN 'labelled' WHEN 'steer' THEN 'steered' WHEN 'approve' THEN 'approved' WHEN 'update' THEN 'updated' WHEN 'prove' THEN 'pushed' END
		END AS role) AS part
	WHERE outcome = 'done' AND role IS NOT NULL
	ORDER BY id`
