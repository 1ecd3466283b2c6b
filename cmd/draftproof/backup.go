package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/backup"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/internal/postgres"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/jobs"
)

type backupCommand struct {
	File   string      `arg:"" type:"path" help:"A new file. It holds secrets and source code."`
	Ledger ledgerFlags `embed:""`
}

func (c backupCommand) Run(ctx context.Context, term terminal) error {
	s, err := c.Ledger.Storage.resolve()
	if err != nil {
		return err
	}
	// With a mistyped folder, the backup would lack the keys.
	if _, err := c.Ledger.keys(); err != nil {
		return err
	}
	db, err := s.openAsOwner(ctx)
	defer db.close()
	if err != nil {
		return err
	}
	made, err := backup.Write(ctx, c.File, db.Pool, s.dataDir)
	if err != nil && s.url != "" && s.ownerURL == "" && strings.Contains(err.Error(), "permission denied for") {
		err = fmt.Errorf("a backup takes the role that owns the tables: set DRAFTPROOF_DATABASE_OWNER_URL: %w", err)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(term.out, "Wrote %s, which holds %s.\n", c.File, strings.Join(append([]string{"the database"}, made.Files...), ", "))
	if given, _ := c.Ledger.Signing.resolve(); given != "" {
		fmt.Fprintln(term.out, "It does not hold DRAFTPROOF_SIGNING_KEY: keep that too.")
	}
	return nil
}

// openAsOwner does not migrate, so that a newer build can make the backup that comes before its upgrade.
func (s storage) openAsOwner(ctx context.Context) (db database, err error) {
	setting, url := "DRAFTPROOF_DATABASE_URL", cmp.Or(s.ownerURL, s.url)
	if s.ownerURL != "" {
		setting = "DRAFTPROOF_DATABASE_OWNER_URL"
	}
	if url == "" {
		var running bool
		if url, running = postgres.RunningAsOwner(s.postgresDir()); !running {
			if err := s.checkEmbedded(); err != nil {
				return db, err
			}
			if db.embedded, err = postgres.Start(ctx, s.postgresDir()); err != nil {
				return db, err
			}
			url = db.embedded.OwnerURL()
		}
	}
	db.Pool, err = connect(ctx, setting, url, 1)
	return db, err
}

type restoreCommand struct {
	File    string       `arg:"" type:"path" help:"What the backup command wrote."`
	Resume  bool         `help:"The service was stopped before this backup and has not run since: go on with its runs, and catch up on what GitHub has sent."`
	Storage storageFlags `embed:""`
}

func (c restoreCommand) Run(ctx context.Context, term terminal) error {
	s, err := c.Storage.resolve()
	if err != nil {
		return err
	}
	archive, err := backup.Open(c.File)
	if err != nil {
		return err
	}
	defer archive.Close()
	if err := archive.CheckFolder(s.dataDir); err != nil {
		return err
	}
	if err := makeDataDir(s.dataDir); err != nil {
		return err
	}
	var dropped jobs.Dropped
	db, err := s.openWith(ctx, 2, func(ctx context.Context, owner *pgxpool.Pool, serviceRole string) error {
		return archive.Restore(ctx, owner, serviceRole, s.dataDir, func() (err error) {
			dropped, err = c.settle(ctx, owner, archive.Made)
			return err
		})
	})
	if err != nil {
		return err
	}
	db.close()
	fmt.Fprintf(term.out, "Restored the backup of %s.\n", archive.Made.Local().Format(time.DateTime))
	if !c.Resume {
		fmt.Fprintf(term.out, "So that nothing is done twice, what was under way then or has been asked for since is not taken up.\n"+
			"Runs stopped: %d. Waiting requests and deliveries dropped: %d.\n", dropped.Runs, dropped.Requests)
	}
	return nil
}

// settle puts the restore on the record, and gives up whatever the old service may have done after the backup.
func (c restoreCommand) settle(ctx context.Context, db *pgxpool.Pool, made time.Time) (dropped jobs.Dropped, err error) {
	log := audit.Log{Redactor: redact.New()}
	restored := record.Action{Name: record.AuditRestore, Outcome: record.Done, Detail: map[string]any{"made": made.Format(time.RFC3339), "resume": c.Resume}}
	if err := log.Append(ctx, db, audit.Scope{Actor: store.Operator}, restored); err != nil || c.Resume {
		return dropped, err
	}
	if err := poll.SkipThePast(ctx, db); err != nil {
		return dropped, err
	}
	return jobs.DropUnfinished(ctx, db, log)
}
