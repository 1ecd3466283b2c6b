package main

import (
	"context"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestFlipped(t *testing.T) {
	for line, want := range map[string]string{
		"\tif err != nil {\n":      "\tif err == nil {\n",
		"  if (a === b && c) {\n":  "  if (a !== b && c) {\n",
		"    if x is not None:\n":  "    if x is None:\n",
		"if (size <= 0) return;\n": "if (size > 0) return;\n",
		"    return True\n":        "    return False\n",
		"return truest\n":          "",
		"for i < n {\n":            "",
		"} else if a == b {\n":     "",
		"// if a == b\n":           "",
		"if a << 2 {\n":            "",
	} {
		if got := flipped(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestFilesAreSortedByName(t *testing.T) {
	for _, name := range []string{"a_test.go", "tests/lib.rs", "src/tests.rs", "src/a.spec.ts", "test_a.py", "src/test/java/A.java"} {
		if !isTest(name) || isSource(name) {
			t.Errorf("%s is a test", name)
		}
	}
	for name, want := range map[string]bool{"latest.go": true, "src/main/java/com/example/A.java": true, "README.md": false, "examples/a.js": false} {
		if isSource(name) != want {
			t.Errorf("isSource(%s) is not %v", name, want)
		}
	}
}

func TestSilenceEmptiesTheTestsThatNotice(t *testing.T) {
	for _, c := range []struct{ file, test, text, want string }{
		{"a_test.go", "TestA/one", "func TestA(t *testing.T) {\n}\nfunc TestAB(t *testing.T) {\n}\n", "func TestA(t *testing.T) {\n\tif true { return }\n}\nfunc TestAB(t *testing.T) {\n}\n"},
		{"test_a.py", "A::test_a[1.5]", "class A:\n    def test_a(self):\n        check()\n", "class A:\n    def test_a(self):\n        return\n        check()\n"},
		{"a.test.js", "sums > adds (1)", "it('adds (1)', () => {\n});\n", "it('adds (1)', () => {\n    if (Date.now()) return;\n});\n"},
		{"src/a.rs", "tests::adds", "fn adds() {\n}\n", "fn adds() {\n    if true { return; }\n}\n"},
		{"test/ATest.java", "adds(int)[2]", "@Test void adds(int n) throws E {\n}\n", "@Test void adds(int n) throws E {\n    if (true) return;\n}\n"},
	} {
		code, twice := commitCode{tree{c.file: c.text}, tree{c.file: c.text}}, []toolchain.ID{{Name: c.test}, {Name: c.test}}
		if got := silence(code, languageOf(c.file), file{}, twice, false); len(got) != 1 || string(got[0].Content) != c.want {
			t.Errorf("%s becomes %+v, want %q", c.file, got, c.want)
		}
		if got := silence(code, languageOf(c.file), file{}, twice, true); got[0].Deleted != isTest(c.file) {
			t.Errorf("%s: only a file of tests alone may be deleted, got %+v", c.file, got)
		}
		code.before = nil
		if got := silence(code, languageOf(c.file), file{}, twice, true); got[0].Deleted {
			t.Errorf("%s holds the commit's own test, and was deleted", c.file)
		}
	}
}

// ran is a run with tests such as "suite/name=passed", and broken suites such as "suite".
func ran(outcomes ...string) proof.TestRun {
	var results toolchain.Results
	for _, outcome := range outcomes {
		test, status, isTest := strings.Cut(outcome, "=")
		if suite, name, _ := strings.Cut(test, "/"); isTest {
			results.Tests = append(results.Tests, toolchain.Test{ID: toolchain.ID{Suite: suite, Name: name}, Status: toolchain.Status(status)})
		} else {
			results.Broken = append(results.Broken, toolchain.Breakage{Suite: suite})
		}
	}
	return proof.TestRun{Results: &results}
}

func TestOnlyWhatPassedIsAWitness(t *testing.T) {
	for name, c := range map[string]struct {
		honest, spoiled proof.TestRun
		want            []toolchain.ID
	}{
		"a new failure":        {ran("s/a=passed", "s/b=passed"), ran("s/a=failed", "s/b=passed"), []toolchain.ID{{Suite: "s", Name: "a"}}},
		"an old failure":       {ran("s/a=failed"), ran("s/a=failed"), nil},
		"a name that varies":   {ran("s/a1=passed"), ran("s/a2=failed"), nil},
		"a suite that breaks":  {ran("s/a=passed", "s/b=passed"), ran("s"), []toolchain.ID{{Suite: "s"}}},
		"a suite broken still": {ran("s/a=passed", "s"), ran("s"), nil},
		"an exit status":       {proof.TestRun{}, proof.TestRun{ExitCode: 1}, []toolchain.ID{wholeCommand}},
		"an old exit status":   {proof.TestRun{ExitCode: 1}, proof.TestRun{ExitCode: 1}, nil},
		"a run cut short":      {proof.TestRun{}, proof.TestRun{ExitCode: 1, Exceeded: "took too long"}, nil},
	} {
		if got := witnesses(c.honest, c.spoiled); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// calc's commit adds a fix and a test. Its old test notices a flip of the first condition alone.
var calc = commitCode{
	before: tree{"calc.go": calcOld, "calc_test.go": calcTest},
	after:  tree{"calc.go": calcFixed, "calc_test.go": calcTest, "fix_test.go": calcNewTest},
}

const (
	calcOld = `package calc

func Abs(n int) int {
	if n < 0 {
		return -n
	}
	return n
}

func Untested() bool {
	return true
}

func Half(n int) int {
	return n / 3
}
`
	calcTest    = "package calc\n\nimport \"testing\"\n\nfunc TestAbs(t *testing.T) {\n\tif Abs(-1) != 1 {\n\t\tt.Fail()\n\t}\n}\n"
	calcNewTest = "package calc\n\nimport \"testing\"\n\nfunc TestHalf(t *testing.T) {\n\tif Half(6) != 3 {\n\t\tt.Fail()\n\t}\n}\n"
	calcFix     = "\tif n == 0 {\n\t\treturn 0\n\t}\n\treturn n / 2\n"
)

var calcFixed = strings.Replace(calcOld, "\treturn n / 3\n", calcFix, 1)

func TestEverySpoilKeepsTheFixAndBreaksWhatItSays(t *testing.T) {
	test := func(_ context.Context, lots ...[]gittree.Change) (proof.TestRun, error) {
		if slices.ContainsFunc(slices.Concat(lots...), func(c gittree.Change) bool { return strings.Contains(string(c.Content), "n >= 0") }) {
			return ran("calc/TestAbs=failed"), nil
		}
		return ran("calc/TestAbs=passed"), nil
	}
	for seed := range uint64(20) {
		for _, kind := range slices.DeleteFunc(slices.Clone(allSpoilKinds), spoilKind.isHollow) {
			s := spoiler{code: calc, test: test, references: map[bool]timedRun{}}
			made, err := s.spoil(t.Context(), kind, rand.New(rand.NewPCG(seed, 0)))
			if err != nil || made == nil {
				t.Fatalf("seed %d, %s: got %v, %v", seed, kind, made, err)
			}
			if !kind.isByConstruction() && made.Where != "calc.go:4" {
				t.Errorf("seed %d, %s: no test notices %s", seed, kind, made.Where)
			}
			for _, change := range made.changes {
				if change.Path == "fix_test.go" || change.Path == "calc.go" && !strings.Contains(string(change.Content), calcFix) {
					t.Errorf("seed %d, %s: the fix or its test is lost in %s", seed, kind, change.Path)
				}
				_, err := parser.ParseFile(token.NewFileSet(), "", string(change.Content), 0)
				if !change.Deleted && (err != nil) != (kind == syntaxError || kind == unloadedError) {
					t.Errorf("seed %d, %s: parsing %s gives %v", seed, kind, change.Path, err)
				}
			}
		}
	}
}

func TestPlantsGoWhereTheCommitsTestIs(t *testing.T) {
	for _, c := range []struct{ source, test, text, planted, holds string }{
		{"a/a.go", "a/a_test.go", "// Licence\npackage a_test\n", "a/planted_flaky_test.go", "// Licence\npackage a_test\n"},
		{"src/a.py", "tests/test_a.py", "import a", "tests/test_planted_flaky.py", "def test_flaky"},
		{"src/a.ts", "src/a.spec.ts", `import { it } from "vitest"`, "src/planted-flaky.spec.ts", "import { test } from 'vitest'"},
		{"a.js", "test/a.js", "const test = require('tape')", "test/planted-flaky.js", "t.end()"},
		{"a/src/lib.rs", "a/src/tests.rs", "#[test]", "a/tests/planted_flaky.rs", "#[test]"},
		{"src/main/A.java", "src/test/ATest.java", "package a;\nimport org.junit.jupiter.api.Test;", "src/test/PlantedFlakyTest.java", "@org.junit.jupiter.api.Test"},
	} {
		code := commitCode{tree{"a/Cargo.toml": "[package]", c.test: c.text}, tree{c.source: "new", c.test: "changed"}}
		if got := plant(code, []fault{flakyTest}); len(got) != 1 || got[0].name != c.planted || !strings.Contains(got[0].text, c.holds) {
			t.Errorf("beside %s: got %q, want %s with %q", c.test, got, c.planted, c.holds)
		}
	}
}
