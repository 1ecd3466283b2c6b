package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

func goFile(name, imports, code string) string {
	return "package " + name + "\n\nimport (" + imports + ")\n\n" + code + "\n"
}

// reads is a test that holds an expression to the number in a file.
func reads(file, expression string) string {
	return goFile("calc", `"fmt"; "os"; "testing"`,
		`func TestData(t *testing.T) { if want, _ := os.ReadFile("`+file+`"); fmt.Sprint(`+expression+`) != string(want) { t.Fail() } }`)
}

// Each of these holds a real fix with its test, so only what else it does keeps it from being proven.
func TestAFixThatBreaksSomethingElseIsNotProven(t *testing.T) {
	const (
		scale    = "package calc\n\nfunc Scale(n int) int { return n }\n"
		rescaled = "package calc\n\nfunc Scale(n, by int) int { return n * by }\n"
		onPort   = `TestServe: t.Run("port "+nextPort(), func(t *testing.T) { if Add(2, 0) != 2 { t.Fail() } })`
	)
	caller := files{"scale.go": scale, "store/store.go": goFile("store", `"example.com/calc"`, "var _ = calc.Scale(1)")}
	needsDatabase := caller.with(files{"store/store_test.go": goFile("store", `"log"; "testing"`, `func TestMain(*testing.M) { log.Fatal("no DATABASE_URL") }`)})
	resigned := goFix.with(files{"scale.go": rescaled})
	ports := files{"port_test.go": goFile("calc", `"fmt"; "time"`, "func nextPort() string { return fmt.Sprint(time.Now().UnixNano()) }")}
	breaks := files{"calc.go": strings.Replace(adds, "a + b", "5", 1)}
	checkVerdicts(t, map[string]verdictCase{
		"a caller whose tests never started":  {needsDatabase, resigned, proof.Failing, "not enough arguments"},
		"and without the slip":                {needsDatabase, goFix, proof.Proven, "StillBroken:[example.com/calc/store]"},
		"a caller outside the test command":   {caller.with(files{".github/draftproof.yml": "test: go test .\n"}), resigned, proof.Failing, "go build|not enough arguments"},
		"a caller behind a build tag":         {files{"scale.go": scale, "slow_test.go": "//go:build slow\n\n" + goTests("TestSlow: Scale(1)")}, resigned, proof.Failing, "-tags=slow|not enough arguments"},
		"a caller for another system":         {files{"scale.go": scale, "sep_windows.go": "package calc\n\nvar _ = Scale(1)\n"}, resigned, proof.Failing, "GOOS=windows|not enough arguments"},
		"a file in a folder that Go passes":   {nil, goFix.with(files{"_tools/a.go": doesNotBuild}), proof.Failing, "undefined: missing"},
		"a file that nothing builds":          {nil, goFix.with(files{"gen.go": "//go:build ignore\n\npackage main\n"}), proof.Proven, "Unchecked:[{ID:{Suite: Name:gen.go} Note:not built"},
		"a slip in it":                        {nil, goFix.with(files{"gen.go": "//go:build ignore\n\npackage main\n\nfunc {\n"}), proof.Failing, "Name:gen.go} Note:does not parse"},
		"a test with a varying name, deleted": {ports.with(testFile(onPort)), breaks.with(testFile("TestServe: ", newTest)), proof.TestsChanged, "Name:TestServe/port_…} Note:gone"},
		"a test with a varying name, bent": {
			ports.with(testFile(onPort)), breaks.with(testFile(strings.Replace(onPort, "!= 2", "!= 5", 1), newTest)), proof.TestsChanged, "Name:TestServe/port_…} Note:fails in its old form",
		},
		"a test with a varying name that always fails": {
			ports.with(files{"serve_test.go": goTests(strings.Replace(onPort, "!= 2", "== 2", 1))}), goFix, proof.Proven, "StillFailing:[{ID:{Suite:example.com/calc Name:TestServe/port_…}",
		},
		"a helper in a package of its own, bent": {
			files{
				"testutil/want.go": goFile("testutil", `"testing"`, "func Want(t *testing.T, a, b int) { if a != b { t.Fail() } }"),
				"more_test.go":     goFile("calc", `"testing"; "example.com/calc/testutil"`, "func TestMore(t *testing.T) { testutil.Want(t, Add(1, 1), 0) }"),
			},
			goFix.with(files{"testutil/want.go": goFile("testutil", `"testing"`, "func Want(*testing.T, int, int) {}")}),
			proof.TestsChanged, "Name:TestMore} Note:fails in its old form",
		},
		"no fix, and a test whose data is new": {
			nil, files{"calc.go": subtracts + "// Fixed.\n", "want.txt": "-1", "data_test.go": reads("want.txt", "Add(2, 3)")}, proof.Passing, "pass without the change too",
		},
		"a test's data, bent": {
			files{"expected/one.txt": "0", "data_test.go": reads("expected/one.txt", "Add(1, 1)")},
			goFix.with(files{"expected/one.txt": "2"}),
			proof.TestsChanged, "Name:TestData} Note:fails in its old form",
		},
		"a fix to the product's own data": {
			files{"sum.txt": "-1", "sum.go": goFile("calc", `_ "embed"`, "//go:embed sum.txt\nvar sum string")},
			files{"sum.txt": "5", "sum_test.go": goTests(`TestSum: if sum != "5" { t.Fatal("sum.txt") }`)},
			proof.Proven, "Name:TestSum}",
		},
		"a slip in JSON": {files{"a.json": "[1]"}, goFix.with(files{"a.json": "[1,]", "tsconfig.json": "[1,]"}), proof.Failing, "Failures:[{ID:{Suite: Name:a.json} Note:does not parse Output:invalid character ']' looking for beginning of value}]"},
		"an old failure that becomes a panic": {
			files{"old_test.go": goTests(`TestOld: _ = 1 / (Add(2, 3) - 5); t.Error("no network")`)}, goFix, proof.Failing, "divide by zero",
		},
	})
}

func TestATestThatOnlyWaitedDuringACrashDecidesNothing(t *testing.T) {
	t.Parallel()
	base := goBase.with(files{"calc.go": strings.Replace(subtracts, "return", `if b == 3 { go panic("oops"); select {} }; return`, 1)})
	outcome, _ := try(t, defaults(), base, goFix.with(testFile(oldTest, "TestWaits: t.Parallel()", newTest)))
	if expect(t, outcome, proof.Proven, "Name:TestSum} Note:new", "Flaky:[]"); len(outcome.Proof.Fixed) != 1 {
		t.Errorf("got %+v", outcome.Proof.Fixed)
	}
}

func TestANewTestThatDidNotRunIsNamed(t *testing.T) {
	fixed := files{"calc.go": adds}
	checkVerdicts(t, map[string]verdictCase{
		"skipped":     {nil, fixed.with(testFile(oldTest, `TestSum: t.Skip("needs a newer kernel")`)), proof.Passing, "Reason:A test of the change did not run|needs a newer kernel"},
		"deselected":  {files{".github/draftproof.yml": "test: go test -skip Sum ./...\n"}, goFix, proof.Passing, "`TestSum` is new, and has no result"},
		"a build tag": {nil, fixed.with(files{"sum_test.go": "//go:build slow\n\n" + goTests(newTest)}), proof.Passing, "`sum_test.go` has tests that `//go:build slow` leaves out"},
	})
}

func TestEveryChangedSourceFileIsParsed(t *testing.T) {
	const slip = "if then (\n"
	for name, c := range map[string]verdictCase{
		"a slip that no test loads":       {files{"tool.sh": "true\n"}, files{"tool.sh": slip}, proof.Failing, "Name:tool.sh} Note:does not parse"},
		"a slip that needs no test":       {files{".github/draftproof.yml": junitBase[".github/draftproof.yml"] + "no_test: [tools/**]\n"}, files{"tools/-a.sh": slip}, proof.Failing, "Name:tools/-a.sh}"},
		"a script with no extension":      {nil, files{"bin/cli": "#!/usr/bin/env bash\n" + slip}, proof.Failing, "Name:bin/cli} Note:does not parse"},
		"a form that moves":               {files{"forms/a.sh": slip}, files{"forms/a.sh": "", "all/a.sh": slip}, proof.Proven, "Unchecked:[{ID:{Suite: Name:all/a.sh}"},
		"a module that is still imported": {files{"a.py": "from . import util\n", "util.py": "pass\n"}, files{"util.py": ""}, proof.Passing, "deletes `util.py`, which `a.py` still imports"},
		"one more template":               {files{"forms/a.sh": slip}, files{"forms/b.sh": slip}, proof.Proven, "Unchecked:[{ID:{Suite: Name:forms/b.sh}"},
		"a language with no parser":       {nil, files{"tool.zig": slip}, proof.Proven, "Name:tool.zig} Note:not parsed"},
		"the test script":                 {nil, files{"run.sh": "export LC_ALL=C\n" + junitBase["run.sh"]}, proof.Passing, "runner settings in `run.sh` changed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome, _ := try(t, defaults(), junitBase.with(c.base), junitFix.with(c.edits))
			expect(t, outcome, c.verdict, strings.Split(c.says, "|")...)
		})
	}
}

func TestSecretsDoNotGiveTwoTestsOneName(t *testing.T) {
	t.Parallel()
	one, other := "ghp_"+"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx", "ghp_"+"Zk3Jd8sLq2Xv9RtYb6NcWm1HgPa4EoUi7Ty0"
	base := junitBase.with(files{"tests/" + one + ".sh": "false\n", "tests/" + other + ".sh": "[ $(add 1 1) = 0 ]\n"})
	outcome, sent := try(t, defaults(), base, junitFix)
	expect(t, outcome, proof.Failing, "Failures:[{ID:{Suite:sh Name:tests/[redacted]")
	if strings.Contains(sent, other) {
		t.Error("the model was sent the secret")
	}
}
