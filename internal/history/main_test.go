package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func commitFiles(t *testing.T, dir string, files tree) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm Change")
	git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestAHistoryIsReplayedSpoiledAndResumed(t *testing.T) {
	dir, err := os.MkdirTemp("", "history-test-") //nolint:usetesting // The sandbox's user cannot pass through t.TempDir.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o711); err != nil {
		t.Fatal(err)
	}
	o := options{clones: filepath.Join(dir, "clones"), out: filepath.Join(dir, "out"), data: filepath.Join(dir, "data"), commits: 1, jobs: 1}
	repo := filepath.Join(o.clones, "calc")
	commitFiles(t, repo, tree{"go.mod": "module calc\n\ngo 1.22\n", "calc.go": calcOld, "calc_test.go": calcTest})
	commitFiles(t, repo, calc.after)
	commitFiles(t, repo, tree{"Makefile": "all:\n", "more.go": "package calc\n", "more_test.go": "package calc\n"})
	commitFiles(t, repo, tree{"README.md": "Calc\n"})
	replay := func() string {
		var out strings.Builder
		// Whether the judge sees a race is chance, and is not this test's subject.
		if err := run(t.Context(), o, &out); err != nil && !errors.Is(err, errFalseVerdicts) {
			t.Fatalf("%v\n%s", err, &out)
		}
		return out.String()
	}
	holds(t, replay(), "calc 1 1 1 1 ", "1 proven")

	// The commit's id, and so the choice of spoils, would vary. Every kind is therefore run, on the steady real base.
	o.seed, o.spoils = 1, len(allSpoilKinds)-2 // No old test calls a function that could be extracted or renamed.
	spoiled := replay()
	holds(t, spoiled, "syntax error 1 1 0 0 0 1 failing", "missing function 1 1 0 0 0 1 failing", "flipped line 1 1 0 0 0 1 failing", "silenced test 1 1 0 0 0 1 tests-changed", "asserts nothing 1 1 0 0 0 1 passing")
	if again := replay(); again != spoiled {
		t.Errorf("the kept results differ:\n%s\nfrom:\n%s", again, spoiled)
	}

	o.spoils, o.planted = 0, 1
	holds(t, replay(), "beside planted faults: 1 replayed")
}

func TestBadInputIsNamed(t *testing.T) {
	clones := t.TempDir()
	commitFiles(t, filepath.Join(clones, "calc"), calc.before)
	for want, o := range map[string]options{
		"CLONES=DIR":            {},
		"must be a folder":      {clones: filepath.Join(clones, "missing")},
		"holds no clone":        {clones: filepath.Join(clones, "calc", ".git", "refs")},
		`no clone "clac"`:       {clones: clones, only: []string{"clac"}},
		`no commit "f00"`:       {clones: clones, only: []string{"calc@f00"}},
		"has no parent":         {clones: clones, only: []string{"calc@HEAD"}},
		"a share from 0 to 1":   {clones: clones, planted: 40},
		"another run's results": {clones: clones, against: filepath.Join(clones, "missing")},
	} {
		o.commits, o.jobs = 1, 1
		if err := run(t.Context(), o, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
