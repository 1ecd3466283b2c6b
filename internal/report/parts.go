package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// The parts of a pull request's body that are ours to update. Each lies between two HTML comments.
// The first has a checksum, so that the body alone tells whether somebody has edited the part.
const (
	verdictPart = "verdict"
	summaryPart = "summary"
	proofPart   = "proof"
	nextPart    = "next"
	receiptPart = "receipt"

	fenceStart   = "<!-- draftproof:"
	closingFence = fenceStart + "end -->"
)

var openingFence = regexp.MustCompile(`^` + fenceStart + `(verdict|summary|proof|next|receipt) ([0-9a-f]{8}) -->$`)

// parts holds the text of each part by its name.
type parts map[string]string

func (p parts) fenced(name string) string {
	return section{name, checksum(p[name]), p[name]}.String()
}

func partText(blocks ...string) string {
	var text document
	text.add(blocks...)
	return withoutFences(strings.Trim(text.String(), "\n"))
}

// withoutFences spoils any that untrusted text has in a code block, with a zero-width space.
func withoutFences(text string) string {
	return strings.ReplaceAll(text, fenceStart, "<!--\u200b draftproof:")
}

// checksum ignores white space, which editors change unasked.
func checksum(text string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
}

// A section is one of our parts as it stands in a body or, with no name, what lies between them.
type section struct{ name, sum, text string }

func (s section) edited() bool { return checksum(s.text) != s.sum }

func (s section) String() string {
	if s.name == "" {
		return s.text
	}
	// The blank line ends a table or a list, which would otherwise take the fence in.
	return fmt.Sprintf("%s%s %s -->\n%s\n\n%s", fenceStart, s.name, s.sum, s.text, closingFence)
}

// sections splits a body. A fence without its partner is dropped, and so are those of a part's second copy.
func sections(body string) []section {
	var (
		all   []section
		open  section
		lines []string
		seen  = map[string]bool{}
	)
	flush := func(as section) {
		if as.text = strings.Join(lines, "\n"); as.name != "" {
			as.text, seen[as.name] = strings.Trim(as.text, "\n"), true
		}
		if as.name != "" || len(lines) > 0 {
			all = append(all, as)
		}
		open, lines = section{}, nil
	}
	for line := range strings.SplitSeq(body, "\n") {
		bare := strings.TrimSpace(line)
		if opening := openingFence.FindStringSubmatch(bare); opening != nil {
			if flush(section{}); !seen[opening[1]] {
				open = section{name: opening[1], sum: opening[2]}
			}
		} else if bare == closingFence {
			flush(open)
		} else {
			lines = append(lines, line)
		}
	}
	flush(section{})
	return all
}

func joined(all []section) string {
	texts := make([]string, len(all))
	for i, s := range all {
		texts[i] = s.String()
	}
	return strings.Join(texts, "\n")
}
