package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/aymanbagabas/go-udiff"
)

// Bounds on the work spent explaining a failed match.
const (
	maxListedMatches = 10
	maxComparedLines = 20_000
	maxComparedBytes = 100
)

// view is a text as the model reads and writes it, with LF for each CRLF.
type view struct {
	original, text string
	// crlf holds the offsets in text of the line ends that are CRLF in the original.
	crlf []int
}

func newView(original string) view {
	v := view{original: original, text: toLF(original)}
	offset := 0
	for line := range strings.Lines(original) {
		offset += len(line)
		if strings.HasSuffix(line, "\r\n") {
			offset--
			v.crlf = append(v.crlf, offset-1)
		}
	}
	return v
}

func toLF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// originalOffset never falls between a CR and its LF.
func (v view) originalOffset(offset int) int {
	dropped, _ := slices.BinarySearch(v.crlf, offset)
	return offset + dropped
}

// endingAt is the ending of the line at offset or, if that has none, of the line before.
func (v view) endingAt(offset int) string {
	end := offset + strings.IndexByte(v.text[offset:], '\n')
	if end < offset {
		end = strings.LastIndexByte(v.text, '\n')
	}
	if _, ok := slices.BinarySearch(v.crlf, end); ok {
		return "\r\n"
	}
	return "\n"
}

// splice replaces text[start:end]. Only the lines that differ are touched, so
// the others keep their own endings even where a file mixes them.
func (v view) splice(start, end int, replacement string) string {
	if len(v.crlf) == 0 {
		return v.original[:start] + v.withOwnEndings(replacement) + v.original[end:]
	}
	var out strings.Builder
	copied := 0
	for _, edit := range udiff.Lines(v.text[start:end], toLF(replacement)) {
		out.WriteString(v.original[copied:v.originalOffset(start+edit.Start)])
		out.WriteString(strings.ReplaceAll(edit.New, "\n", v.endingAt(start+edit.Start)))
		copied = v.originalOffset(start + edit.End)
	}
	return out.String() + v.original[copied:]
}

// withOwnEndings gives text the line endings of an original without CRLF, if that has any.
func (v view) withOwnEndings(text string) string {
	switch {
	case strings.Contains(v.text, "\n"):
		return toLF(text)
	case strings.Contains(v.text, "\r"):
		return strings.ReplaceAll(toLF(text), "\n", "\r")
	}
	return text
}

// replaceAll returns text in the conventions of the original that it replaces.
func replaceAll(original, text string) string {
	v, start := newView(original), 0
	if strings.HasPrefix(original, byteOrderMark) {
		start, text = len(byteOrderMark), strings.TrimPrefix(text, byteOrderMark)
	}
	return v.splice(start, len(v.text), text)
}

// replaceOnce also returns the number of the line where the match began. oldText may be the real text or what was shown of it.
func (e *Editor) replaceOnce(v view, m masked, oldText, newText string) (string, int, error) {
	if oldText == "" {
		return "", 0, errors.New("old_str is empty; give the text to replace, or use write_file for a whole file")
	}
	if strings.Contains(oldText, "\r\n") {
		oldText, newText = toLF(oldText), toLF(newText)
	}
	if oldText == newText {
		return "", 0, errors.New("old_str and new_str are the same")
	}
	isReal, searched := strings.Contains(m.raw, oldText), m.raw
	if !isReal {
		searched = m.shown
	}
	start, line, err := matchOnce(searched, oldText)
	if errors.Is(err, errNoMatch) {
		near := nearest(splitLines(m.shown), splitLines(oldText))
		err = fmt.Errorf("%w.%s%s", err, near, m.notes(near))
	}
	if err != nil {
		return "", 0, err
	}
	end := start + len(oldText)
	if !isReal {
		start, end, newText = m.unmask(start, end, newText)
	}
	switch {
	case e.splitsSecret(m, start, end):
		return "", 0, errInsideSecret
	case maySplitCharacter(m.raw, start) && !strings.HasPrefix(newText, m.raw[start:start+1]):
		return "", 0, errInsideCharacter
	}
	return v.splice(start, end, newText), line, nil
}

var errNoMatch = errors.New("old_str was not found. It must match exactly, whitespace included, without line numbers")

func matchOnce(text, wanted string) (start, line int, err error) {
	var lines []string
	for from := 0; len(lines) <= maxListedMatches; from = start + 1 {
		i := strings.Index(text[from:], wanted)
		if i < 0 {
			break
		}
		start = from + i
		line = 1 + strings.Count(text[:start], "\n")
		lines = append(lines, strconv.Itoa(line))
	}
	switch {
	case len(lines) == 0:
		return 0, 0, errNoMatch
	case len(lines) > maxListedMatches:
		lines[maxListedMatches] = "and more"
		fallthrough
	case len(lines) > 1:
		return 0, 0, fmt.Errorf("old_str matches more than once, at lines %s. Add neighbouring lines to make it unique", strings.Join(lines, ", "))
	}
	return start, line, nil
}

// nearest shows the lines that most resemble the wanted ones.
func nearest(lines, wanted []string) string {
	if len(lines) == 0 {
		return " The file is empty."
	}
	wanted = wanted[:min(len(wanted), maxExcerptLines)]
	first, ok := bestAligned(lines, wanted)
	if !ok {
		first = mostAlike(lines, wanted)
	}
	return " The nearest text is:\n" + excerpt(lines, first+1, first+len(wanted))
}

func squeeze(line string) string {
	return strings.Join(strings.Fields(cut(line, maxComparedBytes)), " ")
}

// bestAligned finds where the most text agrees line for line, whitespace aside.
func bestAligned(lines, wanted []string) (first int, ok bool) {
	positions := map[string][]int{}
	for i, line := range wanted {
		if line = squeeze(line); len(line) > len("})") {
			positions[line] = append(positions[line], i)
		}
	}
	votes := make([]int, len(lines))
	for i, line := range lines {
		line = squeeze(line)
		for _, position := range positions[line] {
			votes[max(i-position, 0)] += len(line)
		}
	}
	most := slices.Max(votes)
	return slices.Index(votes, most), most > 0
}

// mostAlike aligns on the line that is the fewest edits from the longest wanted one.
func mostAlike(lines, wanted []string) (first int) {
	anchor, position := "", 0
	for i, line := range wanted {
		if line = squeeze(line); len(line) > len(anchor) {
			anchor, position = line, i
		}
	}
	best := -1.0
	for i, line := range lines[:min(len(lines), maxComparedLines)] {
		line = squeeze(line)
		likeness := 1 - float64(levenshtein.ComputeDistance(anchor, line))/float64(max(len(anchor), len(line), 1))
		if likeness > best {
			best, first = likeness, max(i-position, 0)
		}
	}
	return first
}
