package jobs

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/store"
)

// Dropped counts the work that a restore gave up.
type Dropped struct{ Runs, Requests int }

// DropUnfinished is for a restored database that no worker uses yet. The service may have gone on after the
// backup, and what it then pushed or said is on no record here, so going on again could do it twice.
func DropUnfinished(ctx context.Context, db *pgxpool.Pool, log audit.Log) (dropped Dropped, err error) {
	w := &Workers{Config: Config{DB: db, Audit: log, Log: slog.New(slog.DiscardHandler)}}
	if w.Queue, err = river.NewClient(riverpgxv5.New(db), &river.Config{Logger: w.Log}); err != nil {
		return dropped, err
	}
	err = w.DB.QueryRow(ctx, `
		WITH waiting AS (DELETE FROM requests WHERE run_id IS NULL RETURNING id),
			unread AS (DELETE FROM river_job WHERE kind = $1 AND finalized_at IS NULL RETURNING id)
		SELECT (SELECT count(*) FROM waiting) + (SELECT count(*) FROM unread)`, store.DeliveryJob{}.Kind()).Scan(&dropped.Requests)
	if err != nil {
		return dropped, err
	}
	rows, _ := w.DB.Query(ctx, `SELECT id FROM runs WHERE ended_at IS NULL ORDER BY id`)
	live, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return dropped, err
	}
	for _, id := range live {
		if err := w.endRestored(ctx, id); err != nil {
			return dropped, err
		}
	}
	dropped.Runs = len(live)
	return dropped, nil
}

func (w *Workers) endRestored(ctx context.Context, id int64) error {
	row, err := store.New(w.DB).GetRun(ctx, id)
	if err != nil {
		return err
	}
	r := &run{Workers: w, row: row, epoch: row.Epoch}
	if r.outcome, err = outcomeOf(row); err != nil {
		return err
	}
	return r.end(ctx, r.stop(store.Stopped, "The service was restored from a backup that was made during this run, so what the run did after that is not known.",
		"Look for its pull request or commit. If there is none, comment `/draftproof retry`."))
}
