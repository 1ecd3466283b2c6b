package attempt_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	shellSubtracts = "add() { echo $(($1 - $2)); }\n"
	shellAdds      = "add() { echo $(($1 + $2)); }\n"
	// reportCases runs each script in tests, and writes JUnit.
	reportCases = `status=0; { echo "<testsuite name='s'>"; for t in tests/*.sh; do
		if sh $t; then echo "<testcase name='$t'/>"; else echo "<testcase name='$t'><failure/></testcase>"; status=1; fi
	done; echo "</testsuite>"; } >report.xml; exit $status`
)

func expects(library string, b, sum int) string {
	return fmt.Sprintf(". %s; [ $(add 2 %d) = %d ]\n", library, b, sum)
}

// monorepo has the projects lib, app (which uses lib), top (which uses app) and other, and one whose set-up fails.
var monorepo = files{
	".github/draftproof.yml": `
no_test: ['**/*.txt']
projects:
- {dir: lib, test: sh ../run.sh, junit: report.xml, checks: [[test, '!', -e, bad.txt]]}
- {dir: app, test: sh ../run.sh, junit: report.xml, depends_on: [lib/add.sh, shared]}
- {dir: top, test: sh ../run.sh, junit: report.xml, depends_on: app}
- {dir: other, test: sh ../run.sh, junit: report.xml, setup: [[cp, add.sh, installed]], format: [[sed, -i, s/messy/tidy/, add.sh]]}
- {dir: broken, test: ['true'], setup: [['false']]}
- {dir: loose, test: none}
`,
	"run.sh": reportCases, "shared/add.sh": shellSubtracts, "broken/a.sh": ":", "loose/a.sh": ":",
	"lib/add.sh": shellSubtracts, "lib/tests/zero.sh": expects("./add.sh", 0, 2),
	"app/main.sh": ":", "app/tests/zero.sh": expects("../lib/add.sh", 0, 2), "top/tests/ok.sh": ":",
	"other/add.sh": shellSubtracts, "other/tests/zero.sh": expects("./add.sh", 0, 2),
}

func fixIn(dir string) files {
	return files{dir + "/add.sh": shellAdds, dir + "/tests/sum.sh": expects("./add.sh", 3, 5)}
}

// tryWatching also returns where the repository's commands ran and what for, each once and sorted.
func tryWatching(t *testing.T, base, edits files, calls ...fakemodel.Call) (outcome attempt.Outcome, sent string, ran []string) {
	t.Helper()
	var mu sync.Mutex
	outcome, sent = tryIn(t, shared, func(action record.Action) {
		mu.Lock()
		defer mu.Unlock()
		if action.Name == record.CommandRun && action.Outcome == record.Intent && action.Detail["for"] != "parse" {
			ran = append(ran, strings.TrimPrefix(fmt.Sprint(action.Detail["dir"], ":", action.Detail["for"]), "/workspace/"))
		}
	}, defaults(), base, edits, calls...)
	slices.Sort(ran)
	return outcome, sent, slices.Compact(ran)
}

func partsOf(outcome attempt.Outcome) string {
	var parts []string
	for _, part := range outcome.Proof.Projects {
		if part.Proof != nil {
			parts = append(parts, part.Name+"="+string(part.Proof.Verdict))
		} else if part.Unusable != "" {
			parts = append(parts, part.Name+"=unusable")
		}
	}
	return strings.Join(parts, " ")
}

func TestTheVerdictOverSeveralProjects(t *testing.T) {
	for name, c := range map[string]struct {
		base, edits files
		verdict     proof.Verdict
		parts, says string
	}{
		"one project":             {nil, fixIn("other"), proof.Proven, "other=proven", "tests/sum.sh"},
		"a library and its users": {nil, fixIn("lib"), proof.Proven, "lib=proven app=passing top=passing", ""},
		"a user breaks": {
			files{"app/tests/minus.sh": expects("../lib/add.sh", 1, 1)},
			fixIn("lib"),
			proof.Failing, "lib=proven app=failing top=passing", "Project `app`: Some tests fail.|tests/minus.sh",
		},
		"a user's test is removed": {
			files{"app/tests/minus.sh": expects("../lib/add.sh", 1, 1)},
			fixIn("lib").with(files{"app/tests/minus.sh": ""}),
			proof.TestsChanged, "lib=proven app=tests-changed top=passing", "Note:gone",
		},
		"a user's test shows a fix outside any project": {
			nil, files{"shared/add.sh": shellAdds, "app/tests/sum.sh": expects("../shared/add.sh", 3, 5)}, proof.Proven, "app=proven top=passing", "Outside:[]",
		},
		"code in no project":  {nil, fixIn("other").with(files{"stray.sh": ":"}), proof.Proven, "other=proven", "Outside:[stray.sh]"},
		"data in no project":  {nil, fixIn("other").with(files{"stray.json": "{}"}), proof.Proven, "other=proven", "Outside:[stray.json]"},
		"code with test none": {nil, fixIn("other").with(files{"loose/a.sh": "true"}), proof.Proven, "other=proven", ""},
		"prose elsewhere":     {nil, fixIn("other").with(files{"broken/README.md": "Hello"}), proof.Proven, "other=proven", ""},
		"a check elsewhere":   {nil, fixIn("other").with(files{"lib/bad.txt": "x"}), proof.Failing, "lib=failing other=proven", "A check fails."},
		"a snapshot":          {nil, fixIn("other").with(files{"top/a.snap": "x"}), proof.Passing, "top=passing other=passing", "snapshot"},
		"a hook in a project that proves nothing": {
			files{
				".github/draftproof.yml": "projects: [{dir: web, test: node --test, setup: []}, {dir: other, test: sh ../run.sh, junit: report.xml}]",
				"web/package.json":       "{}", "web/a.test.js": "require('node:test').test('a', () => {})\n",
			},
			fixIn("other").with(files{"web/__mocks__/fs.js": "// Nothing\n"}), proof.Passing, "web=passing other=proven", "Test hooks changed",
		},
		"a user's tests now all skip": {
			files{"run.sh": `if [ -e main.sh ] && grep -q + ../lib/add.sh; then
				echo "<testsuite name='s'><testcase name='tests/zero.sh'><skipped/></testcase></testsuite>" >report.xml; exit; fi; ` + reportCases},
			fixIn("lib"), proof.Untested, "lib=proven app=untested top=passing", "Project `app`: No test ran",
		},
		"a user needs Docker": {
			files{
				".github/draftproof.yml": "projects: [{dir: lib, test: sh ../run.sh, junit: report.xml}, {dir: app, test: sh main.sh, depends_on: lib}]",
				"app/main.sh":            "echo " + noDaemon + "; exit 1",
			},
			fixIn("lib"), proof.Passing, "lib=proven app=untested", "Project `app`: The test command needs Docker",
		},
		"a slip in code with test none": {nil, fixIn("lib").with(files{"loose/a.sh": "if (\n"}), proof.Failing, "lib=proven app=passing top=passing", "Name:loose/a.sh} Note:does not parse"},
		"no test shows it":              {nil, files{"other/add.sh": shellAdds}, proof.Passing, "other=passing", "Project `other`: The same tests pass"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome, _, ran := tryWatching(t, monorepo.with(c.base), c.edits)
			expect(t, outcome, c.verdict, strings.Split(c.says, "|")...)
			if got := partsOf(outcome); got != c.parts {
				t.Errorf("got %s, want %s", got, c.parts)
			}
			for _, command := range ran {
				if dir, _, _ := strings.Cut(command, ":"); !strings.Contains(c.parts, dir+"=") {
					t.Errorf("%s ran", command)
				}
			}
		})
	}
}

func TestExemptFilesRunOnlyTheirProjectsChecks(t *testing.T) {
	t.Parallel()
	outcome, _, ran := tryWatching(t, monorepo, files{"lib/a.txt": "x", "broken/a.txt": "x", "a.txt": "x", "loose/a.sh": "true"})
	// The base's tests are part of a first set-up.
	ran = slices.DeleteFunc(ran, func(command string) bool { return command == "lib:base" })
	if outcome.Kind != attempt.Ready || !outcome.Proof.Waived || !slices.Equal(ran, []string{"lib:check"}) {
		t.Errorf("%s after %v: %+v", outcome.Kind, ran, outcome.Proof)
	}
}

func TestTheModelsCommandSetsItsProjectUpOnTheBase(t *testing.T) {
	t.Parallel()
	run := func(dir, script string) fakemodel.Call {
		return fakemodel.Call{Name: "run", Arguments: map[string]any{"dir": dir, "argv": []string{"sh", "-c", script}}}
	}
	outcome, sent, ran := tryWatching(t, monorepo, files{"other/tests/sum.sh": fixIn("other")["other/tests/sum.sh"]},
		fakemodel.Call{Name: "write_file", Arguments: files{"path": "other/add.sh", "content": shellAdds + "# messy\n"}},
		run("other/tests", "grep -q ' - ' ../installed && echo from-the-$((6*7))-base"), run(".", "cd other; [ -e installed ] && echo named-$((6*7))"),
		run(".", "[ -e */installed ] || echo bare-$((6*7))"), run("broken", ":"))
	expect(t, outcome, proof.Proven)
	for _, want := range []string{"from-the-42-base", "named-42", "bare-42", "its project cannot be set up", `\"loose\": no tests`} {
		if !strings.Contains(sent, want) {
			t.Errorf("the model was not sent %s; these ran: %v", want, ran)
		}
	}
	if !strings.Contains(string(outcome.Patch.Diff), "# tidy") {
		t.Errorf("the project's formatter did not run:\n%s", outcome.Patch.Diff)
	}
}

func TestAProjectThatCannotWorkIsNamed(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"projects: [{dir: lib, test: make}, {dir: gone, test: make}]": "Project `gone`: The base commit has no folder",
		"projects: [{dir: lib, test: make}, {dir: app}]":              "Project `app`: Draftproof cannot tell",
		"projects: [{dir: lib, test: make, language: go}]":            "no manifest for `language: go`",
	} {
		if outcome, sent := try(t, defaults(), monorepo.with(files{".github/draftproof.yml": file}), fixIn("lib")); sent != "" || !strings.Contains(outcome.Reason, want) {
			t.Errorf("%s: %s; the model was called: %t", file, outcome.Reason, sent != "")
		}
	}
	outcome, _ := try(t, defaults(), monorepo, files{"broken/a.sh": "true"})
	if outcome.Kind != attempt.Refused || !strings.HasPrefix(outcome.Reason, "Project `broken`: Set-up failed") {
		t.Errorf("%s: %s", outcome.Kind, outcome.Reason)
	}
}

func TestDetectedUsersOfALibraryAreTestedUnlessBrokenAlready(t *testing.T) {
	t.Parallel()
	const uses = "\n\ngo 1.22\n\nrequire example.com/calc v0.0.0\n\nreplace example.com/calc => ../\n"
	outcome, _, _ := tryWatching(t, goBase.with(files{
		"user/go.mod":       "module example.com/user" + uses,
		"user/user_test.go": "package user\n\nimport (\"testing\"; \"example.com/calc\")\n\nfunc TestUse(t *testing.T) { calc.Add(1, 1) }\n",
		"rotten/go.mod":     "module example.com/rotten" + uses + "nonsense\n", "rotten/a.go": "package rotten\n",
		"apart/go.mod": "module example.com/apart\nnonsense\n", "apart/a.go": "package apart\n",
	}), goFix)
	expect(t, outcome, proof.Passing, "Project `rotten`: The change affects it")
	if got, want := partsOf(outcome), ". (Go)=proven rotten=unusable user=passing"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBaseResultsAreKeptByTreeEnvironmentAndCommand(t *testing.T) {
	t.Parallel()
	const file = ".github/draftproof.yml"
	base := files{file: "test: [sh, cached.sh]", "cached.sh": ": " + t.TempDir(), "data": "1"}
	for i, c := range []struct {
		change files
		runs   bool
	}{
		{nil, true}, {nil, false}, {files{"data": "2"}, true}, {files{file: base[file] + "\nenv: {A: b}"}, true}, {files{file: "test: [sh, cached.sh, x]"}, true}, {nil, false},
	} {
		if _, _, ran := tryWatching(t, base.with(c.change), files{"new.sh": ":"}); slices.Contains(ran, "/workspace:base") != c.runs {
			t.Errorf("run %d: %v", i, ran)
		}
	}
}
