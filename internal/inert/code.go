package inert

import (
	"slices"
	"strings"
)

// maxBackticks is the longest run of backticks left whole. GitHub's parser gives up on
// very long delimiters, which would let the content out.
const maxBackticks = 16

// languages are only highlighted. Others, such as mermaid, math and suggestion, are acted on.
var languages = strings.Fields(`bash c console cpp csharp css diff go html java javascript js json jsx kotlin
	php py python ruby rust sh shell sql swift text toml ts tsx typescript xml yaml yml`)

// Code returns s as one code span, or "" if s is blank. It is safe in a table cell,
// for which a pipe is written \|; outside a table that backslash shows.
func Code(s string, maxBytes int) string {
	s = strings.TrimSpace(strings.ReplaceAll(Terminal(s), "\n", " "))
	if s == "" {
		return ""
	}
	return fit(s, maxBytes, head, func(s string) string {
		return codeSpan(escapePipes(defuseCommands(s)))
	})
}

// Block returns s as a closed code fence with no newline after it, to be put at the start
// of a line. When s is too long it keeps the head and the tail. An unknown lang is left out.
func Block(lang, s string, maxBytes int) string {
	return fit(strings.TrimRight(Terminal(s), "\n"), maxBytes, headAndTail, func(s string) string {
		return fence(lang, defuseCommands(s))
	})
}

func codeSpan(code string) string {
	code, delimiter := delimit(code, 1)
	if strings.HasPrefix(code, "`") || strings.HasSuffix(code, "`") {
		code = " " + code + " "
	}
	return delimiter + code + delimiter
}

func fence(lang, code string) string {
	if !slices.Contains(languages, lang) {
		lang = ""
	}
	return fenceAs(lang, code)
}

func fenceAs(lang, code string) string {
	code, delimiter := delimit(code, 3)
	return delimiter + lang + "\n" + code + "\n" + delimiter
}

// delimit splits overlong runs of backticks in code, and picks a delimiter that nothing in it closes.
func delimit(code string, shortest int) (split, delimiter string) {
	longest := strings.Repeat("`", maxBackticks)
	split = strings.ReplaceAll(code, longest, longest+gap)
	delimiter = strings.Repeat("`", shortest)
	for strings.Contains(split, delimiter) {
		delimiter += "`"
	}
	return split, delimiter
}

// escapePipes keeps code inside its table cell. Parsers disagree on whether \\| ends
// a cell, so a backslash of the code's own is set apart.
func escapePipes(code string) string {
	return strings.ReplaceAll(strings.ReplaceAll(code, `\|`, `\`+gap+`|`), "|", `\|`)
}
