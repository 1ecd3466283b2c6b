package inert_test

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/inert"
)

var (
	spelledOut = regexp.MustCompile(`⟨(U\+|0x)([0-9A-F]+)⟩`)
	letters    = regexp.MustCompile(`[^a-zA-Z\x{202e}\x{e0041}]`)
)

// readBack is the text that a reader takes a rendered page to stand for.
func readBack(p page) string {
	return spelledOut.ReplaceAllStringFunc(strings.ReplaceAll(strings.Join(p.all, ""), "\u200b", ""), func(s string) string {
		parts := spelledOut.FindStringSubmatch(s)
		n, _ := strconv.ParseInt(parts[2], 16, 32)
		if parts[1] == "0x" {
			return string([]byte{byte(n)})
		}
		return string(rune(n))
	})
}

func TestWholeBlockIsInertAndHidesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkWholeBlock(t, hostile.Draw(t, "s"), limit.Draw(t, "maxBytes")) })
}

func checkWholeBlock(t failer, s string, maxBytes int) {
	s = "⟨U+0041⟩" + s + "."
	out := inert.WholeBlock("diff", s, maxBytes)
	p := render(out)
	if err := errors.Join(checkRaw(out, maxBytes), p.check("FencedCodeBlock")); err != nil {
		t.Fatalf("%q: %v", out, err)
	}
	if got := readBack(p); got != s+"\n\n" && (out != "" || maxBytes == ample) {
		t.Fatalf("%q reads as %q", s, got)
	}
}

func TestWholeProseIsInertAndHidesNoWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkWholeProse(t, hostile.Draw(t, "s")) })
}

func checkWholeProse(t failer, s string) {
	s += "\n```secret\n."
	out := inert.WholeProse(s, ample)
	p := render(out)
	if err := errors.Join(checkRaw(out, ample), p.check("List", "ListItem", "TextBlock", "CodeSpan", "FencedCodeBlock")); err != nil {
		t.Fatalf("%q: %v", out, err)
	}
	if got, want := letters.ReplaceAllString(readBack(p), ""), letters.ReplaceAllString(s, ""); got != want {
		t.Fatalf("%q reads as %q, want %q", out, got, want)
	}
}

func TestFormIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkForm(t, hostile.Draw(t, "s"), limit.Draw(t, "maxBytes")) })
}

func checkForm(t failer, s string, maxBytes int) {
	var lines []string
	for _, line := range inert.Form(s, maxBytes) {
		lines = append(lines, line.Markdown)
	}
	out := strings.Join(lines, "\n")
	p := render(out + "\n\nnext")
	err := errors.Join(checkRaw(out, maxBytes), p.check("List", "ListItem", "TextBlock", "CodeSpan", "FencedCodeBlock",
		"Heading", "Emphasis", "Blockquote", "TaskCheckBox", "Table", "TableHeader", "TableRow", "TableCell"))
	if err != nil || strings.Contains(p.html, "checked=") || !strings.HasSuffix(p.html, nextParagraph) {
		t.Fatalf("%q is live, ticked or left open: %v", out, err)
	}
}
