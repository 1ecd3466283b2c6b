package toolchain

import (
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later and wins.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func treeOf(files map[string]string) Tree {
	return Tree{Files: slices.Sorted(maps.Keys(files)), Read: func(file string) ([]byte, error) {
		if content, found := files[file]; found {
			return []byte(content), nil
		}
		return nil, fs.ErrNotExist
	}}
}

func TestTheProjectWithTheMostSourceIsChosen(t *testing.T) {
	for names, want := range map[string]string{
		"go.mod a.go":                                                "Go in .",
		"go.mod a.go b.go package.json tool.js":                      "Go in .",
		"package.json tool.js api/go.mod api/a.go api/b.go":          "Go in api",
		"go.mod tools/go.mod tools/a.go":                             "Go in .",
		"go.mod a.go docs/package.json docs/a.js docs/b.js":          "Go in .",
		"Makefile a.c testdata/go.mod examples/go.mod examples/a.go": " in .",
	} {
		files := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			files[name] = ""
		}
		if p := Detect(treeOf(files), "", Machine{}); p.Language+" in "+p.Dir != want {
			t.Errorf("%s: got %s in %s, want %s", names, p.Language, p.Dir, want)
		}
	}
}

func TestGoReachesOnlyTheModulesThatItTests(t *testing.T) {
	files := map[string]string{"go.mod": "module example.com/top\n", "a/go.mod": "module example.com/a\n", "b/go.mod": "module example.com/b\n"}
	reached := func() (suites []string) {
		project := Detect(treeOf(files), "", Machine{})
		for _, file := range []string{"x.go", "sub/x.go", "a/sub/x.go", "b/x.go", "x.ts"} {
			if project.Sorter().Reaches(file) {
				suites = append(suites, project.Harness().Suite(file))
			}
		}
		return suites
	}
	if got := fmt.Sprint(reached()); got != "[example.com/top example.com/top/sub]" {
		t.Errorf("a module reaches %s", got)
	}
	files["go.work"] = "go 1.25\nuse (\n\t.\n\t./a\n)\n"
	if got := fmt.Sprint(reached()); got != "[example.com/top example.com/top/sub example.com/a/sub]" {
		t.Errorf("a workspace reaches %s", got)
	}
}

func TestAFolderSharedWithTheOperatorsFilesIsNeverMounted(t *testing.T) {
	top := t.TempDir()
	err := errors.Join(
		os.MkdirAll(top+"/real/operator/.local", 0o755), os.MkdirAll(top+"/real/operator/.pyenv/3.12", 0o755),
		os.MkdirAll(top+"/app/data", 0o755), os.Symlink("real", top+"/home"),
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", top+"/home/operator")
	for dir, want := range map[string]bool{
		"/": false, ".": false, top + "/real": false, top + "/home/operator": false, top + "/real/operator/.local": false,
		top + "/app": false, top + "/home/operator/.pyenv/3.12": true,
	} {
		if isOwnFolder(dir, top+"/app/data") != want {
			t.Errorf("%s: want %t", dir, want)
		}
	}
}

type endless struct{ line string }

func (e endless) Read(p []byte) (int, error) { return copy(p, e.line), nil }

func TestEndlessTestOutputKeepsItsEnds(t *testing.T) {
	event := func(action, output string) string {
		return fmt.Sprintf(`{"Action":%q,"Package":"p","Test":"TestLoud","Output":%q}`+"\n", action, output)
	}
	results := readGoTest(Run{Output: io.MultiReader(
		strings.NewReader(event("output", "first")),
		io.LimitReader(endless{event("output", strings.Repeat("x", 900))}, 5<<20),
		io.LimitReader(endless{"one line without an end"}, 5<<20),
		strings.NewReader("\n"+event("output", "last")+event("fail", "")),
	)}, false)
	test, _ := results.Find(ID{"p", "TestLoud"})
	if !strings.HasPrefix(test.Output, "first") || !strings.HasSuffix(test.Output, "last") || len(test.Output) > 3*maxExcerpt {
		t.Errorf("kept %d bytes: %.20q", len(test.Output), test.Output)
	}
}

func TestAnyJUnitReportKeepsEveryTestApart(t *testing.T) {
	statuses := []Status{Failed, Skipped, Passed}
	elements := map[Status]string{Failed: "<error message='no'/>", Skipped: "<skipped/>", Passed: "<system-out>&lt;failure/></system-out>"}
	rapid.Check(t, func(t *rapid.T) {
		var report strings.Builder
		report.WriteString(rapid.SampledFrom([]string{"", "\uFEFF", "<?xml version='1.0' encoding='utf-8'?>\r\n"}).Draw(t, "start") + "<testsuites><testsuite name='s'>")
		want := map[ID]Status{}
		for _, name := range rapid.SliceOf(rapid.StringMatching(`[a<&"'é日 ]{1,2}`)).Draw(t, "names") {
			status, id := rapid.SampledFrom(statuses).Draw(t, "status"), ID{"s", name}
			report.WriteString(`<testcase name="`)
			_ = xml.EscapeText(&report, []byte(name))
			report.WriteString(`">` + elements[status] + "</testcase>")
			for n := 2; want[id] != ""; n++ {
				id.Name = fmt.Sprintf("%s #%d", name, n)
			}
			want[id] = status
		}
		whole := report.String() + "</testsuite></testsuites>"

		read := func(text string) Results {
			harness := Project{Dir: "api", JUnit: []string{"**/*.xml"}}.Harness()
			return harness.Read(Run{Output: strings.NewReader(""), Workspace: fstest.MapFS{"api/out/report.xml": {Data: []byte(text)}}})
		}
		got, results := map[ID]Status{}, read(whole)
		for _, test := range results.Tests {
			got[test.ID] = test.Status
		}
		if !maps.Equal(got, want) || results.Unreadable != "" {
			t.Fatalf("got %v (%s), want %v", got, results.Unreadable, want)
		}
		if read(report.String()).Unreadable == "" {
			t.Fatal("a report that was cut short was trusted")
		}
	})
}
