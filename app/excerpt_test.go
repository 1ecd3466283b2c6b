package app

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestAnExcerptLeadsUpToTheFailure(t *testing.T) {
	const (
		early, late = "2027-01-02T10:00:05.1234567Z ", "2027-01-02T10:00:09.1234567Z "
		exit        = "##[error]Process completed with exit code 1."
	)
	stepEnd := time.Date(2027, 1, 2, 10, 0, 4, 0, time.UTC)
	for name, c := range map[string]struct {
		log, want string
		failedAt  time.Time
	}{
		"times, colours and CRLF": {log: "\ufeff" + early + "\x1b[31mFAIL\x1b[0m x\r\n" + early + "\r\n" + early + exit + "\r\n", want: "FAIL x\n\n" + exit},
		"later steps":             {log: "##[error]a.go:1\nFAIL\n" + exit + "\nUploading\n", want: "##[error]a.go:1\nFAIL\n" + exit},
		"clean-up that fails":     {log: "FAIL\n" + exit + "\n" + early + "Post job cleanup.\n##[error]No cache\n", want: "FAIL\n" + exit},
		"a later step that fails": {log: early + "FAIL\n" + early + exit + "\n" + late + "##[error]No report\n", want: "FAIL\n" + exit, failedAt: stepEnd},
		"a clock that is ahead":   {log: late + "FAIL\n" + late + exit, want: "FAIL\n" + exit, failedAt: stepEnd},
		"no error line":           {log: "waiting\nCleaning up orphan processes\nKilled\n", want: "waiting"},
		"no times":                {log: "A to Z is the alphabet\nthe test for the letter Z fails", want: "A to Z is the alphabet\nthe test for the letter Z fails"},
		"a long line":             {log: strings.Repeat("x", 1<<20) + "\nFAIL", want: strings.Repeat("x", maxLogLineBytes) + "…\nFAIL"},
		"nothing":                 {want: "This job's log is empty."},
	} {
		if got, err := excerpt(strings.NewReader(c.log), c.failedAt); err != nil || got != c.want {
			t.Errorf("%s: got %.200q, %v", name, got, err)
		}
	}
	broken := io.MultiReader(strings.NewReader("Setting up\n"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if got, err := excerpt(broken, time.Time{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("half a log gave %q, %v", got, err)
	}
}

func TestAnyExcerptIsShortPlainAndEndsInTheError(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\n", "\r", "\x1b[1;31m", "\x1b", "\x00", "\xff", "##[error]", "2027-01-02T10:00:05.1Z ",
		strings.Repeat("é", 5000), strings.Repeat("\x00", 5000), strings.Repeat("line\n", 9000),
	}))
	noise := rapid.Map(rapid.SliceOfN(piece, 0, 8), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		log := noise.Draw(t, "before") + "\n##[error]The end\n" + strings.ReplaceAll(noise.Draw(t, "after"), "##[error]", "")
		got, err := excerpt(strings.NewReader(log), time.Time{})
		if err != nil || len(got) > maxExcerptBytes || !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\x00\r") || !strings.HasSuffix(got, "##[error]The end") {
			t.Fatalf("got %d bytes, %v: %.200q", len(got), err, got)
		}
	})
}

func TestAHugeLogTakesLittleMemory(t *testing.T) {
	const lines = "2027-01-02T10:00:05.1234567Z \x1b[32mok\x1b[0m  example.com/widgets/internal/billing/rounding  0.012s\n##[error]again\n"
	megabyte := strings.Repeat(lines, 1<<19/len(lines)) + strings.Repeat("x", 1<<19)
	var parts []io.Reader
	for _, part := range append(slices.Repeat([]string{megabyte}, 500), "\n##[error]The end\n") {
		parts = append(parts, strings.NewReader(part))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := excerpt(io.MultiReader(parts...), time.Time{})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || !strings.HasSuffix(got, "The end") || allocated > 16<<20 {
		t.Errorf("allocated %d bytes for %d, %v", allocated, len(got), err)
	}
}
