package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/gittree"
)

func fillWith(content string) func(string) error {
	return func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "home", "module"), []byte(content), 0o644)
	}
}

func TestCacheIsFilledOnceAndOnlyWhole(t *testing.T) {
	c := checkoutOf(t, tree{})
	failure := errors.New("set-up failed")
	_, err := c.Cache(t.Context(), CacheKey{Series: "go/1"}, func(dir string) error { return errors.Join(fillWith("half")(dir), failure) })
	if !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}

	var fills atomic.Int32
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			cache, err := c.Cache(t.Context(), CacheKey{Series: "go/1"}, func(dir string) error {
				fills.Add(1)
				if len(children(filepath.Join(dir, "home"))) > 0 {
					return errors.New("the failed fill shows")
				}
				return fillWith("whole")(dir)
			})
			if err != nil {
				return err
			}
			if cache.Dir != c.CacheDir(CacheKey{Series: "go/1"}) {
				t.Errorf("the cache is in %s, not %s", cache.Dir, c.CacheDir(CacheKey{Series: "go/1"}))
			}
			return cache.Close()
		})
	}
	check(t, group.Wait())
	if fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
	wantTree(t, onDisk(t, filepath.Join(c.CacheDir(CacheKey{Series: "go/1"}), "home")), tree{"module": file("whole")})
}

func TestCacheKeepsNothingOfTheCheckout(t *testing.T) {
	c := checkoutOf(t, tree{"go.sum": file("1"), "src/a": file("1"), "web/b": file("1"), "was-file": file("1")})
	cache, err := c.Cache(t.Context(), CacheKey{Series: "key"}, func(dir string) error {
		return writeTree(filepath.Join(dir, "workspace"), c.store.owner, func(w *treeWriter) (err error) {
			for _, name := range []string{"go.sum", "src/a", "was-file/inner", "web/node_modules/dep"} {
				err = errors.Join(err, w.create(name, gittree.Regular, strings.NewReader("")))
			}
			return errors.Join(err, w.whiteout("web/b"), w.whiteout("web/.env"))
		})
	})
	check(t, err)
	defer cache.Close()
	wantTree(t, onDisk(t, filepath.Join(cache.Dir, "workspace")), tree{"web/node_modules/dep": file("")})
}

func TestRepositoriesShareNoCacheOrNote(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	commit := o.commit(tree{})
	for _, key := range []string{"1", "2"} {
		c := checkOut(t, s, Source{Key: key, URL: o.dir}, commit)
		cache, err := c.Cache(t.Context(), CacheKey{Series: "same"}, fillWith(key))
		check(t, err)
		wantTree(t, onDisk(t, filepath.Join(cache.Dir, "home")), tree{"module": file(key)})
		check(t, cache.Close())
		if value, ok := c.Recall("same"); ok {
			t.Errorf("repository %s recalls %q", key, value)
		}
		check(t, c.Remember("same", []byte(key)))
	}
}

func TestNotesAreReplacedAndBounded(t *testing.T) {
	c := checkoutOf(t, tree{})
	check(t, errors.Join(c.Remember("../base", []byte("old")), c.Remember("../base", []byte("new"))))
	if value, ok := c.Recall("../base"); !ok || string(value) != "new" {
		t.Errorf("got %q, %v", value, ok)
	}
	check(t, os.Chtimes(children(c.notesDir())[0], time.Time{}, time.Now().Add(-time.Hour)))
	for i := range maxNotes {
		check(t, c.Remember(fmt.Sprint(i), nil))
	}
	if _, ok := c.Recall("../base"); ok || len(children(c.notesDir())) != maxNotes {
		t.Error("the oldest note was not the one dropped")
	}
	wantError(t, c.Remember("large", make([]byte, maxNoteBytes+1)), "too large")
}
