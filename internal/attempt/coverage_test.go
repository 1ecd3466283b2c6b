package attempt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

// coverageCase wants the proof's coverage, spelled as by %v.
type coverageCase struct {
	base, edits files
	verdict     proof.Verdict
	want        string
}

func checkCoverage(t *testing.T, cases map[string]coverageCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome, _ := try(t, defaults(), c.base, c.edits)
			expect(t, outcome, c.verdict)
			if got := fmt.Sprint(outcome.Proof.Coverage); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestCoverageOfGo(t *testing.T) {
	t.Parallel()
	const guarded = "package calc\n\nfunc Add(a, b int) int {\n\t// Why.\n\tif a > 99 {\n\t\treturn 99\n\t}\n\treturn a +\n\t\tb\n}\n"
	const racy = "package calc\n\nvar n int\n\nfunc Add(a, b int) int { n++; return sum(a, b) }\n\nfunc Last() int { sum(0, 0); return n }\n\nfunc sum(a, b int) int { return a + b }\n"
	const program = "package main\n\nimport \"os\"\n\nfunc main() {\n\tif len(os.Args) > 1 {\n\t\tos.Exit(2)\n\t}\n}\n"
	importing := func(name, tests string) string {
		return strings.Replace(tests, `import "testing"`, `import ("testing"; "`+name+`")`, 1)
	}
	checkCoverage(t, map[string]coverageCase{
		"lines, a package without tests and another system's file": {
			goBase, goFix.with(files{
				"calc.go": guarded, "idle/idle.go": "package idle\n\ntype T int\n\nfunc F() int { return 1 }\n",
				"calc_windows.go": "package calc\n\nfunc g() int { return 1 }\n", "types.go": "package calc\n\ntype U int\n",
			}),
			proof.Proven, "[{calc.go [3 5 8 9] [6] } {calc_windows.go [] [3] } {idle/idle.go [] [5] }]",
		},
		"a test that fails only when measured": {
			goBase.with(files{"mode_test.go": goTests(`TestMode: if testing.CoverMode() != "" { t.Fail() }`)}), goFix,
			proof.Proven, "[{calc.go [] [] measuring coverage disturbed the tests}]",
		},
		"a race that the counters would hide": {
			goBase.with(files{".github/draftproof.yml": "test: go test -race ./...\n"}),
			files{"calc.go": racy, "race_test.go": importing("time", goTests("TestBoth: go Add(1, 1); time.Sleep(time.Second); t.Log(Last())"))},
			proof.Failing, "[{calc.go [5 7 9] [] }]",
		},
		"a program that a test builds": {
			goBase.with(files{
				"cmd/main.go": "package main\n\nfunc main() {}\n",
				"run_test.go": importing("os/exec", goTests(`TestRun: if err := exec.Command("go", "run", "./cmd").Run(); err != nil { t.Fatal(err) }`)),
			}),
			goFix.with(files{"cmd/main.go": program}), proof.Proven, "[{calc.go [3] [] } {cmd/main.go [5 6] [7] }]",
		},
	})
}

func TestCoverageOfPython(t *testing.T) {
	t.Parallel()
	tests := func(body string) string {
		return "import subprocess, sys, threading, unittest\nimport calc\n\nclass T(unittest.TestCase):\n    def test_zero(self):\n        self.assertEqual(calc.add(2, 0), 2)\n" + body
	}
	const sum = "    def test_sum(self):\n        self.assertEqual(calc.add(2, 3), 5)\n"
	base := files{
		"requirements.txt": "\n", ".github/draftproof.yml": "setup: [python -V]\ntest: python -m unittest\n",
		"calc.py": "def add(a, b):\n    return a - b\n", "test_calc.py": tests(""),
	}
	const calc = "def add(a, b):\n    '''Adds.'''\n    if a > 99:\n        return 99\n    return sum([\n        1 - 1,\n        a + b])\n" +
		"def threaded():\n    return 1\ndef child():\n    return 2\ndef idle():\n    return 3\n"
	checkCoverage(t, map[string]coverageCase{
		"lines, a thread, a killed child with no environment and a file that is never loaded": {
			base,
			files{"calc.py": calc, "idle.py": "import os\nX = 1\n", "test_calc.py": tests(sum +
				"        thread = threading.Thread(target=calc.threaded); thread.start(); thread.join()\n" +
				"        subprocess.call([sys.executable, '-c', 'import calc, os; calc.child(); os.kill(os.getpid(), 9)'], env={})\n")},
			proof.Proven, "[{calc.py [3 5 6 7 8 9 10 11] [4 12 13] } {idle.py [] [2] }]",
		},
	})
}

const (
	nodeSubtracts = "exports.add = function (a, b) {\n  return a - b;\n};\n"
	nodeGuarded   = "exports.add = function (a, b) {\n  // Why.\n  if (a > 99) {\n    return 99;\n  }\n  return a + b;\n};\n"
)

func TestCoverageOfNode(t *testing.T) {
	t.Parallel()
	tests := func(library, body string) string {
		return "const { test } = require('node:test'), assert = require('node:assert'), cp = require('node:child_process');\n" +
			"const { add } = require('" + library + "');\ntest('zero', () => assert.equal(add(2, 0), 2));\n" + body
	}
	const sum = "test('sum', () => assert.equal(add(2, 3), 5));\n"
	project := func(script, library string) files {
		return files{
			"package.json": `{"scripts": {"test": "` + script + `"}}`, ".github/draftproof.yml": "setup: [node -v]\n",
			"calc.js": nodeSubtracts, "calc.test.js": tests(library, ""),
		}
	}
	checkCoverage(t, map[string]coverageCase{
		"lines, a child with no environment and a file that is never loaded": {
			project("NODE_OPTIONS=--no-warnings node --test", "./calc.js"),
			files{
				"calc.js": nodeGuarded, "idle.js": "// Why.\nexports.x = 1;\n", "cli.mjs": "#!/usr/bin/env node\nif (process.argv[2]) {\n  console.log(1);\n}\nprocess.exit(0);\n",
				"calc.test.js": tests("./calc.js", sum+"test('cli', () => cp.execFileSync(process.execPath, ['cli.mjs'], { env: {} }));\n"),
			},
			proof.Proven, "[{calc.js [3 6] [4] } {cli.mjs [2 5] [3] } {idle.js [] [2] }]",
		},
		"a child that is killed": {
			project("node --test", "./calc.js"),
			files{
				"calc.js": nodeGuarded, "server.js": "process.kill(process.pid, 9);\n",
				"calc.test.js": tests("./calc.js", sum+"test('server', () => { cp.spawnSync('node', ['server.js']) });\n"),
			},
			proof.Proven, "[{calc.js [3 6] [4] } {server.js [] [] it may have run in a process that could not be watched}]",
		},
		"a build with no source map": {
			project("cp calc.js built.js && node --test", "./built.js"),
			files{"calc.js": nodeGuarded, "calc.test.js": tests("./built.js", sum)},
			proof.Proven, "[{calc.js [] [] the tests ran built code that has no source map}]",
		},
	})
}
