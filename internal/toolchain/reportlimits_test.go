package toolchain

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// streamed is a folder whose files all give one stream.
type streamed struct {
	fstest.MapFS
	content io.Reader
}

type streamedFile struct {
	fs.File
	content io.Reader
}

func (s streamed) Open(name string) (fs.File, error) {
	file, err := s.MapFS.Open(name)
	if s.MapFS[name] != nil {
		file = streamedFile{file, s.content}
	}
	return file, err
}

func (f streamedFile) Read(p []byte) (int, error) { return f.content.Read(p) }

// readAs gives a report to the reader of that format.
func readAs(format string, report io.Reader) Results {
	files := streamed{fstest.MapFS{"0": {}, "python.jsonl": {}, "test/TEST-a.xml": {}}, report}
	inFile := Run{Output: strings.NewReader(""), Reports: files, Workspace: files}
	node := func(runner *nodeRunner, run Run) Results {
		return readNodeRun([]nodeStep{{dir: ".", runner: runner}}, run)
	}
	printed := Run{Output: io.MultiReader(report, strings.NewReader("\n[step 0 exited with status 0]\n"))}
	var results Results
	switch format {
	case "go":
		return readGoTest(Run{Output: report}, false)
	case "cargo":
		return rustRead(Run{Output: report})
	case "python":
		return readPythonReport(inFile)
	case "junit":
		return junitHarness(Project{Dir: ".", JUnit: []string{"test/*.xml"}}).Read(inFile)
	case "jest":
		return node(nodeJest, inFile)
	case "mocha":
		return node(nodeMocha, inFile)
	case "tap":
		return node(nodeTap, printed)
	case "ava":
		return node(nodeAVA, printed)
	case "jvm":
		results.readJVMReports(files, "*/TEST-*.xml", func(string) string { return "module" })
	case "maven":
		results.readMavenLog(report)
	case "gradle":
		results.readGradleLog(report)
	}
	return results
}

func TestAReportPastALimitIsUnreadableAndSaysWhich(t *testing.T) {
	for _, c := range []struct{ format, start, repeated, want string }{
		{"junit", "", "<a>", "nested more than 100"},
		{"jvm", "<testcase>", "<a>", "nested more than 100"},
		{"junit", "<testcase><failure>", strings.Repeat("x", 4096), "larger than 32 MiB"},
		{"junit", `<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>`, "&d;", "invalid character entity"},
		{"jest", "", "[", "nested more than 100"},
		{"jest", `{"testResults":[`, "[", "max depth"},
		{"jest", `{"testResults":[{"message":"`, strings.Repeat("x", 4096), "larger than 32 MiB"},
		{"mocha", `{"a":`, "[", "max depth"},
		{"python", "", strings.Repeat("x", 4096), "larger than 32 MiB"},
		{"python", "", strings.Repeat("x", maxLine-1) + "\n", "larger than 256 MiB"},
	} {
		// The report has no end, so only a limit lets the reader return.
		results := readAs(c.format, io.MultiReader(strings.NewReader(c.start), endless{c.repeated}))
		if !strings.Contains(results.Unreadable, c.want) {
			t.Errorf("%s, %s%.10s…: got %q, want %q", c.format, c.start, c.repeated, results.Unreadable, c.want)
		}
	}
}

func TestResultsAreBounded(t *testing.T) {
	var many, long Results
	for i := range maxTests + 1 {
		many.addBroken(Load, "suite", "")
		if long.Unreadable == "" {
			long.add(ID{strings.Repeat("s", maxName), fmt.Sprintf("%01000d", i)}, Passed, "")
		}
	}
	if !strings.Contains(many.Unreadable, "more than 500000 tests") || !strings.Contains(long.Unreadable, "names take more than 128 MiB") {
		t.Errorf("got %q and %q", many.Unreadable, long.Unreadable)
	}
	cargo := readAs("cargo", io.LimitReader(endless{strings.Repeat("x", maxLine-1) + "\n"}, maxPending+maxLine))
	if cargo.Unreadable != tooMuchOutput {
		t.Errorf("endless output of cargo: got %q", cargo.Unreadable)
	}
}

func TestGoOutputCountsOnlyUntilItsTestEnds(t *testing.T) {
	r := newGoReader(false)
	r.progress("p")
	r.pending = 0
	r.take(goEvent{Action: "output", Package: "p", Test: strings.Repeat("T", maxLine), Output: strings.Repeat("x", maxLine)})
	held := r.pending
	r.take(goEvent{Action: "fail", Package: "p", Test: strings.Repeat("T", maxLine)})
	if held < 2*maxExcerpt || held > 2*maxExcerpt+maxName || r.pending != 0 {
		t.Errorf("held %d bytes, and then %d", held, r.pending)
	}
}
