package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

// Written is what a command did to an overlay whose writes a folder received.
type Written struct {
	// Files are sorted, and have no Blob.
	Files []gittree.Entry
	// masks are the paths that cover all that lay at or under them.
	masks map[string]bool
}

// Written reads the folder as an overlay's upper layer, and lists the wanted files and links in it.
func (t *Temp) Written(wanted func(path string) bool) (Written, error) {
	written := Written{masks: map[string]bool{}}
	err := walk(t.Dir, func(_ *os.Root, name string, info fs.FileInfo) error {
		if !info.IsDir() || linux.IsOpaque(filepath.Join(t.Dir, name)) {
			written.masks[name] = true
		}
		entry := gittree.Entry{Path: name, Mode: gittree.Regular, Size: info.Size()}
		switch mode := info.Mode(); {
		case mode&fs.ModeSymlink != 0:
			entry.Mode = gittree.Symlink
		case !mode.IsRegular():
			return nil
		case mode&0o100 != 0:
			entry.Mode = gittree.Executable
		}
		if wanted(name) {
			written.Files = append(written.Files, entry)
		}
		return nil
	})
	slices.SortFunc(written.Files, func(a, b gittree.Entry) int { return strings.Compare(a.Path, b.Path) })
	return written, err
}

// Removed reports whether a wanted file of the lower layers is gone.
func (w Written) Removed(name string) bool {
	if _, there := find(w.Files, name); there {
		return false
	}
	for folder := range parents(name) {
		if w.masks[folder] {
			return true
		}
	}
	return w.masks[name]
}
