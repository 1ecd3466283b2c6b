package ledger

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/draftproof/draftproof/internal/linux"
)

func keysPath(dataDir string) string { return filepath.Join(dataDir, "ledger", "keys") }

// KeptPath is where a service keeps its latest checkpoint, out of the database's reach.
func KeptPath(dataDir string) string { return filepath.Join(dataDir, "ledger", "checkpoint") }

// changeFile replaces a private file whole or not at all, one process at a time. change gets nil if there is none yet.
func changeFile(path string, change func(existing []byte) ([]byte, error)) error {
	// The database's and the sandbox's users pass through the data folder, but not through ours.
	dir := filepath.Dir(path)
	if err := os.MkdirAll(filepath.Dir(dir), 0o711); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := linux.Flock(folder, linux.Exclusive); err != nil {
		return err
	}
	existing, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	content, err := change(existing)
	if err != nil {
		return err
	}
	info, err := folder.Stat()
	if err != nil {
		return err
	}
	if err := writeSynced(path+".new", content, linux.InodeOf(info).Owner.UID); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	return folder.Sync()
}

// writeSynced gives the file to owner, so that a command run with sudo does not lock the service out.
func writeSynced(path string, content []byte, owner int) error {
	_ = os.Remove(path) // What a crash left. O_EXCL then follows no link that was put in its place.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Chown(owner, -1), file.Sync(), file.Close())
}
