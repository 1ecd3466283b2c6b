package attempt_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/proof"
)

// shouting makes gen/NAME from each words/NAME, in a folder that it first removes.
var shouting = files{
	".github/draftproof.yml": "test: sh test.sh\ngenerate: [{run: sh shout.sh, outputs: [gen/**]}]\n",
	"shout.sh":               "set -e; rm -rf gen; mkdir gen; echo litter >litter.txt\nfor f in words/*; do tr a-z A-Z <$f >gen/${f#words/}; done\n",
	"test.sh":                "for f in gen/*; do test -s $f || exit 1; done\n",
	"words/a":                "one\n", "words/b": "two\n", "gen/a": "ONE\n", "gen/b": "TWO\n",
}

var shout = running("sh", "shout.sh")

func writing(name, content string) fakemodel.Call {
	return fakemodel.Call{Name: "write_file", Arguments: files{"path": name, "content": content}}
}

func expectChanges(t *testing.T, outcome attempt.Outcome, want files) {
	t.Helper()
	if got := changed(outcome); !maps.Equal(got, want) {
		t.Fatalf("the changes are %q, want %q (%s: %s %s)", got, want, outcome.Kind, outcome.Reason, outcome.Output)
	}
}

func expectTold(t *testing.T, sent string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(sent, text) {
			t.Errorf("the model was not told %q:\n%s", text, sent)
		}
	}
}

func TestOnlyDeclaredOutputsAreKept(t *testing.T) {
	t.Parallel()
	edits := files{"words/a": "uno\n", "words/b": "", "words/c": "tres\n"}
	for name, script := range map[string]string{"folder made anew": shouting["shout.sh"], "files removed": strings.Replace(shouting["shout.sh"], "rm -rf gen; mkdir gen", "rm gen/*", 1)} {
		t.Run(name, func(t *testing.T) {
			outcome, sent := try(t, defaults(), shouting.with(files{"shout.sh": script}), edits)
			expect(t, outcome, proof.Passing, "Files:[gen/a gen/b gen/c] Stale:[]")
			expectChanges(t, outcome, edits.with(files{"gen/a": "UNO\n", "gen/b": "", "gen/c": "TRES\n"}))
			expectTold(t, sent, "This repository has generators")
			if outcome.Proof.Tree != outcome.Patch.Tree {
				t.Error("the generated tree is not the tested one")
			}
		})
	}
}

func TestTheModelCanBuildAgainstWhatItGenerates(t *testing.T) {
	t.Parallel()
	show := running("cat", "gen/c", "litter.txt")
	outcome, sent := try(t, defaults(), shouting, nil, writing("words/c", "tres\n"), shout, show)
	expectChanges(t, outcome, files{"words/c": "tres\n", "gen/c": "TRES\n"})
	expectTold(t, sent, "Kept: gen/c", "TRES", "litter.txt: No such file")
}

func TestAnEditToAGeneratedFileIsUndone(t *testing.T) {
	t.Parallel()
	outcome, sent := try(t, defaults(), shouting, files{"gen/a": "FORGED\n"})
	if outcome.Kind != attempt.NoChange {
		t.Errorf("got %s with %v", outcome.Kind, outcome.Changes)
	}
	expectTold(t, sent, "change what they are made from: gen/a")
}

func TestOutputsThatWereAlreadyStale(t *testing.T) {
	t.Parallel()
	stale := shouting.with(files{"gen/b": "OLD\n"})
	outcome, _ := try(t, defaults(), stale, files{"other.txt": "new\n"})
	expect(t, outcome, proof.Passing, "Files:[] Stale:[gen/b]")
	expectChanges(t, outcome, files{"other.txt": "new\n"})

	outcome, _ = try(t, defaults(), stale, files{"words/a": "uno\n"})
	expect(t, outcome, proof.Passing, "Files:[gen/a gen/b] Stale:[gen/b]")

	outcome, _ = try(t, defaults(), stale, nil, shout)
	expectChanges(t, outcome, files{"gen/b": "TWO\n"})
}

func TestAGeneratorThatFailsGetsNoPullRequest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script string
		onBase bool
		says   string
	}{
		"on the edits":       {"! grep -H uno words/a", false, "words/a:uno"},
		"on the base too":    {"echo out of order; exit 3", true, "out of order"},
		"protected output":   {"grep -q uno words/a || exit 0; echo X >gen/a; echo all: >gen/Makefile", false, "gen/Makefile can't be changed"},
		"hidden output":      {"grep -q uno words/a || exit 0; echo A=1 >gen/.env", false, "gen/.env can't be changed"},
		"link":               {"grep -q uno words/a || exit 0; ln -s ../words/a gen/link", false, "is a symbolic link"},
		"name of other case": {"grep -q uno words/a || exit 0; echo X >gen/A", false, "only by letter case"},
		"too many files":     {"grep -q uno words/a || exit 0; cd gen; seq 1001 | xargs touch", false, "at most 1000 files"},
	} {
		t.Run(name, func(t *testing.T) {
			edits := files{"words/a": "uno\n"}
			outcome, sent := try(t, defaults(), shouting.with(files{"shout.sh": c.script}), edits)
			expect(t, outcome, proof.Failing, proof.GeneratorFails, c.says)
			expectChanges(t, outcome, edits)
			expectTold(t, sent, c.says)
			if outcome.Proof.FailsOnBase() != c.onBase {
				t.Errorf("fails on the base: want %t, got %+v", c.onBase, outcome.Proof.Failures)
			}
		})
	}
}

func TestASecretInAnOutputHalts(t *testing.T) {
	t.Parallel()
	script := "grep -q uno words/a || exit 0; echo token=ghp_$(echo wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx) >gen/a"
	if outcome, _ := try(t, defaults(), shouting.with(files{"shout.sh": script}), files{"words/a": "uno\n"}); outcome.Kind != attempt.Halted {
		t.Errorf("got %s: %s", outcome.Kind, outcome.Reason)
	}
}

func TestAGeneratedTestIsNoProof(t *testing.T) {
	t.Parallel()
	base := answering.with(files{
		".github/draftproof.yml": "generate: [{run: sh gen.sh, outputs: want_test.go}]\n",
		"gen.sh": `n=$(grep -o '4[0-9]' asker.go)
printf 'package asker\n\nimport "testing"\n\nfunc Test%s(t *testing.T) { if Ask() != %s { t.Fail() } }\n' $n $n >want_test.go`,
	})
	outcome, _ := try(t, defaults(), base, files{"asker.go": "package asker\n\nfunc Ask() int { return 42 }\n"})
	expect(t, outcome, proof.Passing, "The generated test file `want_test.go` changed", "Name:Test42")
}
