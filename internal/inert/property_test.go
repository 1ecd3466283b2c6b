package inert_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/inert"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later and wins.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const nextParagraph = "<p>next</p>\n"

func TestProseIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkProse(t, hostile.Draw(t, "s"), limit.Draw(t, "maxBytes")) })
}

func checkProse(t failer, s string, maxBytes int) {
	out := inert.Prose(s, maxBytes)
	p := render(out + "\n\nnext")
	if err := errors.Join(checkRaw(out, maxBytes), p.check("List", "ListItem", "TextBlock", "CodeSpan", "FencedCodeBlock")); err != nil {
		t.Fatalf("%q: %v", out, err)
	}
	if !strings.HasSuffix(p.html, nextParagraph) {
		t.Fatalf("%q swallows what follows it", out)
	}
}

func TestLineAndCodeAreInertAndStayInTheirCell(t *testing.T) {
	for name, f := range map[string]func(string, int) string{"Line": inert.Line, "Code": inert.Code} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			maxBytes := limit.Draw(t, "maxBytes")
			checkInCell(t, name, f(hostile.Draw(t, "s"), maxBytes), maxBytes)
		}))
	}
}

func checkInCell(t failer, name, out string, maxBytes int) {
	alone, table := render(out), render("| a | b |\n|---|---|\n| "+out+" | next |")
	err := errors.Join(checkRaw(out, maxBytes), alone.check("CodeSpan"), table.check("CodeSpan", "Table", "TableHeader", "TableRow", "TableCell"))
	if err != nil {
		t.Fatalf("%q: %v", out, err)
	}
	if table.kinds["TableCell"] != 4 || !strings.Contains(table.html, "<td>next</td>\n</tr>") {
		t.Fatalf("%q leaves its cell", out)
	}
	if name == "Code" && out != "" && (alone.kinds["CodeSpan"] != 1 || strings.Join(alone.prose, "") != "\n") {
		t.Fatalf("%q is not one code span", out)
	}
}

func TestBlockIsOneClosedFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lang := rapid.SampledFrom([]string{"", "diff", "mermaid", "a`\n@b"}).Draw(t, "lang")
		checkBlock(t, lang, hostile.Draw(t, "s"), limit.Draw(t, "maxBytes"))
	})
}

func checkBlock(t failer, lang, s string, maxBytes int) {
	out := inert.Block(lang, s, maxBytes)
	p := render(out + "\nnext")
	if err := errors.Join(checkRaw(out, maxBytes), p.check("FencedCodeBlock")); err != nil {
		t.Fatalf("%q: %v", out, err)
	}
	if out != "" && p.kinds["FencedCodeBlock"] != 1 || p.kinds["Paragraph"] != 1 || !strings.HasSuffix(p.html, nextParagraph) {
		t.Fatalf("%q is not one closed fence", out)
	}
	if strings.Contains(out, strings.Repeat("`", 80)) {
		t.Fatalf("%q has more backticks in a row than GitHub counts", out)
	}
}

func TestPlainIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkPlain(t, hostile.Draw(t, "s"), limit.Draw(t, "maxBytes")) })
}

func checkPlain(t failer, s string, maxBytes int) {
	out := inert.Plain(s, maxBytes)
	if err := checkRaw(out, maxBytes); err != nil || actsWhenRendered.MatchString(out) {
		t.Fatalf("%q is live: %v", out, err)
	}
}

func TestTerminalAndSlackAreInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkTerminalAndSlack(t, hostile.Draw(t, "s")) })
}

func checkTerminalAndSlack(t failer, s string) {
	slack := inert.Slack(s)
	if err := errors.Join(checkCharacters(inert.Terminal(s)), checkCharacters(slack)); err != nil {
		t.Fatalf("%v", err)
	}
	if strings.ContainsAny(slack, "<>") || strings.Contains(slack, "example.com") || actsWhenRendered.MatchString(slack) {
		t.Fatalf("%q is live in Slack", slack)
	}
}

func TestLineRendersAsItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[ab1é!-/:-@\[-_{-~]([ab1é !-/:-@\[-_{-~]{0,20}[ab\\_*])?`).Draw(t, "s")
		got := strings.NewReplacer("\u200b", "", "＄", "$").Replace(strings.Join(render(inert.Line(s, 1000)).all, ""))
		if want := strings.Join(strings.Fields(s), " ") + "\n"; got != want {
			t.Fatalf("renders as %q, want %q", got, want)
		}
	})
}

func TestVisibleKeepsAWordExactlyIfItIsRendered(t *testing.T) {
	pieces := []string{"`", "``", "```\n", "~~~\n", "\n", "\n\n", "\r\n", "    ", "> ", "- ", "a ", "\\", "*"}
	around := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		comment := rapid.SampledFrom([]string{"<!-- WORD -->", "<!--\nWORD\n-->", "[//]: # (WORD)", "[^n]: a WORD"}).Draw(t, "comment")
		s := around.Draw(t, "before") + comment + around.Draw(t, "after")
		rendered := strings.Contains(strings.Join(render(s).all, ""), "WORD")
		if got := inert.Visible(s); strings.Contains(got, "WORD") != rendered {
			t.Fatalf("Visible(%q) = %q, but rendered is %t", s, got, rendered)
		}
	})
}

func TestVisibleTakesAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkVisible(t, hostile.Draw(t, "s")) })
}

func checkVisible(t failer, s string) string {
	got := inert.Visible(s)
	if err := checkCharacters(strings.ReplaceAll(got, "\r", "\n")); err != nil || strings.ContainsAny(got, "\u200b\U000e0041") {
		t.Fatalf("%q: %v", got, err)
	}
	return got
}
