package toolchain

import (
	"fmt"
	"regexp"
	"slices"
)

// ordinal matches what numbered adds to a name.
var ordinal = regexp.MustCompile(` #\d+$`)

func numbered(id ID, n int) ID {
	if n > 1 {
		id.Name += fmt.Sprintf(" #%d", n)
	}
	return ID{shortName(id.Suite), shortName(id.Name)}
}

// distinct returns an ID that no test has yet: the second test of a name becomes "NAME #2".
// It is for runners that report such tests in the same order every time.
func (r *Results) distinct(id ID) ID {
	id = numbered(id, 1)
	for n := r.namesakes[id] + 1; ; n++ {
		if _, taken := r.Find(numbered(id, n)); taken {
			continue
		}
		if n > 1 && r.Unreadable == "" {
			if r.namesakes == nil {
				r.namesakes = map[ID]int{}
			}
			r.namesakes[id] = n
		}
		return numbered(id, n)
	}
}

// maxUnordered bounds the results of one name that putUnordered keeps apart.
const maxUnordered = 100

// putUnordered is for tests of one name that come in no fixed order. The worst result gets the first ID,
// so that one more failure among them always shows as another test's.
func (r *Results) putUnordered(test Test, label string) {
	worstFirst, id := []Status{Failed, Skipped, Passed}, test.ID
	var taken []int
	for n := 1; n <= maxUnordered; n++ {
		if test.ID = numbered(id, 1); n > 1 {
			test.ID = numbered(ID{id.Suite, id.Name + label}, n)
		}
		at, found := r.indexed()[test.ID]
		if !found {
			break
		}
		taken = append(taken, at)
	}
	r.put(test)
	last, added := r.index[test.ID]
	for _, at := range slices.Backward(taken) {
		earlier, later := &r.Tests[at], &r.Tests[last]
		if !added || slices.Index(worstFirst, earlier.Status) <= slices.Index(worstFirst, later.Status) {
			break
		}
		earlier.ID, later.ID = later.ID, earlier.ID
		*earlier, *later, last = *later, *earlier, at
	}
}

const retriedNote = "It failed, and passed only when the runner tried it again.\n"

// addRetried notes a test that the runner counts as passed, though a try of it failed.
func (r *Results) addRetried(file string, id ID, output string) {
	r.put(retried(file, id, output))
}

func retried(file string, id ID, output string) Test {
	return Test{ID: id, File: file, Status: Failed, PassedOnRetry: true, Output: retriedNote + output}
}

// passedOnRetry notes that a test which has failed was tried again, and passed.
func (r *Results) passedOnRetry(id ID) {
	if at, found := r.indexed()[id]; found {
		r.Tests[at].PassedOnRetry = true
	}
}
