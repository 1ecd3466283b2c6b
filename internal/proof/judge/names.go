package judge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// names follows the tests whose names hold a time, a port or something random.
// Such a name shows itself when two runs of one tree report a suite differently.
type names struct {
	// patterns are by suite, the most exact first.
	patterns map[string][]pattern
	base     *toolchain.Results
	// shifted are the names that several tests share, and not as many on both sides.
	shifted map[toolchain.ID]bool
	// twins are pairs of runs of one tree.
	twins [][2]Observation
	// changing are the names that one of a pair lacks, and given those that they are known by.
	changing, given map[toolchain.ID]bool
}

// pattern is a name without the part that varies.
type pattern struct {
	prefix, suffix string
	// numeric says that only numbers have been seen there.
	numeric bool
}

// maxPatterns bounds the work for one suite. Further names that vary fit a pattern that takes any.
const maxPatterns = 200

// learnNames compares the first two observations, which are full runs, with the later ones of their trees.
func learnNames(observed []Observation) *names {
	n := &names{patterns: map[string][]pattern{}, changing: map[toolchain.ID]bool{}, given: map[toolchain.ID]bool{}}
	n.base, n.shifted = observed[0].Results, shiftedNames(observed[0].Results, observed[1].Results)
	for _, first := range observed[:2] {
		for _, again := range observed[2:] {
			if again.Tree == first.Tree && again.IsSound() {
				n.compare(first, again)
			}
		}
	}
	for suite, patterns := range n.patterns {
		slices.SortFunc(patterns, func(a, b pattern) int {
			return cmp.Or(len(b.prefix+b.suffix)-len(a.prefix+a.suffix), cmp.Compare(fmt.Sprint(b), fmt.Sprint(a)))
		})
		if patterns = slices.Compact(patterns); len(patterns) > maxPatterns {
			patterns = append(patterns[:maxPatterns], pattern{})
		}
		n.patterns[suite] = patterns
	}
	return n
}

func (n *names) compare(first, again Observation) {
	n.twins = append(n.twins, [2]Observation{first, again})
	whole := map[string]bool{}
	for _, id := range again.Only {
		whole[id.Suite] = whole[id.Suite] || id.Name == ""
	}
	onlyIn := func(one, other Observation) map[string][]string {
		bySuite := map[string][]string{}
		for _, test := range one.Results.Tests {
			if _, shared := other.Results.Find(test.ID); !shared && (again.Only == nil || whole[test.Suite]) {
				bySuite[test.Suite] = append(bySuite[test.Suite], test.Name)
			}
		}
		return bySuite
	}
	newNames := onlyIn(again, first)
	for suite, oldNames := range onlyIn(first, again) {
		others := slices.Sorted(slices.Values(newNames[suite]))
		if len(others) == 0 {
			continue
		}
		for _, name := range slices.Concat(oldNames, others) {
			n.changing[toolchain.ID{Suite: suite, Name: name}] = true
		}
		for _, name := range oldNames {
			// The name that starts most like this one is next to it in sorted order.
			at, _ := slices.BinarySearch(others, name)
			before, after := common(name, others[max(at-1, 0)]), common(name, others[min(at, len(others)-1)])
			if len(before.prefix+before.suffix) > len(after.prefix+after.suffix) {
				after = before
			}
			n.patterns[suite] = append(n.patterns[suite], after)
		}
	}
}

var (
	// A piece of a name is a word, or one character between words.
	namePiece = regexp.MustCompile(`[\pL\pN]+|(?s:.)`)
	// numbers are digits with what stands between them in a time or an address.
	numbers = regexp.MustCompile(`^\d+(([^\pL\pN]{1,2}|T)\d+)*Z?$`)
)

// common finds what two names share at both ends. It leaves out the numbers next to
// what differs: if the seconds have changed, so may the minutes.
func common(one, other string) pattern {
	a, b := namePiece.FindAllString(one, -1), namePiece.FindAllString(other, -1)
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	isNumeric := func(head, tail int) bool {
		return numbers.MatchString(strings.Join(a[head:len(a)-tail], "")) && numbers.MatchString(strings.Join(b[head:len(b)-tail], ""))
	}
	for head >= 2 && isNumeric(head-2, tail) {
		head -= 2
	}
	for tail >= 2 && isNumeric(head, tail-2) {
		tail -= 2
	}
	return pattern{prefix: strings.Join(a[:head], ""), suffix: strings.Join(a[len(a)-tail:], ""), numeric: isNumeric(head, tail)}
}

func (p pattern) matches(name string) bool {
	rest, starts := strings.CutPrefix(name, p.prefix)
	middle, ends := strings.CutSuffix(rest, p.suffix)
	return starts && ends && (!p.numeric || numbers.MatchString(middle))
}

// isSteady reports whether one of the base's names has been seen twice on a tree, and never to change.
func (n *names) isSteady(id toolchain.ID) bool {
	_, isOld := n.base.Find(id)
	return isOld && !n.changing[id] && slices.ContainsFunc(n.twins, func(pair [2]Observation) bool {
		_, first := pair[0].Results.Find(id)
		_, again := pair[1].Results.Find(id)
		return first && again
	})
}

// steadied returns results in which a test whose name varies is named by its pattern, and its place among those that share it.
func (n *names) steadied(results *toolchain.Results) *toolchain.Results {
	if len(n.patterns) == 0 {
		return results
	}
	renamed := &toolchain.Results{Tests: slices.Clone(results.Tests), Broken: results.Broken, Unreadable: results.Unreadable}
	count := map[toolchain.ID]int{}
	for i, test := range renamed.Tests {
		patterns := n.patterns[test.Suite]
		at := slices.IndexFunc(patterns, func(p pattern) bool { return p.matches(test.Name) })
		if at < 0 || n.isSteady(test.ID) {
			continue
		}
		id := toolchain.ID{Suite: test.Suite, Name: patterns[at].prefix + "…" + patterns[at].suffix}
		if count[id]++; count[id] > 1 {
			id.Name += fmt.Sprint(" #", count[id])
		}
		renamed.Tests[i].ID, n.given[id] = id, true
	}
	return renamed
}

// varies reports whether an id is one that was given here, and so not the runner's.
func (n *names) varies(id toolchain.ID) bool { return n.given[id] }
