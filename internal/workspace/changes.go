package workspace

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// plan is a set of changes that is known to turn the base into a valid tree.
type plan struct {
	base    []gittree.Entry
	writes  []gittree.Change // sorted, each with a mode
	deletes []string         // sorted, all in the base
	// deleted has every changed path: true if it is deleted, false if written.
	deleted                    map[string]bool
	deletedBelow, writtenBelow map[string]int
}

func newPlan(base []gittree.Entry, changes []gittree.Change) (*plan, error) {
	p := &plan{base: base, deleted: map[string]bool{}, deletedBelow: map[string]int{}, writtenBelow: map[string]int{}}
	for _, change := range slices.SortedFunc(slices.Values(changes), byPath) {
		if err := p.add(change); err != nil {
			return nil, err
		}
	}
	for _, write := range p.writes {
		if p.writtenBelow[write.Path] > 0 || p.deletedBelow[write.Path] < countBelow(base, write.Path) {
			return nil, refuse("cannot write %q: it is a folder", write.Path)
		}
		for folder := range parents(write.Path) {
			if _, isLeaf := find(base, folder); isLeaf && !p.deleted[folder] {
				return nil, refuse("cannot write %q: %q is not a folder of this repository", write.Path, folder)
			}
		}
	}
	return p, nil
}

func byPath(a, b gittree.Change) int { return strings.Compare(a.Path, b.Path) }

func (p *plan) add(change gittree.Change) error {
	if err := checkPath(change.Path); err != nil {
		return err
	}
	if _, twice := p.deleted[change.Path]; twice {
		return refuse("%q is changed twice", change.Path)
	}
	p.deleted[change.Path] = change.Deleted
	old, inBase := find(p.base, change.Path)
	if change.Deleted {
		if inBase {
			p.deletes = append(p.deletes, change.Path)
			countInParents(p.deletedBelow, change.Path)
		}
		return nil
	}
	change.Mode = cmp.Or(change.Mode, old.Mode, gittree.Regular)
	switch change.Mode {
	case gittree.Regular, gittree.Executable, gittree.Symlink:
	case gittree.Submodule:
		if !commitID.Match(change.Content) {
			return refuse("cannot write %q: it is a submodule, which holds only a commit id", change.Path)
		}
	default:
		return refuse("cannot write %q with mode %q", change.Path, change.Mode)
	}
	p.writes = append(p.writes, change)
	countInParents(p.writtenBelow, change.Path)
	return nil
}

// emptied reports whether the changes leave nothing in a folder of the base.
func (p *plan) emptied(folder string) bool {
	return p.writtenBelow[folder] == 0 && p.deletedBelow[folder] == countBelow(p.base, folder)
}

func countInParents(counts map[string]int, name string) {
	for folder := range parents(name) {
		counts[folder]++
	}
}

// parents yields the folders above a path, the nearest first.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(name); folder != "." && yield(folder); {
			folder = path.Dir(folder)
		}
	}
}
