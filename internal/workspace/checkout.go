package workspace

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

const checkoutPrefix = "checkout-"

var commitID = regexp.MustCompile(`^[0-9a-f]{40}$`)

// Checkout is one commit's files. Others may be using it too: never write to Dir.
type Checkout struct {
	Dir, Commit, Tree string
	// Entries is sorted by path. A submodule is an empty folder in Dir.
	Entries []gittree.Entry

	store        *Store
	key          string
	source       Source
	slot, mirror *slot
}

// Checkout returns the files of a commit, fetching it if need be. The error is a
// *Refusal if the tree is unsafe or too large. It never waits for another checkout
// to be closed, so a caller may hold any number, of one commit too.
func (s *Store) Checkout(ctx context.Context, src Source, commit string) (*Checkout, error) {
	if err := checkKey(src.Key); err != nil {
		return nil, err
	}
	if !commitID.MatchString(commit) {
		return nil, refuse("%q is not a full SHA-1 commit id", commit)
	}
	if isFull(s.dir) {
		s.tidy()
	}
	c := &Checkout{Commit: commit, store: s, key: src.Key, source: src}
	err := s.inTurn(ctx, "repo-"+src.Key, func(turn *slot) (err error) {
		if c.mirror, err = s.mirrorWith(ctx, turn, src, commit); err != nil {
			return err
		}
		if err = c.open(ctx); err != nil {
			c.mirror.leave()
		}
		return err
	})
	if err != nil {
		s.tidy()
		return nil, err
	}
	return c, nil
}

// Close lets the checkout be moved or evicted.
func (c *Checkout) Close() error {
	c.slot.leave()
	c.mirror.leave()
	c.store.tidy()
	return nil
}

func (c *Checkout) open(ctx context.Context) (err error) {
	path := filepath.Join(c.store.repoDir(c.key), checkoutPrefix+c.Commit)
	var files listing
	c.slot, err = c.store.share(path)
	if errors.Is(err, fs.ErrNotExist) {
		files, err = c.build(ctx, path)
	} else if err == nil {
		if files, err = loadListing(c.slot); err != nil {
			c.slot.release()
			c.store.evict(path)
		}
	}
	c.Dir, c.Tree, c.Entries = filesIn(path), files.Tree, files.Entries
	return err
}

func (c *Checkout) build(ctx context.Context, path string) (listing, error) {
	to, err := listCommit(ctx, c.mirror.path, c.Commit, c.store.limits)
	if err != nil {
		return to, err
	}
	var from listing
	if c.slot, from, err = c.startingPoint(); err != nil {
		return to, err
	}
	err = writeTree(c.slot.files(), c.store.owner, func(w *treeWriter) error {
		for _, entry := range difference(from.Entries, to.Entries) {
			if err := w.remove(entry.Path); err != nil {
				return err
			}
		}
		return readBlobs(ctx, c.mirror.path, difference(to.Entries, from.Entries), func(entry gittree.Entry, content io.Reader) error {
			return w.create(entry.Path, entry.Mode, content)
		})
	})
	if err == nil {
		err = to.save(c.slot)
	}
	if err == nil {
		err = c.slot.keep(path)
	}
	if err != nil {
		return to, errors.Join(err, c.slot.discard())
	}
	return to, nil
}

// startingPoint takes the repository's latest idle checkout, or else an empty one.
// Files that a move leaves alone keep their times, so build caches still hit.
func (c *Checkout) startingPoint() (*slot, listing, error) {
	for _, path := range newestFirst(children(c.store.repoDir(c.key))) {
		if !strings.HasPrefix(filepath.Base(path), checkoutPrefix) {
			continue
		}
		idle, err := c.store.take(path)
		if err != nil {
			continue
		}
		if files, err := loadListing(idle); err == nil {
			return idle, files, nil
		}
		idle.release() // The next tidying removes it.
	}
	empty, err := c.store.newLayer()
	return empty, listing{}, err
}
