package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

// maxReadBytes bounds Checkout.ReadFile, which is meant for settings and manifests.
const maxReadBytes = 16 << 20

// ReadFile reads a file, following symbolic links only inside the tree. The
// error is fs.ErrNotExist if it is missing.
func (c *Checkout) ReadFile(path string) ([]byte, error) {
	return readBeneath(c.Dir, path, linux.LinksInside, maxReadBytes)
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
	return readBeneath(t.Dir, path, linux.NoLinks, limit)
}

// Open makes the folder an [fs.FS] that follows no link and opens only regular files and folders.
func (t *Temp) Open(name string) (fs.File, error) {
	file, err := openBeneath(t.Dir, name, linux.NoLinks)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.Join(&fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}, err, file.Close())
	}
	return file, nil
}

func readBeneath(dir, path string, links linux.Links, limit int64) ([]byte, error) {
	file, err := openBeneath(dir, path, links)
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

func openBeneath(dir, path string, links linux.Links) (*os.File, error) {
	top, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer top.Close()
	file, err := linux.OpenBeneath(top, path, links)
	switch {
	case err == nil:
		return file, nil
	case errors.Is(err, syscall.ENOTDIR):
		err = fs.ErrNotExist
	case errors.Is(err, syscall.EXDEV):
		err = errors.New("it leads outside the tree")
	case errors.Is(err, syscall.ELOOP):
		err = errors.New("it goes through a symbolic link that cannot be followed")
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: err}
}
