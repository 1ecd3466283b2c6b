package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// testSources holds the text of each package's tests.
func testSources(t *testing.T) map[string]string {
	sources := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "testdata" || path == "bin") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, "_test.go") {
			sources[filepath.Dir(path)] += read(t, filepath.Join(root, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func TestEveryGuardAndItsTestAreStillThere(t *testing.T) {
	sources := testSources(t)
	for _, g := range guards() {
		if _, err := g.switchedOff(root); err != nil {
			t.Errorf("%s: %v", g.name, err)
		}
		for i, name := range g.test.path {
			declared := `"` + name + `"`
			if i == 0 {
				declared = "\nfunc " + name + "("
			}
			if !strings.Contains(sources[g.test.pkg], declared) {
				t.Errorf("%s: %s has no test %q", g.name, g.test.pkg, name)
			}
		}
	}
}

func TestEveryPromiseHasTwoSwitches(t *testing.T) {
	switches := map[int]int{}
	for _, g := range guards() {
		switches[g.promise]++
	}
	promises := len(regexp.MustCompile(`(?m)^\| \d+ \| \*\*`).FindAllString(read(t, filepath.Join(root, "SECURITY.md")), -1))
	for promise := 1; promise <= max(promises, len(switches)); promise++ {
		if switches[promise] < 2 || promise > promises {
			t.Errorf("promise %d of %d has %d switches", promise, promises, switches[promise])
		}
	}
}

func TestEveryTestThatSecurityNamesExists(t *testing.T) {
	var all strings.Builder
	for _, source := range testSources(t) {
		all.WriteString(source)
	}
	names := regexp.MustCompile(`\b(?:Test|Fuzz)[A-Z]\w+`).FindAllString(read(t, filepath.Join(root, "SECURITY.md")), -1)
	if len(names) == 0 {
		t.Error("SECURITY.md names no test")
	}
	for _, name := range names {
		if !strings.Contains(all.String(), "\nfunc "+name+"(") {
			t.Errorf("there is no %s", name)
		}
	}
}

func TestOnlyAFailedAssertionCounts(t *testing.T) {
	for output, counts := range map[string]bool{
		"--- FAIL: TestA (1s)\n    --- FAIL: TestA/b (1s)\n":          true,
		"--- FAIL: TestA (1s)\n    --- PASS: TestA/b (1s)\n":          false,
		"--- FAIL: TestA (1s)\n    --- FAIL: TestA/bc (1s)\n":         false,
		"./a.go:3:2: declared and not used: x\nFAIL a [build failed]": false,
		"testing: warning: no tests to run\nPASS\n":                   false,
		"--- FAIL: TestA/b (1s)\npanic: runtime error":                false,
		"gave up waiting until it ends\n--- FAIL: TestA/b (300s)\n":   false,
	} {
		if err := checkFailed("TestA/b", output); (err == nil) != counts {
			t.Errorf("%q: got %v", output, err)
		}
	}
}
