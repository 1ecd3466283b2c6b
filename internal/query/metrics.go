package query

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// Sample is one figure of the whole service. One whose name ends in _total only grows.
type Sample struct {
	Name, Help string
	Labels     map[string]string
	Value      float64
}

const ofToday = ` FROM costs WHERE day = (now() AT TIME ZONE 'UTC')::date`

// Each statement gives labels and a value. Every usual label is there from the start,
// as Prometheus sees no increase in a series that begins at 1.
var metrics = []struct{ name, help, statement string }{
	{"draftproof_jobs", "Jobs that are not finished.", `
		SELECT jsonb_build_object('state', state), (SELECT count(*) FROM river_job WHERE river_job.state = listed.state)
		FROM unnest('{available,running,retryable,scheduled}'::river_job_state[]) AS listed (state)`},
	{"draftproof_oldest_job_seconds", "How long the oldest short job that is due has waited for a worker.", `
		SELECT NULL::jsonb, greatest(extract(epoch FROM now() - min(scheduled_at)), 0) FROM river_job WHERE state = 'available' AND queue = 'default'`},
	{"draftproof_runs", "Live runs: at work, waiting for a turn, or waiting out an outage of GitHub or the model.", `
		SELECT jsonb_build_object('status', status), count(id) FROM unnest('{working,waiting,github_down,model_down}'::text[]) AS status
		LEFT JOIN runs ON ended_at IS NULL AND status = CASE
			WHEN waits_for <> '' THEN waits_for || '_down' WHEN working AND lease_until > now() THEN 'working' ELSE 'waiting' END
		GROUP BY status`},
	{"draftproof_oldest_waiting_run_seconds", "How long the oldest run that is due and not paused has waited for a turn.", `
		SELECT NULL::jsonb, greatest(extract(epoch FROM now() - min(lease_until)), 0) FROM runs
		WHERE ended_at IS NULL AND NOT EXISTS (SELECT FROM pauses WHERE pauses.repository_id IN (0, runs.repository_id))`},
	{"draftproof_runs_ended_total", "Runs by the state that they ended in.", `
		SELECT jsonb_build_object('state', state), coalesce(n, 0) FROM unnest(@endings::text[]) AS state
		LEFT JOIN (SELECT state, count(*) AS n FROM runs WHERE ended_at IS NOT NULL GROUP BY 1) AS ended USING (state)`},
	{"draftproof_verdicts_total", "Ended runs by their verdict.", `
		SELECT jsonb_build_object('verdict', verdict), coalesce(n, 0) FROM unnest(@verdicts::text[]) AS verdict
		LEFT JOIN (SELECT verdict, count(*) AS n FROM runs WHERE ended_at IS NOT NULL GROUP BY 1) AS ended USING (verdict)`},
	{"draftproof_blocked_total", "What a guard, a permission, a budget or the policy refused, by its action on the record.", `
		SELECT jsonb_build_object('action', action), coalesce(n, 0) FROM unnest(@blocked::text[]) AS action
		FULL JOIN (SELECT action, count(*) AS n FROM audit_log WHERE is_blocked(action, outcome, detail) GROUP BY 1) AS blocked USING (action)`},
	{"draftproof_cost_today_dollars", "What the model has cost this UTC day.", `SELECT NULL::jsonb, coalesce(sum(cost), 0) / 1e6` + ofToday},
	{"draftproof_tokens_today", "The same in tokens.", `SELECT NULL::jsonb, coalesce(sum(tokens), 0)` + ofToday},
	{
		"draftproof_estimated_today_dollars", "The part of today's cost that is estimated, as the provider did not report it.",
		`SELECT NULL::jsonb, coalesce(sum(estimated_cost), 0) / 1e6` + ofToday,
	},
	{
		"draftproof_reserved_today_dollars", "The most that today's calls in flight, or cut off by a crash, can add. It counts against the budgets.",
		`SELECT NULL::jsonb, coalesce(sum(reserved_cost), 0) / 1e6` + ofToday,
	},
	{"draftproof_rate_limited_installations", "Installations that are left alone because of a rate limit of GitHub's.", `
		SELECT NULL::jsonb, count(*) FROM rate_limits WHERE held_until > now()`},
	{"draftproof_unresolved_runs", "Runs whose outcome on GitHub is unknown until a person has looked.", `
		SELECT NULL::jsonb, count(*) FROM runs WHERE unresolved <> ''`},
	{"draftproof_pauses", "Pauses in force, of a repository or of all work.", `SELECT NULL::jsonb, count(*) FROM pauses`},
	{"draftproof_oldest_unsealed_row_seconds", "The age of the first audit row that no checkpoint covers yet.", `
		SELECT NULL::jsonb, greatest(extract(epoch FROM now() - (SELECT at FROM audit_log WHERE id = (SELECT min(audit_id) FROM audit_unsealed))), 0)`},
}

// Metrics reads the service's figures, which are for operators alone. They come from the database, so no restart resets them.
func (r Reader) Metrics(ctx context.Context) ([]Sample, error) {
	if !r.Viewer.Operator {
		return nil, ErrNotFound
	}
	known := pgx.NamedArgs{
		"endings":  store.States[slices.Index(store.States, store.Published):],
		"verdicts": []proof.Verdict{proof.Proven, proof.Passing, proof.TestsChanged, proof.Untested, proof.Failing},
		"blocked":  []record.Name{record.GuardHalt, record.PermissionCheck, record.EgressRefused, record.RunEnded},
	}
	var samples []Sample
	var statements pgx.Batch
	for _, metric := range metrics {
		statements.Queue(metric.statement, known).Query(func(rows pgx.Rows) error {
			read, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (Sample, error) {
				sample := Sample{Name: metric.name, Help: metric.help}
				err := row.Scan(&sample.Labels, &sample.Value)
				return sample, err
			})
			samples = append(samples, read...)
			return err
		})
	}
	if err := r.DB.SendBatch(ctx, &statements).Close(); err != nil {
		return nil, err
	}
	return samples, nil
}
