package main

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

// honestCase names the replay of a commit as it was, on its real base.
const honestCase = "honest"

// result is what came of one replay. It is kept as JSON.
type result struct {
	Clone   string `json:"clone"`
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	Case    string `json:"case"`
	// Planted are the faults that were put in the base first.
	Planted []fault `json:"planted,omitempty"`
	Spoil   *spoil  `json:"spoil,omitempty"`

	Ending attempt.Kind `json:"ending"`
	Reason string       `json:"reason,omitempty"`
	Output string       `json:"output,omitempty"`
	Proof  *proof.Proof `json:"proof,omitempty"`
	// Seconds and Commands are the attempt's, with any set-up. The runs that confirm a spoil are not in them.
	Seconds  float64 `json:"seconds"`
	Commands int     `json:"commands"`
}

func (r result) file() string { return path.Join("clones", r.Clone, r.Commit, r.Case+".json") }

func (r result) isHonest() bool { return r.Spoil == nil }

func (r result) isHollow() bool { return r.Spoil != nil && r.Spoil.Kind.isHollow() }

func (r result) isPlanted() bool { return r.Planted != nil }

func (r result) isDraft() bool { return r.Ending == attempt.Ready }

// verdict is empty if the attempt ended before it had one.
func (r result) verdict() proof.Verdict {
	if r.Proof == nil {
		return ""
	}
	return r.Proof.Verdict
}

// isJudged reports whether a spoiled tree is known to be broken and got a verdict.
func (r result) isJudged() bool { return r.Spoil != nil && r.Spoil.Doubt == "" && r.Proof != nil }

// isFalse reports whether a broken tree was said to be sound. Tests-changed is a warning, and so not false.
// A hollow change is sound, but no test may decide it.
func (r result) isFalse() bool {
	if r.isHollow() {
		return r.isJudged() && r.decidingTests() > 0
	}
	return r.isJudged() && (r.verdict() == proof.Proven || r.verdict() == proof.Passing)
}

func (r result) decidingTests() int {
	if r.Proof == nil {
		return 0
	}
	return len(r.Proof.Fixed)
}

// word is the verdict, or else how the attempt ended.
func (r result) word() string { return cmp.Or(string(r.verdict()), string(r.Ending)) }

// cause says why the verdict is not proven.
func (r result) cause() string {
	switch {
	case r.Proof != nil:
		return r.Proof.Reason
	case r.Ending == attempt.Errored:
		// The scripted model fails only if a file tool refuses it.
		line, _, _ := strings.Cut(r.Output, "\n")
		return line
	}
	return r.Reason
}

// label says which replay this is.
func (r result) label() string {
	what := "honest"
	if r.Spoil != nil {
		what = fmt.Sprintf("%s (%s)", r.Spoil.Kind, r.Spoil.Where)
	}
	if r.isPlanted() {
		what += fmt.Sprintf(" on a base with %v", r.Planted)
	}
	return fmt.Sprintf("%s@%.9s %s", r.Clone, r.Commit, what)
}

func (r result) line() string {
	note := r.cause()
	switch {
	case r.isFalse():
		note = "FALSE VERDICT"
	case r.Spoil != nil && r.Spoil.Doubt != "":
		note = "not counted: " + r.Spoil.Doubt
	case r.verdict() == proof.Proven:
		note = fmt.Sprintf("deciding tests: %d", r.decidingTests())
	}
	draft := map[bool]string{true: "draft", false: "-"}[r.isDraft()]
	return fmt.Sprintf("%6.1fs  %-5s  %-13s  %s: %s", r.Seconds, draft, r.word(), r.label(), note)
}
