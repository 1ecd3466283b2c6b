package workspace

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

// Linked is what a commit points to without holding it: the files of its submodules, and LFS content.
// The zero value has none.
type Linked struct {
	// Dir is an overlay layer for the top of the checkout. It is empty if there is nothing to show.
	Dir string
	// Entries are the layer's leaves, sorted. An LFS file has its pointer's blob and its content's size.
	Entries []gittree.Entry
	// Submodules are the paths of those that are present, and LFS those of the commit's own LFS files.
	Submodules, LFS []string
	// Secret are the entries that a submodule's own [Source.Hides].
	Secret []string
	// Key changes with the layer's content.
	Key string

	missing map[string][]string // paths by reason
	layer   *Temp
}

// Missing are files or folders that are not as the tree has them, for one reason.
type Missing struct {
	// Paths are the first of Count.
	Paths []string `json:"paths"`
	Count int      `json:"count"`
	// Why is plain code's own text. It can follow the paths in brackets.
	Why string `json:"why"`
}

const maxMissingPaths = 8

// Absent is a [Source]'s reason, in the form of [Missing.Why], why it has nothing to give. Trying again won't help.
type Absent string

func (a Absent) Error() string { return string(a) }

// linker gathers a Linked. The limits of one tree hold for all submodules together.
type linker struct {
	Linked
	checkout *Checkout
	wantsLFS func(path string) bool
	record   record.Func

	keys            []string
	used            limits
	tried, lfsFiles int
	lfsBytes        int64
}

// part is the commit itself, or a submodule's at a path.
type part struct {
	source  Source
	at, dir string
	entries []gittree.Entry
	depth   int
}

// Link fetches the commit's submodules, and those LFS files that are wanted. What cannot
// be had is no error, but [Linked.Missing]. All is kept as this repository's alone.
func (c *Checkout) Link(ctx context.Context, wantsLFS func(path string) bool, rec record.Func) (Linked, error) {
	l := &linker{checkout: c, wantsLFS: wantsLFS, record: rec, Linked: Linked{missing: map[string][]string{}}}
	if err := l.add(ctx, part{source: c.source, dir: c.Dir, entries: c.Entries}); err != nil {
		return Linked{}, errors.Join(err, l.Close())
	}
	slices.SortFunc(l.Entries, func(a, b gittree.Entry) int { return strings.Compare(a.Path, b.Path) })
	if len(l.keys) > 0 {
		l.Key = digest(strings.Join(l.keys, "\x00"))
	}
	return l.Linked, nil
}

func (l *linker) add(ctx context.Context, p part) error {
	fetched, err := l.addLFS(ctx, p)
	if err != nil {
		return err
	}
	present, err := l.addSubmodules(ctx, p)
	if err != nil {
		return err
	}
	if p.depth == 0 {
		l.LFS = slices.Sorted(maps.Keys(fetched))
		return nil
	}
	return l.show(p, p.dir, slices.DeleteFunc(slices.Clone(p.entries), func(entry gittree.Entry) bool { return fetched[entry.Path] || present[entry.Path] }))
}

// show puts files of a kept folder into the layer. Hard links cost no space, keep
// the times that build caches go by, and outlast the folder's eviction.
func (l *linker) show(p part, from string, entries []gittree.Entry) (err error) {
	if l.layer == nil {
		if l.layer, err = l.checkout.store.Temp(); err != nil {
			return err
		}
		l.Dir = l.layer.Dir
	}
	return writeTree(l.Dir, l.checkout.store.owner, func(w *treeWriter) error {
		for _, entry := range entries {
			own := entry.Path
			entry.Path = path.Join(p.at, own)
			l.Entries = append(l.Entries, entry)
			if p.source.Hides != nil && p.source.Hides(own) {
				l.Secret = append(l.Secret, entry.Path)
			}
			if entry.Mode == gittree.Submodule {
				err = w.makeFolder(entry.Path)
			} else if err = w.enter(path.Dir(entry.Path)); err == nil {
				err = os.Link(filepath.Join(from, own), filepath.Join(l.Dir, entry.Path))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// onRecord makes a download, between its two rows.
func (l *linker) onRecord(ctx context.Context, at string, detail map[string]any, download func() error) error {
	action := record.Action{Name: record.SourceFetch, Outcome: record.Intent, Path: at, Detail: detail}
	if err := l.record(ctx, action); err != nil {
		return err
	}
	err := download()
	if action.Outcome = record.Done; err != nil {
		action.Outcome, action.Content = record.Failed, []byte(err.Error())
	}
	if recordErr := l.record(ctx, action); recordErr != nil {
		return recordErr
	}
	return err
}

func (l *linker) miss(why string, p part, name string) {
	l.missing[why] = append(l.missing[why], path.Join(p.at, name))
}

// Hide takes files out of the layer. Call it before any sandbox sees Dir.
func (l Linked) Hide(hidden []string) error {
	for _, name := range hidden {
		if entry, ok := find(l.Entries, name); ok && entry.Mode != gittree.Submodule {
			if err := os.Remove(filepath.Join(l.Dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

// Missing says what a view of base plus changes lacks. Only what the base points to is ever fetched.
func (l Linked) Missing(base *Checkout, changes []gittree.Change) (all []Missing) {
	missing := map[string][]string{}
	maps.Copy(missing, l.missing)
	for _, change := range changes {
		if why := base.WhyUnfetched(change); why != "" {
			missing[why] = append(missing[why], change.Path)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(missing)) {
		paths := missing[why]
		all = append(all, Missing{Paths: paths[:min(len(paths), maxMissingPaths)], Count: len(paths), Why: why})
	}
	return all
}

// WhyUnfetched gives a [Missing.Why] for a change to a submodule or an LFS pointer, and nothing for any other.
func (c *Checkout) WhyUnfetched(change gittree.Change) string {
	if old, _ := find(c.Entries, change.Path); change.Mode == gittree.Submodule || old.Mode == gittree.Submodule {
		return "a submodule that this pull request adds, moves or removes: only the base's commit of it is fetched"
	}
	if _, ok := gittree.ParsePointer(change.Content); ok {
		return "LFS pointers that this pull request changes: only the base's LFS files are fetched"
	}
	return ""
}

// Close deletes the layer.
func (l Linked) Close() error {
	if l.layer == nil {
		return nil
	}
	return l.layer.Close()
}
