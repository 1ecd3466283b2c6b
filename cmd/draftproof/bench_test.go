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

// BenchmarkLabelToDraft times a maintainer's label to the draft's existence, with a model that
// answers at once and the embedded database. Nothing is subtracted: the tests are one line of shell.
func BenchmarkLabelToDraft(b *testing.B) {
	for _, size := range []int{500, 5_000, 20_000} {
		files := map[string]string{}
		for i := range size - len(calculator) {
			files[fmt.Sprintf("src/%03d/%05d.txt", i/25, i)] = strings.Repeat(fmt.Sprintf("line of file %d, of a usual length\n", i), 120)
		}
		b.Run(fmt.Sprintf("%d-files/new-repository", size), func(b *testing.B) {
			w := newWorld(b, solve...).withEmbeddedDatabase().start()
			w.timeDrafts(b, func(i int) *fakehub.Repo { return w.newRepoAs(fmt.Sprintf("octo-org/repo-%d", i), "main", files) })
		})
		b.Run(fmt.Sprintf("%d-files/new-commit", size), func(b *testing.B) {
			w := newWorld(b, solve...).withEmbeddedDatabase().start()
			repo := w.newRepo(files)
			w.timeDraft(repo)
			w.timeDrafts(b, func(i int) *fakehub.Repo {
				_, err := repo.Push("maintainer", "main", map[string]string{"news.txt": fmt.Sprint(i)})
				w.must(err)
				return repo
			})
		})
	}
}

// BenchmarkProof times the same for a proven change: eight runs of a suite that takes no time but reports many tests.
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
	w.until("the draft is open", func() bool { return len(repo.Pulls()) > before })
	took := time.Since(start)
	w.until("the run has ended", func() bool { return strings.Contains(strings.Join(ourComments(issue), ""), "Opened") })
	return took
}

// BenchmarkIdleMemory reads the service's resident memory at rest, when fresh and after it has done some work.
func BenchmarkIdleMemory(b *testing.B) {
	const rest = 3 * time.Second
	w := newWorld(b, solve...).withEmbeddedDatabase().start()
	service := fmt.Sprint(w.process.Process.Pid)
	time.Sleep(rest)
	fresh := w.megabytes(service, "Rss")
	repo := w.newRepo(nil)
	for b.Loop() {
		w.timeDraft(repo)
	}
	time.Sleep(rest)

	// Postgres's processes share memory, so each counts for its share.
	postmaster := fmt.Sprint(w.postmaster())
	children, err := os.ReadFile(filepath.Join("/proc", postmaster, "task", postmaster, "children"))
	w.must(err)
	var database float64
	for _, pid := range append(strings.Fields(string(children)), postmaster) {
		database += w.megabytes(pid, "Pss")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fresh, "fresh-MB")
	b.ReportMetric(w.megabytes(service, "Rss"), "after-runs-MB")
	b.ReportMetric(w.megabytes(service, "Anonymous"), "after-runs-private-MB")
	b.ReportMetric(database, "postgres-MB")
}

func (w *world) megabytes(pid, field string) float64 {
	summary, err := os.ReadFile(filepath.Join("/proc", pid, "smaps_rollup"))
	w.must(err)
	_, value, _ := strings.Cut(string(summary), "\n"+field+":")
	var kibibytes float64
	_, err = fmt.Sscan(value, &kibibytes)
	w.must(err)
	return kibibytes * 1024 / 1e6
}
