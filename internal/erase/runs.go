package erase

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// remains is all that stays of a run's outcome: what its pull request and the accounts still need, and no text.
type remains struct {
	Patch patchSize `json:"patch,omitzero"`
	Round patchSize `json:"round,omitzero"`
	Proof *struct {
		Verdict string `json:"verdict"`
		Tree    string `json:"tree"`
	} `json:"proof,omitempty"`
	Spent json.RawMessage `json:"spent,omitempty"`
}

type patchSize struct {
	Files []struct {
		Added   int `json:"added"`
		Removed int `json:"removed"`
	} `json:"files"`
}

// An empty task still says that the run was admitted. A plan or a diff that is gone cannot be approved.
const blankRun = `
	UPDATE runs SET erased_at = now(), outcome = $2, reason = '', edits = NULL, inherited = 0, dependencies = dependencies - 'resolved' - 'failure',
		task = CASE WHEN task IS NOT NULL THEN '{}'::bytea END, awaits = CASE awaits WHEN 'answer' THEN awaits ELSE '' END
	WHERE id = $1`

func (p Plan) eraseRuns(ctx context.Context, tx pgx.Tx) error {
	if len(p.Runs) == 0 {
		return nil
	}
	var batch pgx.Batch
	var id int64
	var outcome []byte
	rows, _ := tx.Query(ctx, `SELECT id, outcome FROM runs WHERE id = ANY ($1) ORDER BY id`, p.Runs)
	_, err := pgx.ForEachRow(rows, []any{&id, &outcome}, func() error {
		var left remains
		if err := json.Unmarshal(outcome, &left); outcome != nil && err != nil {
			return fmt.Errorf("the outcome of run %d: %w", id, err)
		}
		encoded, err := json.Marshal(left)
		batch.Queue(blankRun, id, encoded)
		return err
	})
	if err != nil {
		return err
	}
	// A live run is refused before anything of its is locked, and again once no run can start.
	if err := p.checkIdle(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `WITH files AS (DELETE FROM run_files WHERE run_id = ANY ($1)) DELETE FROM run_messages WHERE run_id = ANY ($1)`, p.Runs); err != nil {
		return err
	}
	// This holds up every run's lease, so the slow work comes before it.
	if _, err := tx.Exec(ctx, `LOCK TABLE runs IN SHARE ROW EXCLUSIVE MODE`); err != nil {
		return err
	}
	if err := p.checkIdle(ctx, tx); err != nil {
		return err
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// checkIdle also counts a run that has ended since the plan was made: the plan does not know its copies.
func (p Plan) checkIdle(ctx context.Context, tx pgx.Tx) error {
	var busy BusyError
	err := tx.QueryRow(ctx, `
		SELECT id FROM runs WHERE (repository_id, issue) IN (SELECT repository_id, issue FROM runs WHERE id = ANY ($1))
		AND (ended_at IS NULL OR ended_at > $2) LIMIT 1`, p.Runs, p.foundAt).Scan(&busy.Run)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return &busy
}
