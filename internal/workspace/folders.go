package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/linux"
)

// owner is the sandbox's user. Ids of -1 leave files with us.
type owner struct{ uid, gid int }

func (o owner) makeDir(dir string) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	return errors.Join(os.Chmod(dir, 0o755), os.Chown(dir, o.uid, o.gid))
}

func makePassage(dir string) error {
	if err := os.MkdirAll(dir, passOnly); err != nil {
		return err
	}
	return os.Chmod(dir, passOnly)
}

// children lists the paths in dir. A folder that has just vanished has none.
func children(dir string) []string {
	entries, _ := os.ReadDir(dir)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(dir, entry.Name())
	}
	return paths
}

func lastUsed(path string) time.Time {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func newestFirst(paths []string) []string {
	slices.SortFunc(paths, func(a, b string) int { return lastUsed(b).Compare(lastUsed(a)) })
	return paths
}

// A visitor gets each thing that a walk finds, with its folder and its path from the walk's top.
type visitor func(parent *os.Root, name string, info fs.FileInfo) error

// walk visits all that is under dir, a folder after its content. It follows no
// link, and gives the owner back full access to each folder: Go's module cache
// is read-only, and the sandbox may leave any mode.
func walk(dir string, visit visitor) error {
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return walkRoot(root, "", visit)
}

func walkRoot(root *os.Root, prefix string, visit visitor) error {
	folder, err := root.Open(".")
	if err != nil {
		return err
	}
	infos, err := folder.Readdir(0)
	folder.Close()
	if err != nil {
		return err
	}
	for _, info := range infos {
		name := path.Join(prefix, info.Name())
		if info.IsDir() {
			if err := descend(root, name, info, visit); err != nil {
				return err
			}
		}
		if err := visit(root, name, info); err != nil {
			return err
		}
	}
	return nil
}

func descend(parent *os.Root, name string, info fs.FileInfo, visit visitor) error {
	if mode := info.Mode().Perm(); mode&0o700 != 0o700 {
		if err := parent.Chmod(info.Name(), mode|0o700); err != nil {
			return err
		}
	}
	root, err := parent.OpenRoot(info.Name())
	if err != nil {
		return err
	}
	defer root.Close()
	return walkRoot(root, name, visit)
}

func removeTree(dir string) error {
	err := walk(dir, func(parent *os.Root, _ string, info fs.FileInfo) error { return parent.Remove(info.Name()) })
	if err == nil {
		return os.Remove(dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func diskUsage(dir string) (bytes int64, err error) {
	err = walk(dir, func(_ *os.Root, _ string, info fs.FileInfo) error {
		bytes += linux.InodeOf(info).DiskBytes
		return nil
	})
	return bytes, err
}
