package toolchain

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"
)

func readReports(reports fstest.MapFS, globs ...string) Results {
	return Project{Dir: ".", JUnit: globs}.Harness().Read(Run{Output: strings.NewReader(""), Workspace: reports})
}

func listed(results Results) (text string) {
	for _, test := range results.Tests {
		status := map[bool]string{false: string(test.Status), true: "retried"}[test.PassedOnRetry]
		text += fmt.Sprintf("%s %s: %s\n", status, test.Suite, test.Name)
	}
	for _, broken := range results.Broken {
		text += fmt.Sprintf("%s %s\n", broken.Stage, broken.Suite)
	}
	return text + results.Unreadable
}

// Each archive holds reports in one runner's dialect. Its comment lists what must be read from them.
func TestJUnitDialects(t *testing.T) {
	archives, _ := filepath.Glob("testdata/junit/*.txtar")
	for _, file := range archives {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		archive, reports := txtar.Parse(content), fstest.MapFS{}
		for _, report := range archive.Files {
			reports[report.Name] = &fstest.MapFile{Data: report.Data}
		}
		if got := listed(readReports(reports, "**/*.xml")); got != string(archive.Comment) {
			t.Errorf("%s is read as:\n%s", file, got)
		}
	}
	if len(archives) == 0 {
		t.Error("no archive was found")
	}
}

func TestAReportIsReadInAnyEncodingAndWithForbiddenCharacters(t *testing.T) {
	report := func(declaration, message string) string {
		return declaration + `<testsuite name="s"><testcase name="é"><failure message="` + message + `">` + message + `</failure></testcase></testsuite>`
	}
	inUTF16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(report(`<?xml version="1.0" encoding="UTF-16"?>`, "red"))
		return encoded
	}
	for text, want := range map[string]string{
		report("", "\x1b[31mred\x1b[0m"):                                                            "red",
		report("", "&#27;[1;31mred&#x1B;[m"):                                                        "red",
		report("", "a\x00&#0;\x08&#65;&amp;#1;"):                                                    "a␀␀␈A&#1;",
		report("", "\xff&#xFFFE;&#xD83D;"):                                                          "\uFFFD\uFFFD\uFFFD",
		report("\uFEFF<?xml version='1.1'?>", "red"):                                                "red",
		report(`<?xml version="1.0" encoding="utf-16"?>`, "r"):                                      "r",
		inUTF16(unicode.LittleEndian, unicode.UseBOM):                                               "red",
		inUTF16(unicode.BigEndian, unicode.IgnoreBOM):                                               "red",
		strings.ReplaceAll(report(`<?xml version="1.0" encoding="ISO-8859-1"?>`, "é"), "é", "\xe9"): "é",
	} {
		results := readAs("junit", iotest.OneByteReader(strings.NewReader(text)))
		if results.Unreadable != "" || len(results.Tests) != 1 || results.Tests[0].Name != "é" || results.Tests[0].Output != want {
			t.Errorf("%q is read as %+v", text, results)
		}
	}
}

func TestLegalTextIsLeftAsItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		piece := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"&", "&#", "&#65;", "&#xA;", "日", "a", "&amp;"})).Draw(t, "pieces"), "")
		text := strings.Repeat(piece, rapid.IntRange(0, 2000).Draw(t, "times"))
		if got, err := io.ReadAll(legalXML(strings.NewReader(text))); err != nil || string(got) != text {
			t.Fatalf("%d bytes became %d: %v", len(text), len(got), err)
		}
	})
}

func TestOnlyAWholeReportOfThisRunCounts(t *testing.T) {
	const report = `<testsuite name="s"><testcase name="a"/></testsuite>`
	for want, file := range map[string]*fstest.MapFile{
		"passed s: a\n":                       {Data: []byte(report), ModTime: time.Now().Add(time.Hour)},
		"":                                    {Data: []byte(report), ModTime: time.Now().Add(-time.Hour)},
		"report.xml: it holds no XML element": {Data: []byte("<?xml version='1.0'?>\n")},
	} {
		if got := listed(readReports(fstest.MapFS{"report.xml": file}, "*.xml", "report.xml")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAJUnitIDDoesNotDependOnOtherTests(t *testing.T) {
	type place struct{ report, outer, inner, class, name string }
	letter := rapid.SampledFrom([]string{"a", "b"})
	places := rapid.Custom(func(t *rapid.T) place {
		return place{letter.Draw(t, "report"), "O" + letter.Draw(t, "outer"), "I" + letter.Draw(t, "inner"), "C" + letter.Draw(t, "class"), letter.Draw(t, "name")}
	})
	ids := func(tests ...place) map[ID]bool {
		reports, found := fstest.MapFS{}, map[ID]bool{}
		for _, test := range tests {
			file := test.report + "/target/report.xml"
			if reports[file] == nil {
				reports[file] = &fstest.MapFile{}
			}
			reports[file].Data = fmt.Appendf(reports[file].Data, `<testsuite name=%q><testsuite name=%q><testcase classname=%q name=%q/></testsuite></testsuite>`,
				test.outer, test.inner, test.class, test.name)
		}
		for _, test := range readReports(reports, "**/*.xml").Tests {
			found[test.ID] = true
		}
		return found
	}
	rapid.Check(t, func(t *rapid.T) {
		tests, alone := rapid.SliceOfDistinct(places, rapid.ID).Draw(t, "tests"), map[ID]bool{}
		for _, test := range tests {
			maps.Copy(alone, ids(test))
		}
		if together := ids(tests...); len(together) != len(tests) || !maps.Equal(together, alone) {
			t.Fatalf("together %v, alone %v", together, alone)
		}
	})
}

func TestNamesakesInAnyOrderGetTheSameResults(t *testing.T) {
	read := func(statuses []Status) string {
		var results Results
		for _, status := range statuses {
			results.putUnordered(Test{ID: ID{"s", "a"}, Status: status}, "")
		}
		return listed(results)
	}
	rapid.Check(t, func(t *rapid.T) {
		statuses := rapid.SliceOfN(rapid.SampledFrom([]Status{Passed, Failed, Skipped}), 0, 9).Draw(t, "statuses")
		if got := read(statuses); got != read(slices.Sorted(slices.Values(statuses))) || strings.Count(got, "\n") != len(statuses) {
			t.Fatalf("got %s", got)
		}
	})
}

func TestAnExitStatusMustBeExplained(t *testing.T) {
	failed, retried := Results{Tests: []Test{{Status: Failed}}}, Results{Tests: []Test{{Status: Failed, PassedOnRetry: true}}}
	for at, c := range []struct {
		status  int
		results Results
		want    bool
	}{
		{0, Results{}, true},
		{1, Results{}, false},
		{0, failed, false},
		{1, failed, true},
		{0, retried, true},
		{1, retried, true},
		{139, failed, false},
		{139, Results{Tests: failed.Tests, crashed: []string{"s"}}, true},
		{0, Results{Broken: []Breakage{{}}}, false},
		{2, Results{Broken: []Breakage{{}}}, true},
	} {
		if got := new(Harness).Agrees(c.status, &c.results); got != c.want {
			t.Errorf("case %d: got %t", at, got)
		}
	}
}
