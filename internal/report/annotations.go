package report

import (
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/internal/proof"
)

// maxAnnotations is as many as GitHub takes in one request.
const maxAnnotations = 50

// Annotation is a note on some lines of the diff. Its message is plain text, and holds nothing from the repository.
type Annotation struct {
	Path          string
	Line, EndLine int
	Message       string
}

// Annotations mark the functions that no test notices, and the changed lines that none ran.
func Annotations(p proof.Proof) []Annotation { return first(annotations(p), maxAnnotations) }

// annotations gives every file its first before any gets a second.
func annotations(p proof.Proof) []Annotation {
	if p.Verdict == proof.Failing || p.OnlyTests {
		return nil
	}
	var all []Annotation
	for _, f := range p.Unnoticed() {
		all = append(all, Annotation{f.File, f.Line, f.Line, "No test notices this function: they all pass " + f.HowUndone() + "."})
	}
	for _, file := range p.Coverage {
		for _, lines := range spans(file) {
			message := "No test ran the changed lines here."
			if lines[0] == lines[1] {
				message = "No test ran this line."
			}
			all = append(all, Annotation{file.Path, lines[0], lines[1], message})
		}
	}
	count, rank := map[string]int{}, map[Annotation]int{}
	for _, note := range all {
		rank[note] = count[note.Path]
		count[note.Path]++
	}
	slices.SortStableFunc(all, func(a, b Annotation) int { return rank[a] - rank[b] })
	return all
}

// maxGap is how many lines of comments or brackets a span may take in.
const maxGap = 3

// spans joins the lines that did not run into ranges, none of which holds a changed line that did.
func spans(file proof.FileCoverage) (all [][2]int) {
	for _, line := range file.NotRun {
		if last := len(all) - 1; last >= 0 && line-all[last][1] <= maxGap+1 {
			from, _ := slices.BinarySearch(file.Ran, all[last][1])
			if to, _ := slices.BinarySearch(file.Ran, line); from == to {
				all[last][1] = line
				continue
			}
		}
		all = append(all, [2]int{line, line})
	}
	return all
}

func unannotated(p proof.Proof) string {
	if count := len(annotations(p)); count > maxAnnotations {
		return fmt.Sprintf("The diff is annotated in %d of %d places. The run's page lists every line that did not run.", maxAnnotations, count)
	}
	return ""
}
