package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestOpenClearsOnlyWhatNobodyHolds(t *testing.T) {
	s := newStore(t)
	live, err := s.Temp()
	check(t, err)
	defer live.Close()
	dead, err := s.Temp()
	check(t, err)
	dead.slot.release() // As the kernel does when a process dies.

	openStore(t, s.dir)
	if !exists(live.Dir) || exists(dead.Dir) {
		t.Errorf("live folder kept: %v; abandoned folder kept: %v", exists(live.Dir), exists(dead.Dir))
	}
}

func TestKeptFilesOutliveARestartButNotAReboot(t *testing.T) {
	c := checkoutOf(t, tree{"a": file("1")})
	check(t, c.Close())
	if openStore(t, c.store.dir); !exists(c.Dir) {
		t.Error("a restart dropped the checkout")
	}
	check(t, os.WriteFile(filepath.Join(c.store.dir, "stamp"), []byte("an earlier boot"), 0o600))
	if openStore(t, c.store.dir); exists(c.Dir) {
		t.Error("a checkout that a power cut may have torn was kept")
	}
}

func TestLeastRecentlyUsedGoesFirstAndNeverWhileInUse(t *testing.T) {
	c := checkoutOf(t, tree{"a": file("1")})
	caches := map[string]*Cache{}
	for _, key := range []string{"held", "old", "recent"} {
		cache, err := c.Cache(t.Context(), CacheKey{Series: key}, fillWith(strings.Repeat("x", 2*minSlotBytes)))
		check(t, err)
		defer cache.Close()
		caches[key] = cache
	}
	check(t, errors.Join(caches["old"].Close(), caches["recent"].Close()))
	for key, age := range map[string]time.Duration{"held": 2 * time.Hour, "old": time.Hour} {
		check(t, os.Chtimes(c.cachePath(CacheKey{Series: key}), time.Time{}, time.Now().Add(-age)))
	}

	// Room for the mirror, the checkout and two caches.
	_, err := Open(Config{Dir: c.store.dir, UID: sandboxID, GID: sandboxID, MaxBytes: 7 * minSlotBytes})
	check(t, err)
	for key, want := range map[string]bool{"held": true, "old": false, "recent": true} {
		if exists(c.CacheDir(CacheKey{Series: key})) != want {
			t.Errorf("cache %q kept: %v", key, !want)
		}
	}

	c.store.maxBytes = 1
	check(t, errors.Join(caches["held"].Close(), c.Close()))
	if left := children(c.store.repoDir("1")); len(left) > 0 {
		t.Errorf("still over the bound with %q", left)
	}
}

func TestRemoveWaitsForUsersThenLeavesNothing(t *testing.T) {
	c := checkoutOf(t, tree{"a": file("1")})
	cache, err := c.Cache(t.Context(), CacheKey{Series: "key"}, fillWith("module"))
	check(t, err)
	check(t, errors.Join(cache.Close(), c.Remember("key", nil)))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := c.store.Remove(ended, "1"); !errors.Is(err, context.Canceled) || !exists(c.Dir) {
		t.Fatalf("a checkout in use was not waited for: %v", err)
	}
	check(t, errors.Join(c.Close(), c.store.Remove(t.Context(), "1"), c.store.Remove(t.Context(), "1")))
	if left := append(children(c.store.reposDir()), children(c.store.tempDir())...); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}

func TestContentBelongsToTheSandboxAndIsClosedToOthers(t *testing.T) {
	c := checkoutOf(t, awkwardFiles)
	layer, err := c.Layer(changesBetween(tree{"bin/tool": file("")}, tree{"new/file": file("")}), nil)
	check(t, err)
	defer layer.Close()
	cache, err := c.Cache(t.Context(), CacheKey{Series: "key"}, func(string) error { return nil })
	check(t, err)
	defer cache.Close()

	uid := os.Geteuid()
	if uid == 0 {
		uid = sandboxID
	}
	for _, dir := range []string{c.Dir, layer.Dir, cache.Dir} {
		check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Sys().(*syscall.Stat_t).Uid != uint32(uid) {
				t.Errorf("%q does not belong to uid %d", path, uid)
			}
			return err
		}))
		if output, err := asSandbox("ls", "-R", dir); err != nil {
			t.Errorf("the sandbox's user cannot read %s: %s", dir, output)
		}
	}
	for _, private := range []string{c.slot.path, c.mirror.path, layer.slot.path, cache.slot.path} {
		info, err := os.Stat(private)
		check(t, err)
		if info.Mode().Perm() != 0o700 {
			t.Errorf("%s has mode %v", private, info.Mode())
		}
		if owner := int(info.Sys().(*syscall.Stat_t).Uid); private == c.mirror.path && owner != os.Geteuid() {
			t.Errorf("the mirror belongs to uid %d", owner)
		}
	}
}
