package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// BenchmarkProof times a label to the draft of a proven change: eight runs of a suite that takes no time but reports many tests.
func BenchmarkProof(b *testing.B) {
	for _, tests := range []int{200, 20_000} {
		b.Run(fmt.Sprintf("%d-tests", tests), func(b *testing.B) {
			w := newWorld(b, solve...).withEmbeddedDatabase().start()
			files := map[string]string{
				repoFile: "test: sh report.sh\njunit: report.xml\n",
				"report.sh": fmt.Sprintf(`sh test.sh || failure='<failure/>'
					{ echo "<testsuite><testcase name='sum'>$failure</testcase>"; seq -f '<testcase name="%%g"/>' %d; echo '</testsuite>'; } > report.xml
					[ -z "$failure" ]`, tests-1),
			}
			var repo *fakehub.Repo
			w.timeDrafts(b, func(i int) *fakehub.Repo {
				repo = w.newRepoAs(fmt.Sprintf("octo-org/repo-%d", i), "main", files)
				return repo
			})
			contains(b, repo.Pulls()[0].Body, "**Proven**")
		})
	}
}

// BenchmarkCommands times whole commands, from the process's start to its exit.
func BenchmarkCommands(b *testing.B) {
	w := newWorld(b, solve...).withEmbeddedDatabase().start()
	repo := w.newRepo(nil)
	w.timeDraft(repo)
	for name, args := range map[string][]string{
		"audit": {"audit"}, "version": {"version"},
		"try-dry-run": {"try", repo.Dir, "--dry-run"}, "try": {"try", repo.Dir, "--issue", "add subtracts"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if output, exitCode := w.cli(args...); exitCode != 0 {
					b.Fatal(output)
				}
			}
		})
	}
}

func (w *world) timeDrafts(b *testing.B, prepare func(i int) *fakehub.Repo) {
	var times []time.Duration
	for b.Loop() {
		times = append(times, w.timeDraft(prepare(len(times))))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(times[len(times)-1].Milliseconds()), "slowest-ms")
}

func (w *world) timeDraft(repo *fakehub.Repo) time.Duration {
	issue, before := w.open(repo), len(repo.Pulls())
	start := time.Now()
	w.must(issue.Label("maintainer", "draftproof"))
	w.until("the draft is open", func() bool { return len(repo.Pulls()) > before || strings.Contains(latestOfOurs(issue), "**Next:**") })
	took := time.Since(start)
	w.untilOpened(issue)
	return took
}

// postgresMegabytes counts each process for its share, as they share memory.
func (w *world) postgresMegabytes() float64 {
	postmaster := fmt.Sprint(w.postmaster())
	children, err := os.ReadFile(filepath.Join("/proc", postmaster, "task", postmaster, "children"))
	w.must(err)
	var database float64
	for _, pid := range append(strings.Fields(string(children)), postmaster) {
		summary, err := os.ReadFile(filepath.Join("/proc", pid, "smaps_rollup"))
		w.must(err)
		database += w.numberAfter("Pss:", string(summary)) * 1024 / megabyte
	}
	return database
}
