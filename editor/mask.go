package editor

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/redact"
)

// A standIn is shown in place of bytes that the model must not or cannot see. Its note ends any answer that shows one.
type standIn struct{ text, note string }

var standIns = [...]standIn{
	{redact.Placeholder, "(" + redact.Placeholder + " stands for a secret. Edit around it; it can't be copied)\n"},
	{string(utf8.RuneError), "(" + string(utf8.RuneError) + " stands for bytes that are not UTF-8. Edit around them, in ASCII)\n"},
}

// cutMark matches what is shown where a line, a read or a command's output is cut.
var cutMark = regexp.MustCompile(`… \[\d+ more bytes\]|\[(?:…|\.{3}) \d+ bytes left out |\(go on with start_line \d+\)`)

var errInsideSecret = errors.New("old_str covers only a part of a secret. Leave the secret out of it, or take in all of it")

// masked is a text with LF line ends, and what the model is shown of it. The two have the same lines.
type masked struct{ raw, shown string }

// mask takes a whole file, since a range of lines or a cut line may hold too little of a secret to know it by.
func (e *Editor) mask(text string) masked {
	raw := toLF(text)
	return masked{raw, strings.ToValidUTF8(e.withoutSecrets(raw), string(utf8.RuneError))}
}

// withoutSecrets keeps every line's number.
func (e *Editor) withoutSecrets(text string) string {
	return e.redactor.Replace(text, func(secret string) string {
		return strings.Repeat(redact.Placeholder+"\n", strings.Count(secret, "\n")) + redact.Placeholder
	})
}

// contains looks in both forms, since the model may quote either.
func (m masked) contains(s string) bool {
	return strings.Contains(m.raw, s) || strings.Contains(m.shown, s)
}

// hidden counts the places where s stands for something else.
func (m masked) hidden(s standIn) int {
	return strings.Count(m.shown, s.text) - strings.Count(m.raw, s.text)
}

// notes explains the stand-ins in an excerpt of the text.
func (m masked) notes(excerpt string) (notes string) {
	for _, s := range standIns {
		if strings.Contains(excerpt, s.text) && m.hidden(s) > 0 {
			notes += s.note
		}
	}
	return notes
}

// restore puts the real line back wherever text repeats one that was shown masked or cut.
// It does so once for each, and never guesses between lines that were shown alike.
func (m masked) restore(text string) string {
	const ambiguous = ""
	behind := map[string]string{}
	shown := splitLines(m.shown)
	for i, raw := range splitLines(m.raw) {
		form := cut(shown[i], maxLineBytes)
		if _, taken := behind[form]; taken || form == raw {
			raw = ambiguous
		}
		behind[form] = raw
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		form := strings.TrimPrefix(strings.TrimRight(line, "\r\n"), byteOrderMark)
		if raw := behind[form]; raw != ambiguous {
			line, behind[form] = strings.Replace(line, form, raw, 1), ambiguous
		}
		out.WriteString(line)
	}
	return out.String()
}

// unmask turns a replacement of shown[start:end] into one of the whole lines of raw that it touches.
func (m masked) unmask(start, end int, replacement string) (rawStart, rawEnd int, rawReplacement string) {
	first := strings.Count(m.shown[:start], "\n")
	last := first + strings.Count(m.shown[start:end-1], "\n")
	from, to := lineSpan(m.shown, first, last)
	rawStart, rawEnd = lineSpan(m.raw, first, last)
	lines := masked{m.raw[rawStart:rawEnd], m.shown[from:to]}
	return rawStart, rawEnd, lines.restore(m.shown[from:start] + replacement + m.shown[end:to])
}

// lineSpan says where the lines first to last lie, counted from 0.
func lineSpan(text string, first, last int) (start, end int) {
	lines := strings.SplitAfterN(text, "\n", last+2)
	for i, line := range lines[:last+1] {
		if end += len(line); i < first {
			start = end
		}
	}
	return start, end
}

// splitsSecret reports whether raw[start:end] holds a part of a secret. Changing that would break it, and show the rest.
func (e *Editor) splitsSecret(m masked, start, end int) bool {
	return m.raw != m.shown && e.mask(m.raw[:start]).shown+e.mask(m.raw[start:end]).shown+e.mask(m.raw[end:]).shown != m.shown
}

// checkStandIns refuses new lines that hold a stand-in where the model means what it stands for.
func (e *Editor) checkStandIns(before, after masked, sight func() *Sight) error {
	if mark := cutMark.FindString(after.raw); mark != "" && !cutMark.MatchString(before.raw) {
		return fmt.Errorf("%q only marks text that was not shown, and would be written in its place. Use edit_file on the parts that you have seen, or move_file", mark)
	}
	for kind, s := range standIns {
		if !strings.Contains(after.raw, s.text) {
			continue
		}
		old, seen := lineSet(before.raw), sight()
		// The same characters are honest text in, say, code that masks passwords.
		isText := strings.Contains(before.raw, s.text) || seen.literal[kind]
		suspect := after.hidden(s) < before.hidden(s) || !isText && (before.hidden(s) > 0 || seen.standsIn[kind])
		for line := range strings.Lines(after.raw) {
			if line = trim(line); strings.Contains(line, s.text) && !old[line] && (suspect || seen.masked[line]) {
				return fmt.Errorf("%s stands for bytes that you were not shown, and would be written in their place. "+
					"Leave it out of old_str and new_str, or use move_file. In a test, make up a value of your own", s.text)
			}
		}
	}
	return nil
}
