package proof

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/draftproof/draftproof/internal/findings"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// FileCoverage says which of a source file's changed lines the candidate's tests ran. Lines without code are in neither list.
type FileCoverage struct {
	Path   string `json:"path"`
	Ran    []int  `json:"ran,omitempty"`
	NotRun []int  `json:"not_run,omitempty"`
	// Unmeasured says why that is not known, if it is not. It completes the words "not measured, as".
	Unmeasured string `json:"unmeasured,omitempty"`
}

// measurable picks the changed files of program code that are not tests.
func (l *Lab) measurable(changes []gittree.Change, sorter toolchain.Sorter) (edits []toolchain.Edit) {
	all := editsTo(l.Checkout, changes)
	renames := findings.Renames(all)
	for i, c := range changes {
		if !c.Deleted && c.Mode != gittree.Symlink && toolchain.SourceKind(c.Path, c.Content) != "" && sorter.Role(c.Path, c.Content) == toolchain.Source {
			// The lines of a file that was moved have not changed.
			if former, isMoved := renames[c.Path]; isMoved {
				all[i].Old = former.Old
			}
			edits = append(edits, all[i])
		}
	}
	return edits
}

func pathsOf(edits []toolchain.Edit) (paths []string) {
	for _, edit := range edits {
		paths = append(paths, edit.Path)
	}
	return paths
}

// coverage is that of the files that the project owns, and of any others that its tests ran.
func (l *Lab) coverage(task assignment, sorter toolchain.Sorter, lines toolchain.Lines, why string) []FileCoverage {
	edits := slices.DeleteFunc(l.measurable(task.changes, sorter), func(edit toolchain.Edit) bool {
		return !task.owns(edit.Path) && len(lines[edit.Path]) == 0
	})
	return diffCoverage(edits, lines, func(file string) string {
		if sorter.IsTestData(file) {
			return toolchain.OtherLanguage
		}
		return cmp.Or(why, "the test runner does not report on it")
	})
}

// unclaimedCoverage lists the changed code of which no project has spoken, as none that owns it ran its tests.
func (l *Labs) unclaimedCoverage(outcomes []outcome, changes []gittree.Change, known []FileCoverage) []FileCoverage {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gittree.Change) bool {
		return slices.ContainsFunc(known, func(f FileCoverage) bool { return f.Path == c.Path }) ||
			slices.ContainsFunc(outcomes, func(o outcome) bool { return o.owned[c.Path] && o.Proof != nil && o.Proof.After != nil })
	})
	return diffCoverage(l.Bare.measurable(changes, l.Bare.Project.Sorter()), nil, func(string) string { return "no project's tests cover it" })
}

// diffCoverage has an entry for each file in which lines of code were added or changed. why is asked about those that lines cannot answer for.
func diffCoverage(edits []toolchain.Edit, lines toolchain.Lines, why func(file string) string) (all []FileCoverage) {
	for _, edit := range edits {
		among := func(wanted map[int]bool) []int {
			return slices.DeleteFunc(changedLines(edit.Old, edit.New), func(line int) bool { return !wanted[line] })
		}
		changed := among(codeLines(edit.Path, edit.New))
		if len(changed) == 0 && lines.WasNeverLoaded(edit.Path) && outline.IsDynamic(edit.Path) {
			// No compiler has checked these, and no test has loaded them.
			changed = among(outline.ImportLines(edit.Path, edit.New))
		}
		measured, isMeasured := lines[edit.Path]
		entry := FileCoverage{Path: edit.Path}
		for _, line := range changed {
			switch ran, isCode := measured[line]; {
			case !isMeasured:
				entry.Unmeasured = why(edit.Path)
			case ran:
				entry.Ran = append(entry.Ran, line)
			case isCode || lines.WasNeverLoaded(edit.Path):
				entry.NotRun = append(entry.NotRun, line)
			}
		}
		if len(entry.NotRun) > 0 && lines.IsPartial(edit.Path) {
			entry = FileCoverage{Path: edit.Path, Unmeasured: why(edit.Path)}
		}
		if entry.Unmeasured != "" || len(entry.Ran)+len(entry.NotRun) > 0 {
			all = append(all, entry)
		}
	}
	return all
}

// codeLines are the lines that hold something of the product's to run.
func codeLines(file string, content []byte) map[int]bool {
	if code := outline.CodeLines(file, content); code != nil {
		tests := outline.TestLines(file, content)
		maps.DeleteFunc(code, func(line int, _ bool) bool { return tests[line] })
		return code
	}
	// Without a parser, only the usual comments and lone brackets can be told.
	code := map[int]bool{}
	for i, line := range splitLines(content) {
		code[i+1] = !holdsNoCode.MatchString(line)
	}
	return code
}

var holdsNoCode = regexp.MustCompile(`^[\s(){}\[\],;]*($|//|/\*|\*[\s/]|#[\s!]|#$|<!--|import\s|package\s)`)

// splitLines lets line endings and a byte order mark make no difference.
func splitLines(content []byte) (lines []string) {
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		lines = append(lines, strings.TrimRight(line, "\r\n")+"\n")
	}
	return lines
}

// changedLines numbers the lines of now that old does not have.
func changedLines(old, now []byte) (changed []int) {
	before, after := splitLines(old), splitLines(now)
	// The library gives up after a hundred differences, so it is spared the lines that only one side has.
	inBefore, inAfter := lineSet(before), lineSet(after)
	var shared []string
	var numbers []int
	for i, line := range after {
		if inBefore[line] {
			shared, numbers = append(shared, line), append(numbers, i+1)
		} else {
			changed = append(changed, i+1)
		}
	}
	text, next, at := strings.Join(slices.DeleteFunc(before, func(line string) bool { return !inAfter[line] }), ""), 0, 0
	for _, edit := range udiff.Lines(text, strings.Join(shared, "")) {
		first := next + strings.Count(text[at:edit.Start], "\n")
		next, at = first+strings.Count(edit.New, "\n"), edit.End
		changed = append(changed, numbers[first:next]...)
	}
	slices.Sort(changed)
	return changed
}

func lineSet(lines []string) map[string]bool {
	set := map[string]bool{}
	for _, line := range lines {
		set[line] = true
	}
	return set
}

// mergeCoverage counts each file once. A line that ran in any project ran.
func mergeCoverage(all, more []FileCoverage) []FileCoverage {
	for _, entry := range more {
		at := slices.IndexFunc(all, func(f FileCoverage) bool { return f.Path == entry.Path })
		if at < 0 {
			all = append(all, entry)
			continue
		}
		known := all[at]
		merged := FileCoverage{Path: entry.Path, Ran: union(known.Ran, entry.Ran)}
		for _, line := range union(known.NotRun, entry.NotRun) {
			if _, ran := slices.BinarySearch(merged.Ran, line); !ran {
				merged.NotRun = append(merged.NotRun, line)
			}
		}
		// Tests that were not measured may have run the rest.
		if why := cmp.Or(known.Unmeasured, entry.Unmeasured); why != "" && (len(merged.NotRun) > 0 || len(merged.Ran) == 0) {
			merged = FileCoverage{Path: entry.Path, Unmeasured: why}
		}
		all[at] = merged
	}
	slices.SortFunc(all, func(a, b FileCoverage) int { return cmp.Compare(a.Path, b.Path) })
	return all
}

func union(a, b []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// CoverageSum counts the changed lines that were measured and the files that hold them, and those of each that ran.
type CoverageSum struct{ Lines, Ran, Files, FilesRan int }

// Sum adds up the files that were measured.
func Sum(files []FileCoverage) (sum CoverageSum) {
	for _, file := range files {
		lines := len(file.Ran) + len(file.NotRun)
		sum.Lines, sum.Ran = sum.Lines+lines, sum.Ran+len(file.Ran)
		sum.Files, sum.FilesRan = sum.Files+min(lines, 1), sum.FilesRan+min(len(file.Ran), 1)
	}
	return sum
}
