package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

// totals compares the two full runs. Several projects have a table for that.
func totals(p proof.Proof) string {
	if p.Before == nil || p.After == nil || p.Projects != nil {
		return ""
	}
	before := tally(*p.Before) + " before"
	if tally(*p.Before) == tally(*p.After) {
		before = "as before"
	}
	return fmt.Sprintf("%s: %s (%s).", inert.Code(proof.CommandLine(p.Test), maxName), tally(*p.After), before)
}

// coverage says how much of the change ran or, if only tests changed, what they run that no test did.
func coverage(p proof.Proof) string {
	if p.Verdict == proof.Failing {
		return ""
	}
	if lines := proof.Sum(p.NewlyRun).Ran; lines > 0 {
		return fmt.Sprintf("The tests now run %s that none ran before, in %s.", english.Plural(lines, "line", ""), names(pathsOf(p.NewlyRun)))
	}
	var said string
	switch sum := proof.Sum(p.Coverage); {
	case sum.Lines == 0:
	case sum.Lines == 1 && sum.Ran == 1:
		said = "The tests ran the changed line."
	case sum.Lines == 1:
		said = "**No test ran the changed line.**"
	case sum.Lines == 2 && sum.Ran == 2:
		said = "The tests ran both changed lines."
	case sum.Ran == sum.Lines:
		said = fmt.Sprintf("The tests ran all %d changed lines.", sum.Lines)
	case sum.Ran == 0:
		said = fmt.Sprintf("**No test ran any of the %d changed lines.**", sum.Lines)
	case sum.FilesRan < sum.Files:
		said = fmt.Sprintf("The tests ran %d of %d changed lines, in %d of %d files.", sum.Ran, sum.Lines, sum.FilesRan, sum.Files)
	default:
		said = fmt.Sprintf("The tests ran %d of %d changed lines.", sum.Ran, sum.Lines)
	}
	return sentences(said, unmeasured(p))
}

func unmeasured(p proof.Proof) string {
	byReason := map[string][]string{}
	for _, file := range p.Coverage {
		// Those that the tests cannot run are named as such.
		if file.Unmeasured != "" && !slices.Contains(p.Unreached, file.Path) && !slices.Contains(p.Outside, file.Path) {
			byReason[file.Unmeasured] = append(byReason[file.Unmeasured], file.Path)
		}
	}
	var said []string
	for _, reason := range first(slices.Sorted(maps.Keys(byReason)), 2) {
		said = append(said, fmt.Sprintf("Coverage of %s was not measured, as %s.", names(byReason[reason]), inert.Line(reason, maxName)))
	}
	return strings.Join(said, " ")
}

// idleFiles are those in which no changed line ran, or can.
func idleFiles(p proof.Proof) []string {
	if p.Verdict == proof.Failing {
		return nil
	}
	idle := slices.DeleteFunc(slices.Clone(p.Coverage), func(file proof.FileCoverage) bool { return len(file.Ran) > 0 || len(file.NotRun) == 0 })
	ran := func(path string) bool {
		return slices.ContainsFunc(p.Coverage, func(file proof.FileCoverage) bool { return file.Path == path && len(file.Ran) > 0 })
	}
	return slices.Compact(slices.Sorted(slices.Values(append(pathsOf(idle), slices.DeleteFunc(slices.Clone(p.Unreached), ran)...))))
}

func pathsOf(files []proof.FileCoverage) (paths []string) {
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths
}
