package judge_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/proof/judge"
)

func TestOneProjectCannotMakeUpForAnother(t *testing.T) {
	api := judge.Project{Name: "api", Ruling: judge.Ruling{Verdict: judge.Proven}}
	for want, web := range map[string]judge.Project{
		"proven ":                             {Ruling: judge.Ruling{Verdict: judge.Passing}},
		"failing Project `web`: Broke.":       {Ruling: judge.Ruling{Verdict: judge.Failing, Reason: "Broke."}},
		"tests-changed Project `web`: Gone.":  {Ruling: judge.Ruling{Verdict: judge.TestsChanged, Reason: "Gone."}},
		"untested Project `web`: None ran.":   {Ruling: judge.Ruling{Verdict: judge.Untested, Reason: "None ran.", Vetoes: true}},
		"passing Project `web`: Hooks.":       {Ruling: judge.Ruling{Verdict: judge.Passing, Doubt: "Hooks."}},
		"passing Project `web`: Cannot load.": {Unrunnable: "Cannot load."},
	} {
		web.Name = "web"
		if verdict, reason := judge.Overall([]judge.Project{api, web}, true); string(verdict)+" "+reason != want {
			t.Errorf("got %s %s, want %s", verdict, reason, want)
		}
	}
}
