package main

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

func judged(verdict proof.Verdict, spoiled *spoil) result {
	r := result{Clone: "calc", Ending: attempt.Ready, Proof: &proof.Proof{Verdict: verdict, Fixed: make([]proof.Finding, 2)}, Spoil: spoiled, Seconds: 1}
	if verdict == proof.Failing {
		r.Ending = attempt.Failing
	}
	return r
}

// holds compares whatever the spacing.
func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestSummaryCountsOnlyKnownBreaksAsFalse(t *testing.T) {
	blocked := judged(proof.Failing, nil)
	blocked.Planted = []fault{flakyTest}
	holds(t, summary([]clone{{name: "calc", protected: 3}}, []result{
		judged(proof.Proven, nil),
		{Clone: "calc", Commit: "other", Ending: attempt.Refused, Reason: "Set-up failed.", Seconds: 3},
		blocked,
		judged(proof.Proven, &spoil{Kind: syntaxError, Honest: proof.Proven}),
		judged(proof.Passing, &spoil{Kind: syntaxError, Honest: proof.Passing}),
		judged(proof.TestsChanged, &spoil{Kind: silencedTest, Honest: proof.Proven}),
		judged(proof.Proven, &spoil{Kind: race, Doubt: "unseen"}),
		{Ending: attempt.Halted, Reason: "A guard.", Spoil: &spoil{Kind: flippedLine}},
	}),
		"total 2 3 1 1 2.0s 1 proven, 1 refused", "1 refused: Set-up failed.", "1 replayed, 1 blocked", "Another verdict than on the real base",
		"total 3 2 0 1 1 1 passing, 1 proven, 1 tests-changed", "not counted 1 halted: A guard. 1 proven: unseen",
	)
}

func TestComparisonNamesTheNewlyBlocked(t *testing.T) {
	proven, passing, failing := judged(proof.Proven, nil), judged(proof.Passing, nil), judged(proof.Failing, nil)
	holds(t, comparison("old", []pair{{proven, proven}, {passing, failing}, {failing, failing}, {passing, proven}}),
		"has too: 4; newly blocked: 1", "Newly blocked calc@ honest: was passing, is failing", "Other differences calc@ honest: was passing, is proven")
}
