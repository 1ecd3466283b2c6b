package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"github.com/draftproof/draftproof/internal/gittree"
)

// maxReadBytes bounds Checkout.ReadFile, which is meant for settings and manifests.
const maxReadBytes = 16 << 20

// ReadFile reads a file, following symbolic links only inside the tree. The
// error is fs.ErrNotExist if it is missing.
func (c *Checkout) ReadFile(path string) ([]byte, error) {
	return readBeneath(c.Dir, path, 0, maxReadBytes)
}

// content returns what a change that gives the entry would hold.
func (c *Checkout) content(entry gittree.Entry) ([]byte, error) {
	switch file := filepath.Join(c.Dir, entry.Path); entry.Mode {
	case gittree.Submodule:
		return []byte(entry.Blob), nil
	case gittree.Symlink:
		target, err := os.Readlink(file)
		return []byte(target), err
	default:
		return os.ReadFile(file)
	}
}

// ReadFile reads a regular file of at most limit bytes. The sandbox may have
// written here, so no link is followed.
func (t *Temp) ReadFile(path string, limit int64) ([]byte, error) {
	return readBeneath(t.Dir, path, unix.RESOLVE_NO_SYMLINKS, limit)
}

// Open makes the folder an [fs.FS] that follows no link and opens only regular files and folders.
func (t *Temp) Open(name string) (fs.File, error) {
	file, err := openBeneath(t.Dir, name, unix.RESOLVE_NO_SYMLINKS)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.Join(&fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}, err, file.Close())
	}
	return file, nil
}

func readBeneath(dir, path string, resolve uint64, limit int64) ([]byte, error) {
	file, err := openBeneath(dir, path, resolve)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%q is not a regular file", path)
	}
	content, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%q is larger than the limit of %s", path, humanize.IBytes(uint64(limit)))
	}
	return content, err
}

func openBeneath(dir, path string, resolve uint64) (*os.File, error) {
	top, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer top.Close()
	// Without O_NONBLOCK, opening a FIFO would wait for a writer.
	how := &unix.OpenHow{Flags: unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH | resolve}
	fd, err := unix.Openat2(int(top.Fd()), path, how)
	// The kernel asks for another try when any rename on the machine overlaps a step through "..".
	for errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR) {
		fd, err = unix.Openat2(int(top.Fd()), path, how)
	}
	switch {
	case err == nil:
		return os.NewFile(uintptr(fd), path), nil
	case errors.Is(err, unix.ENOTDIR):
		err = fs.ErrNotExist
	case errors.Is(err, unix.EXDEV):
		err = errors.New("it leads outside the tree")
	case errors.Is(err, unix.ELOOP):
		err = errors.New("it goes through a symbolic link that cannot be followed")
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: err}
}
