package inert

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner  = '\u200c'
	joiner     = '\u200d'
	textStyle  = '\ufe0e'
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
	blackFlag  = '\U0001f3f4'
)

var (
	escapeCode  = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])`)
	leadingCode = regexp.MustCompile(`^` + escapeCode.String())
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

	// flagTags turn a black flag into those of England, Scotland and Wales: the only
	// tag characters that are drawn.
	flagTags = []string{
		"\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
		"\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
		"\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
	}
)

// clean drops escape codes, ends every line with \n, and puts mark in place of invisible characters.
func clean(s, mark string) string {
	return replaceInvisible(lineEnds.Replace(escapeCode.ReplaceAllString(s, "")), mark)
}

// Unseen returns the length of the escape code or invisible character that s starts with, or 0.
func Unseen(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == '\x1b':
		return max(size, len(leadingCode.FindString(s)))
	case isInvisible(r):
		return size
	}
	return 0
}

// replaceInvisible puts mark in place of each character that has no effect on what
// a reader sees, or that reorders it. Invalid bytes become U+FFFD.
func replaceInvisible(s, mark string) string {
	var out strings.Builder
	out.Grow(len(s))
	var previous rune
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		next, _ := utf8.DecodeRuneInString(s)
		if !isInvisible(r) || shapesNeighbours(previous, r, next) {
			out.WriteRune(r)
		} else {
			out.WriteString(mark)
		}
		for _, tags := range flagTags {
			if r == blackFlag && strings.HasPrefix(s, tags) {
				out.WriteString(tags)
				s = s[len(tags):]
				break
			}
		}
		previous = r
	}
	return out.String()
}

func isInvisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// shapesNeighbours reports whether the invisible r changes how the characters around it
// are drawn. It never holds for the same character twice in a row, so runs carry no message.
func shapesNeighbours(previous, r, next rune) bool {
	switch {
	case r == joiner && isEmoji(next):
		return isEmoji(previous) || previous == emojiStyle
	case r == joiner || r == nonJoiner:
		return !isInvisible(previous) && unicode.In(previous, unicode.L, unicode.M) &&
			!unicode.In(previous, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han)
	case r == emojiStyle || r == textStyle:
		return isEmoji(previous) || next == keycap && strings.ContainsRune("0123456789#*", previous)
	case unicode.Is(unicode.Variation_Selector, r):
		return unicode.IsLetter(previous) && unicode.In(previous, unicode.Han, unicode.Mongolian, unicode.Myanmar)
	}
	return false
}

// isEmoji errs towards yes, since Go's tables lack the property and know no recent emoji.
func isEmoji(r rune) bool {
	return r > unicode.MaxASCII && r != utf8.RuneError && unicode.In(r, unicode.S, unicode.P) ||
		r == 'ℹ' || 0x1f000 <= r && r <= 0x1faff
}
