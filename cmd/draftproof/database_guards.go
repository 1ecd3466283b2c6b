package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations"
)

// restoreGuards puts the audit log's guards back and queues an alert, whose text it returns. That is empty if all were in place.
func restoreGuards(ctx context.Context, owner *pgxpool.Pool) (alert string, err error) {
	err = migrations.RestoreGuards(ctx, owner, func(tx pgx.Tx, problems string) error {
		// The time keeps this alert from being dropped as a repeat of an earlier one.
		alert = fmt.Sprintf("At %s, Draftproof found the audit log unguarded: %s. It has put that right. Run `draftproof audit verify` with a checkpoint kept elsewhere.",
			time.Now().UTC().Format("2006-01-02 15:04:05.000 UTC"), problems)
		queue, err := river.NewClient(riverpgxv5.New(nil), &river.Config{})
		if err == nil {
			_, err = queue.InsertTx(ctx, tx, store.AlertJob{Text: alert}, nil)
		}
		return err
	})
	return alert, err
}

// logGuards says at each start what the audit log's guards are worth.
func (d database) logGuards(ctx context.Context, log *slog.Logger) error {
	if d.guardAlert != "" {
		log.Error("the audit log's guards were put back", "text", d.guardAlert)
	}
	can, err := migrations.CanLiftGuards(ctx, d.Pool)
	if can {
		log.Warn("the service's database role can lift the audit log's guards", "role", d.Config().ConnConfig.User,
			"remedy", "Let a second role own the database and its tables, and name that in DRAFTPROOF_DATABASE_OWNER_URL.")
	}
	return err
}
