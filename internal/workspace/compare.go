package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Changes are held in memory, so these bound what ChangesTo and Carry return.
const (
	maxChangedFiles = 10_000
	maxChangedBytes = 64 << 20
)

// ChangesTo returns the sorted changes that turn c's tree into exactly other's.
// The error is a *Refusal if they are too large, or if no changes can do that.
func (c *Checkout) ChangesTo(other *Checkout) ([]gittree.Change, error) {
	if c.Tree == other.Tree {
		return nil, nil
	}
	changes, written, err := compare(c.Entries, other.Entries)
	if err != nil {
		return nil, err
	}
	for _, entry := range written {
		content, err := other.content(entry)
		if err != nil {
			return nil, err
		}
		changes = append(changes, gittree.Change{Path: entry.Path, Mode: entry.Mode, Content: content})
	}
	slices.SortFunc(changes, byPath)
	if err := c.checkGives(changes, other); err != nil {
		return nil, err
	}
	return changes, nil
}

// compare returns the deletions that lead from one listing to another, and the entries to write.
func compare(from, to []gittree.Entry) (deletions []gittree.Change, written []gittree.Entry, err error) {
	for _, entry := range from {
		if _, kept := find(to, entry.Path); !kept {
			deletions = append(deletions, gittree.Change{Path: entry.Path, Deleted: true})
		}
	}
	written = difference(to, from)
	var bytes int64
	for _, entry := range written {
		bytes += entry.Size
	}
	switch {
	case len(deletions)+len(written) > maxChangedFiles:
		return nil, nil, refuse("the change touches more than the limit of %s files", humanize.Comma(maxChangedFiles))
	case bytes > maxChangedBytes:
		return nil, nil, refuse("the changed files are larger than the limit of %s", humanize.IBytes(maxChangedBytes))
	}
	return deletions, written, nil
}

// checkGives catches trees that differ in more than their leaves, which listings don't show.
func (c *Checkout) checkGives(changes []gittree.Change, other *Checkout) error {
	p, err := newPlan(c.Entries, changes)
	if err != nil {
		return err
	}
	return c.inScratch(func(gitDir string) error {
		tree, err := c.importPlan(context.Background(), gitDir, p)
		if err == nil && tree != other.Tree {
			return refuse("commits %.7s and %.7s differ by an empty folder or a file mode that git itself would not write", c.Commit, other.Commit)
		}
		return err
	})
}

// Stack adds up first, which applies to c, and then, which applies to the result.
// The sum applies to c, is sorted, and has no change that leaves a path as c has it.
func (c *Checkout) Stack(first, then []gittree.Change) []gittree.Change {
	latest := map[string]gittree.Change{}
	for _, change := range slices.Concat(first, then) {
		old, _ := find(c.Entries, change.Path)
		if earlier, changed := latest[change.Path]; changed {
			old.Mode = earlier.Mode
		}
		if change.Deleted {
			change = gittree.Change{Path: change.Path, Deleted: true}
		} else {
			change.Mode = cmp.Or(change.Mode, old.Mode, gittree.Regular)
		}
		latest[change.Path] = change
	}
	return slices.DeleteFunc(slices.SortedFunc(maps.Values(latest), byPath), c.has)
}

// has reports whether a path already is as the change would leave it.
func (c *Checkout) has(change gittree.Change) bool {
	switch entry, inBase := find(c.Entries, change.Path); {
	case change.Deleted:
		return !inBase
	case entry.Mode != change.Mode:
		return false
	case entry.Mode == gittree.Submodule:
		return entry.Blob == string(change.Content)
	default:
		return entry.Size == int64(len(change.Content)) && entry.Blob == fmt.Sprintf("%x", blobObject.id(change.Content))
	}
}
