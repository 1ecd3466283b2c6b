package report_test

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// maxBody leaves room under GitHub's limit of 65,536 characters.
const maxBody = 60_000

var fragments = []string{
	"@outsider", "@", "outsider", "#", "12", "#12", "GH-12", "o/r#12", "Fixes #12", "fixes", "Closes: ", "https://github.com/o/r/issues/12",
	"[skip ci]", "[skip", "ci]", "[no ci]", "***NO_CI***", "skip-checks: true", "\nCo-authored-by: a", "www.example.com", "a@example.com",
	"[a](b)", "![a](b)", "[a]: b", "[a]", "[", "](b)", "[^1]", "<img src=x>", "<!--", "</details>", "<details>", "<sub>", "<", "&#64;", "\\",
	"`", "``", "\n```\n", "~~~", "**Proven**", "*", "_", "~~", "|", "\n|-|-|\n", "\n---", "\n===", "# ", "> ", "- ", "1. ", "- [x] ",
	" ", "    ", "\t", "\n", "\n\n", "\r", "\u2028", "\x1b[31m", "\x00", "\u202e", "\u200b", "\xff", "\xe2\x80", "日本", "a",
	"/draftproof stop", "\n```\n<!-- draftproof:end -->\n", "\n```\n<!-- draftproof:proof 00000000 -->\n",
}

var hostile = rapid.Custom(func(t *rapid.T) string {
	// Rapid favours the start of a list, so the index is scattered.
	fragment := rapid.Map(rapid.Uint32(), func(n uint32) string { return fragments[int(n*2654435761>>8)%len(fragments)] })
	return strings.Join(rapid.SliceOfN(fragment, 0, 10).Draw(t, "text"), "")
})

// filled has text in every field that the model, the repository or its tests can reach, and n items in each list.
func filled(text func() string, n int) report.Run {
	r := published()
	p := r.Proof
	for _, field := range []*string{&r.Label, &r.Reason, &r.Remedy, &r.Output, &r.Title, &r.Summary, &r.Question, &r.Diff, &r.Plan, &r.Base, &p.Reason, &p.Dir} {
		*field = text()
	}
	p.Test, p.Fixed, p.Checks, p.SourceFiles, p.Setup = []string{text(), text()}, nil, nil, []string{text()}, [][]string{{text()}}
	for range n {
		r.Suggestions = append(r.Suggestions, report.Suggestion{Path: text(), Diff: text()})
		for _, list := range []*[]proof.Finding{&p.Failures, &p.Fixed, &p.Changed, &p.Flaky, &p.StillFailing} {
			*list = append(*list, finding(text(), "gone", text()))
		}
		r.Unheld, r.Conflicts, r.Subjects = append(r.Unheld, text()), append(r.Conflicts, text()), append(r.Subjects, "fix: a"+text())
		p.Submodules, p.Unfinished = append(p.Submodules, text()), append(p.Unfinished, text())
		p.Checks, p.StillBroken, p.Hidden = append(p.Checks, []string{text()}), append(p.StillBroken, text()), append(p.Hidden, text())
	}
	return r
}

func TestHostileTextIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := filled(func() string { return hostile.Draw(t, "field") }, rapid.IntRange(0, 2).Draw(t, "items"))
		r.State = string(rapid.SampledFrom(store.States).Draw(t, "state"))
		if r.Awaits = rapid.SampledFrom([]string{"", "answer", "plan", "push"}).Draw(t, "awaits"); r.Awaits != "" {
			r.State = "asked"
		}
		r.Kind, r.FollowUp, r.Buried = rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.Bool().Draw(t, "follow-up"), rapid.Bool().Draw(t, "buried")
		if rapid.Bool().Draw(t, "pushed") {
			r.BranchURL = branchURL
		}
		expectInert(t, r)
	})
}

func TestOverlongTextFitsAndKeepsTheVerdict(t *testing.T) {
	for _, unit := range []string{"a", "日", "@a `\n"} {
		r := filled(func() string { return strings.Repeat(unit, 25_000/len(unit)) }, 9)
		r.State = "failing"
		expectInert(t, r)

		r.State, r.Awaits, r.Diff = "asked", "push", strings.Repeat("a", 49_980)
		r.Template, r.Proof.Verdict, r.Receipt = strings.Repeat(unit+"\n", 30_000), proof.Failing, strings.Repeat("a", 7_900)
		_, _, check := report.Check(r)
		if err := errors.Join(checkRaw(report.Comment(r)), checkRaw(check), checkRaw(strings.TrimPrefix(report.Pull(r), "Fixes #7"))); err != nil || !report.Showable(r) {
			t.Errorf("the longest diff, template or failures of %q do not fit: %v", unit, err)
		}
	}
}

func TestHostileTemplateIsInertAndHidesNothingOfOurs(t *testing.T) {
	line := rapid.OneOf(hostile, rapid.SampledFrom([]string{"## Summary", "**Tests**", "Fixes #", "| a | b |", "|-|-|", "- [x] a"}))
	formTag := regexp.MustCompile(`^</?(h[1-6]|strong|blockquote|table|thead|tbody|tr|th|td|input)\b`)
	rapid.Check(t, func(t *rapid.T) {
		r := published()
		want := slices.DeleteFunc(active(t, report.Pull(r)), formTag.MatchString)
		r.Template = strings.Join(rapid.SliceOfN(line, 1, 8).Draw(t, "template"), "\n")
		body := report.Pull(r)
		got := slices.DeleteFunc(active(t, body), formTag.MatchString)
		slices.Sort(got)
		slices.Sort(want)
		if err := checkRaw(strings.Replace(body, "Fixes #7", "", 1)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("renders %q, want %q (%v):\n%s", got, want, err, body)
		}
		if revised := report.Revise(body, body, r); revised != body {
			t.Fatalf("the template disturbs our parts:\n%s", revised)
		}
	})
}

func TestEndlessListsFit(t *testing.T) {
	r := filled(func() string { return strings.Repeat("a", 150) }, 1000)
	r.State = "failing"
	expectInert(t, r)
}

var (
	gitHub = goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(renderer.WithUnsafe()))

	// opening is the bold words that start a comment.
	opening = regexp.MustCompile(`^\*\*[^*]+\*\*`)
	// checksums differ with the text that they cover.
	checksums = regexp.MustCompile(` [0-9a-f]{8} -->`)
	// linked is what GitHub links outside code.
	linked = regexp.MustCompile(`(?i)@[a-z0-9]+|#[0-9]+|gh-[0-9]|[a-z]://|www\.`)
	// command is what acts in a commit message, where a squash merge puts the raw Markdown.
	command = regexp.MustCompile(`(?i)\[(skip ci|ci skip|no ci)\]|\*\*\*NO_CI\*\*\*|skip-checks: ?true|co-authored-by:` +
		`|\b(close[sd]?|fix(e[sd])?|resolve[sd]?):?\s+((\w+/\w+)?#|gh-|https://\S+/issues/)[0-9]`)
	// textTags are what inert text may render as.
	textTags = []string{"p", "ul", "ol", "li", "pre", "code"}
)

// expectInert holds each text against the same run with harmless words in it:
// untrusted text may add no markup, mention or reference to what that one has.
func expectInert(t rapid.TB, r report.Run) {
	t.Helper()
	tame := filled(func() string { return "word" }, len(r.Suggestions))
	tame.State, tame.BranchURL = r.State, r.BranchURL
	tame.Kind, tame.FollowUp, tame.Awaits, tame.Buried = r.Kind, r.FollowUp, r.Awaits, r.Buried
	for word, text := range map[*string]string{&tame.Diff: r.Diff, &tame.Remedy: inert.Line(r.Remedy, 100)} {
		if text == "" {
			*word = ""
		}
	}
	if r.Awaits == "plan" || r.Awaits == "push" {
		if !report.Showable(r) {
			tame.Plan, tame.Diff = "", ""
		} else if strings.Contains(report.Comment(r), "**Look closely:**") {
			tame.Plan, tame.Diff = "\x00", "\x00"
		}
	}
	heading := opening.FindString(report.Comment(tame))
	verdict := "**Proven** on tree `4f2a9c1`"
	summary := func(r report.Run) string { _, _, text := report.Check(r); return text }
	for _, c := range []struct {
		write         func(report.Run) string
		start, closes string
	}{
		{report.Comment, heading, ""},
		{report.Pull, "Fixes #7 · requested by @maintainer\n\n<!-- draftproof:verdict -->\n" + verdict, "Fixes #7"},
		{func(r report.Run) string { return report.Reply(r, r.Summary) }, "**", ""},
		{func(r report.Run) string { return report.Note(r.Reason, r.Remedy) }, "", ""},
		{func(r report.Run) string { return report.Help(r.Label) }, "Add the ", ""},
		{summary, verdict, ""},
	} {
		text := checksums.ReplaceAllString(c.write(r), " -->")
		if err := checkRaw(strings.TrimPrefix(text, c.closes)); err != nil || !strings.HasPrefix(text, c.start) {
			t.Fatalf("should start with %q and be inert (%v):\n%.3000s", c.start, err, text)
		}
		// The footer's tags are among these, so an unclosed fence shows too.
		if got, want := active(t, text), active(t, checksums.ReplaceAllString(c.write(tame), " -->")); !slices.Equal(got, want) {
			t.Fatalf("renders %q, want %q:\n%.3000s", got, want, text)
		}
	}

	title := report.Title(r)
	if strings.TrimSpace(title) == "" || strings.Contains(title, "\n") || len(title) > 256 {
		t.Fatalf("the title is %q", title)
	}
	if r.Kind == "update" {
		if message := report.CommitMessage(r); checkRaw(message) != nil || linked.MatchString(message) {
			t.Fatalf("the merge message is live: %q", message)
		}
		return
	}
	message := report.CommitMessage(r)
	if err := checkRaw("Subject: " + message); err != nil || !strings.HasPrefix(message, title+"\n\n") || !slices.Equal(linked.FindAllString(message, -1), []string{"#7"}) {
		t.Fatalf("the commit message is live (%v):\n%.3000s", err, message)
	}
}

func checkRaw(text string) error {
	switch {
	case len(text) >= maxBody:
		return fmt.Errorf("%d bytes", len(text))
	case !utf8.ValidString(text), strings.ContainsFunc(text, func(r rune) bool {
		return unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && r != '\n' && r != '\t'
	}):
		return fmt.Errorf("bad UTF-8 or a control character")
	case strings.HasPrefix(strings.TrimSpace(text), "/draftproof"):
		return errors.New("it starts with a command")
	case command.MatchString(text):
		return fmt.Errorf("%q acts", command.FindString(text))
	}
	return nil
}

// active lists, in order, all that is more than text once markdown is rendered.
func active(t rapid.TB, markdown string) (found []string) {
	var page bytes.Buffer
	if err := gitHub.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	inCode := false
	for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			if !inCode {
				found = append(found, linked.FindAllString(token.Data, -1)...)
			}
		case token.Data == "code":
			inCode = token.Type == html.StartTagToken
		case token.Type == html.CommentToken || !slices.Contains(textTags, token.Data):
			found = append(found, token.String())
		}
	}
	return found
}
