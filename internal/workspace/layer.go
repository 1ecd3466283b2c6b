package workspace

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Temp is a folder of the sandbox's user that lasts until Close.
type Temp struct {
	Dir  string
	slot *slot
}

// Temp makes an empty folder.
func (s *Store) Temp() (*Temp, error) {
	layer, err := s.newLayer()
	if err != nil {
		return nil, err
	}
	return &Temp{Dir: layer.files(), slot: layer}, nil
}

// Close deletes the folder, whatever was left in it.
func (t *Temp) Close() error { return t.slot.discard() }

// Layer makes an overlay layer that, on top of Dir, shows the changed tree without the hidden files.
func (c *Checkout) Layer(changes []gittree.Change, hidden []string) (*Temp, error) {
	p, err := newPlan(c.Entries, withoutHidden(changes, hidden))
	if err != nil {
		return nil, err
	}
	layer, err := c.store.Temp()
	if err != nil {
		return nil, err
	}
	err = writeTree(layer.Dir, c.store.owner, func(w *treeWriter) error {
		for _, write := range p.writes {
			if err := w.create(write.Path, write.Mode, bytes.NewReader(write.Content)); err != nil {
				return err
			}
			if err := c.markNewer(w, write); err != nil {
				return err
			}
		}
		for _, name := range p.whiteouts(hidden) {
			if err := w.whiteout(name); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, layer.Close())
	}
	return layer, nil
}

// withoutHidden turns whatever happens to a hidden file into its deletion.
func withoutHidden(changes []gittree.Change, hidden []string) []gittree.Change {
	changes, hidden = slices.Clone(changes), slices.Sorted(slices.Values(hidden))
	for i, change := range changes {
		if _, isHidden := slices.BinarySearch(hidden, change.Path); isHidden {
			changes[i] = gittree.Change{Path: change.Path, Deleted: true}
		}
	}
	return changes
}

// markNewer dates a changed file at least a second after the one it covers.
// Python, for one, takes the same size and second to mean the same content.
func (c *Checkout) markNewer(w *treeWriter, write gittree.Change) error {
	if _, inBase := find(c.Entries, write.Path); !inBase || write.Mode == gittree.Symlink {
		return nil
	}
	old, err := os.Lstat(filepath.Join(c.Dir, write.Path))
	if err != nil || time.Since(old.ModTime()) > 2*time.Second {
		return err
	}
	earliest := time.Unix(max(old.ModTime().Unix()+1, time.Now().Unix()), int64(time.Now().Nanosecond()))
	return w.root.Chtimes(write.Path, time.Time{}, earliest)
}

// whiteouts returns the paths to mask, none inside another.
func (p *plan) whiteouts(hidden []string) []string {
	// A new submodule is a folder, through which an old folder's files would show.
	masks, isSubmodule := map[string]bool{}, map[string]bool{}
	for _, write := range p.writes {
		isSubmodule[write.Path] = write.Mode == gittree.Submodule
	}
	for _, name := range slices.Concat(p.deletes, hidden) {
		if _, inBase := find(p.base, name); !inBase {
			continue
		}
		for folder := range parents(name) {
			if p.emptied(folder) && !isSubmodule[folder] {
				name = folder
			}
		}
		// A new file or folder of that name covers the old one by itself.
		if deleted, changed := p.deleted[name]; (deleted || !changed) && p.writtenBelow[name] == 0 {
			masks[name] = true
		}
	}
	return slices.Sorted(maps.Keys(masks))
}
