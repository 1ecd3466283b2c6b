package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
)

func TestEachProjectHasARowAndWhatDidNotRunIsSaid(t *testing.T) {
	tested := &proof.Proof{
		Verdict: proof.Passing, Dir: "api", Test: []string{"make", "a|b"}, StillBroken: []string{"legacy"},
		Before: &proof.Tally{Counted: true, Passed: 1}, After: &proof.Tally{Counted: true, Passed: 2, Skipped: 1},
	}
	p := proof.Proof{Verdict: proof.Passing, Dir: ".", Before: tested.Before, After: tested.After, Outside: []string{"a.json"}, Projects: []proof.Part{
		{Name: "idle"},
		{Name: "api", Proof: tested},
		{Name: "rotten", Unusable: "Set-up failed."},
		{Name: "site", Proof: &proof.Proof{Verdict: proof.Untested, Waived: true, Dir: "site", Checks: [][]string{{"lint"}}}},
	}}
	text := Verdict(Run{Proof: &p})
	for _, want := range []string{
		"| 1 pass | 2 pass | passing |\n| `rotten` | | | | not run: it does not work on the base |\n| `site` | `lint` |  |  | checks pass |\n| `idle` | | | | not run |",
		"**Not run:** 1 skipped test; the tests of `idle`, `site`, as no changed file calls for them; the tests of `rotten`, which", "any test of `a.json`", "the tests of `legacy`",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}

	long := strings.Repeat("x", 5000)
	tested.Test, tested.Checks = []string{long}, [][]string{{long}, {long}, {long}}
	for i := range 46 {
		own := *tested
		own.StillBroken = strings.Fields(strings.Repeat(fmt.Sprint(i, long, " "), 20))
		p.Projects = append(p.Projects, proof.Part{Name: long, Proof: &own})
	}
	if body := Pull(Run{Proof: &p}); len(body) > 20_000 || !strings.Contains(body, "| 38 more | | | | 1 not run |") {
		t.Errorf("50 projects take %d bytes:\n%.9000s", len(body), body)
	}
}
