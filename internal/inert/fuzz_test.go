package inert_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/inert"
)

// fuzzText gives check any text, with a limit that is small or out of reach.
func fuzzText(f *testing.F, check func(t failer, s string, maxBytes int)) {
	for some := range slices.Chunk(fragments, 8) {
		f.Add(strings.Join(some, ""), uint8(0))
		f.Add(strings.Join(some, "\n"), uint8(40))
	}
	f.Fuzz(func(t *testing.T, s string, limit uint8) {
		maxBytes := int(limit)
		if limit == 0 {
			maxBytes = ample
		}
		check(t, s[:min(len(s), 2000)], maxBytes)
	})
}

func FuzzProse(f *testing.F)      { fuzzText(f, checkProse) }
func FuzzPlain(f *testing.F)      { fuzzText(f, checkPlain) }
func FuzzForm(f *testing.F)       { fuzzText(f, checkForm) }
func FuzzWholeBlock(f *testing.F) { fuzzText(f, checkWholeBlock) }

func FuzzWholeProse(f *testing.F) {
	fuzzText(f, func(t failer, s string, _ int) { checkWholeProse(t, s) })
}

func FuzzLine(f *testing.F) {
	fuzzText(f, func(t failer, s string, maxBytes int) { checkInCell(t, "Line", inert.Line(s, maxBytes), maxBytes) })
}

func FuzzCode(f *testing.F) {
	fuzzText(f, func(t failer, s string, maxBytes int) { checkInCell(t, "Code", inert.Code(s, maxBytes), maxBytes) })
}

func FuzzBlock(f *testing.F) {
	fuzzText(f, func(t failer, s string, maxBytes int) {
		lang, _, _ := strings.Cut(s, "\n")
		checkBlock(t, lang, s, maxBytes)
	})
}

func FuzzTerminalAndSlack(f *testing.F) {
	fuzzText(f, func(t failer, s string, _ int) { checkTerminalAndSlack(t, s) })
}

func FuzzSubject(f *testing.F) {
	fuzzText(f, func(t failer, s string, _ int) {
		out := inert.Subject(s)
		if err := checkRaw(out, 120); err != nil || actsWhenRendered.MatchString(out) || strings.Contains(out, "\n") {
			t.Fatalf("%q is live, or not one line: %v", out, err)
		}
	})
}

// What is visible is a part of the text, and a text can show no image without the mark of one.
func FuzzVisibleAndImages(f *testing.F) {
	fuzzText(f, func(t failer, s string, _ int) {
		got, rest := checkVisible(t, s), strings.ToValidUTF8(s, "\ufffd")
		for _, r := range strings.TrimSuffix(got, "…") {
			var found bool
			if _, rest, found = strings.Cut(rest, string(r)); !found {
				t.Fatalf("%q is no part of %q", got, s)
			}
		}
		if images := inert.Images(got); len(images) > strings.Count(got, "![")+strings.Count(strings.ToLower(got), "<im") {
			t.Fatalf("%q shows %q", got, images)
		}
	})
}

func FuzzWriteJSON(f *testing.F) {
	fuzzText(f, func(t failer, s string, _ int) {
		var out strings.Builder
		var back string
		err := inert.WriteJSON(&out, s)
		err = errors.Join(err, checkCharacters(out.String()), json.Unmarshal([]byte(out.String()), &back))
		if err != nil || strings.Count(out.String(), "\n") != 1 || utf8.ValidString(s) && back != s {
			t.Fatalf("%q is written as %q: %v", s, out.String(), err)
		}
	})
}
