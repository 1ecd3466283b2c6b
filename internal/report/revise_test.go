package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/report"
)

// version is the run of the nth round, with a tree, a tally and a summary of its own.
func version(n int) report.Run {
	r := published()
	r.ID, r.Summary = int64(n), fmt.Sprintf("Summary of round %d.", n)
	r.Proof.Tree, r.Proof.After.Passed = strings.Repeat(fmt.Sprint(n), 40), 40+n
	return r
}

func TestUntouchedBodyIsWrittenAnew(t *testing.T) {
	first, second := report.Pull(version(1)), report.Pull(version(2))
	for name, c := range map[string]struct{ current, written string }{
		"as written":      {first, first},
		"from the editor": {strings.ReplaceAll(first, "\n", "\r\n"), first},
		"nothing stored":  {first, ""},
		"after a crash":   {second, first},
		"two behind":      {report.Pull(version(3)), first},
	} {
		if got := report.Revise(c.current, c.written, version(2)); got != second {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if crlf := strings.ReplaceAll(first, "\n", "\r\n"); report.Revise(crlf, first, version(1)) != crlf {
		t.Error("line endings alone cause a write")
	}
}

func TestReviseKeepsEdits(t *testing.T) {
	written := report.Pull(version(1))
	edited := strings.NewReplacer(
		"@maintainer\n", "@maintainer\n\nPart of the billing work.\n", "round 1.", "round 1, in my words.",
		"+14 −1", "+14 −1, and I agree", "</details>", "</details>\n\nOn a Mac:\n```sh\nmake test\n```",
	).Replace(written)
	revised := report.Revise(edited, written, version(2))
	golden(t, "revised", revised)
	if again := report.Revise(revised, report.Pull(version(2)), version(3)); strings.Contains(again, "round 3") || !strings.Contains(again, "in my words") {
		t.Errorf("the summary is no longer theirs:\n%s", again)
	}

	unfenced := regexp.MustCompile(`(?m)^<!--.*\n`).ReplaceAllString(written, "")
	if got := report.Revise(unfenced, written, version(2)); strings.Contains(got, "1111111") || strings.Contains(got, "41 pass") {
		t.Errorf("without its fences, the old proof stays:\n%s", got)
	}
	if got := report.Revise(written, written, brokenByAPush()); !strings.Contains(got, "Summary of round 1.") {
		t.Errorf("a run with no summary removes the one that is there:\n%s", got)
	}
	stale := version(1)
	stale.Stale = "77aa0b1c2d3e4f5a"
	if got := report.Revise(written, written, stale); got != report.Pull(stale) || strings.Contains(got, "**Proven**") {
		t.Errorf("the verdict stands after a push:\n%s", got)
	}
}

func TestOurTextGivesWayToTheirs(t *testing.T) {
	written, next := report.Pull(version(1)), version(2)
	next.Suggestions = []report.Suggestion{{Path: "go.mod", Diff: strings.Repeat("+line\n", 400)}}
	for _, spare := range []int{0, 1000} {
		theirs := strings.Repeat("a", 65_535-len(written)-spare)
		got := report.Revise(written+theirs, written, next)
		if len(got) > 65_535 || !strings.Contains(got, theirs) || !strings.Contains(got, "2222222") || strings.Contains(got, "1111111") {
			t.Errorf("with %d bytes to spare, %d bytes:\n%.2000s", spare, len(got), got)
		}
		if report.Revise(got, written, next) != got {
			t.Errorf("with %d bytes to spare, a second try changes it", spare)
		}
	}
}

// edit changes body as a person might, and returns the lines that are theirs now.
func edit(t *rapid.T, body string, theirs []string) (string, []string) {
	lines := strings.Split(body, "\n")
	for range rapid.IntRange(0, 4).Draw(t, "edits") {
		// Rapid favours small numbers, so the place is scattered.
		at := int(rapid.Uint32().Draw(t, "at")*2654435761>>8) % len(lines)
		note := fmt.Sprintf("note %d.", rapid.Uint32().Draw(t, "note"))
		switch how := rapid.SampledFrom([]string{"insert", "extend", "delete", "paste", "markup"}).Draw(t, "how"); {
		case how == "insert":
			lines, theirs = slices.Insert(lines, at, note), append(theirs, note)
		case how == "paste":
			lines = slices.Insert(lines, at, lines[at/2:at]...)
		case how == "markup":
			lines = slices.Insert(lines, at, rapid.SampledFrom([]string{"```", "", "<!--", "</details>", "<!-- draftproof:end -->"}).Draw(t, "markup"))
		case strings.Contains(lines[at], "note "):
		case how == "extend":
			lines[at] += " " + note
			theirs = append(theirs, lines[at])
		case len(lines) > 1:
			lines = slices.Delete(lines, at, at+1)
		}
	}
	return strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line ending")), theirs
}

func TestReviseNeverLosesAPersonsLine(t *testing.T) {
	verdict := regexp.MustCompile("(?m)^.*\\*\\*Proven\\*\\* on tree `(\\w+)`.*$")
	rapid.Check(t, func(t *rapid.T) {
		start := version(1)
		start.Template = rapid.SampledFrom([]string{"", "## Tests\n## Summary\n- [ ] Docs\n"}).Draw(t, "template")
		body := report.Pull(start)
		written, theirs := body, []string(nil)
		for n := 2; n <= 5; n++ {
			r := version(n)
			r.Summary += "\n" + hostile.Draw(t, "summary")
			body, theirs = edit(t, strings.ReplaceAll(body, "\r\n", "\n"), theirs)
			body = report.Revise(body, written, r)
			for _, line := range theirs {
				if !strings.Contains(body, line) {
					t.Fatalf("%q is lost:\n%s", line, body)
				}
			}
			if !strings.Contains(body, "**Proven** on tree `"+r.Proof.Tree[:7]) {
				t.Fatalf("the verdict is missing:\n%s", body)
			}
			for _, found := range verdict.FindAllStringSubmatch(body, -1) {
				if found[1] != r.Proof.Tree[:7] && !strings.Contains(found[0], "out of date") {
					t.Fatalf("%q stands as current:\n%s", found[0], body)
				}
			}
			for _, stored := range []string{written, report.Pull(r)} {
				if again := report.Revise(body, stored, r); again != body {
					t.Fatalf("a second try turns\n%s\ninto\n%s", body, again)
				}
			}
			// What is stored may be up to date, behind after a crash, or missing.
			written = rapid.SampledFrom([]string{report.Pull(r), written, ""}).Draw(t, "stored")
		}
	})
}
