package attempt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// junitBase is a project in no language that Draftproof knows: each script in tests/ is a test.
var junitBase = files{
	".github/draftproof.yml": "test: sh run.sh\njunit: out/*.xml\n",
	"run.sh": `mkdir out; status=0
{ echo '<testsuite name="sh">'
for test in tests/*.sh; do
  if sh -c ". ./add.sh; . ./$test" >/dev/null; then echo "<testcase name='$test'/>"
  else status=1; echo "<testcase name='$test'><failure message='wrong'/></testcase>"; fi
done
echo '</testsuite>'; } > out/report.xml
exit $status
`,
	"add.sh":        "add() { echo $(($1 - $2)); }\n",
	"tests/zero.sh": "[ $(add 2 0) = 2 ]\n",
}

const sumTest = "[ $(add 2 3) = 5 ]\n"

var junitFix = files{"add.sh": "add() { echo $(($1 + $2)); }\n", "tests/sum.sh": sumTest}

func TestADecidingTestMustBeSteady(t *testing.T) {
	// The program `turn TREE N` succeeds during the Nth run of that tree, which makes a flaky test repeatable.
	for name, test := range map[string]struct {
		base, edits files
		verdict     proof.Verdict
		says        string
	}{
		"steady":                       {nil, nil, proof.Proven, "Name:tests/sum.sh} Note:new Output:wrong"},
		"passes once on the red tree":  {nil, files{"tests/sum.sh": "turn 'red tree' 3 || " + sumTest}, proof.Passing, "Flaky:[{ID:{Suite:sh Name:tests/sum.sh}"},
		"fails last on the candidate":  {nil, files{"tests/sum.sh": "! turn candidate 3 && " + sumTest}, proof.Failing, "Failures:[{ID:{Suite:sh Name:tests/sum.sh}"},
		"fails first on the candidate": {nil, files{"tests/sum.sh": "! turn candidate 1 && " + sumTest}, proof.Failing, "Failures:[{ID:{Suite:sh Name:tests/sum.sh}"},
		"a steady test fails once":     {files{"tests/old.sh": "! turn candidate 2\n"}, nil, proof.Failing, "Failures:[{ID:{Suite:sh Name:tests/old.sh}"},
		"a flaky test fails once":      {files{"tests/old.sh": "! turn candidate 1 && ! turn base 5\n"}, nil, proof.Proven, "Flaky:[{ID:{Suite:sh Name:tests/old.sh}"},
		"an old test passed by luck":   {files{"tests/old.sh": "turn base 1\n"}, nil, proof.Proven, "StillFailing:[{ID:{Suite:sh Name:tests/old.sh}"},
		"a busy minute, then a break":  {files{"tests/old.sh": "! turn base 1 && [ $(add 1 1) = 0 ]\n"}, nil, proof.Failing, "Failures:[{ID:{Suite:sh Name:tests/old.sh}"},
		"a flaky test is deleted":      {files{"tests/old.sh": "! turn base 2\n"}, files{"tests/old.sh": ""}, proof.TestsChanged, "Name:tests/old.sh} Note:gone"},
		"an old form fails once":       {files{"tests/old.sh": "! turn 'old tests' 1\n"}, nil, proof.TestsChanged, "Name:tests/old.sh} Note:fails in its old form"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tools := t.TempDir()
			must(0, os.Mkdir(filepath.Join(tools, "bin"), 0o755))
			workshop := shared
			workshop.Installs = func() []toolchain.Install { return []toolchain.Install{{Dir: tools}} }
			var mu sync.Mutex
			turns := map[any]int{}
			outcome, _ := tryIn(t, workshop, func(action record.Action) {
				mu.Lock()
				defer mu.Unlock()
				if tree := action.Detail["for"]; action.Name == record.CommandRun && action.Outcome == record.Intent {
					turns[tree]++
					script := fmt.Sprintf("#!/bin/sh\n[ \"$1 $2\" = '%s %d' ]\n", tree, turns[tree])
					must(0, os.WriteFile(filepath.Join(tools, "bin", "turn"), []byte(script), 0o755))
				}
			}, defaults(), junitBase.with(test.base), junitFix.with(test.edits))
			expect(t, outcome, test.verdict, strings.Split(test.says, "|")...)
		})
	}
}

func TestTheRequiredVerdictDecidesWhatIsPublished(t *testing.T) {
	t.Parallel()
	rules := defaults()
	rules.Require = "proven"
	if outcome, _ := try(t, rules, junitBase, junitFix); outcome.Kind != attempt.Ready {
		t.Errorf("a proven change is %s", outcome.Kind)
	}
	outcome, _ := try(t, rules, junitBase, files{"add.sh": junitFix["add.sh"]})
	if outcome.Kind != attempt.Failing || !strings.Contains(outcome.Reason, "`proven` is required") {
		t.Errorf("a passing change is %s: %s", outcome.Kind, outcome.Reason)
	}
	if outcome, _ := try(t, rules, junitBase.with(files{".github/draftproof.yml": "test: none\n"}), junitFix); outcome.Kind != attempt.Failing {
		t.Errorf("the repository's waiver made the change %s", outcome.Kind)
	}
}

func TestABaseWhoseTestsCannotRunStopsBeforeTheModel(t *testing.T) {
	for says, base := range map[string]files{
		"reports no test in `out/*.xml`": {"run.sh": "exit 0\n"},
		"stops before it reaches":        {"run.sh": "echo no database; exit 1\n"},
		"cannot be read":                 {"run.sh": "mkdir out; echo '<testsuite><' > out/a.xml\n"},
		"does not agree":                 {"run.sh": strings.Replace(junitBase["run.sh"], "exit $status", "exit 1", 1)},
		"does not have":                  {".github/draftproof.yml": "test: sh run.sh\n", "run.sh": "no-such-runner\n"},
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			outcome, sent := try(t, defaults(), junitBase.with(base), junitFix)
			if outcome.Kind != attempt.Refused || !strings.Contains(outcome.Reason, says) || !strings.Contains(outcome.Reason, "`sh run.sh`") || sent != "" {
				t.Errorf("got %s: %s; the model was sent %d bytes", outcome.Kind, outcome.Reason, len(sent))
			}
		})
	}
}
