package proof

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/proof/judge"
	"github.com/draftproof/draftproof/internal/toolchain"
)

// maxFunctions bounds those that a proof lists.
const maxFunctions = 500

// addUndoings gives the judge the functions to undo, with a tree for each way to do so.
func (g *gatherer) addUndoings(functions []outline.Function, lines toolchain.Lines) {
	candidate, tried := g.trees[judge.Candidate], 0
	for _, f := range functions[:min(len(functions), maxFunctions)] {
		entry := Function{File: f.File, Name: f.Name, Line: f.Line, New: f.IsNew}
		switch {
		case neverRan(f, lines):
			entry.Outcome = judge.NeverRan
		case f.IsMoved:
			entry.Outcome = judge.Moved
		case tried < judge.MaxUndone:
			tried++
			for i, form := range f.Undone() {
				tree := judge.Tree(fmt.Sprintf("%s:%d undone, %d", f.File, f.Line, i))
				g.trees[tree] = &view{
					name: "undone function", changes: g.lab.withContent(candidate.changes, f.File, form.Content),
					isUndone: true, limit: undoneTimeLimit(g.Candidate.Took),
				}
				entry.Undoings = append(entry.Undoings, judge.Undoing{Tree: tree, Emptied: form.Emptied})
			}
		}
		g.Change.Functions = append(g.Change.Functions, entry)
	}
}

// movedNames picks the new names that belong to functions whose code was only moved.
func movedNames(functions []outline.Function, newNames []string) []string {
	isMoved := map[string]bool{}
	for _, f := range functions {
		isMoved[f.BareName()] = isMoved[f.BareName()] || f.IsMoved
	}
	return slices.DeleteFunc(slices.Clone(newNames), func(name string) bool { return !isMoved[name] })
}

// undoneTimeLimit ends a loop that an emptied function has made endless, and leaves time to compile.
func undoneTimeLimit(suite time.Duration) time.Duration {
	return (3*suite + 30*time.Second).Round(time.Second)
}

// neverRan reports whether a function is known not to have run. Its first line may run when it is only declared.
func neverRan(f outline.Function, lines toolchain.Lines) bool {
	measured, isMeasured := lines[f.File]
	hasCode := len(measured) == 0
	for line := min(f.Line+1, f.EndLine); line <= f.EndLine; line++ {
		ran, isCode := measured[line]
		if ran {
			return false
		}
		hasCode = hasCode || isCode
	}
	return isMeasured && hasCode && !lines.IsPartial(f.File)
}

// withContent returns changes in which a file has this content.
func (l *Lab) withContent(changes []gittree.Change, file string, content []byte) []gittree.Change {
	changed := gittree.Change{Path: file, Mode: gittree.Regular}
	if at := slices.IndexFunc(changes, func(c gittree.Change) bool { return c.Path == file }); at >= 0 {
		changed, changes = changes[at], slices.Delete(slices.Clone(changes), at, at+1)
	} else if at := slices.IndexFunc(l.Checkout.Entries, func(e gittree.Entry) bool { return e.Path == file }); at >= 0 {
		changed.Mode = l.Checkout.Entries[at].Mode
	}
	changed.Content = content
	return sorted(changes, []gittree.Change{changed})
}

// read returns a file of the base plus changes, or nothing.
func (l *Lab) read(changes []gittree.Change, file string) []byte {
	if at := slices.IndexFunc(changes, func(c gittree.Change) bool { return c.Path == file }); at >= 0 {
		return changes[at].Content
	}
	content, _ := l.Checkout.ReadFile(file)
	return content
}

// newlyRun lists the lines that ran after a change to the tests, and not before it.
func newlyRun(before, after toolchain.Lines, edits []toolchain.Edit) (files []FileCoverage) {
	for _, file := range slices.Sorted(maps.Keys(after)) {
		entry, formerLine := FileCoverage{Path: file}, formerLines(file, edits)
		if before[file] == nil || before.IsPartial(file) {
			continue
		}
		for line, ran := range after[file] {
			if former := formerLine(line); ran && former > 0 && !before[file][former] {
				entry.Ran = append(entry.Ran, line)
			}
		}
		if slices.Sort(entry.Ran); len(entry.Ran) > 0 {
			files = append(files, entry)
		}
	}
	return files
}

// formerLines leads from a line of the product to its number on the base, or else to 0. Edits to a file's inline tests shift its code.
func formerLines(file string, edits []toolchain.Edit) func(line int) int {
	at := slices.IndexFunc(edits, func(edit toolchain.Edit) bool { return edit.Path == file })
	if at < 0 {
		return func(line int) int { return line }
	}
	old, now := slices.Sorted(maps.Keys(codeLines(file, edits[at].Old))), slices.Sorted(maps.Keys(codeLines(file, edits[at].New)))
	return func(line int) int {
		if rank, isCode := slices.BinarySearch(now, line); isCode && len(old) == len(now) {
			return old[rank]
		}
		return 0
	}
}

var (
	identifier = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
	// call finds a called name in a test's tokens. Its first group is set for a method of the test runner, such as t.equal.
	call = regexp.MustCompile(`(\b(?:t|assert|require|should|to|be|deep|not) \. )?(` + identifier.String() + `) \(`)
)

// testedFunctions lists the functions that new tests are about: those with the most newly run lines, then those that the tests call by name.
func testedFunctions(tests []outline.Test, newly []FileCoverage, lines toolchain.Lines, read func(file string) []byte) (tested []outline.Function) {
	named := map[string]bool{}
	for _, test := range tests {
		for _, match := range call.FindAllStringSubmatch(test.Body, -1) {
			named[match[2]] = named[match[2]] || match[1] == ""
		}
	}
	newLines := map[string][]int{}
	for _, file := range newly {
		newLines[file.Path] = file.Ran
	}
	for _, file := range slices.Sorted(maps.Keys(lines)) {
		if !slices.Contains(slices.Collect(maps.Values(lines[file])), true) {
			continue
		}
		for _, f := range outline.Functions(file, read(file)) {
			from, _ := slices.BinarySearch(newLines[file], f.Line)
			to, _ := slices.BinarySearch(newLines[file], f.EndLine+1)
			f.ChangedLines, f.IsNew = to-from, false
			if (to > from || named[f.BareName()]) && !neverRan(f, lines) {
				tested = append(tested, f)
			}
		}
	}
	slices.SortStableFunc(tested, func(a, b outline.Function) int { return cmp.Compare(b.ChangedLines, a.ChangedLines) })
	return tested[:min(len(tested), judge.MaxUndone)]
}

// mergeFunctions lists a function once, with the most that any project's tests say of it.
func mergeFunctions(all, more []Function) []Function {
	worstFirst := []judge.Outcome{judge.NeverRan, judge.Unnoticed, judge.NotTried, judge.Unbuildable, judge.Moved, judge.Crashed, judge.Caught}
	for _, f := range more {
		at := slices.IndexFunc(all, func(known Function) bool { return known.File == f.File && known.Line == f.Line })
		if at < 0 {
			all = append(all, f)
		} else if slices.Index(worstFirst, f.Outcome) > slices.Index(worstFirst, all[at].Outcome) {
			all[at] = f
		}
	}
	return all
}
