package migrations

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
)

// Version counts the migrations of our tables and of River's. It is zero for an empty database.
type Version struct {
	Tables int64 `json:"tables"`
	Queue  int64 `json:"queue"`
}

// ErrNewer is for data that a later build wrote.
var ErrNewer = errors.New("run the newer Draftproof that wrote it")

// Current is this build's version.
func Current() Version {
	// The files are compiled in, and every test reads them.
	names, _ := fs.Glob(files, "*.sql")
	tables, _ := goose.NumericComponent(names[len(names)-1])
	migrator, _ := queueMigrator(nil)
	queue := migrator.AllVersions()
	return Version{Tables: tables, Queue: int64(queue[len(queue)-1].Version)}
}

// Known returns an error that wraps [ErrNewer] if this build cannot read that version.
func (v Version) Known() error {
	switch current := Current(); {
	case v.Tables > current.Tables:
		return fmt.Errorf("it has schema version %d and this build knows only %d: %w", v.Tables, current.Tables, ErrNewer)
	case v.Queue > current.Queue:
		return fmt.Errorf("its job queue has version %d and this build knows only %d: %w", v.Queue, current.Queue, ErrNewer)
	}
	return nil
}

// Read gives the database's version. Unlike goose, it creates no table.
func Read(ctx context.Context, db *pgxpool.Pool) (v Version, err error) {
	var hasTables, hasQueue, restoring bool
	err = db.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL, to_regclass('river_migration') IS NOT NULL, `+isRestoring).
		Scan(&hasTables, &hasQueue, &restoring)
	if restoring {
		return v, ErrRestoring
	}
	if hasTables {
		err = db.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&v.Tables)
	}
	if hasQueue && err == nil {
		err = db.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM river_migration`).Scan(&v.Queue)
	}
	return v, err
}

// ReadKnown is [Read], and refuses a newer database.
func ReadKnown(ctx context.Context, db *pgxpool.Pool) (Version, error) {
	version, err := Read(ctx, db)
	if err == nil {
		err = version.Known()
	}
	if err != nil {
		return version, fmt.Errorf("the database cannot be used: %w", err)
	}
	return version, nil
}
