package workspace

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Cache is what set-up left behind. Dir holds `home` and `workspace`; use them only as lower layers.
type Cache struct {
	Dir  string
	slot *slot
}

// Close lets the cache be evicted.
func (c *Cache) Close() error {
	c.slot.leave()
	c.slot.store.tidy()
	return nil
}

// CacheKey names a cache. A new Version takes the place of the older ones of its Series, of which only a few are kept.
type CacheKey struct{ Series, Version string }

func (k CacheKey) name() string { return versionName("cache", k.Series, k.Version) }

// CacheDir returns where the repository's cache of that key is or will be.
func (c *Checkout) CacheDir(key CacheKey) string { return filesIn(c.cachePath(key)) }

func (c *Checkout) cachePath(key CacheKey) string {
	return filepath.Join(c.store.repoDir(c.key), key.name())
}

func digest(key string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(key))) }

// Cache returns the repository's cache of that key. If there is none, one caller
// at a time runs fill on a folder that holds empty `home` and `workspace`
// folders, which becomes the cache only if fill succeeds.
func (c *Checkout) Cache(ctx context.Context, key CacheKey, fill func(dir string) error) (*Cache, error) {
	var kept *slot
	err := c.store.inTurn(ctx, c.key+"-"+key.name(), func(*slot) (err error) {
		if kept, err = c.store.share(c.cachePath(key)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if kept, err = c.store.newLayer(); err != nil {
			return err
		}
		if err := c.fillCache(kept, c.cachePath(key), fill); err != nil {
			return errors.Join(err, kept.discard())
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &Cache{Dir: kept.files(), slot: kept}, nil
}

func (c *Checkout) fillCache(t *slot, path string, fill func(dir string) error) error {
	home, workspace := filepath.Join(t.files(), "home"), filepath.Join(t.files(), "workspace")
	if err := errors.Join(c.store.owner.makeDir(home), c.store.owner.makeDir(workspace)); err != nil {
		return err
	}
	if err := fill(t.files()); err != nil {
		return err
	}
	if err := walk(workspace, c.pruneTracked); err != nil {
		return err
	}
	if err := t.measure(); err != nil {
		return err
	}
	return t.keep(path)
}

// pruneTracked removes what set-up did to the checkout's own files. The cache
// lies below the checkouts of other commits too, where a file that they have
// deleted would show through.
func (c *Checkout) pruneTracked(parent *os.Root, name string, info fs.FileInfo) error {
	entry, tracked := find(c.Entries, name)
	isWhiteout := info.Mode()&fs.ModeCharDevice != 0
	if isWhiteout || tracked && entry.Mode != gittree.Submodule {
		return parent.RemoveAll(info.Name())
	}
	// A tracked folder stays only for the untracked files in it.
	if tracked || countBelow(c.Entries, name) > 0 {
		if err := parent.Remove(info.Name()); !errors.Is(err, syscall.ENOTEMPTY) {
			return err
		}
	}
	return nil
}
