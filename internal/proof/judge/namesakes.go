package judge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// Tests that share a name are numbered in the order of their report: `works`, `works #2`.
// A change that adds or removes one shifts the others' numbers.

func unnumbered(id toolchain.ID) toolchain.ID {
	if at := strings.LastIndex(id.Name, " #"); at > 0 {
		if number, err := strconv.Atoi(id.Name[at+2:]); err == nil && number > 1 {
			id.Name = id.Name[:at]
		}
	}
	return id
}

// shiftedNames finds the shared names that a test fails under on the base, and that more or fewer tests have on the candidate.
func shiftedNames(base, candidate *toolchain.Results) map[toolchain.ID]bool {
	surplus := map[toolchain.ID]int{}
	for _, test := range base.Tests {
		// A title may end in a number by itself, as one that cites an issue does.
		if _, isShared := base.Find(unnumbered(test.ID)); isShared && test.Status == toolchain.Failed {
			surplus[unnumbered(test.ID)] = 0
		}
	}
	for step, results := range map[int]*toolchain.Results{-1: base, 1: candidate} {
		for _, test := range results.Tests {
			if _, fails := surplus[unnumbered(test.ID)]; fails {
				surplus[unnumbered(test.ID)] += step
			}
		}
	}
	shifted := map[toolchain.ID]bool{}
	for id, more := range surplus {
		if _, stays := candidate.Find(id); stays && more != 0 {
			shifted[id] = true
		}
	}
	return shifted
}

// aligned numbers the tests of each shifted name with the failures first, so that an old failure keeps its number.
func (n *names) aligned(results *toolchain.Results) *toolchain.Results {
	if len(n.shifted) == 0 {
		return results
	}
	renamed := &toolchain.Results{Tests: slices.Clone(results.Tests), Broken: results.Broken, Unreadable: results.Unreadable}
	count := map[toolchain.ID]int{}
	for _, status := range []toolchain.Status{toolchain.Failed, toolchain.Passed, toolchain.Skipped} {
		for i, test := range results.Tests {
			id := unnumbered(test.ID)
			if test.Status != status || !n.shifted[id] {
				continue
			}
			if count[id]++; count[id] > 1 {
				id.Name += fmt.Sprint(" #", count[id])
			}
			renamed.Tests[i].ID, n.given[id] = id, true
		}
	}
	return renamed
}
