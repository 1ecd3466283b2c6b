package attempt_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

const noDaemon = `"Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?"`

func wantDocker(t *testing.T, outcome attempt.Outcome, names ...string) {
	t.Helper()
	if got := slices.Sorted(slices.Values(outcome.Proof.NeedDocker)); !slices.Equal(got, names) {
		t.Errorf("%q need Docker, want %q", got, names)
	}
}

func TestTestsThatNeedDockerCountForNeitherSide(t *testing.T) {
	t.Parallel()
	old := []string{oldTest, `TestSkips: t.Skip("needs Docker")`, `TestSlow: t.Skip("slow")`, "TestPanics: panic(\"rootless Docker not found\")"}
	base := goBase.with(files{
		"calc_test.go":        goTests(old...),
		"store/store.go":      "package store\n",
		"store/store_test.go": "package store\n\nimport (\n\t\"log\"\n\t\"testing\"\n)\n\nfunc TestMain(*testing.M) { log.Fatal(" + noDaemon + ") }\n",
	})
	outcome, _ := try(t, defaults(), base, files{
		"calc.go":      adds,
		"calc_test.go": goTests(append(old, newTest, `TestNew: t.Run("a", func(t *testing.T) { t.Fatal(`+noDaemon+`) })`)...),
	})
	expect(t, outcome, proof.Proven, "StillFailing:[]", "StillBroken:[]", "after &{ExitCode:1 Counted:true Passed:2 Failed:0 Skipped:1}")
	wantDocker(t, outcome, "TestNew", "TestNew/a", "TestPanics", "TestSkips", "example.com/calc/store")

	outcome, _ = try(t, defaults(), base, files{
		"calc.go": adds, "calc_test.go": goTests(append(old, newTest)...), "store/store.go": "// Package store keeps sums.\npackage store\n",
	})
	expect(t, outcome, proof.Untested, "edits `example.com/calc/store`")
}

func TestDockerExcusesNothingElse(t *testing.T) {
	t.Parallel()
	lacking := "{ t.Fatal(" + noDaemon + ") }"
	for name, c := range map[string]struct {
		tests   string
		verdict proof.Verdict
	}{
		"a red test":                     {goTests(oldTest, "TestSum: if Add(2, 3) != 5 "+lacking), proof.Passing},
		"a test that passes on the base": {goTests("TestZero: "+lacking, newTest), proof.Failing},
		"a suite that works on the base": {goTests(oldTest) + "\nfunc init() { panic(" + noDaemon + ") }\n", proof.Failing},
		"a parent's own failure":         {goTests(oldTest, `TestNew: t.Error("wrong"); t.Run("a", func(t *testing.T) `+lacking+")"), proof.Failing},
	} {
		t.Run(name, func(t *testing.T) {
			outcome, _ := try(t, defaults(), goBase, files{"calc.go": adds, "calc_test.go": c.tests})
			expect(t, outcome, c.verdict)
		})
	}
}

func TestACommandThatNeedsDockerLeavesAChangeUntested(t *testing.T) {
	base := files{".github/draftproof.yml": "test: sh test.sh", "test.sh": "echo " + noDaemon + "; exit 1"}
	outcome, _ := try(t, defaults(), base, files{"data.json": "1"})
	expect(t, outcome, proof.Untested, "needs Docker")
	wantDocker(t, outcome, "sh test.sh")

	outcome, sent := try(t, defaults(), base.with(files{".github/draftproof.yml": "test: sh test.sh\njunit: report.xml"}), files{"data.json": "1"})
	if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Reason, "needs Docker") || sent != "" {
		t.Errorf("want a refusal that names Docker, got %+v", outcome)
	}
}
