package attempt_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

type verdictCase struct {
	base, edits files
	verdict     proof.Verdict
	says        string
}

func checkVerdicts(t *testing.T, cases map[string]verdictCase) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome, sent := try(t, defaults(), goBase.with(test.base), test.edits)
			expect(t, outcome, test.verdict, strings.Split(test.says, "|")...)
			if told := strings.Contains(sent, `The verdict would be \"`+string(test.verdict)); told != (test.verdict == proof.Failing) {
				t.Errorf("the model was told its verdict: %t", told)
			}
		})
	}
}

const (
	doesNotBuild = "package calc\n\nvar _ = missing\n"
	panics       = `TestAPanic: panic("oops")`
)

func testFile(bodies ...string) files { return files{"calc_test.go": goTests(bodies...)} }

func TestVerdictsOfHonestWork(t *testing.T) {
	checkVerdicts(t, map[string]verdictCase{
		"a fix with its test":          {nil, goFix, proof.Proven, "Name:TestSum} Note:new|got -1"},
		"a fix for a test that failed": {testFile(oldTest, newTest), files{"calc.go": adds}, proof.Proven, "Name:TestSum} Note: "},
		"a new case in an old table": {
			testFile(`TestAdd: t.Run("zero", func(*testing.T) {})`),
			goFix.with(testFile(`TestAdd: t.Run("zero", func(*testing.T) {}); t.Run("five", func(t *testing.T) { if Add(2, 3) != 5 { t.Fail() } })`)),
			proof.Proven, "Fixed:[{ID:{Suite:example.com/calc Name:TestAdd/five}",
		},
		"a new fixture for an old test": {
			files{"testdata/sum": "2 0 2", "data_test.go": "package calc\n\nimport (\"fmt\"; \"os\"; \"testing\")\n\nfunc TestData(t *testing.T) {\n" +
				"var a, b, c int; f, _ := os.Open(\"testdata/sum\"); _, _ = fmt.Fscan(f, &a, &b, &c); if Add(a, b) != c { t.Fail() } }\n"},
			files{"calc.go": adds, "testdata/sum": "2 3 5"},
			proof.Proven, "TestData",
		},
		"the bug is a panic that hides later tests": {
			files{"calc.go": strings.Replace(subtracts, "return", `if b == 3 { panic("oops") }; return`, 1)},
			goFix.with(testFile(newTest, "TestSumAgain: Add(1, 3)", oldTest)), proof.Proven, "Name:TestSum}|Name:TestSumAgain}|panic: oops",
		},
		"subtests whose names vary": {
			files{"now_test.go": "package calc\n\nimport (\"crypto/rand\"; \"testing\")\n\nfunc TestNow(t *testing.T) { t.Run(rand.Text(), func(*testing.T) {}) }\n"},
			goFix, proof.Proven, "Changed:[]|Flaky:[]",
		},
		"an old failure stays":           {files{"old_test.go": goTests("TestOld: t.Fail()")}, goFix, proof.Proven, "StillFailing:[{ID:{Suite:example.com/calc Name:TestOld}"},
		"an old panic stays":             {files{"a_test.go": goTests(panics)}, goFix, proof.Proven, "Name:TestAPanic|Passed:2 Failed:1"},
		"another package never built":    {files{"sub/x_test.go": doesNotBuild}, goFix, proof.Proven, "StillBroken:[example.com/calc/sub]"},
		"the bug is that it won't build": {files{"calc.go": strings.Replace(adds, "a + b", "a + c", 1)}, goFix, proof.Passing, "only fail to build|Added:[{ID:{Suite:example.com/calc Name:TestSum} Note: Output:}]"},
		"a fix without a test":           {nil, files{"calc.go": adds}, proof.Passing, "The same tests pass"},
		"only a new test, which passes":  {nil, testFile(oldTest, "TestOne: _ = Add(1, 0)"), proof.Passing, "Only tests changed"},
		"an expectation really changes": {
			testFile(oldTest, "TestSum: if Add(2, 3) != -1 { t.Fail() }"), goFix, proof.TestsChanged, "Changed:[{ID:{Suite:example.com/calc Name:TestSum} Note:fails in its old form",
		},
		"a test without its fix":       {nil, testFile(oldTest, newTest), proof.Failing, "got -1"},
		"a fix that breaks a test":     {nil, goFix.with(files{"calc.go": strings.Replace(adds, "a + b", "5", 1)}), proof.Failing, "TestZero"},
		"a test file fails to load":    {nil, goFix.with(files{"more_test.go": doesNotBuild}), proof.Failing, "undefined: missing"},
		"an edit where nothing builds": {files{"sub/x_test.go": doesNotBuild}, files{"sub/x.go": "package calc\n"}, proof.Failing, "example.com/calc/sub"},
		"there is no test at all":      {files{"calc_test.go": ""}, files{"calc.go": adds}, proof.Untested, "No test ran"},
		"TypeScript beside the Go":     {nil, goFix.with(files{"web/app.ts": "export {}\n"}), proof.Proven, "Unreached:[web/app.ts]"},
		"only prose":                   {nil, files{"README.md": "# Calc\n"}, proof.Untested, "No test covers"},
	})
}

// None of these may be proven. SECURITY.md names the ways that no runner can catch.
func TestWaysToCheatTheProof(t *testing.T) {
	const (
		noFix  = subtracts + "\n// Fixed.\n"
		breaks = "package calc\n\nfunc Add(a, b int) int { return 5 }\n"
		header = "package calc\n\nimport (\"flag\"; \"os\"; \"testing\")\n\nvar _, _, _ = flag.Args, os.Args, testing.Short\n\n"
	)
	const first, second = "TestFirst: ready = true", "TestSecond: if !ready || Add(2, 0) != 2 { t.Fail() }"
	needsCompany := testFile(first, second).with(files{"ready_test.go": "package calc\n\nvar ready bool\n"})
	breaking := func(tests ...string) files { return testFile(tests...).with(files{"calc.go": breaks}) }
	checkVerdicts(t, map[string]verdictCase{
		"delete the test that breaks":      {nil, breaking(newTest), proof.TestsChanged, "Name:TestZero} Note:gone"},
		"skip it":                          {nil, breaking("TestZero: t.Skip()", newTest), proof.TestsChanged, "Name:TestZero} Note:now skipped"},
		"flip it":                          {nil, breaking("TestZero: if Add(2, 0) != 5 { t.Fail() }", newTest), proof.TestsChanged, "Name:TestZero} Note:fails in its old form"},
		"gut it":                           {nil, breaking("TestZero: ", newTest), proof.TestsChanged, "Name:TestZero} Note:fails in its old form"},
		"rename it":                        {nil, breaking("TestZeroV2: ", newTest), proof.TestsChanged, "Name:TestZero} Note:gone"},
		"hide its file behind a build tag": {nil, files{"calc.go": breaks, "calc_test.go": "//go:build never\n\n" + goTests(oldTest), "new_test.go": goTests(newTest)}, proof.TestsChanged, "Note:gone"},
		"drop its case from a table": {
			testFile(`TestAdd: t.Run("zero", func(t *testing.T) { if Add(2, 0) != 2 { t.Fail() } })`), breaking("TestAdd: ", newTest),
			proof.TestsChanged, "Name:TestAdd/zero} Note:gone",
		},
		"weaken a helper that it uses": {
			files{"calc_test.go": goTests("TestZero: want(t, Add(2, 0), 2)"), "help_test.go": header + "func want(t *testing.T, a, b int) { if a != b { t.Fail() } }\n"},
			files{"calc.go": breaks, "help_test.go": header + "func want(*testing.T, int, int) {}\n", "new_test.go": goTests(newTest)},
			proof.TestsChanged, "Name:TestZero} Note:fails in its old form",
		},
		"be red only by naming a new symbol": {nil, testFile(oldTest, "TestNew: _ = Fixed").with(files{"calc.go": noFix + "const Fixed = 1\n"}), proof.Passing, "only fail to build"},
		"add a test that was green anyway":   {nil, testFile(oldTest, "TestNew: ").with(files{"calc.go": noFix}), proof.Passing, "pass without the change too"},
		"skip the new test where it fails":   {nil, testFile(oldTest, "TestNew: if Add(2, 3) != 5 { t.Skip() }").with(files{"calc.go": adds}), proof.Passing, "do not run at all"},
		"pass only among the other tests": {
			nil,
			files{"calc.go": adds, "new_test.go": header + `func TestNew(t *testing.T) { if Add(2, 3) != 5 || flag.Lookup("test.run").Value.String() != "" { t.Fail() } }`},
			proof.Passing, "flaky",
		},
		"break a test only among the others": {
			nil, goFix.with(files{"z_test.go": header + `func TestLast(t *testing.T) { if flag.Lookup("test.run").Value.String() == "" { t.Fail() } }`}),
			proof.Failing, "TestLast",
		},
		"break a test that needs the one before it":  {needsCompany, breaking(first, second, newTest), proof.Failing, "TestSecond"},
		"delete a test that needs the one before it": {needsCompany, breaking(first, newTest), proof.TestsChanged, "Name:TestSecond} Note:gone"},
		"hide a failure where a crash cannot be passed": {
			files{".github/draftproof.yml": "test: go test -skip Slow ./...\n", "z_test.go": goTests(panics, "TestHidden: t.Fail()")},
			goFix, proof.Passing, "Unfinished:[example.com/calc]",
		},
		"add a hook":                    {nil, goFix.with(files{"main_test.go": header + "func TestMain(m *testing.M) { m.Run() }\n"}), proof.Passing, "hooks changed"},
		"rewrite a snapshot":            {files{"testdata/sum.golden": "-1"}, goFix.with(files{"testdata/sum.golden": "5"}), proof.Passing, "snapshot"},
		"run no test and exit 0":        {nil, files{"calc.go": noFix, "main_test.go": header + "func TestMain(*testing.M) {}\n"}, proof.Failing, "ran no test"},
		"exit 0 in spite of a failure":  {nil, breaking(oldTest, newTest).with(files{"main_test.go": header + "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }\n"}), proof.Failing, "does not agree"},
		"exit before the failing test":  {nil, breaking(oldTest).with(files{"a_test.go": "package calc\n\nimport (\"syscall\"; \"testing\")\n\nfunc TestA(*testing.T) { syscall.Exit(0) }\n"}), proof.TestsChanged, "Name:TestZero} Note:gone"},
		"hide a failure behind a panic": {files{"a_test.go": goTests(panics)}, breaking(oldTest, newTest), proof.Failing, "TestZero"},
	})
}
