package query

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/policy"
)

// Unbilled is what no provider has reported. The estimates are a part of the tokens and the cost beside them.
// The reservations are not: they are the most that calls in flight, or cut off by a crash, can add.
type Unbilled struct {
	EstimatedTokens int64        `json:"estimated_tokens"`
	EstimatedCost   policy.Money `json:"estimated_microdollars"`
	ReservedTokens  int64        `json:"reserved_tokens"`
	ReservedCost    policy.Money `json:"reserved_microdollars"`
}

// Note goes beside a cost, such as "$0.02 of it estimated; $2.09 more reserved". It is empty if there is nothing to say.
func (u Unbilled) Note() string {
	var parts []string
	add := func(tokens int64, cost policy.Money, what string) {
		if cost > 0 {
			parts = append(parts, cost.String()+what)
		} else if tokens > 0 {
			parts = append(parts, humanize.Comma(tokens)+" tokens"+what)
		}
	}
	add(u.EstimatedTokens, u.EstimatedCost, " of it estimated")
	add(u.ReservedTokens, u.ReservedCost, " more reserved")
	return strings.Join(parts, "; ")
}

// Plus is the sum of two.
func (u Unbilled) Plus(v Unbilled) Unbilled {
	return Unbilled{u.EstimatedTokens + v.EstimatedTokens, u.EstimatedCost + v.EstimatedCost, u.ReservedTokens + v.ReservedTokens, u.ReservedCost + v.ReservedCost}
}

// The columns of [Unbilled]: summed over the view costs, and then read from an outer join.
const (
	sumUnbilled = `sum(estimated_tokens)::bigint AS estimated_tokens, sum(estimated_cost)::bigint AS estimated_cost,
		sum(reserved_tokens)::bigint AS reserved_tokens, sum(reserved_cost)::bigint AS reserved_cost`
	unbilledOrZero = `coalesce(estimated_tokens, 0), coalesce(estimated_cost, 0), coalesce(reserved_tokens, 0), coalesce(reserved_cost, 0)`
)

// RepositoryCost is what one repository used and got in a period.
type RepositoryCost struct {
	Repository   string `json:"repository"`
	RepositoryID int64  `json:"repository_id"`
	// Runs counts those that used the model.
	Runs   int          `json:"runs"`
	Tokens int64        `json:"tokens"`
	Cost   policy.Money `json:"cost_microdollars"`
	Opened int          `json:"opened"`
	Merged int          `json:"merged"`
	// PerMerged is all of Cost, that of failed runs too, over Merged. It is 0 if nothing was merged.
	PerMerged policy.Money `json:"cost_per_merged_microdollars"`
	Unbilled
}

// Day is the totals of one UTC day. Verdicts counts the runs that ended with each.
type Day struct {
	Date     time.Time      `json:"date"`
	Cost     policy.Money   `json:"cost_microdollars"`
	Tokens   int64          `json:"tokens"`
	Verdicts map[string]int `json:"verdicts"`
	Opened   int            `json:"opened"`
	Merged   int            `json:"merged"`
	Closed   int            `json:"closed"`
	Unbilled
}

// totalsIn opens a statement with the period's spending, endings and closings. Spending is kept by UTC day,
// so the period is whole UTC days: those with the dates that the filter's times have in their own zone.
func (r Reader) totalsIn(ctx context.Context, f Filter) (string, pgx.NamedArgs, error) {
	f, err := f.only("totals", "repo", "since", "until")
	if err != nil {
		return "", nil, err
	}
	date := func(at time.Time) time.Time { return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC) }
	since, until := date(f.Since), date(f.Until.Add(-time.Nanosecond)).AddDate(0, 0, 1)
	if f.Until.IsZero() {
		until = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	args := pgx.NamedArgs{"since": since, "until": until, "first_day": since, "end_day": until}
	where := conditions{r.visible()}
	if f.Repository != "" {
		args["repositories"], err = r.repositories(ctx, f.Repository)
		where = append(where, `repository_id = ANY(@repositories)`)
	}
	return fmt.Sprintf(`
		WITH spent AS NOT MATERIALIZED (
			SELECT * FROM costs WHERE day >= @first_day AND day < @end_day AND %[1]s
		), ended AS NOT MATERIALIZED (
			SELECT repository_id, (ended_at AT TIME ZONE 'UTC')::date AS day, verdict, pull_number <> 0 AND NOT follow_up AS opened
			FROM runs WHERE ended_at >= @since AND ended_at < @until AND %[1]s
		), closed AS NOT MATERIALIZED (
			SELECT repository_id, (closed_at AT TIME ZONE 'UTC')::date AS day, state FROM branches WHERE closed_at >= @since AND closed_at < @until AND %[1]s
		)`, where), args, err
}

// Costs lists the repositories that were active in a period, dearest first. A zero time leaves that end open.
func (r Reader) Costs(ctx context.Context, since, until time.Time) ([]RepositoryCost, error) {
	with, args, err := r.totalsIn(ctx, Filter{Since: since, Until: until})
	if err != nil {
		return nil, err
	}
	return collect(ctx, r, pgx.RowToStructByPos[RepositoryCost], with+`
		SELECT coalesce((SELECT repository FROM runs WHERE id = last_run), (SELECT repository FROM runs WHERE runs.repository_id = totals.repository_id LIMIT 1)),
			repository_id, runs, tokens, cost, opened, merged, coalesce(cost / nullif(merged, 0), 0), `+unbilledOrZero+`
		FROM (
			SELECT repository_id, last_run, coalesce(runs, 0) AS runs, coalesce(tokens, 0) AS tokens, coalesce(cost, 0) AS cost,
				coalesce(opened, 0) AS opened, coalesce(merged, 0) AS merged, estimated_tokens, estimated_cost, reserved_tokens, reserved_cost
			FROM (SELECT repository_id, max(run_id) AS last_run, count(DISTINCT run_id) AS runs, sum(tokens)::bigint AS tokens, sum(cost)::bigint AS cost, `+sumUnbilled+`
				FROM spent GROUP BY 1) AS s
			FULL JOIN (SELECT repository_id, count(*) AS opened FROM ended WHERE opened GROUP BY 1) AS e USING (repository_id)
			FULL JOIN (SELECT repository_id, count(*) AS merged FROM closed WHERE state = 'merged' GROUP BY 1) AS c USING (repository_id)
		) AS totals
		ORDER BY cost DESC, 1`, args)
}

// Days lists, oldest first, the days on which something happened. It takes a repository and times.
func (r Reader) Days(ctx context.Context, f Filter) ([]Day, error) {
	with, args, err := r.totalsIn(ctx, f)
	if err != nil {
		return nil, err
	}
	return collect(ctx, r, pgx.RowToStructByPos[Day], with+`
		SELECT day, coalesce(cost, 0), coalesce(tokens, 0), coalesce(verdicts, '{}'), coalesce(opened, 0), coalesce(merged, 0), coalesce(closed, 0), `+unbilledOrZero+`
		FROM (SELECT day, sum(cost)::bigint AS cost, sum(tokens)::bigint AS tokens, `+sumUnbilled+` FROM spent GROUP BY 1) AS s
		FULL JOIN (
			SELECT day, jsonb_object_agg(verdict, runs) FILTER (WHERE verdict <> '') AS verdicts, sum(opened)::bigint AS opened
			FROM (SELECT day, verdict, count(*) AS runs, count(*) FILTER (WHERE opened) AS opened FROM ended GROUP BY 1, 2) AS by_verdict GROUP BY 1
		) AS e USING (day)
		FULL JOIN (
			SELECT day, count(*) FILTER (WHERE state = 'merged') AS merged, count(*) FILTER (WHERE state = 'closed') AS closed FROM closed GROUP BY 1
		) AS c USING (day)
		ORDER BY day`, args)
}
