package editor

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// folder is git's mode for a tree. Listings of a commit hold only leaves, so folders are inferred.
const folder gittree.Mode = "040000"

// volume is a set of files that the model sees under one absolute path. Names
// are clean, relative and free of symbolic links; "" is the top folder.
type volume interface {
	// stat returns an entry with no mode if nothing is there.
	stat(name string) gittree.Entry
	children(dir string) []gittree.Entry
	// read returns a file's bytes or a link's target, which the caller must not
	// change. It may be called concurrently, each caller with its own reader or nil.
	read(entry gittree.Entry, r *reader) ([]byte, error)
}

// tree is a base commit's files, if any, plus changes held in memory.
type tree struct {
	disk       *os.Root
	base, live []gittree.Entry
	changes    map[string]gittree.Change
	// lines counts, by path, those that differ from the base.
	lines map[string]int
	// linked are the entries that lie on linkedDisk, and submodules the folders that they fill.
	linked, submodules map[string]bool
	linkedDisk         *os.Root
}

func newTree(disk *os.Root, base []gittree.Entry) *tree {
	return &tree{disk: disk, base: base, live: slices.Clone(base), changes: map[string]gittree.Change{}, lines: map[string]int{}}
}

func find(entries []gittree.Entry, name string) (int, bool) {
	return slices.BinarySearchFunc(entries, name, func(e gittree.Entry, name string) int { return strings.Compare(e.Path, name) })
}

// beneath returns the entries at any depth under dir.
func beneath(entries []gittree.Entry, dir string) []gittree.Entry {
	if dir == "" {
		return entries
	}
	start, _ := find(entries, dir+"/")
	end, _ := find(entries, dir+string('/'+1))
	return entries[start:end]
}

func lookUp(entries []gittree.Entry, name string) gittree.Entry {
	if i, ok := find(entries, name); ok {
		return entries[i]
	}
	if name == "" || len(beneath(entries, name)) > 0 {
		return gittree.Entry{Path: name, Mode: folder}
	}
	return gittree.Entry{Path: name}
}

func isFile(entry gittree.Entry) bool {
	return entry.Mode == gittree.Regular || entry.Mode == gittree.Executable
}

func (t *tree) stat(name string) gittree.Entry { return lookUp(t.live, name) }

func (t *tree) children(dir string) []gittree.Entry {
	prefix := strings.TrimPrefix(dir+"/", "/")
	var children []gittree.Entry
	for rest := beneath(t.live, dir); len(rest) > 0; {
		child, size := rest[0], 1
		if name, _, nested := strings.Cut(child.Path[len(prefix):], "/"); nested {
			child = gittree.Entry{Path: prefix + name, Mode: folder}
			size = len(beneath(rest, child.Path))
		}
		children = append(children, child)
		rest = rest[size:]
	}
	return children
}

func (t *tree) read(entry gittree.Entry, r *reader) ([]byte, error) {
	if change, ok := t.changes[entry.Path]; ok {
		return change.Content, nil
	}
	return readDisk(t.diskOf(entry.Path), entry, r)
}

// original returns the base's content of a file, and whether the base has such a file.
func (t *tree) original(name string) ([]byte, bool) {
	entry := lookUp(t.base, name)
	if !isFile(entry) {
		return nil, false
	}
	content, err := readDisk(t.diskOf(name), entry, nil)
	return content, err == nil
}

func (t *tree) apply(change gittree.Change) {
	entry := gittree.Entry{Path: change.Path, Mode: change.Mode, Size: int64(len(change.Content))}
	switch i, exists := find(t.live, change.Path); {
	case change.Deleted && exists:
		t.live = slices.Delete(t.live, i, i+1)
	case exists:
		t.live[i] = entry
	case !change.Deleted:
		t.live = slices.Insert(t.live, i, entry)
	}
	if t.equalsBase(change) {
		delete(t.changes, change.Path)
		delete(t.lines, change.Path)
	} else {
		t.changes[change.Path], t.lines[change.Path] = change, t.linesChangedBy(change)
	}
}

func (t *tree) equalsBase(change gittree.Change) bool {
	i, inBase := find(t.base, change.Path)
	if change.Deleted {
		return !inBase
	}
	if !inBase || t.base[i].Mode != change.Mode || t.base[i].Size != int64(len(change.Content)) {
		return false
	}
	original, ok := t.original(change.Path)
	return ok && bytes.Equal(original, change.Content)
}

func (t *tree) changedBytes() int {
	total := 0
	for _, change := range t.changes {
		total += len(change.Content)
	}
	return total
}

func (t *tree) sortedChanges() []gittree.Change {
	return slices.SortedFunc(maps.Values(t.changes), func(a, b gittree.Change) int { return strings.Compare(a.Path, b.Path) })
}
