package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
)

func TestOnlyTheLatestVersionsOfACacheAreKept(t *testing.T) {
	c := checkoutOf(t, tree{})
	open := func(key CacheKey) *Cache {
		cache, err := c.Cache(t.Context(), key, fillWith(key.Version))
		check(t, err)
		return cache
	}
	version := func(n int) CacheKey { return CacheKey{"api", fmt.Sprint(n)} }
	other, inUse := CacheKey{"web", "1"}, CacheKey{"api", "in use"}
	check(t, open(other).Close())
	held := open(inUse)
	defer held.Close()
	check(t, os.Chtimes(held.slot.path, time.Time{}, time.Unix(1, 0)))

	const versions = keptVersions + 3
	for n := range versions {
		cache := open(version(n))
		check(t, cache.Close())
		check(t, os.Chtimes(cache.slot.path, time.Time{}, time.Unix(int64(n+2), 0)))
	}
	for n := range versions {
		if got, want := exists(c.CacheDir(version(n))), n >= versions-keptVersions; got != want {
			t.Errorf("version %d is kept: %v, want %v", n, got, want)
		}
	}
	if !exists(c.CacheDir(other)) || !exists(c.CacheDir(inUse)) {
		t.Error("another project's cache, or one in use, was removed")
	}
}

func TestOnlyTheLatestCommitsOfASubmoduleAreKept(t *testing.T) {
	l := newLinks(t)
	for n := range keptVersions + 2 {
		c, _, err := l.link("1", tree{".gitmodules": gitmodules("lib", "lib"), "lib": l.pin(tree{"a": file(fmt.Sprint(n))})})
		check(t, err)
		check(t, c.Close())
		kept, err := fs.Glob(os.DirFS(c.store.repoDir(c.key)), "submodule-*")
		check(t, err)
		if want := min(n+1, keptVersions); len(kept) != want {
			t.Fatalf("%d commits are kept, want %d", len(kept), want)
		}
	}
}

func TestAFullMirrorIsReplacedWhileItIsInUse(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	old := checkOut(t, s, o.source(), o.commit(tree{"a": file("1"), "b": file("1")}))
	for i := range maxMirrorCommits {
		check(t, os.WriteFile(filepath.Join(old.mirror.path, commitRef(fmt.Sprint(i))), []byte(old.Commit+"\n"), 0o600))
	}
	next := checkOut(t, s, o.source(), o.commit(tree{"a": file("2"), "b": file("1")}))
	if hasCommit(old.mirror.path, next.Commit) {
		t.Error("the full mirror has grown")
	}
	changes := []gittree.Change{{Path: "b", Mode: gittree.Regular, Content: []byte("2")}}
	carried, _, err := old.Carry(t.Context(), changes, next)
	check(t, err)
	wantChanges(t, carried, changes)

	check(t, old.Close())
	checkOut(t, s, o.source(), next.Commit)
	if exists(old.mirror.path) {
		t.Error("the full mirror has outlasted its last use")
	}
}

func TestARepositoryWithNothingKeptLeavesNoFolder(t *testing.T) {
	c := checkoutOf(t, tree{})
	c.store.maxBytes = 1
	check(t, c.Close())
	c.store.tidy()
	if exists(c.store.repoDir(c.key)) {
		t.Error("its folder is still there")
	}
}
