package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// maxCheckSentences keeps the paragraph short in a workspace of many packages.
const maxCheckSentences = 5

// checks says in a few sentences how the builds, type checks, linters and formatters ended.
func checks(p proof.Proof) string {
	results := checkResults(p)
	var clean, sentences []string
	for _, state := range []proof.CheckState{proof.CheckNew, proof.CheckUnformatted, proof.CheckOld, proof.CheckUnclear, proof.CheckNotRun} {
		for _, result := range results {
			if result.State == state {
				sentences = append(sentences, checkName(result, results)+" "+checkEnding(result)+".")
			}
		}
	}
	if more := len(sentences) - maxCheckSentences; more > 0 {
		sentences = append(sentences[:maxCheckSentences], fmt.Sprintf("The run's record has %d more.", more))
	}
	for _, result := range results {
		if name := checkName(result, results); result.State == proof.CheckClean && !slices.Contains(clean, name) {
			clean = append(clean, name)
		}
	}
	if len(clean) > 0 {
		verb := english.PluralWord(len(clean), "is", "are")
		if more := len(clean) - maxCheckSentences; more > 0 {
			clean = append(clean[:maxCheckSentences], english.Plural(more, "more check", ""))
		}
		sentences = slices.Insert(sentences, 0, english.WordSeries(clean, "and")+" "+verb+" clean.")
	}
	return strings.Join(sentences, " ")
}

// checkResults also serves proofs that were stored with only their checks' commands.
func checkResults(p proof.Proof) (results []proof.CheckResult) {
	if p.CheckResults != nil || p.Verdict == proof.Failing {
		return p.CheckResults
	}
	for _, argv := range p.Checks {
		results = append(results, proof.CheckResult{Name: proof.CommandLine(argv), State: proof.CheckClean})
	}
	return results
}

// checkName tells a check from others of its name, unless they are all clean.
func checkName(result proof.CheckResult, all []proof.CheckResult) string {
	name, place := result.Name, ""
	for _, other := range all {
		switch {
		case other.Name != result.Name || other.State == proof.CheckClean && result.State == proof.CheckClean:
		case other.Dir != result.Dir:
			place = " in " + inert.Code(result.Dir, maxGist)
		case !slices.Equal(other.Command, result.Command):
			name = proof.CommandLine(result.Command)
		}
	}
	if result.OnlyChanged {
		place += " (on the changed files)"
	}
	return inert.Code(name, maxGist) + place
}

func checkEnding(result proof.CheckResult) string {
	noun, old := "finding", ""
	if result.Kind == toolchain.TypeCheck || result.Kind == toolchain.BuildCheck {
		noun = "error"
	}
	if result.Old > 0 {
		old = " (" + english.Plural(result.Old, "old one", "") + ")"
	}
	switch {
	case result.State == proof.CheckNotRun:
		return "could not run: " + inert.Line(result.Why, maxName)
	case result.State == proof.CheckUnclear:
		return "says nothing of this change: " + inert.Line(result.Why, maxName)
	case result.State == proof.CheckUnformatted:
		return "would change " + names(result.Files)
	case result.Kind == toolchain.FormatCheck:
		return "was not applied to " + english.Plural(result.Old, "file", "") + " that the base does not keep formatted"
	case result.State == proof.CheckOld:
		return "has no new " + noun + "s" + old
	case result.New > 0:
		return "has " + english.Plural(result.New, "new "+noun, "") + old
	}
	return "fails, and passes on the base"
}

// checkCommands are the lines that repeat a project's checks, from its folder. Formatters are left out, as they rewrite files.
func checkCommands(p proof.Proof) (lines []string) {
	for _, argv := range p.Checks {
		lines = append(lines, proof.CommandLine(argv))
	}
	for _, result := range first(p.CheckResults, maxListed) {
		if result.Stated || result.Kind == toolchain.FormatCheck || result.State == proof.CheckNotRun {
			continue
		}
		line := proof.CommandLine(result.Command)
		if result.Dir != p.Dir {
			line = "(" + proof.CommandLine([]string{"cd", strings.TrimPrefix(result.Dir, p.Dir+"/")}) + " && " + line + ")"
		}
		if result.Old > 0 {
			line += " # fails on the base too"
		}
		lines = append(lines, line)
	}
	return lines
}
