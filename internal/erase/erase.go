// Package erase removes content from the database, on the record. Who did what and when stays,
// and so do verdicts, costs and receipts. It is done in two steps: [Find] reads, and [Plan.Apply] writes.
package erase

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// rowsPerRecord bounds one audit.erase row. A larger erasure has several.
const rowsPerRecord = 10_000

const erasedAlert = "The text of this alert was erased."

// Plan is what an erasure removes.
type Plan struct {
	// Rows are those of the record that lose their content.
	Rows       []int64
	Runs       []int64
	Deliveries []string
	// Pulls are branches, which hold their pull request's text, by the run that each shows.
	Pulls []int64
	Jobs  []int64
	// Lasting are rows that hold the text in a path or a detail, which nothing can erase.
	Lasting []int64

	selector     Selector
	repositoryID int64
	foundAt      time.Time
}

// Empty reports whether there is nothing to erase.
func (p Plan) Empty() bool {
	return len(p.Rows)+len(p.Runs)+len(p.Deliveries)+len(p.Pulls)+len(p.Jobs) == 0
}

// BusyError is a run that could bring the content back, since it has read it or still may.
type BusyError struct{ Run int64 }

func (e *BusyError) Error() string {
	return fmt.Sprintf("nothing was erased, as run %d is at work on one of these issues: wait for it or stop it, then erase again", e.Run)
}

// Apply erases all of the plan or none of it. The reason stays on the record for good.
func (p Plan) Apply(ctx context.Context, db *pgxpool.Pool, by, reason string) error {
	if p.selector.Texts.foundIn([]byte(reason)) {
		return errors.New("the reason holds the text that is to be erased, and a reason never can be: give another")
	}
	if p.Empty() {
		return nil
	}
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if err := p.eraseRows(ctx, tx, by, reason); err != nil {
			return err
		}
		if err := p.eraseRuns(ctx, tx); err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(`UPDATE deliveries SET event = '{}', erased_at = now() WHERE guid = ANY ($1)`, p.Deliveries)
		batch.Queue(`UPDATE branches SET body = NULL WHERE proof_run = ANY ($1)`, p.Pulls)
		batch.Queue(`UPDATE river_job SET errors = NULL, args = jsonb_set(args, '{text}', to_jsonb($2::text), false) WHERE id = ANY ($1)`, p.Jobs, erasedAlert)
		return tx.SendBatch(ctx, &batch).Close()
	})
}

func (p Plan) eraseRows(ctx context.Context, tx pgx.Tx, by, reason string) error {
	facts := map[string]any{"of": p.selector.String()}
	if reason != "" {
		facts["reason"] = reason
	}
	rest := map[string]any{"runs": append([]int64{}, p.Runs...), "deliveries": len(p.Deliveries), "pulls": len(p.Pulls), "jobs": len(p.Jobs)}
	maps.Copy(rest, facts)
	parts := slices.Collect(slices.Chunk(p.Rows, rowsPerRecord))
	if len(parts) == 0 {
		parts = [][]int64{nil}
	}
	for _, rows := range parts {
		_, err := tx.Exec(ctx, `SELECT erase_content($1, $2, $3, $4, $5, $6)`, rows, p.repositoryID, p.selector.Repository, p.selector.Issue, by, rest)
		if err != nil {
			return err
		}
		rest = facts
	}
	return nil
}
