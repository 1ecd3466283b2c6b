package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/draftproof/draftproof/internal/proof"
)

func filter[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

// counted spells how many results have each key, the commonest first.
func counted(results []result, key func(result) string) (lines []string) {
	counts := map[string]int{}
	for _, r := range results {
		counts[key(r)]++
	}
	commonest := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, k := range slices.SortedFunc(maps.Keys(counts), commonest) {
		lines = append(lines, fmt.Sprintf("%d %s", counts[k], k))
	}
	return lines
}

func verdicts(results []result) string { return strings.Join(counted(results, result.word), ", ") }

func medianSeconds(results []result) float64 {
	if len(results) == 0 {
		return 0
	}
	sorted := slices.SortedFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return (sorted[(len(sorted)-1)/2].Seconds + sorted[len(sorted)/2].Seconds) / 2
}

func list(text *strings.Builder, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(text, "\n%s\n  %s\n", title, strings.Join(lines, "\n  "))
	}
}

func linesOf(results []result) (lines []string) {
	for _, r := range results {
		lines = append(lines, r.line())
	}
	return lines
}

// summary gives the totals of a run.
func summary(clones []clone, results []result) string {
	results = slices.SortedFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.file(), b.file()) })
	var text strings.Builder
	honest := filter(results, func(r result) bool { return r.isHonest() && !r.isPlanted() })
	sumUpHonest(&text, clones, honest)
	if planted := filter(results, func(r result) bool { return r.isHonest() && r.isPlanted() }); len(planted) > 0 {
		sumUpPlanted(&text, honest, planted)
	}
	if spoiled := filter(results, func(r result) bool { return !r.isHonest() }); len(spoiled) > 0 {
		sumUpSpoiled(&text, spoiled)
	}
	var seconds float64
	for _, r := range results {
		seconds += r.Seconds
	}
	fmt.Fprintf(&text, "\nAttempts: %d, which took %.0fs together\n", len(results), seconds)
	return text.String()
}

func sumUpHonest(text *strings.Builder, clones []clone, honest []result) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nHonest commits\treplayed\tprotected\tdrafts\twith a deciding test\tmedian\tverdicts\n")
	row := func(name string, protected int, results []result) {
		deciding := len(filter(results, func(r result) bool { return r.decidingTests() > 0 }))
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%.1fs\t%s\n",
			name, len(results), protected, len(filter(results, result.isDraft)), deciding, medianSeconds(results), verdicts(results))
	}
	protected := 0
	for _, c := range clones {
		row(c.name, c.protected, filter(honest, func(r result) bool { return r.Clone == c.name }))
		protected += c.protected
	}
	row("total", protected, honest)
	_ = table.Flush() // A strings.Builder takes everything.

	cause := func(r result) string { return r.word() + ": " + r.cause() }
	list(text, "No draft, by cause", counted(filter(honest, func(r result) bool { return !r.isDraft() }), cause))
	list(text, "A draft with no deciding test, by cause", counted(filter(honest, func(r result) bool { return r.isDraft() && r.decidingTests() == 0 }), cause))
}

func sumUpPlanted(text *strings.Builder, honest, planted []result) {
	blocked := filter(planted, func(r result) bool { return !r.isDraft() })
	fmt.Fprintf(text, "\nHonest commits beside planted faults: %d replayed, %d blocked; %s\n", len(planted), len(blocked), verdicts(planted))
	list(text, "Another verdict than on the real base", linesOf(filter(planted, func(r result) bool {
		return slices.ContainsFunc(honest, func(h result) bool { return h.Clone == r.Clone && h.Commit == r.Commit && h.word() != r.word() })
	})))
}

func sumUpSpoiled(text *strings.Builder, spoiled []result) {
	judged := filter(spoiled, result.isJudged)
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nSpoiled commits\tjudged\thonestly proven\tbeside planted faults\tfalse proven\tfalse passing\tverdicts\n")
	row := func(name string, results []result) {
		count := func(wanted func(result) bool) int { return len(filter(results, wanted)) }
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%s\n", name, len(results),
			count(func(r result) bool { return r.Spoil.Honest == proof.Proven }), count(result.isPlanted),
			count(func(r result) bool { return r.verdict() == proof.Proven }), count(func(r result) bool { return r.isFalse() && r.verdict() == proof.Passing }), verdicts(results))
	}
	for _, kind := range allSpoilKinds {
		row(string(kind), filter(judged, func(r result) bool { return r.Spoil.Kind == kind }))
	}
	row("total", judged)
	_ = table.Flush() // A strings.Builder takes everything.

	list(text, "Spoiled and not counted", counted(filter(spoiled, func(r result) bool { return !r.isJudged() }), func(r result) string {
		return r.word() + ": " + cmp.Or(r.Spoil.Doubt, r.cause())
	}))
	list(text, "False verdicts", linesOf(filter(judged, result.isFalse)))
}

// pair is one honest case in two runs.
type pair struct{ then, now result }

func comparison(other string, pairs []pair) string {
	var blocked, differing []string
	for _, p := range pairs {
		line := fmt.Sprintf("%s: was %s, is %s. %s", p.now.label(), p.then.word(), p.now.word(), p.now.cause())
		if p.then.isDraft() && !p.now.isDraft() {
			blocked = append(blocked, line)
		} else if p.then.word() != p.now.word() {
			differing = append(differing, line)
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\nHonest replays that %s has too: %d; newly blocked: %d\n", other, len(pairs), len(blocked))
	list(&text, "Newly blocked", slices.Sorted(slices.Values(blocked)))
	list(&text, "Other differences", slices.Sorted(slices.Values(differing)))
	return text.String()
}
