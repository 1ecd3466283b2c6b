package inert

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// maxFormSource bounds what is read of a form, most of which may be comments.
const maxFormSource = 64 << 10

// A FormLine is a line of a form, or one whole code fence.
type FormLine struct {
	Markdown string
	// Heading is set for a line in bold and for a short label too, which forms use as such.
	Heading bool
}

var (
	hashHeading = regexp.MustCompile(`^(#{1,6})[ \t]+(.*?)[ \t#]*$`)
	boldHeading = regexp.MustCompile(`^\*\*([^*]+)\*\*(:?| .*:)$`)
	label       = regexp.MustCompile(`^[A-Z][A-Za-z ]{0,24}:$`)
	rule        = regexp.MustCompile(`^(?:={3,}|-{3,}|\*{3,}|_{3,})$`)
	tableRule   = regexp.MustCompile(`^\|(?: *:?-+:? *\|)* *:?-+:? *\|?$`)
	checkbox    = regexp.MustCompile(`^\[[ xX]?\](?:[ \t]+|$)`)
	definition  = regexp.MustCompile(`^\[[^\]]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?$`)
	// decoration is a code span, which stays, or else a link, emphasis or tag, of which only the words do.
	decoration = regexp.MustCompile("(`[^`]+`)" + `|!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])|\*\*|` +
		`\B\*([^*\s][^*]*)\*\B|\b__?([^_\s][^_]*)__?\b|</?[a-zA-Z][\w-]*(?:\s[^<>]*)?/?>`)
)

// Form is Prose for Markdown that is there to be filled in, such as a pull request template.
// Headings, checklists (unticked), quotes and tables keep their form too. Comments are dropped,
// and links, emphasis and HTML leave only their words. Joined by newlines, the lines take at most maxBytes.
func Form(s string, maxBytes int) []FormLine {
	if len(s) > maxFormSource {
		s = head(s, maxFormSource)
	}
	lines := strings.Split(clean(Visible(strings.TrimPrefix(s, "\ufeff")), ""), "\n")
	var form []FormLine
	for afterBlank := true; len(lines) > 0; {
		var line FormLine
		line, lines = cutFormLine(lines)
		blank := strings.TrimSpace(line.Markdown) == ""
		if blank && afterBlank {
			continue
		}
		if maxBytes -= len(line.Markdown) + len("\n"); maxBytes < len(ellipsis) {
			if len(form) > 0 {
				form = append(form, FormLine{Markdown: ellipsis})
			}
			break
		}
		form, afterBlank = append(form, line), blank
	}
	return form
}

// cutFormLine writes the first of lines anew, with those that belong to it.
func cutFormLine(lines []string) (FormLine, []string) {
	line, rest := strings.Trim(lines[0], " \t"), lines[1:]
	indent := strings.Index(lines[0], line)
	if opening := openingFence.FindStringSubmatch(line); opening != nil {
		code, rest := cutFenced(rest, opening[1], indent)
		write := fence
		// Release tools look for this block by its name, and GitHub does nothing with it.
		if opening[2] == "release-note" {
			write = fenceAs
		}
		return FormLine{Markdown: write(opening[2], defuseCommands(code))}, rest
	}
	if heading := hashHeading.FindStringSubmatch(line); heading != nil {
		return FormLine{heading[1] + " " + words(heading[2]), true}, rest
	}
	if heading := boldHeading.FindStringSubmatch(line); heading != nil {
		return FormLine{strings.TrimSpace("**" + words(heading[1]) + "** " + words(strings.TrimPrefix(heading[2], ":"))), true}, rest
	}

	marker := listMarker.FindString(line + " ")
	switch {
	case strings.Trim(line, "#") == "", rule.MatchString(line), definition.MatchString(line):
		line = ""
	case tableRule.MatchString(line):
	case line[0] == '|':
		cells := strings.Split(strings.Trim(line, "|"), "|")
		for i, cell := range cells {
			cells[i] = words(cell)
		}
		line = "| " + strings.Join(cells, " | ") + " |"
	case line[0] == '>':
		line = "> " + words(line[1:])
	case marker != "":
		item := strings.TrimLeft((line + " ")[len(marker):], " \t")
		if box := checkbox.FindString(item); box != "" {
			marker, item = marker+"[ ] ", item[len(box):]
		}
		line = strings.Repeat(" ", min(indent, maxIndent)) + marker + words(item)
	case len(rest) > 0 && rule.MatchString(strings.TrimSpace(rest[0])):
		return FormLine{"## " + words(line), true}, rest[1:]
	case label.MatchString(line):
		return FormLine{words(line), true}, rest
	default:
		line = words(line)
	}
	return FormLine{Markdown: line}, rest
}

func words(markdown string) string {
	return Line(html.UnescapeString(decoration.ReplaceAllString(markdown, "$1$2$3$4")), maxFormSource)
}
