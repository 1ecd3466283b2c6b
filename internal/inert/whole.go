package inert

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CodePoint starts the visible form of a character that cannot be seen, as in ⟨U+202E⟩.
const CodePoint = "⟨"

// WholeBlock is Block for text that a person approves: nothing is cut, dropped or
// changed, and what cannot be seen is spelled out. It returns "" if that takes more than maxBytes.
func WholeBlock(lang, s string, maxBytes int) string {
	return whole(strings.TrimSuffix(s, "\n"), maxBytes, func(s string) string { return fence(lang, s) })
}

// WholeProse is to Prose what WholeBlock is to Block. Only its white space may differ.
func WholeProse(s string, maxBytes int) string {
	return whole(strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")), maxBytes, func(s string) string {
		return blocks(strings.Split(s, "\n"), func(lang, code string) string {
			// The word after a fence is never rendered, so one that is no language moves inside.
			if lang != "" && !slices.Contains(languages, lang) {
				code = lang + "\n" + code
			}
			return fence(lang, code)
		})
	})
}

func whole(s string, maxBytes int, render func(string) string) string {
	if s == "" || len(s) > maxBytes {
		return ""
	}
	if out := render(defuseCommandsBy(trigger.split, reveal(s))); len(out) <= maxBytes {
		return out
	}
	return ""
}

// reveal spells out its own bracket too, so that no text can pass for another.
func reveal(s string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "%s0x%X⟩", CodePoint, s[0])
		case isInvisible(r), unicode.IsSpace(r) && !strings.ContainsRune(" \t\n", r), s[:size] == CodePoint:
			fmt.Fprintf(&out, "%s%U⟩", CodePoint, r)
		default:
			out.WriteRune(r)
		}
		s = s[size:]
	}
	return out.String()
}
