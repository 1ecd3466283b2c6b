package erase

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/store"
)

const (
	day         = 24 * time.Hour
	expireEvery = time.Hour
	// longestAge is well inside what a Duration holds.
	longestAge = 100 * 365 * day
	// batchSize bounds the service's memory, and how long it holds up runs.
	batchSize = 2_000
	unlimited = math.MaxInt64
)

// Retention is how long things are kept. Zero is forever.
type Retention struct{ Content, Deliveries time.Duration }

var ageUnits = map[string]time.Duration{
	"d": day, "day": day, "days": day, "w": 7 * day, "week": 7 * day, "weeks": 7 * day, "y": 365 * day, "year": 365 * day, "years": 365 * day,
}

// ParseAge has no unit under a day, so that "6m" for six months cannot erase all but six minutes.
func ParseAge(text string) (time.Duration, error) {
	age := strings.ToLower(strings.TrimSpace(text))
	if age == "forever" {
		return 0, nil
	}
	unitName := strings.TrimLeft(age, "0123456789")
	count, err := strconv.ParseInt(strings.TrimSuffix(age, unitName), 10, 64)
	unit := ageUnits[strings.TrimSpace(unitName)]
	if err != nil || unit == 0 || count < 1 || count > int64(longestAge/unit) {
		return 0, fmt.Errorf("%q is not an age from a day to 100 years: write 90d, 12w, 2y or forever", text)
	}
	return time.Duration(count) * unit, nil
}

// Keep expires things now and then every hour, until ctx ends.
func (r Retention) Keep(ctx context.Context, db *pgxpool.Pool, log *slog.Logger) {
	for {
		if err := r.Expire(ctx, db, time.Now()); err != nil && ctx.Err() == nil {
			log.Warn("cannot erase what has expired; the next try is in an hour", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(expireEvery):
		}
	}
}

// Expire erases all that is past its age. With nothing to erase, it writes nothing.
func (r Retention) Expire(ctx context.Context, db *pgxpool.Pool, now time.Time) error {
	expire := func(age time.Duration, reason string, look func(f *finder, most int64)) error {
		for age > 0 {
			plan, err := find(ctx, db, Selector{Before: now.Add(-age)}, func(f *finder) { look(f, batchSize) })
			if err != nil || plan.Empty() {
				return err
			}
			if err := plan.Apply(ctx, db, store.Operator, reason); err != nil {
				return err
			}
		}
		return nil
	}
	return errors.Join(expire(r.Deliveries, "retention of deliveries", (*finder).oldDeliveries), expire(r.Content, "retention", (*finder).oldContent))
}

// oldDeliveries spares those that a job, a waiting request or a live run has yet to read.
func (f *finder) oldDeliveries(most int64) {
	add(f, &f.Deliveries, `
		SELECT guid FROM deliveries WHERE erased_at IS NULL AND received_at < $1
		AND guid NOT IN (SELECT args ->> 'guid' FROM river_job WHERE kind = 'delivery' AND finalized_at IS NULL)
		AND NOT EXISTS (SELECT FROM requests LEFT JOIN runs ON runs.id = run_id WHERE requests.delivery = guid AND ended_at IS NULL)
		ORDER BY received_at LIMIT $2`, f.selector.Before, most)
}

// oldContent leaves the runs of an issue that is being worked on for a later time.
func (f *finder) oldContent(most int64) {
	before := f.selector.Before
	f.oldDeliveries(most)
	// Ids rise with time, so the first rows that have content tell whether any is old.
	add(f, &f.Rows, `
		SELECT id FROM (
			SELECT id, at FROM audit_content JOIN audit_log ON id = audit_id WHERE action <> 'delivery.received' ORDER BY audit_id LIMIT $2
		) AS oldest WHERE at < $1`, before, most)
	add(f, &f.Runs, `
		SELECT id FROM runs WHERE erased_at IS NULL AND ended_at < $1
		AND (repository_id, issue) NOT IN (SELECT repository_id, issue FROM runs WHERE ended_at IS NULL)
		ORDER BY ended_at LIMIT $2`, before, most)
	add(f, &f.Pulls, `SELECT proof_run FROM branches JOIN runs ON id = proof_run WHERE body IS NOT NULL AND erased_at IS NOT NULL AND ended_at < $1 LIMIT $2`, before, most)
	add(f, &f.Jobs, jobsWithText+`created_at < $1 AND finalized_at IS NOT NULL LIMIT $2`, before, most)
}
