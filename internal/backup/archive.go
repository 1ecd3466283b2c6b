package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/postgres"
	"github.com/draftproof/draftproof/migrations"
)

// maxSmallBytes bounds the manifest, and the data folder's files together.
const maxSmallBytes = 1 << 20

// Archive is a backup that has been read to its end and found whole.
type Archive struct {
	Manifest
	zip   *zip.ReadCloser
	files map[string][]byte
}

// Open refuses a file that is cut, damaged or of a newer version.
func Open(path string) (*Archive, error) {
	reader, err := zip.OpenReader(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s is cut short, or is not what `draftproof backup` writes: copy it again, or use another backup", path)
	}
	a := &Archive{zip: reader, files: map[string][]byte{}}
	if err = a.check(); err == nil {
		return a, nil
	}
	a.Close()
	if errors.Is(err, migrations.ErrNewer) {
		return nil, fmt.Errorf("%s cannot be restored: %w", path, err)
	}
	return nil, fmt.Errorf("%s is damaged, or is not what `draftproof backup` writes (%w): copy it again, or use another backup", path, err)
}

// Close lets go of the file.
func (a *Archive) Close() { _ = a.zip.Close() }

func (a *Archive) check() error {
	manifest, err := a.readSmall(manifestEntry, maxSmallBytes)
	if err != nil {
		return err
	}
	if err = json.Unmarshal(manifest, &a.Manifest); a.Format > format {
		return fmt.Errorf("it has format %d and this build knows only %d: %w", a.Format, format, migrations.ErrNewer)
	}
	if err := errors.Join(err, a.Version.Known()); err != nil {
		return err
	}
	room := maxSmallBytes
	for _, name := range a.Files {
		if !keptFile.MatchString(name) {
			return fmt.Errorf("it names the file %q", name)
		}
		if a.files[name], err = a.readSmall(name, room); err != nil {
			return err
		}
		room -= len(a.files[name])
	}
	return a.read(databaseEntry, func(entry io.Reader) error {
		_, err := io.Copy(io.Discard, entry)
		return err
	})
}

// read gives use an entry, whose checksum is compared at its end.
func (a *Archive) read(name string, use func(io.Reader) error) error {
	entry, err := a.zip.Open(name)
	if err != nil {
		return err
	}
	defer entry.Close()
	if err := use(entry); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (a *Archive) readSmall(name string, limit int) (content []byte, err error) {
	err = a.read(name, func(entry io.Reader) error {
		if content, err = io.ReadAll(io.LimitReader(entry, int64(limit)+1)); len(content) > limit {
			return errors.New("it is too large")
		}
		return err
	})
	return content, err
}

// CheckFolder refuses a data folder that has a file of the backup's kind, unless it is the very same.
func (a *Archive) CheckFolder(dataDir string) error {
	for _, name := range append([]string{"ledger/keys", "ledger/checkpoint"}, a.Files...) {
		path := filepath.Join(dataDir, name)
		content, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !bytes.Equal(content, a.files[name]) {
			return fmt.Errorf("%s is not the backup's, and a restore overwrites nothing: set DRAFTPROOF_DATA_DIR to a new folder, or move the old one away", path)
		}
	}
	return nil
}

// Restore fills an empty database, migrates it, runs settle on it, and writes the data folder's files.
// If any of that fails, none of it stays.
func (a *Archive) Restore(ctx context.Context, owner *pgxpool.Pool, serviceRole, dataDir string, settle func() error) error {
	client, err := postgres.NewClient(ctx, owner)
	switch {
	case err != nil:
		return err
	case client.Major < a.Postgres:
		return fmt.Errorf("the backup is of Postgres %d and this server is %d: restore it to %[1]d or later", a.Postgres, client.Major)
	case client.Schema != a.Schema:
		return fmt.Errorf("the backup is of the schema %q and this database's is %q: create the first, and name it as search_path in the URLs", a.Schema, client.Schema)
	}
	load := func() error {
		return a.read(databaseEntry, func(dump io.Reader) error { return client.Load(ctx, dump) })
	}
	return migrations.Restore(ctx, owner, serviceRole, load, func() error {
		if err := settle(); err != nil {
			return err
		}
		return a.writeFiles(dataDir)
	})
}

func (a *Archive) writeFiles(dataDir string) error {
	// A service that was started meanwhile has made keys of its own.
	if err := a.CheckFolder(dataDir); err != nil {
		return err
	}
	var written []string
	for name, content := range a.files {
		path := filepath.Join(dataDir, name)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), createWhole(path, writing(content))); err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return err
		}
		written = append(written, path)
	}
	return nil
}
