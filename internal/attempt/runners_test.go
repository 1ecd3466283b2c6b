//go:build toolchains

package attempt_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestToolchainsResults runs the tests of each archive in testdata/runners with the real runner.
// The archive's comment lists all that must be read from the run, in any order: "STATUS SUITE: NAME" for a test,
// "STAGE SUITE" for a breakage, and after " | " some text that the entry's output must hold.
func TestToolchainsResults(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/runners/*.txtar")) {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			archive, base := must(txtar.ParseFile(file)), files{}
			for _, file := range archive.Files {
				base[file.Name] = string(file.Data)
			}
			r := newRounds(t, base)
			run, err := r.Test(t.Context(), r.Input, nil)
			if err != nil || run.Results == nil || run.Disagrees || run.Results.Unreadable != "" {
				t.Fatalf("%+v, with the results %+v: %+v", run, run.Results, err)
			}

			type entry struct{ title, output string }
			var got []entry
			for _, test := range run.Results.Tests {
				status := map[bool]string{false: string(test.Status), true: "retried"}[test.PassedOnRetry]
				got = append(got, entry{fmt.Sprintf("%s %s: %s", status, test.Suite, test.Name), test.Output})
			}
			for _, broken := range run.Results.Broken {
				got = append(got, entry{fmt.Sprintf("%s %s", broken.Stage, broken.Suite), broken.Output})
			}
			for want := range strings.SplitSeq(strings.TrimSpace(string(archive.Comment)), "\n") {
				title, says, _ := strings.Cut(want, " | ")
				if at := slices.IndexFunc(got, func(e entry) bool { return e.title == title && strings.Contains(e.output, says) }); at >= 0 {
					got = slices.Delete(got, at, at+1)
				} else {
					t.Errorf("missing: %s", want)
				}
			}
			for _, extra := range got {
				t.Errorf("unexpected: %s | %.400q", extra.title, extra.output)
			}
		})
	}
}
