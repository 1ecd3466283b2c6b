// Package backup keeps all that cannot be made again in one ZIP file: the database, as pg_dump
// writes it, and the data folder's keys, checkpoints and stored settings.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres"
	"github.com/draftproof/draftproof/migrations"
)

const (
	format        = 1
	manifestEntry = "draftproof-backup.json"
	databaseEntry = "database.dump"
)

// keptFile matches what a backup may hold of the data folder.
var keptFile = regexp.MustCompile(`^(settings\.json|ledger/(keys|checkpoint(\.abandoned-[\dT.]+Z)?))$`)

// Manifest says what a backup holds.
type Manifest struct {
	Format   int                `json:"format"`
	Made     time.Time          `json:"made"`
	Version  migrations.Version `json:"version"`
	Postgres int                `json:"postgres"`
	Schema   string             `json:"schema"`
	Files    []string           `json:"files"`
}

// Write makes a new file that only this user can read, whole or not at all. It changes nothing else.
func Write(ctx context.Context, path string, owner *pgxpool.Pool, dataDir string) (Manifest, error) {
	m := Manifest{Format: format, Made: time.Now().UTC().Truncate(time.Second)}
	var err error
	if m.Version, err = migrations.ReadKnown(ctx, owner); err != nil {
		return m, err
	} else if m.Version.Tables == 0 {
		return m, errors.New("the database is empty: run this with the service's DRAFTPROOF_DATA_DIR and DRAFTPROOF_DATABASE_URL")
	}
	client, err := postgres.NewClient(ctx, owner)
	if err != nil {
		return m, err
	}
	m.Postgres, m.Schema = client.Major, client.Schema
	err = createWhole(path, func(file io.Writer) error {
		w := writer{Writer: zip.NewWriter(file), manifest: &m, dataDir: dataDir}
		// A checkpoint must not be ahead of the dump, and the keys must not be behind it.
		if err := w.addFiles("ledger/checkpoint*"); err != nil {
			return err
		}
		if err := w.add(databaseEntry, func(entry io.Writer) error { return client.Dump(ctx, entry) }); err != nil {
			return err
		}
		return errors.Join(w.addFiles("ledger/keys"), w.addFiles("settings.json"),
			w.add(manifestEntry, func(entry io.Writer) error { return json.NewEncoder(entry).Encode(m) }), w.Close())
	})
	return m, err
}

type writer struct {
	*zip.Writer
	manifest *Manifest
	dataDir  string
}

// add does not compress, as pg_dump has.
func (w writer) add(name string, write func(io.Writer) error) error {
	header := &zip.FileHeader{Name: name, Modified: w.manifest.Made}
	header.SetMode(0o600)
	entry, err := w.CreateHeader(header)
	if err != nil {
		return err
	}
	return write(entry)
}

func (w writer) addFiles(pattern string) error {
	folder := os.DirFS(w.dataDir)
	names, _ := fs.Glob(folder, pattern)
	for _, name := range names {
		if !keptFile.MatchString(name) {
			continue
		}
		content, err := fs.ReadFile(folder, name)
		if err == nil {
			err = w.add(name, writing(content))
		}
		if err != nil {
			return err
		}
		w.manifest.Files = append(w.manifest.Files, name)
	}
	return nil
}

func writing(content []byte) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	}
}

// createWhole gives a private file its name only once all of it is on the disk.
func createWhole(path string, write func(io.Writer) error) error {
	refuseExisting := func() error {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists, and is not overwritten: name a new file, or move it away", path)
		}
		return nil
	}
	if err := refuseExisting(); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	file, err := os.CreateTemp(folder.Name(), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	out := &firstFailure{to: file}
	// pg_dump only sees a closed pipe when the disk is full.
	if err := write(out); err != nil {
		return errors.Join(out.err, err, file.Close())
	}
	if err := errors.Join(file.Sync(), file.Close(), refuseExisting()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return folder.Sync()
}

type firstFailure struct {
	to  io.Writer
	err error
}

func (f *firstFailure) Write(p []byte) (n int, _ error) {
	if f.err == nil {
		n, f.err = f.to.Write(p)
	}
	return n, f.err
}
