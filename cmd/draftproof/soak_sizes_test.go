package main

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

var sizePercent = flag.Int("sizes", 10, "the percentage of the real sizes that TestTenTimes uses")

// memoryCap is RLIMIT_DATA: all private writable memory, touched or not, threads' stacks included.
// Each git and each command that the service starts inherits the same cap for itself.
const memoryCap = 448 << 20

// sizes describe one issue and the work that it takes.
type sizes struct{ files, fileBytes, patchFiles, tests, comments, outputBytes, steps int }

func (s sizes) percent(p int) sizes {
	return sizes{s.files * p / 100, s.fileBytes * p / 100, s.patchFiles * p / 100, s.tests * p / 100, s.comments * p / 100, s.outputBytes * p / 100, s.steps * p / 100}
}

func TestTenTimes(t *testing.T) {
	for _, c := range []struct {
		name  string
		usual sizes
	}{
		{"5,000 files", sizes{files: 5000}},
		{"a 1 MB source file", sizes{fileBytes: 1e6}},
		{"30 files in the patch", sizes{patchFiles: 30}},
		{"2,000 tests", sizes{tests: 2000}},
		{"50 comments", sizes{comments: 50}},
		{"50 MB of output", sizes{outputBytes: 50e6}},
		{"10 steps", sizes{steps: 10}},
		{"all together", sizes{5000, 1e6, 30, 2000, 50, 50e6, 10}},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t).withPolicy("defaults: {limits: {tokens: 20000000}}")
			// Each thread's stack counts against the cap, so their number must not follow the machine's cores.
			w.env["GOMAXPROCS"] = "2"
			w.start()
			pid, under := w.process.Process.Pid, "with no cap, as the race detector cannot run under one"
			if !underRaceDetector() {
				w.must(unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil))
				under = fmt.Sprintf("under a cap of %d MiB", memoryCap>>20)
			}
			usualTime, usualPeak := w.draftOfSize("usual", c.usual.percent(*sizePercent)), w.memoryOf(pid, "VmHWM")
			largeTime, largePeak := w.draftOfSize("large", c.usual.percent(10**sizePercent)), w.memoryOf(pid, "VmHWM")
			fmt.Printf("%d%% of %s → ten times that, %s: peak resident %.0f → %.0f MB, %.1f → %.1f s\n",
				*sizePercent, c.name, under, usualPeak, largePeak, usualTime.Seconds(), largeTime.Seconds())
		})
	}
}

// draftOfSize checks the draft that an issue of that size ends in, and returns the time from the label to the run's end.
func (w *world) draftOfSize(name string, size sizes) time.Duration {
	w.t.Helper()
	base := size.repository()
	turns, changed := size.work(base)
	w.model.Script(turns...)
	w.model.ForgetRequests()
	repo := w.newRepoAs("octo-org/"+name, "main", base)
	issue := w.open(repo)
	for n := range size.comments {
		_, err := issue.Comment("maintainer", fmt.Sprintf("Remark %d. %s", n+1, strings.Repeat("It still subtracts. ", 50)))
		w.must(err)
	}
	w.settle()

	began := time.Now()
	w.must(issue.Label("maintainer", "draftproof"))
	w.until("the run has ended", func() bool {
		var status unix.Siginfo
		if _ = unix.Waitid(unix.P_PID, w.process.Process.Pid, &status, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil); status.Signo != 0 {
			w.t.Fatal("the service has died")
		}
		return w.value(`SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND ended_at IS NOT NULL)`, repo.ID) == "true"
	})
	took := time.Since(began)

	pull := w.draft(repo)
	equal(w.t, w.value(`SELECT verdict || ' at try ' || epoch FROM runs WHERE repository_id = $1`, repo.ID), "proven at try 1")
	contains(w.t, strings.ReplaceAll(pull.Body, ",", ""), fmt.Sprintf(": %d pass (", size.tests+2))
	wanted, err := repo.Push("maintainer", "wanted", changed)
	w.must(err)
	equal(w.t, w.git(repo, "diff", "--stat", wanted, pull.HeadSHA), "")
	requests := w.model.Requests()
	equal(w.t, len(requests), len(turns))
	if size.comments > 0 {
		contains(w.t, string(requests[0].Body), fmt.Sprintf("Remark %d.", size.comments))
	}
	contains(w.t, string(requests[1].Body), "the output ends: 42", fmt.Sprintf("the cap holds: %t", !underRaceDetector()))
	return took
}

const sizedTests = `. ./add.sh
yes 'a line that a test prints' | head -c %d
check() { echo "<testcase classname='add' name='$1'>$([ "$2" = "$3" ] || echo '<failure/>')</testcase>"; }
{
echo '<testsuite>'
seq %d | sed "s|.*|<testcase classname='old' name='case &'/>|"
check zero "$(add 2 0)" 2
. ./tests/more.sh
echo '</testsuite>'
} > report.xml
! grep -q failure report.xml
`

func (s sizes) repository() map[string]string {
	files := maps.Clone(calculator)
	files[repoFile] += "junit: report.xml\n"
	files["test.sh"] = fmt.Sprintf(sizedTests, s.outputBytes, s.tests)
	for n := range max(s.files, s.patchFiles) {
		files[sizedPath(n)] = strings.Repeat(fmt.Sprintf("# Part %d of the calculator.\n", n), 30) + "version=1\n"
	}
	var table strings.Builder
	for n := 0; table.Len() < s.fileBytes; n++ {
		fmt.Fprintf(&table, "square_of_%d=%d\n", n, n*n)
	}
	files["tests/more.sh"] = "# more tests\n"
	files["table.sh"], files["steps.sh"] = table.String()+"version=1\n", "step=0\n"
	return files
}

func sizedPath(n int) string { return fmt.Sprintf("area%d/part%d/file%d.sh", n/500, n/20, n) }

// work gives the model's turns, and the files as they must end up. The large edits come first, so that every later step carries them.
func (s sizes) work(base map[string]string) (turns []fakemodel.Turn, changed map[string]string) {
	changed = map[string]string{}
	replace := func(path, old, replacement string) fakemodel.Call {
		if changed[path] == "" {
			changed[path] = base[path]
		}
		changed[path] = strings.Replace(changed[path], old, replacement, 1)
		return edit(path, old, replacement)
	}
	first := turn(
		shell(fmt.Sprintf("yes 'a line of output' | head -c %d; echo the output ends: $((6 * 7))", s.outputBytes)),
		shell(fmt.Sprintf("dd if=/dev/zero of=/dev/null bs=%d count=1 && holds=false; echo the cap holds: ${holds:-true}", memoryCap)),
		call("search", "pattern", "version=1"), call("read_file", "path", "table.sh"),
		replace("table.sh", "version=1", "version=2"),
		replace("add.sh", "$1 - $2", "$1 + $2"), replace("tests/more.sh", "# more tests", `check sum "$(add 2 3)" 5`),
	)
	turns = []fakemodel.Turn{first}
	var edits []fakemodel.Call
	for n := range s.patchFiles {
		edits = append(edits, replace(sizedPath(n), "version=1", "version=2"))
	}
	const callsPerReply = 50
	for calls := range slices.Chunk(edits, callsPerReply) {
		turns = append(turns, turn(calls...))
	}
	for n := 0; len(turns) < s.steps-1; n++ {
		turns = append(turns, turn(call("read_file", "path", "table.sh"), replace("steps.sh", fmt.Sprint("step=", n), fmt.Sprint("step=", n+1))))
	}
	return append(turns, turn(finish)), changed
}
