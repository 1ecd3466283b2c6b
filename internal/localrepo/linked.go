package localrepo

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/workspace"
)

// submodule finds the person's own clone of a submodule. It never uses the address.
func (r Repo) submodule(ctx context.Context, declared workspace.Submodule) (workspace.Source, error) {
	folder := filepath.Join(r.WorkTree, declared.Path)
	if _, err := os.Lstat(filepath.Join(folder, ".git")); r.WorkTree != "" && err == nil {
		if inner, err := Open(ctx, folder); err == nil && inner.gitDir != r.gitDir {
			return inner.Source(), nil
		}
	}
	// Git keeps it here while another branch is checked out.
	gitDir := filepath.Join(r.gitDir, "modules", declared.Name)
	if _, err := os.Stat(filepath.Join(gitDir, "HEAD")); err == nil && filepath.IsLocal(declared.Name) {
		return Repo{dir: gitDir, gitDir: gitDir}.Source(), nil
	}
	return workspace.Source{}, workspace.Absent("a submodule that this clone lacks: run `git submodule update --init --recursive`")
}

// lfs reads the objects that Git LFS has downloaded into the clone.
func (r Repo) lfs(_ context.Context, pointers []gittree.Pointer, use func(gittree.Pointer, io.Reader) error) (absent error) {
	for _, pointer := range pointers {
		file, err := os.Open(filepath.Join(r.gitDir, "lfs", "objects", pointer.OID[:2], pointer.OID[2:4], pointer.OID))
		if errors.Is(err, fs.ErrNotExist) {
			absent = workspace.Absent("in LFS, and not in this clone: run `git lfs pull`")
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(use(pointer, file), file.Close()); err != nil {
			return err
		}
	}
	return absent
}
