package report

import (
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
)

// FindTemplate picks the pull request template that GitHub would use from a repository's paths, or returns "".
// One in a PULL_REQUEST_TEMPLATE folder is used only when asked for by name, so it does not count.
func FindTemplate(paths []string) string {
	for _, folder := range []string{".github/", "", "docs/"} {
		for _, extension := range []string{".md", ".txt", ""} {
			wanted := folder + "pull_request_template" + extension
			for _, path := range paths {
				if strings.EqualFold(path, wanted) {
					return path
				}
			}
		}
	}
	return ""
}

// A topic recognises the heading that asks for something: the earlier a pattern, the better its match.
type topic struct {
	patterns []*regexp.Regexp
	except   *regexp.Regexp
}

var topics = map[string]topic{
	summaryPart: {
		patterns: []*regexp.Regexp{
			regexp.MustCompile(`(?i)descri|summary|overview|proposed change|new behaviou?r|\bwhat\b.*\b(do|does|did|change[sd]?)\b`),
			regexp.MustCompile(`(?i)\b(what|why|changes|about|purpose|motivation|solution|context)\b`),
		},
		except: regexp.MustCompile(`(?i)\b(types?|kind|breaking|checklist|current|release|user.facing|test\w*|verif\w*|related)\b`),
	},
	proofPart: {
		patterns: []*regexp.Regexp{regexp.MustCompile(`(?i)\btest(s|ed|ing)?\b`), regexp.MustCompile(`(?i)\b(verif|validat|qa\b)`)},
		except:   regexp.MustCompile(`(?i)checklist`),
	},
}

// stub is a line that ends in a closing keyword and a blank for the number, such as "Fixes # (issue)".
// The number may be an example, which has been made inert.
var stub = regexp.MustCompile("(?i)^([^`\n]*?)" + `\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #\x{200b}?[\w\\]* ?(?:[(<\[{][^\n|]*)?\.?$`)

// form is a template that is being filled in.
type form []inert.FormLine

func newForm(template string) form {
	lines := inert.Form(template, maxTemplate)
	for i, line := range lines {
		lines[i].Markdown = withoutFences(line.Markdown)
	}
	return lines
}

// fillStub puts closing in place of the first stub, and reports whether there is one.
func (f form) fillStub(closing string) bool {
	for i, line := range f {
		if found := stub.FindStringSubmatch(line.Markdown); found != nil && !line.Heading {
			f[i].Markdown = found[1] + closing
			return true
		}
	}
	return false
}

// fillSection puts text under the heading that asks for it, and reports whether there is one.
func (f form) fillSection(about topic, text string) bool {
	for _, pattern := range about.patterns {
		for i, line := range f {
			if line.Heading && pattern.MatchString(line.Markdown) && !about.except.MatchString(line.Markdown) {
				f[i] = inert.FormLine{Markdown: line.Markdown + "\n\n" + text}
				if i+1 < len(f) && f[i+1].Markdown != "" {
					f[i].Markdown += "\n"
				}
				return true
			}
		}
	}
	return false
}

func (f form) String() string {
	lines := make([]string, len(f))
	for i, line := range f {
		lines[i] = line.Markdown
	}
	return strings.Join(lines, "\n")
}
