package inert_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

// The checks here judge a result as its readers do, and share nothing with the package.

var gitHub = goldmark.New(
	goldmark.WithExtensions(extension.GFM, extension.Footnote),
	goldmark.WithRendererOptions(renderer.WithUnsafe()),
)

var (
	// actsWhenRendered is what GitHub finds in the text nodes outside code.
	actsWhenRendered = regexp.MustCompile(`(?i)@[a-z0-9]|#[0-9]|gh-[0-9]|[a-z]://|www\.|/(issues|pull)/[0-9]`)
	mathOrEmoji      = regexp.MustCompile(`\$\$|\$[^\s$]([^$]*[^\s$(])?\$|(^|\s):[a-z]+:`)
	// actsWhenRaw is what CI systems and GitHub find in a commit message.
	actsWhenRaw = regexp.MustCompile(`(?i)\[(skip\sci|ci\sskip|no\sci|skip\sactions|actions\sskip|skip-ci|ci-skip|skip\snetlify)\]` +
		`|\*\*\*NO_CI\*\*\*|skip-checks: ?true|(co-authored|signed-off)-by:` +
		`|\b(close|closes|closed|fix|fixes|fixed|resolve|resolves|resolved):?\s+(([a-z]+/[a-z]+)?#|gh-|https://github.com/[a-z]+/[a-z]+/issues/)[0-9]`)
)

var fragments = []string{
	"@", "octocat", "@octo-org/team", "#", "12", "#12", "GH-", "gh-7", "o/r", "fixes ", "Closes:", "resolved", "Fixes #12", "\n```\n", "https://github.com/o/r/issues/3",
	"[skip ci]", "[", "]", "skip", "ci", "[ci skip]", "[no ci]", "[skip", " ci]", "[SKIP ACTIONS]", "***NO_CI***", "skip-checks:", "true", "-",
	"Co-authored-by:", "Signed-off-by: ", "http", "://", ":", "//", "www", ".", "example.com", "a@example.com", "mailto:", "[a](b)", "![a](b)", "[a]: b", "[^1]", "[^1]: a",
	"<", ">", "<img src=x>", "<!--", "-->", "<details>", "&", "&#64;", "&commat;", "&num;", "&#x23;", ";", "\\", "\\\\", "`", "``", "```", "~~~", "```mermaid", "`a|b`",
	strings.Repeat("`", 16), strings.Repeat("`", 300), "*", "**", "_", "__", "~", "~~", "|", "|-|-|", "-:", ":-", "---", "===", "# ", "> ", "- ", "+ ", "* ", "1. ", "2)", "- [x] ",
	"$", "$$", "$x$", "(", ")", ":smile:", " ", " ", "    ", "\t", "\n", "\n", "\n", "\n\n", "\r", "\r\n", "\u2028", "\u00a0", "\f", "\v",
	"\x1b[31m", "\x1b]8;;x\a", "\x1b", "\x00", "\u009b", "\u202e", "\u2066", "\u200b", "\u200d", "\ufe0f", "\U000e0041", "\xff", "\xe2\x80", "é", "日本", "👍", "a", "b",
}

// hostile joins pieces of markup, and now and then any text at all.
var hostile = rapid.Custom(func(t *rapid.T) string {
	// Rapid favours the start of a list, so the index is scattered.
	fragment := rapid.Map(rapid.Uint32(), func(n uint32) string { return fragments[int(n*2654435761>>8)%len(fragments)] })
	piece := rapid.OneOf(fragment, fragment, fragment, fragment, fragment, rapid.StringN(0, 3, -1))
	return strings.Join(rapid.SliceOfN(piece, rapid.IntRange(0, 25).Draw(t, "pieces"), 40).Draw(t, "text"), "")
})

// ample is a limit that no test reaches.
const ample = 1 << 20

// failer is the test of a property or of a fuzz target.
type failer interface {
	Fatalf(format string, args ...any)
}

var limit = rapid.OneOf(rapid.Just(ample), rapid.IntRange(-1, 200))

func checkCharacters(out string) error {
	if !utf8.ValidString(out) {
		return fmt.Errorf("invalid UTF-8")
	}
	for _, r := range out {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return fmt.Errorf("holds %U", r)
		}
	}
	return nil
}

func checkRaw(out string, maxBytes int) error {
	if len(out) > max(maxBytes, 0) {
		return fmt.Errorf("%d bytes, over the limit of %d", len(out), maxBytes)
	}
	if live := actsWhenRaw.FindString(out); live != "" {
		return fmt.Errorf("%q acts in a commit message", live)
	}
	return checkCharacters(out)
}

// page is a rendered document.
type page struct {
	kinds map[string]int
	// prose holds the text nodes outside code; all holds every one.
	prose, all []string
	html       string
}

func render(markdown string) page {
	source := []byte(markdown)
	root := gitHub.Parser().Parse(text.NewReader(source))
	p := page{kinds: map[string]int{}}
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.kinds[node.Kind().String()]++
		}
		return ast.WalkContinue, nil
	})
	var out bytes.Buffer
	if err := gitHub.Renderer().Render(&out, source, root); err != nil {
		panic(err)
	}
	p.html = out.String()
	inCode := false
	for tokens := html.NewTokenizer(&out); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			p.all = append(p.all, token.Data)
			if !inCode {
				p.prose = append(p.prose, token.Data)
			}
		case token.Data == "code":
			inCode = token.Type == html.StartTagToken
		}
	}
	return p
}

func (p page) check(allowed ...string) error {
	for kind := range p.kinds {
		if !slices.Contains(allowed, kind) && !slices.Contains([]string{"Document", "Paragraph", "Text"}, kind) {
			return fmt.Errorf("renders a %s", kind)
		}
	}
	if strings.Contains(p.html, "language-mermaid") {
		return fmt.Errorf("renders a diagram")
	}
	for _, node := range p.prose {
		if live := actsWhenRendered.FindString(node) + mathOrEmoji.FindString(node); live != "" {
			return fmt.Errorf("%q is live once rendered", live)
		}
	}
	return nil
}
