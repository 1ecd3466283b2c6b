package toolchain

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// A reportFormat writes what a runner would for one passing test, "fine", and one failing test.
type reportFormat func(name, output string) string

func inJSON(s string) []byte {
	encoded, _ := json.Marshal(s)
	return encoded
}

func inXML(s string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(s))
	return escaped.String()
}

func oneLine(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsControl), " ") }

func indented(indent, text string) string {
	return indent + strings.ReplaceAll(text, "\n", "\n"+indent)
}

// fuzzReports holds a reader to two things. Whatever it reads, its results are bounded, unique and the same once
// stored and merged. And whatever a failing test is called and prints, it does not pass, nor change another's result.
func fuzzReports(f *testing.F, format string, write reportFormat, findings ...string) {
	f.Add(write("broken", "want 3\ngot -1"), "broken", "want 3")
	f.Add(write("a", "b")+write("a", "c"), strings.Repeat("a\xff", 500), write("planted", ""))
	for _, report := range findings {
		f.Add(report, "", "")
	}
	f.Fuzz(func(t *testing.T, report, name, output string) {
		checkResults(t, readAs(format, strings.NewReader(report)))
		honest := readAs(format, strings.NewReader(write("test"+name+"s", output)))
		checkResults(t, honest)
		if honest.Unreadable != "" || honest.Count(Passed) != 1 || honest.Count(Failed) != 1 || len(honest.Tests) != 2 {
			t.Fatalf("one pass and one failure are read as %+v", honest)
		}
	})
}

func checkResults(t *testing.T, results Results) {
	t.Helper()
	var stored, merged Results
	encoded, _ := json.Marshal(results)
	if err := json.Unmarshal(encoded, &stored); err != nil {
		t.Fatal(err)
	}
	merged.Merge(stored)
	if !slices.EqualFunc(results.Tests, merged.Tests, func(a, b Test) bool { return a.ID == b.ID && a.Status == b.Status }) {
		t.Fatalf("%+v comes back as %+v", results.Tests, merged.Tests)
	}
	for _, test := range results.Tests {
		if !slices.Contains([]Status{Passed, Failed, Skipped}, test.Status) || !utf8.ValidString(test.Suite+test.Name) ||
			max(len(test.Suite), len(test.Name)) > maxName || len(test.Output) > 2*maxExcerpt+10 || test.Status == Passed && test.Output != "" {
			t.Fatalf("out of bounds: %+v", test)
		}
	}
	for _, broken := range results.Broken {
		if len(broken.Suite) > maxName || len(broken.Output) > 2*maxExcerpt+10 {
			t.Fatalf("out of bounds: %+v", broken)
		}
	}
}

func FuzzGoTest(f *testing.F) {
	fuzzReports(f, "go", func(name, output string) string {
		return fmt.Sprintf(`{"Action":"pass","Package":"p","Test":"fine"}
{"Action":"run","Package":"p","Test":%[1]s}
{"Action":"output","Package":"p","Test":%[1]s,"Output":%[2]s}
{"Action":"fail","Package":"p","Test":%[1]s}
{"Action":"fail","Package":"p"}
`, inJSON(name), inJSON(output))
	})
}

func FuzzCargoTest(f *testing.F) {
	fuzzReports(f, "cargo", func(name, output string) string {
		name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), "::")
		// Output that imitates libtest's own lines is a forged result, which no reader can tell.
		return fmt.Sprintf(`{"reason":"compiler-artifact","package_id":"a 1 (b)","executable":"/t/a-1","profile":{"test":true},"target":{"kind":["lib"]}}
{"reason":"build-finished","success":true}
     Running unittests src/lib.rs (t/a-1)
running 2 tests
test fine ... ok
test %[1]s ... FAILED

failures:

---- %[1]s stdout ----
thread '%[1]s' panicked at src/lib.rs:1:1:
> %[2]s.

failures:
    %[1]s

test result: FAILED. 1 passed; 1 failed
`, name, strings.ReplaceAll(output, "\n", ".\n> "))
	})
}

func FuzzPythonReport(f *testing.F) {
	fuzzReports(f, "python", func(name, output string) string {
		return fmt.Sprintf(`{"event":"begin"}
{"event":"passed","suite":"a.py","name":"fine"}
{"event":"start","suite":"a.py","name":%[1]s}
{"event":"failed","suite":"a.py","name":%[1]s,"output":%[2]s}
{"event":"stop"}
{"event":"end"}
`, inJSON(name), inJSON(output))
	})
}

func writeJUnit(name, output string) string {
	return fmt.Sprintf(`<testsuite name="s"><testcase name="fine"/><testcase name="%s"><failure message="no">%s</failure></testcase></testsuite>`, inXML(name), inXML(output))
}

func FuzzJUnit(f *testing.F) {
	fuzzReports(f, "junit", writeJUnit, `<?xml version="1.0" encoding="latin1"?><testcase name="`+"\xe9"+`"><skipped/></testcase>`)
}

func FuzzJVMReport(f *testing.F) { fuzzReports(f, "jvm", writeJUnit) }

func writeJest(name, output string) string {
	return fmt.Sprintf(`{"snapshot":{},"testResults":[{"name":"/workspace/a.js","status":"failed","assertionResults":[
		{"title":"fine","status":"passed"},{"ancestorTitles":["a"],"title":%s,"status":"failed","failureMessages":[%s]}]}]}`, inJSON(name), inJSON(output))
}

func FuzzJest(f *testing.F) {
	fuzzReports(f, "jest", writeJest, `{"testResults":{"a":1}}`, `"testResults"`)
}

func FuzzNodeLines(f *testing.F) {
	fuzzReports(f, "mocha", func(name, output string) string {
		return fmt.Sprintf(`{"file":"a.js","name":"fine","status":"passed"}
{"file":"a.js","name":%s,"status":"failed","output":%s}
`, inJSON(name), inJSON(output))
	})
}

// inTAP escapes as TAP 14 asks.
func inTAP(name string) string {
	return strings.NewReplacer(`\`, `\\`, "#", `\#`).Replace(oneLine(name))
}

func FuzzTAP(f *testing.F) {
	fuzzReports(f, "tap", func(name, output string) string {
		return fmt.Sprintf("# Subtest: a.js\n    ok 1 - fine\n    not ok 2 - %s\n      ---\n      diff: |\n%s\n      ...\nnot ok 1 - a.js # time=1ms\n",
			inTAP(name), indented("        ", output))
	})
}

func FuzzAVA(f *testing.F) {
	fuzzReports(f, "ava", func(name, output string) string {
		return fmt.Sprintf("ok 1 - fine\nnot ok 2 - %s\n  ---\n    message: |\n%s\n  ...\n", inTAP(name), indented("      ", output))
	})
}

// A build tool's log can name what broke, and can make no test pass.
func FuzzBuildLogs(f *testing.F) {
	f.Add("[INFO] --- a:1:test @ core ---\n[ERROR] There was a timeout\n[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal a on project core: no -> [Help 1]\n")
	f.Add("A.java:1: error: no\nFAILURE: Build failed\nExecution failed for task ':core:compileJava'.\n> no\n* Try:\n")
	f.Fuzz(func(t *testing.T, log string) {
		for _, format := range []string{"maven", "gradle"} {
			results := readAs(format, strings.NewReader(log))
			if checkResults(t, results); len(results.Tests) > 0 || len(results.Broken) > strings.Count(log, "\n")+1 {
				t.Fatalf("%s: %+v", format, results)
			}
		}
	})
}

// A report that is cut off before its failure is whole never reads as nothing but passes.
func TestACutReportIsNeverAllGreen(t *testing.T) {
	jest := strings.Replace(writeJest("broken", ""), `"testResults":[`, `"testResults":[{"name":"b.js","assertionResults":[{"title":"a","status":"passed"}]},`, 1)
	for format, report := range map[string]string{"jest": jest, "junit": writeJUnit("broken", "")} {
		for end := range len(report) {
			if results := readAs(format, strings.NewReader(report[:end])); results.Unreadable == "" && results.Count(Passed) > 0 && results.Count(Failed) == 0 {
				t.Errorf("%s passes: %s", format, report[:end])
			}
		}
	}
}
