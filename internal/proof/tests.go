package proof

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/outline"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
)

// definition is a test as a file spells it.
type definition struct {
	outline.Test
	file string
}

// testEdits are the definitions that only the old files have, and those that only the new ones have.
type testEdits struct{ removed, added []definition }

func testEditsOf(edits []toolchain.Edit) (found testEdits) {
	onlyIn := func(file string, these, others []outline.Test) (only []definition) {
		known := map[[3]string]bool{}
		for _, test := range others {
			known[[3]string{test.Class, test.Name, test.Body}] = true
		}
		for _, test := range these {
			if !known[[3]string{test.Class, test.Name, test.Body}] {
				only = append(only, definition{test, file})
			}
		}
		return only
	}
	for _, edit := range edits {
		old, now := outline.Tests(edit.Path, edit.Old), outline.Tests(edit.Path, edit.New)
		found.removed = append(found.removed, onlyIn(edit.Path, old, now)...)
		found.added = append(found.added, onlyIn(edit.Path, now, old)...)
	}
	return found
}

func (e testEdits) addedTests() (tests []outline.Test) {
	for _, added := range e.added {
		tests = append(tests, added.Test)
	}
	return tests
}

// using picks the new and changed tests that spell one of some names, which are sorted. A compiler would have checked them.
func (e testEdits) using(names []string) []definition {
	isAmongNames := func(word string) bool {
		_, found := slices.BinarySearch(names, word)
		return found
	}
	return slices.DeleteFunc(slices.Clone(e.added), func(test definition) bool {
		return !outline.IsDynamic(test.file) || !slices.ContainsFunc(identifier.FindAllString(test.Body, -1), isAmongNames)
	})
}

func resultsOf(tests []definition, index toolchain.ResultIndex) map[toolchain.ID]bool {
	results := map[toolchain.ID]bool{}
	for _, test := range tests {
		for _, id := range index.ResultsOf(test.file, test.Test) {
			results[id] = true
		}
	}
	return results
}

// moves pairs the results that only the base has with those that only the candidate has, where their tests have the same code.
func moves(edits []toolchain.Edit, sorter toolchain.Sorter, base, candidate *toolchain.Results) map[toolchain.ID]toolchain.ID {
	onlyIn := func(these, others *toolchain.Results) toolchain.ResultIndex {
		return sorter.Index(slices.DeleteFunc(slices.Clone(these.Tests), func(test toolchain.Test) bool {
			_, shared := others.Find(test.ID)
			return shared
		}))
	}
	lost, gained := onlyIn(base, candidate), onlyIn(candidate, base)
	arrivals := map[string][][]toolchain.ID{}
	for _, edit := range edits {
		for _, test := range outline.Tests(edit.Path, edit.New) {
			if ids := gained.ResultsOf(edit.Path, test); len(ids) > 0 {
				arrivals[test.Body] = append(arrivals[test.Body], ids)
			}
		}
	}
	moved, taken := map[toolchain.ID]toolchain.ID{}, map[toolchain.ID]bool{}
	for _, edit := range edits {
		for _, test := range outline.Tests(edit.Path, edit.Old) {
			from := lost.ResultsOf(edit.Path, test)
			// With fewer results, some cases were lost on the way.
			at := slices.IndexFunc(arrivals[test.Body], func(to []toolchain.ID) bool { return len(to) == len(from) && !taken[to[0]] })
			for i := 0; at >= 0 && i < len(from); i++ {
				to := arrivals[test.Body][at][i]
				moved[from[i]], taken[to] = to, true
			}
			if at < 0 && len(from) > 0 {
				maps.Copy(moved, renumbered(test, from, gained.ResultsOf(edit.Path, test)))
			}
		}
	}
	return moved
}

// caseNumber is how pytest names an argument that has no short text: by its parameter and its case's place in the list.
var caseNumber = regexp.MustCompile(`[\[-]([A-Za-z_]+)\d+\b`)

// renumbered pairs the results of a test's cases that differ only in their places, as after a case is added above them.
func renumbered(test outline.Test, lost, gained []toolchain.ID) map[toolchain.ID]toolchain.ID {
	unnumbered := func(id toolchain.ID) toolchain.ID {
		id.Name = caseNumber.ReplaceAllStringFunc(id.Name, func(part string) string {
			if bare := strings.TrimRight(part, "0123456789"); strings.Contains(test.Body, " "+bare[1:]+" ") {
				return bare
			}
			return part
		})
		return id
	}
	pairs, waiting := map[toolchain.ID]toolchain.ID{}, map[toolchain.ID][]toolchain.ID{}
	for _, id := range gained {
		waiting[unnumbered(id)] = append(waiting[unnumbered(id)], id)
	}
	for _, id := range lost {
		if key := unnumbered(id); len(waiting[key]) > 0 {
			pairs[id], waiting[key] = waiting[key][0], waiting[key][1:]
		}
	}
	return pairs
}

// Withdrawn lists the tests that a pull request's head has added to its base, and that a round of changes to the head removes.
func Withdrawn(base, head *workspace.Checkout, changes []gittree.Change) (withdrawn []Finding) {
	edits := testEditsOf(editsTo(head, changes))
	stays, old := map[string]bool{}, map[[2]string]bool{}
	for _, added := range edits.added {
		stays[added.Name], stays[added.Body] = true, true
	}
	for _, edit := range editsTo(base, changes) {
		for _, test := range outline.Tests(edit.Path, edit.Old) {
			old[[2]string{edit.Path, test.Name}] = true
		}
	}
	for _, removed := range edits.removed {
		if !stays[removed.Name] && !stays[removed.Body] && !old[[2]string{removed.file, removed.Name}] {
			withdrawn = append(withdrawn, Finding{ID: toolchain.ID{Suite: removed.file, Name: removed.Name}})
		}
	}
	return withdrawn
}
