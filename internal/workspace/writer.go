package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

// treeWriter writes a tree's leaves below one folder and never outside it, for
// the sandbox's user and with git's modes whatever the umask.
type treeWriter struct {
	root   *os.Root
	owner  owner
	buffer []byte
	// The last folder written to stays open, as sorted paths mostly share it.
	folder     *os.Root
	folderName string
}

func writeTree(dir string, owner owner, write func(*treeWriter) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	w := &treeWriter{root: root, owner: owner, buffer: make([]byte, 64<<10)}
	defer w.closeFolder()
	return write(w)
}

func (w *treeWriter) closeFolder() {
	if w.folder != nil {
		w.folder.Close()
		w.folder = nil
	}
}

func (w *treeWriter) enter(folder string) (err error) {
	if w.folder != nil && w.folderName == folder {
		return nil
	}
	w.closeFolder()
	if err := w.makeFolder(folder); err != nil {
		return err
	}
	w.folderName = folder
	w.folder, err = w.root.OpenRoot(folder)
	return err
}

func (w *treeWriter) makeFolder(folder string) error {
	if folder == "." {
		return nil
	}
	err := w.root.Mkdir(folder, 0o755)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		if err = w.makeFolder(path.Dir(folder)); err == nil {
			err = w.root.Mkdir(folder, 0o755)
		}
	}
	if err != nil {
		return err
	}
	return errors.Join(w.root.Chmod(folder, 0o755), w.root.Lchown(folder, w.owner.uid, w.owner.gid))
}

// create writes a leaf that must not exist yet. A submodule is an empty folder.
func (w *treeWriter) create(name string, mode gittree.Mode, content io.Reader) error {
	if mode == gittree.Submodule {
		return w.makeFolder(name)
	}
	if err := w.enter(path.Dir(name)); err != nil {
		return err
	}
	if mode == gittree.Symlink {
		return w.link(name, content)
	}
	permissions := fs.FileMode(0o644)
	if mode == gittree.Executable {
		permissions = 0o755
	}
	// O_NONBLOCK changes nothing for a file, but spares Go four system calls.
	file, err := w.folder.OpenFile(path.Base(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, permissions)
	if err != nil {
		return err
	}
	// Hiding the file's ReadFrom makes the copy use our buffer instead of a new one.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, content, w.buffer)
	return errors.Join(err, file.Chown(w.owner.uid, w.owner.gid), file.Chmod(permissions), file.Close())
}

func (w *treeWriter) link(name string, content io.Reader) error {
	target, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	if bytes.IndexByte(target, 0) >= 0 {
		return refuse("the symbolic link %q has no usable target", name)
	}
	if err := w.folder.Symlink(string(target), path.Base(name)); err != nil {
		return err
	}
	return w.folder.Lchown(path.Base(name), w.owner.uid, w.owner.gid)
}

// whiteout marks name as absent for overlayfs.
func (w *treeWriter) whiteout(name string) error {
	if err := w.enter(path.Dir(name)); err != nil {
		return err
	}
	folder, err := w.folder.Open(".")
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := linux.Whiteout(folder, path.Base(name)); err != nil {
		return fmt.Errorf("mask %q: %w (this needs Linux 5.8 or later, and in a container the data folder must be a volume)", name, err)
	}
	return w.folder.Lchown(path.Base(name), w.owner.uid, w.owner.gid)
}

// remove deletes a leaf and the folders that this leaves empty.
func (w *treeWriter) remove(name string) error {
	w.closeFolder()
	for ; name != "."; name = path.Dir(name) {
		if err := w.root.Remove(name); errors.Is(err, syscall.ENOTEMPTY) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}
