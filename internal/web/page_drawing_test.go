package web

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"
)

func TestADiffShowsEveryChangedLine(t *testing.T) {
	pieces := []string{"-- a/x", "++ b/x", "diff --git a/x b/x", "@@ -1 +1 @@", "index ", "func ", `"`, "'", "//", "/*", "\\", "é", "1", " "}
	file := rapid.Map(rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), 0, 12), func(lines [][]string) (text string) {
		for _, line := range lines {
			text += strings.Join(line, "") + "\n"
		}
		return text
	})
	rapid.Check(t, func(t *rapid.T) {
		before, after := file.Draw(t, "before"), file.Draw(t, "after")
		diff := udiff.Unified("a/x.go", "b/x.go", before, after)
		var want, got []string
		for i, line := range strings.Split(diff, "\n") {
			if i >= 2 && (strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-")) {
				want = append(want, line)
			}
		}
		for _, line := range drawDiff(diff, "x.go").Lines {
			var text strings.Builder
			for _, span := range line.Spans {
				text.WriteString(span.Text)
			}
			if line.Sign != "" {
				got = append(got, line.Sign+text.String())
			}
			if line.Number > 0 && strings.Split(after, "\n")[line.Number-1] != text.String() {
				t.Fatalf("%q is not line %d", text.String(), line.Number)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("drew %q, want %q", got, want)
		}
	})
}

func TestALongDiffSaysWhatIsLeftOut(t *testing.T) {
	view := drawDiff("@@ -0,0 +1,9999 @@\n"+strings.Repeat("+x\n", maxDiffLines+4), "")
	same(t, "lines drawn", len(view.Lines), maxDiffLines)
	same(t, "lines left", view.Left, 5)
}

func TestAReplyIsSplitIntoItsParts(t *testing.T) {
	got := passagesOf("[reasoning]\nwhy\n[text]\nwhat [text]\n[call 1]\nread {}\n[call 2]\nrun {}\n")
	if want := []passage{{"reasoning", "why\n"}, {"text", "what [text]\n"}, {"call", "read {}\nrun {}\n"}}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBarsStayInsideTheirChart(t *testing.T) {
	values := rapid.SliceOfN(rapid.Float64Range(0, 1e12), 7, 7)
	rapid.Check(t, func(t *rapid.T) {
		c := drawChart("", make([]time.Time, 7), 2, spellShare, chartSeries{values: values.Draw(t, "lower")}, chartSeries{values: values.Draw(t, "upper")})
		for _, bar := range c.Bars {
			if !(bar.X >= 0 && bar.X+bar.Width <= 100 && bar.Y > -0.01 && bar.Y+bar.Height < 100.01) {
				t.Fatalf("%+v sticks out", bar)
			}
		}
	})
}
