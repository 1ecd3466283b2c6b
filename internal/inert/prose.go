package inert

import (
	"regexp"
	"strings"
)

// maxIndent lets a list nest once. One more space would start a code block.
const maxIndent = 3

var (
	listMarker   = regexp.MustCompile(`^(?:[-*+]|\d{1,9}[.)])[ \t]`)
	openingFence = regexp.MustCompile("^(```+|~~~+)[ \t]*([\\w+#.-]*)$")
	leadingCount = regexp.MustCompile(`^(\d+)([.)](?:\s|$))`)
)

// Prose returns Markdown that GitHub renders as the text s. Paragraphs, lists, code spans
// and code fences keep their form; all other markup is shown as it was typed.
// Put it between blank lines.
func Prose(s string, maxBytes int) string {
	return fit(strings.TrimSpace(clean(s, "")), maxBytes, head, func(s string) string {
		return blocks(strings.Split(defuseCommands(s), "\n"), fence)
	})
}

// Line is Prose on one line and without lists. It is safe in a table cell.
func Line(s string, maxBytes int) string {
	return fit(oneLine(clean(s, "")), maxBytes, head, func(s string) string {
		return escapeBlockStart(inline(defuseCommands(s), func(code string) string {
			return codeSpan(escapePipes(code))
		}))
	})
}

// blocks writes every line anew, so the result is safe however GitHub would have parsed the source.
func blocks(lines []string, fenced func(lang, code string) string) string {
	var out []string
	for len(lines) > 0 {
		line := strings.Trim(lines[0], " \t")
		indent := strings.Index(lines[0], line)
		lines = lines[1:]
		if opening := openingFence.FindStringSubmatch(line); opening != nil {
			var code string
			code, lines = cutFenced(lines, opening[1], indent)
			out = append(out, fenced(opening[2], code))
			continue
		}
		if line == "" && len(out) > 0 && out[len(out)-1] == "" {
			continue
		}
		marker := listMarker.FindString(line)
		text := escapeBlockStart(inline(strings.TrimLeft(line[len(marker):], " \t"), codeSpan))
		out = append(out, strings.Repeat(" ", min(indent, maxIndent))+marker+text)
	}
	return strings.Join(out, "\n")
}

// cutFenced splits lines at the fence that closes opening, or else at their end.
func cutFenced(lines []string, opening string, indent int) (code string, rest []string) {
	var kept []string
	for i, line := range lines {
		text := strings.TrimLeft(line, " \t")
		if strings.HasPrefix(text, opening) && strings.Trim(text, opening[:1]+" \t") == "" {
			rest = lines[i+1:]
			break
		}
		kept = append(kept, line[min(indent, len(line)-len(text)):])
	}
	return strings.Join(kept, "\n"), rest
}

// escapeBlockStart keeps a line from starting a heading, quote, list, rule or table,
// and from being a command to a bot.
func escapeBlockStart(line string) string {
	if strings.IndexAny(line, "#>+-=:/") == 0 {
		return `\` + line
	}
	return leadingCount.ReplaceAllString(line, `$1\$2`)
}
