package outline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// splice replaces a span with text.
type splice struct {
	span
	text string
}

// patch is a set of splices. Those at one place apply in their order, and one inside an earlier one is ignored.
type patch []splice

func insert(at int, text string) splice { return splice{span{at, at}, text} }

// apply returns a part of the file with the patch applied, and with the file's own line endings in what was added.
func (f *file) apply(part span, p patch) []byte {
	isCRLF := len(f.lineStarts) > 1 && bytes.HasSuffix(f.content[:f.lineStarts[1]], []byte("\r\n"))
	result, at := make([]byte, 0, part.end-part.start), part.start
	for _, s := range slices.SortedStableFunc(slices.Values(p), func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(min(a.end-a.start, 1), min(b.end-b.start, 1)))
	}) {
		if s.start < at || s.end > part.end {
			continue
		}
		text := strings.ReplaceAll(s.text, "\r\n", "\n")
		if isCRLF {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		result, at = append(append(result, f.content[at:s.start]...), text...), s.end
	}
	return append(result, f.content[at:part.end]...)
}

func (f *file) all() span { return span{0, len(f.content)} }

// blank overwrites a span with spaces, but for its line endings.
func blank(content []byte, s span) {
	for at := s.start; at < s.end; at++ {
		if content[at] != '\n' && content[at] != '\r' {
			content[at] = ' '
		}
	}
}
