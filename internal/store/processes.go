package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river/rivertype"
)

// These read the server's and River's own tables, which sqlc does not know.

// Beat says that a process is alive.
func (q *Queries) Beat(ctx context.Context, process string) error {
	_, err := q.db.Exec(ctx, `INSERT INTO processes VALUES ($1, now()) ON CONFLICT (name) DO UPDATE SET seen_at = now()`, process)
	return err
}

// Leave says that a process has ended.
func (q *Queries) Leave(ctx context.Context, process string) error {
	_, err := q.db.Exec(ctx, `DELETE FROM processes WHERE name = $1`, process)
	return err
}

// CutOff ends the connections of silent processes, and with them their locks. It returns those that had any.
// A process is remembered for a while, since it may wake and fall silent again before it beats.
func (q *Queries) CutOff(ctx context.Context, silence time.Duration) ([]string, error) {
	rows, _ := q.db.Query(ctx, `
		WITH silent AS MATERIALIZED (
			SELECT name FROM processes WHERE seen_at < now() - $1::interval
		), forgotten AS (
			DELETE FROM processes WHERE seen_at < now() - interval '1 hour'
		), backends AS MATERIALIZED (
			SELECT name, pid FROM silent JOIN pg_stat_activity ON application_name = name
			WHERE EXISTS (SELECT FROM silent) AND datname = current_database() AND usename = current_user
		)
		SELECT DISTINCT name FROM backends WHERE pg_terminate_backend(pid)`, silence)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// HandOn gives the jobs of processes that are gone to others, and returns how many there were.
// Each gets a new row, because River would apply a woken process's result to whoever holds the old one.
// A turn needs no heir: a run comes back by its lease.
func (q *Queries) HandOn(ctx context.Context, silence time.Duration) (int64, error) {
	added, err := q.db.Exec(ctx, `
		WITH alive AS (
			SELECT name FROM processes WHERE seen_at >= now() - $1::interval
		), deposed AS (
			DELETE FROM river_leader WHERE leader_id IN (SELECT name FROM processes EXCEPT SELECT name FROM alive)
		), left_behind AS (
			UPDATE river_job SET state = 'cancelled', finalized_at = now() WHERE id IN (
				SELECT id FROM river_job WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] NOT IN (SELECT name FROM alive)
				FOR UPDATE SKIP LOCKED)
			RETURNING *
		)
		INSERT INTO river_job (kind, args, queue, priority, attempt, max_attempts, errors, unique_key, unique_states, metadata)
		SELECT kind, args, queue, priority, attempt, max_attempts, errors, unique_key, unique_states, jsonb_build_object('first', id) || metadata
		FROM left_behind WHERE queue <> $2`, silence, RunQueue)
	return added.RowsAffected(), err
}

// FirstID is the id that a job had before it was ever handed on.
func FirstID(job *rivertype.JobRow) int64 {
	metadata := struct {
		First int64 `json:"first"`
	}{job.ID}
	_ = json.Unmarshal(job.Metadata, &metadata)
	return metadata.First
}

// HoldsJob reports whether this try at a job is still the current one.
func (q *Queries) HoldsJob(ctx context.Context, job *rivertype.JobRow) (holds bool, err error) {
	err = q.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM river_job WHERE id = $1 AND state = 'running' AND attempted_at = $2)`, job.ID, job.AttemptedAt).Scan(&holds)
	return holds, err
}

// CancelReconcile drops the latest such job that is still waiting for its time.
func (q *Queries) CancelReconcile(ctx context.Context, job ReconcileJob) error {
	_, err := q.db.Exec(ctx, `
		DELETE FROM river_job WHERE state = 'scheduled' AND id = (
			SELECT max(id) FROM river_job WHERE state = 'scheduled' AND queue = 'default' AND kind = $1 AND args = $2)`, job.Kind(), job)
	return err
}
