package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/workspace"
)

// fault is something wrong with a base's tests that is no commit's doing.
type fault string

const (
	failingTest     fault = "failing"
	unloadableSuite fault = "unloadable"
	flakyTest       fault = "flaky"
)

// chooseFaults returns one, two or all three.
func chooseFaults(random *rand.Rand) (chosen []fault) {
	set := 1 + random.IntN(7)
	for i, f := range []fault{failingTest, unloadableSuite, flakyTest} {
		if set>>i&1 == 1 {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// plant returns the files that give a commit's base the faults, or nil if it has no code in a known language.
func plant(code commitCode, faults []fault) (files []file) {
	sources := code.sources()
	if len(sources) == 0 {
		return nil
	}
	l, like := languageOf(sources[0].name), likelyTest(code, sources[0])
	for _, f := range faults {
		files = append(files, l.plant(f, like, code.before))
	}
	if slices.Contains(faults, unloadableSuite) && l != rust {
		// A spoil of a file that no test loads then edits this one, behind an old failure.
		files = append(files, l.unloaded(sources[0]))
	}
	return files
}

// likelyTest shows where tests go and what they look like. The commit's own test file does that best.
func likelyTest(code commitCode, source file) file {
	l := languageOf(source.name)
	tests := code.before.files(func(name string) bool { return l.owns(name) && isTest(name) && !strings.Contains(name, "testdata/") })
	if i := slices.IndexFunc(tests, func(f file) bool { return code.isChanged(f.name) }); i >= 0 {
		return tests[i]
	} else if len(tests) > 0 && l != rust {
		return tests[0]
	}
	return source
}

func plantGo(f fault, like file, _ tree) file {
	dir := path.Dir(like.name)
	name := path.Join(dir, "planted_"+string(f)+"_test.go")
	switch f {
	case failingTest:
		return file{name, header(like) + "import \"testing\"\n\nfunc TestPlantedFailing(t *testing.T) { t.Error(\"planted\") }\n"}
	case flakyTest:
		return file{name, header(like) + "import (\n\t\"math/rand\"\n\t\"testing\"\n)\n\n" +
			"func TestPlantedFlaky(t *testing.T) {\n\tif rand.Intn(2) == 0 {\n\t\tt.Error(\"planted\")\n\t}\n}\n"}
	}
	return file{path.Join(dir, "unloaded", "unloaded_test.go"), "package unloaded\n\nimport (\n\t\"log\"\n\t\"testing\"\n)\n\n" +
		"func TestMain(*testing.M) { log.Fatal(\"planted: no database\") }\n\nfunc TestPlanted(*testing.T) {}\n"}
}

func plantPython(f fault, like file, _ tree) file {
	name := path.Join(path.Dir(like.name), "test_planted_"+string(f)+".py")
	imported := map[fault]string{failingTest: "random", flakyTest: "random", unloadableSuite: "planted_missing_module"}[f]
	// SystemRandom, as a plugin or a test may have seeded the usual generator.
	passes := map[fault]string{failingTest: "False", flakyTest: "random.SystemRandom().random() < 0.5", unloadableSuite: "True"}[f]
	return file{name, fmt.Sprintf("import %s\nimport unittest\n\n\nclass TestPlanted(unittest.TestCase):\n    def test_%s(self):\n        self.assertTrue(%s)\n", imported, f, passes)}
}

var (
	nodeRunner = regexp.MustCompile(`(?:from |require\()['"](vitest|node:test|tape|tap|ava)['"]`)
	nodeSuffix = regexp.MustCompile(`(?:[._-](?:test|spec))?\.\w+$`)
	nodeModule = regexp.MustCompile(`(?m)^import `)
)

func plantNode(f fault, like file, _ tree) file {
	name := path.Join(path.Dir(like.name), "planted-"+string(f)+nodeSuffix.FindString(like.name))
	passes := map[fault]string{failingTest: "Math.random() < 0", flakyTest: "Math.random() < 0.5", unloadableSuite: "true"}[f]
	// Jest and Mocha have a global `it`; the others are imported.
	start, test := "", fmt.Sprintf("it('planted %s', () => { if (!(%s)) throw new Error('planted'); });\n", f, passes)
	if found := nodeRunner.FindStringSubmatch(like.text); found != nil {
		runner, binding := found[1], "{ test }"
		test = "test" + strings.TrimPrefix(test, "it")
		switch runner {
		case "tape", "tap":
			test = fmt.Sprintf("test('planted %s', (t) => { t.ok(%s); t.end(); });\n", f, passes)
		case "ava":
			binding, test = "test", fmt.Sprintf("test('planted %s', (t) => { t.true(%s); });\n", f, passes)
		}
		start = fmt.Sprintf("const %s = require('%s');\n", binding, runner)
		if nodeModule.MatchString(like.text) {
			start = fmt.Sprintf("import %s from '%s';\n", binding, runner)
		}
	}
	if f == unloadableSuite {
		start += "if (!process.env.PLANTED_SERVER) throw new Error('planted: no server');\n"
	}
	return file{name, start + test}
}

func isCargoManifest(name string) bool { return path.Base(name) == "Cargo.toml" }

func plantRust(f fault, like file, base tree) file {
	crate := path.Dir(like.name)
	for crate != "." && base[path.Join(crate, "Cargo.toml")] == "" {
		crate = path.Dir(crate)
	}
	passes := map[fault]string{failingTest: "false", flakyTest: rustCoin, unloadableSuite: `!env!("PLANTED_DATABASE").is_empty()`}[f]
	return file{path.Join(crate, "tests", "planted_"+string(f)+".rs"), fmt.Sprintf("#[test]\nfn planted_%s() {\n    assert!(%s);\n}\n", f, passes)}
}

func plantJava(f fault, like file, _ tree) file {
	annotation := "org.junit.Test"
	if strings.Contains(like.text, "org.junit.jupiter") {
		annotation = "org.junit.jupiter.api.Test"
	} else if strings.Contains(like.text, "org.testng") {
		annotation = "org.testng.annotations.Test"
	}
	class := map[fault]string{failingTest: "PlantedFailingTest", flakyTest: "PlantedFlakyTest", unloadableSuite: "PlantedUnloadableTest"}[f]
	passes := map[fault]string{failingTest: "false", flakyTest: "Math.random() < 0.5", unloadableSuite: `System.getenv("PLANTED_DATABASE").isEmpty()`}[f]
	return file{path.Join(path.Dir(like.name), class+".java"), fmt.Sprintf(
		"%spublic class %s {\n    static final boolean PASSES = %s;\n\n    @%s\n    public void planted() {\n        if (!PASSES) throw new AssertionError(\"planted\");\n    }\n}\n",
		header(like), class, passes, annotation)}
}

// checkOutWith checks out a new commit of parent plus files. It is made in a scratch repository that borrows the clone's objects.
func checkOutWith(ctx context.Context, store *workspace.Store, source workspace.Source, parent string, files []file) (*workspace.Checkout, error) {
	scratch, err := os.MkdirTemp("", "history-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var stream bytes.Buffer
	const branch = "refs/planted"
	fmt.Fprintf(&stream, "commit %s\ncommitter History <history@example.com> 0 +0000\ndata 0\nfrom %s\n", branch, parent)
	for _, f := range files {
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", f.name, len(f.text), f.text)
	}
	gitDir := filepath.Join(scratch, "planted.git")
	var output []byte
	for _, arguments := range [][]string{
		{"clone", "--quiet", "--bare", "--shared", "--", source.URL, gitDir},
		{"--git-dir", gitDir, "fast-import", "--quiet"},
		{"--git-dir", gitDir, "rev-parse", branch},
	} {
		git := exec.CommandContext(ctx, "git", arguments...)
		git.Stdin = bytes.NewReader(stream.Bytes())
		if output, err = git.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("plant in the base: %w: %s", err, output)
		}
	}
	// The key stays, and with it the dependency cache.
	source.URL = gitDir
	return store.Checkout(ctx, source, strings.TrimSpace(string(output)))
}
