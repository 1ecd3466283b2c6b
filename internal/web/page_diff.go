package web

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/draftproof/draftproof/internal/inert"
)

// maxDiffLines is how much of a diff a page draws.
const maxDiffLines = 3000

// diffView is a unified diff, ready to draw. No character of a changed line is left out.
type diffView struct {
	Lines []diffLine
	// Left is how many lines are past maxDiffLines.
	Left int
}

type diffLine struct {
	Class, Sign string
	// Number is the line's place in the new file, if it has one.
	Number int
	Spans  []codeSpan
}

type codeSpan struct{ Class, Text string }

var hunkHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`) })

// drawDiff counts each hunk's lines, so that a changed line cannot pass for a file's header.
func drawDiff(diff, file string) diffView {
	var view diffView
	var number, oldLeft, newLeft int
	for line := range strings.Lines(diff) {
		if len(view.Lines) == maxDiffLines {
			view.Left++
			continue
		}
		// A carriage return inside a line must not look like the start of another.
		line = strings.ReplaceAll(inert.Terminal(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")), "\n", "\uFFFD")
		plain := func(class, text string) {
			view.Lines = append(view.Lines, diffLine{Class: class, Spans: []codeSpan{{Text: text}}})
		}
		switch inHunk := oldLeft > 0 || newLeft > 0; {
		case inHunk && strings.HasPrefix(line, "-"):
			view.Lines = append(view.Lines, diffLine{Class: "bad", Sign: "-", Spans: highlight(line[1:], file)})
			oldLeft--
		case inHunk && strings.HasPrefix(line, "+"):
			view.Lines = append(view.Lines, diffLine{Class: "good", Sign: "+", Number: number, Spans: highlight(line[1:], file)})
			number, newLeft = number+1, newLeft-1
		case inHunk && strings.HasPrefix(line, " "):
			view.Lines = append(view.Lines, diffLine{Number: number, Spans: highlight(line[1:], file)})
			number, oldLeft, newLeft = number+1, oldLeft-1, newLeft-1
		case strings.HasPrefix(line, "diff --git "):
			file = changedFile(strings.TrimPrefix(line, "diff --git "))
			plain("file", file)
		case strings.HasPrefix(line, "index "), strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
		default:
			if header := hunkHeader().FindStringSubmatch(line); header != nil {
				oldLeft, number, newLeft = hunkNumber(header[1]), hunkNumber(header[2]), hunkNumber(header[3])
			}
			plain("hunk", line)
		}
	}
	return view
}

// hunkNumber is 1 where the header leaves a length out.
func hunkNumber(digits string) int {
	number := 1
	_, _ = fmt.Sscan(digits, &number)
	return number
}

// changedFile shortens "a/NAME b/NAME" to NAME, and leaves a rename or a quoted name as git wrote it.
func changedFile(names string) string {
	name := strings.TrimPrefix(names[:len(names)/2], "a/")
	if names == "a/"+name+" b/"+name {
		return name
	}
	return names
}

// Colouring goes line by line, with one pattern for each kind of comment: a hunk is no whole
// file, so a real lexer would often start in the wrong state.
var (
	slashCommented = []string{".go", ".rs", ".java", ".kt", ".kts", ".gradle", ".js", ".jsx", ".cjs", ".mjs", ".ts", ".tsx", ".c", ".h", ".cc", ".cpp", ".cs", ".swift", ".php", ".json"}
	hashCommented  = []string{".py", ".rb", ".sh", ".toml", ".yml", ".yaml"}
	slashTokens    = tokenPattern(`//.*|/\*.*?(?:\*/|$)`)
	hashTokens     = tokenPattern(`#.*`)
	tokenClasses   = []string{"comment", "string", "numeral", "keyword"}
)

// maxColouredBytes leaves generated lines plain.
const maxColouredBytes = 500

func tokenPattern(comment string) func() *regexp.Regexp {
	const keywords = `as|assert|async|await|break|case|catch|class|const|continue|def|default|defer|elif|else|enum|except|export|extends|` +
		`false|False|final|finally|fn|for|from|fun|func|function|go|if|impl|import|in|interface|let|match|mut|new|nil|None|null|package|` +
		`private|pub|public|raise|range|return|select|static|struct|switch|throw|trait|true|True|try|type|use|val|var|void|while|with|yield`
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(` + comment + `)|("(?:\\.|[^"\\])*"|\B'(?:\\.|[^'\\])*'\B|` + "`[^`]*`" + `)|\b(\d[\w.]*)|\b(` + keywords + `)\b`)
	})
}

func highlight(code, file string) []codeSpan {
	var tokens func() *regexp.Regexp
	switch extension := path.Ext(file); {
	case len(code) <= maxColouredBytes && slices.Contains(slashCommented, extension):
		tokens = slashTokens
	case len(code) <= maxColouredBytes && slices.Contains(hashCommented, extension):
		tokens = hashTokens
	default:
		return []codeSpan{{Text: code}}
	}
	var spans []codeSpan
	done := 0
	for _, match := range tokens().FindAllStringSubmatchIndex(code, -1) {
		group := slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 }) / 2
		spans = append(spans, codeSpan{Text: code[done:match[0]]}, codeSpan{tokenClasses[group], code[match[0]:match[1]]})
		done = match[1]
	}
	return append(spans, codeSpan{Text: code[done:]})
}
