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

var spelledOut = regexp.MustCompile(`⟨(U\+|0x)([0-9A-F]+)⟩`)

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
	rapid.Check(t, func(t *rapid.T) {
		s, maxBytes := "⟨U+0041⟩"+hostile.Draw(t, "s")+".", limit.Draw(t, "maxBytes")
		out := inert.WholeBlock("diff", s, maxBytes)
		p := render(out)
		if err := errors.Join(checkRaw(out, maxBytes), p.check("FencedCodeBlock")); err != nil {
			t.Fatalf("%q: %v", out, err)
		}
		if got := readBack(p); got != s+"\n\n" && (out != "" || maxBytes == 1<<20) {
			t.Fatalf("%q reads as %q", s, got)
		}
	})
}

func TestWholeProseIsInertAndHidesNoWord(t *testing.T) {
	letters := regexp.MustCompile(`[^a-zA-Z\x{202e}\x{e0041}]`)
	rapid.Check(t, func(t *rapid.T) {
		s := hostile.Draw(t, "s") + "\n```secret\n."
		out := inert.WholeProse(s, 1<<20)
		p := render(out)
		if err := errors.Join(checkRaw(out, 1<<20), p.check("List", "ListItem", "TextBlock", "CodeSpan", "FencedCodeBlock")); err != nil {
			t.Fatalf("%q: %v", out, err)
		}
		if got, want := letters.ReplaceAllString(readBack(p), ""), letters.ReplaceAllString(s, ""); got != want {
			t.Fatalf("%q reads as %q, want %q", out, got, want)
		}
	})
}

func TestFormIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		maxBytes := limit.Draw(t, "maxBytes")
		var lines []string
		for _, line := range inert.Form(hostile.Draw(t, "s"), maxBytes) {
			lines = append(lines, line.Markdown)
		}
		out := strings.Join(lines, "\n")
		p := render(out + "\n\nnext")
		err := errors.Join(checkRaw(out, maxBytes), p.check("List", "ListItem", "TextBlock", "CodeSpan", "FencedCodeBlock",
			"Heading", "Emphasis", "Blockquote", "TaskCheckBox", "Table", "TableHeader", "TableRow", "TableCell"))
		if err != nil || strings.Contains(p.html, "checked=") || !strings.HasSuffix(p.html, nextParagraph) {
			t.Fatalf("%q is live, ticked or left open: %v", out, err)
		}
	})
}
