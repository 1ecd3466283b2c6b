package editor

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/draftproof/draftproof/internal/gittree"
)

var errTooLarge = fmt.Errorf("it is larger than %d MiB, the most that the file tools handle", MaxFileBytes>>20)

// reader makes reading many files of one volume cheap. It reuses its buffer, and
// keeps the last folder open because os.Root opens every component of a path.
type reader struct {
	buf     []byte
	disk    *os.Root
	dirName string
	dir     *os.Root
}

func (r *reader) close() {
	if r.dir != nil {
		_ = r.dir.Close() // it was only read
	}
}

// readDisk reads with r or, if that is nil, into a buffer that the caller may keep.
func readDisk(disk *os.Root, entry gittree.Entry, r *reader) ([]byte, error) {
	if entry.Mode == gittree.Symlink {
		target, err := disk.Readlink(entry.Path)
		return []byte(target), err
	}
	if entry.Size > MaxFileBytes {
		return nil, errTooLarge
	}
	if r == nil {
		r = &reader{}
		defer r.close()
	}
	if name := path.Dir(entry.Path); name != r.dirName || disk != r.disk {
		dir, err := disk.OpenRoot(name)
		if err != nil {
			return nil, err
		}
		r.close()
		r.disk, r.dirName, r.dir = disk, name, dir
	}
	// Without O_NONBLOCK, Go spends four more system calls on switching it on and off.
	file, err := r.dir.OpenFile(path.Base(entry.Path), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r.buf = slices.Grow(r.buf[:0], int(entry.Size))[:entry.Size]
	_, err = io.ReadFull(file, r.buf)
	return r.buf, err
}

// dependency is a host folder of sources that may only be read. Anything in it
// but files, folders and links is left out, since opening a FIFO would block.
type dependency struct {
	host string
	disk *os.Root
}

// open is tried at each use, because set-up may fill the folder after the editor starts.
func (d *dependency) open() bool {
	if d.disk == nil {
		if resolved, err := filepath.EvalSymlinks(d.host); err == nil && resolved == filepath.Clean(d.host) {
			d.disk, _ = os.OpenRoot(resolved)
		}
	}
	return d.disk != nil
}

func (d *dependency) stat(name string) gittree.Entry {
	entry := gittree.Entry{Path: name}
	if !d.open() {
		return entry
	}
	switch info, err := d.disk.Lstat(path.Clean(name)); {
	case err != nil:
	case info.IsDir():
		entry.Mode = folder
	case info.Mode().IsRegular():
		entry.Mode, entry.Size = gittree.Regular, info.Size()
	case info.Mode()&fs.ModeSymlink != 0:
		entry.Mode = gittree.Symlink
	}
	return entry
}

func (d *dependency) children(dir string) []gittree.Entry {
	// A folder that can't be read looks empty, as it does to the sandbox.
	found, _ := fs.ReadDir(d.disk.FS(), path.Clean(dir))
	var children []gittree.Entry
	for _, item := range found {
		if entry := d.stat(path.Join(dir, item.Name())); entry.Mode != "" {
			children = append(children, entry)
		}
	}
	return children
}

func (d *dependency) read(entry gittree.Entry, r *reader) ([]byte, error) {
	return readDisk(d.disk, entry, r)
}
