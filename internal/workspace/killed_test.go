package workspace

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// killedAt tells a copy of the test binary its store, source and commit.
const killedAt = "WORKSPACE_TEST_KILLED_AT"

func TestNothingThatAKilledProcessLeftIsUsed(t *testing.T) {
	if given := strings.Split(os.Getenv(killedAt), "\n"); len(given) == 3 {
		c := checkOut(t, openStore(t, given[0]), Source{Key: "1", URL: given[1]}, given[2])
		_, err := c.Cache(t.Context(), CacheKey{}, func(dir string) error {
			check(t, os.WriteFile(filepath.Join(dir, "home", "half"), nil, 0o600))
			select {}
		})
		t.Fatal(err)
	}
	o, files := newOrigin(t), tree{}
	first := o.commit(tree{"old": file("1")})
	noise := make([]byte, 1<<20)
	_, _ = rand.Read(noise)
	for i := range 200 {
		files[fmt.Sprintf("dir/%03d", i)] = file("same")
	}
	files["noise"] = file(string(noise))
	second := o.child(first, files)

	// Each is a sign that a step has begun. If it passes unseen, the process is killed at the last.
	const last = "temp/*/files/home/half"
	for _, sign := range []string{
		"repos/1/mirror-*/objects/pack/tmp_pack_*", "repos/1/mirror-*/objects/pack/*.keep", "repos/1/mirror-*/shallow.lock",
		"repos/1/mirror-*/" + commitRef(second), "temp/*/files/dir/010", "temp/*/files/noise", last,
	} {
		dir := tempDir(t)
		check(t, checkOut(t, openStore(t, dir), o.source(), first).Close())
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
		child.Env = append(os.Environ(), killedAt+"="+dir+"\n"+o.dir+"\n"+second)
		check(t, child.Start())
		ended, end := context.WithCancel(t.Context())
		go func() { _ = child.Wait(); end() }()
		for !holdsMatch(dir, sign) && !holdsMatch(dir, last) {
			check(t, ended.Err())
		}
		killWithItsGit(child.Process.Pid)
		<-ended.Done()

		s := openStore(t, dir)
		c := checkOut(t, s, o.source(), second)
		wantTree(t, onDisk(t, c.Dir), files)
		_, err := git(t.Context(), c.mirror.path, "fsck", "--full", "--no-dangling").output()
		check(t, err)
		cache, err := c.Cache(t.Context(), CacheKey{}, func(string) error { return nil })
		check(t, err)
		check(t, cache.Close())
		if holdsMatch(cache.Dir, "home/half") || holdsMatch(dir, "temp/*") || holdsMatch(c.mirror.path, "objects/pack/tmp_*") {
			t.Errorf("killed at %s, it left a half-filled cache, a pack or %v", sign, children(s.tempDir()))
		}
	}
}

func holdsMatch(dir, pattern string) bool {
	found, _ := filepath.Glob(filepath.Join(dir, pattern))
	return len(found) > 0
}

// killWithItsGit is what a service manager does. Git leads a group of its own.
func killWithItsGit(pid int) {
	_ = syscall.Kill(pid, syscall.SIGSTOP)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		pids, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(pids)) {
			var group int
			if _, err := fmt.Sscan(field, &group); err == nil && group > 1 {
				_ = syscall.Kill(-group, syscall.SIGKILL)
			}
		}
	}
	_ = syscall.Kill(pid, syscall.SIGKILL)
}
