package toolchain

import (
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// ResultIndex finds the results of a test that a file defines.
type ResultIndex struct {
	project Project
	// byWord holds each result under every word of its name.
	byWord map[string][]Test
}

// Index arranges results for [ResultIndex.ResultsOf].
func (s Sorter) Index(results []Test) ResultIndex {
	index := ResultIndex{project: s.project, byWord: map[string][]Test{}}
	for _, test := range results {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(nameWord.FindAllString(test.Name, -1)))) {
			index.byWord[word] = append(index.byWord[word], test)
		}
	}
	return index
}

// ResultsOf lists a test's results, with those of its subtests and parameters, in the runner's order.
func (x ResultIndex) ResultsOf(file string, defined outline.Test) (ids []ID) {
	words := nameWord.FindAllString(defined.Name, -1)
	if len(words) == 0 {
		return nil
	}
	rarest := slices.MinFunc(words, func(a, b string) int { return len(x.byWord[a]) - len(x.byWord[b]) })
	isIt := x.matcher(file, defined)
	for _, test := range x.byWord[rarest] {
		if isIt(test) {
			ids = append(ids, test.ID)
		}
	}
	return ids
}

func (x ResultIndex) matcher(file string, defined outline.Test) func(Test) bool {
	inFile := func(test Test) bool { return test.File == "" || stemOf(test.File) == stemOf(file) }
	switch extension := path.Ext(file); {
	case extension == ".go":
		suite := path.Base(goPackage(x.project, path.Dir(file)))
		return func(test Test) bool {
			return strings.HasPrefix(test.Name+"/", defined.Name+"/") && path.Base(test.Suite) == suite
		}
	case slices.Contains(nodeExtensions, extension):
		// A title follows those of its groups, and may have subtests after it.
		return func(test Test) bool {
			return inFile(test) && (strings.HasSuffix(test.Name, defined.Name) || strings.Contains(test.Name, defined.Name+"/")) && hasWord(test.Name, defined.Name)
		}
	}
	return func(test Test) bool {
		class := defined.Class[strings.LastIndexAny(defined.Class, ".$")+1:]
		return inFile(test) && hasWord(test.Name, defined.Name) && (class == "" || hasWord(test.Suite+" "+test.Name, class))
	}
}
