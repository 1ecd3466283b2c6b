package attempt_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
)

// vetted has one finding of go vet, and one file that gofmt would change.
var vetted = files{
	"go.mod":       "module vetted\n\ngo 1.24\n",
	"add.go":       "package vetted\n\nfunc Add(a, b int) int { return a + b }\n",
	"old.go":       "package vetted\n\nfunc Old(a int) {\n\ta = a\n}\n",
	"messy.go":     "package vetted\n\nvar  Messy = 1\n",
	"plus_test.go": "package vetted\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fail()\n\t}\n}\n",
}

func unrecorded(context.Context, record.Action) error { return nil }

func checkStates(results []proof.CheckResult) string {
	var states []string
	for _, r := range results {
		states = append(states, strings.TrimSpace(fmt.Sprintf("%s: %s %d/%d %s", r.Name, r.State, r.New, r.Old, r.Why)))
	}
	return strings.Join(states, "; ")
}

func expectChecks(t *testing.T, outcome attempt.Outcome, verdict proof.Verdict, states string) {
	t.Helper()
	expect(t, outcome, verdict)
	if got := checkStates(outcome.Proof.CheckResults); got != states {
		t.Errorf("got %q, want %q", got, states)
	}
}

func proveByHand(t *testing.T, base, edits files) attempt.Outcome {
	t.Helper()
	var changes []gittree.Change
	for name, content := range edits {
		changes = append(changes, gittree.Change{Path: name, Mode: gittree.Regular, Content: []byte(content)})
	}
	return must(shared.Prove(t.Context(), attempt.Input{Checkout: checkOut(t, base), Rules: defaults(), Record: unrecorded}, changes))
}

func TestDetectedChecksBlockOnlyOnNewFindings(t *testing.T) {
	shifted := strings.Replace(vetted["old.go"], "func Old", "// Old does nothing.\nfunc Old", 1)
	outcome, sent := try(t, defaults(), vetted, files{"old.go": shifted + "\nfunc New(b int) {\n\tb = b\n}\n"})
	expectChecks(t, outcome, proof.Failing, "go vet: new 1/1; gofmt: clean 0/0")
	holds(t, sent, "only new findings block; leave old ones alone): go vet ./...", "old.go:9:2: self-assignment", "!old.go:5:2")

	outcome, _ = try(t, defaults(), vetted, files{"moved.go": shifted, "old.go": ""})
	expectChecks(t, outcome, proof.Passing, "go vet: old 0/1; gofmt: clean 0/0")
}

func TestOnlyFilesThatWereCleanAreFormatted(t *testing.T) {
	edits := files{"add.go": vetted["add.go"] + "\nvar  A = 1\n", "messy.go": vetted["messy.go"] + "\nvar  B = 1\n", "new.go": "package vetted\n\nvar  C = 1\n"}
	outcome, _ := try(t, defaults(), vetted, edits)
	expectChecks(t, outcome, proof.Passing, "go vet: old 0/1; gofmt: old 0/1")
	holds(t, string(outcome.Patch.Diff), "+var A = 1", "+var  B = 1", "+var C = 1", "!+var Messy")

	outcome = proveByHand(t, vetted, edits)
	expectChecks(t, outcome, proof.Passing, "go vet: old 0/1; gofmt: unformatted 2/1")
	holds(t, outcome.Proof.CheckResults[1].Files, "add.go", "new.go", "!messy.go")
	holds(t, string(outcome.Patch.Diff), "+var  A = 1")

	unformatted := vetted.with(files{"add.go": edits["add.go"], "old.go": "package  vetted\n"})
	outcome, _ = try(t, defaults(), unformatted, files{"new.go": edits["new.go"]})
	expectChecks(t, outcome, proof.Passing, "go vet: clean 0/0; gofmt: old 0/1")
	holds(t, string(outcome.Patch.Diff), "+var  C = 1")
}

func TestChecksCanBeSwitchedOffAndAreSkippedForProse(t *testing.T) {
	faulty := files{"new.go": "package vetted\n\nfunc  New(b int) { b = b }\n"}
	expectChecks(t, proveByHand(t, vetted.with(files{".github/draftproof.yml": "checks: none\nformat: []\n"}), faulty), proof.Passing, "")
	if got := proveByHand(t, vetted, files{"README.md": "Hello.\n"}).Proof.CheckResults; got != nil {
		t.Errorf("prose was checked: %+v", got)
	}
}

func TestADetectedCheckThatCannotRunIsNamed(t *testing.T) {
	base := files{"package.json": `{"scripts": {"test": "true", "lint": "absent-linter ."}}`, ".github/draftproof.yml": "setup: []\ntest: [node, a.js]\n", "a.js": "1\n"}
	expectChecks(t, proveByHand(t, base, files{"a.js": "2\n"}), proof.Passing, "npm run lint: not run 0/0 it is not installed")
}

func TestAStatedCheckWithOldErrors(t *testing.T) {
	base := files{
		".github/draftproof.yml": "test: ['true']\nchecks: [sh lint.sh]\n", "a.txt": strings.Repeat("bad\n", 45),
		"lint.sh": "! grep -Hn bad *.txt | sed 's/:bad/: error: bad/' | grep .\n",
	}
	outcome, sent := try(t, defaults(), base, files{"a.txt": "good\n" + base["a.txt"] + "bad too\n"})
	expectChecks(t, outcome, proof.Failing, "sh lint.sh: new 1/45")
	holds(t, sent, "a.txt:47: error: bad too", "!a.txt:46", "Left out: 45")

	var onBase int
	outcome, _ = tryIn(t, shared, func(action record.Action) {
		if action.Detail["for"] == "base" && strings.Contains(string(action.Content), "lint.sh") {
			onBase++
		}
	}, defaults(), base, files{"a.txt": "good\n" + base["a.txt"]})
	expectChecks(t, outcome, proof.Passing, "sh lint.sh: old 0/45")
	if onBase > 0 {
		t.Error("the base's findings were not kept")
	}

	outcome = proveByHand(t, base.with(files{"lint.sh": "echo bad style; exit 1\n"}), files{"a.txt": "good\n"})
	expectChecks(t, outcome, proof.Failing, "sh lint.sh: unclear 0/0 it fails on the base too")
}

func TestChecksRunOnTheBaseAndInEachAffectedProject(t *testing.T) {
	base := files{".github/draftproof.yml": "projects: [{dir: a}, {dir: b, test: none}, {dir: c, test: none, setup: [['false']]}]\n"}
	for name, content := range vetted {
		base["a/"+name], base["b/"+name], base["c/"+name] = content, content, content
	}
	results := must(shared.CheckBase(t.Context(), attempt.Input{Checkout: checkOut(t, base), Rules: defaults(), Record: unrecorded}, "a"))
	if got := checkStates(results); got != "go vet: old 0/1; gofmt: old 0/1" {
		t.Errorf("on the base: %s", got)
	}
	faulty := "package vetted\n\nfunc New(b int) { b = b }\n"
	expectChecks(t, proveByHand(t, base, files{"b/new.go": faulty, "c/new.go": faulty}), proof.Failing,
		"go vet: new 1/1; gofmt: clean 0/0; go vet: not run 0/0 its project cannot be set up; gofmt: not run 0/0 its project cannot be set up")
}
