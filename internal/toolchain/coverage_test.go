package toolchain

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func reportsOf(name, content string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(content)}} }

func TestReadLCOV(t *testing.T) {
	const report = "SF:/workspace/p/a\r\nDA:1,0\r\nDA:2,3,sum\r\nend_of_record\r\nSF:a\nDA:1,1\nDA:2,0\nDA:999999999,1\nDA:-1,1\nend_of_record\nSF:other\nDA:1,1\n"
	lines := neverLoaded([]string{"p/a", "p/b"})
	if err := lines.readLCOV(reportsOf("r", report), "r", "p"); err != nil || fmt.Sprint(lines) != "map[p/a:map[0:false 1:true 2:true] p/b:map[]]" {
		t.Errorf("got %v, %v", lines, err)
	}
	if err := lines.readLCOV(reportsOf("r", "SF:a\nDA:1"), "r", "p"); !errors.Is(err, errBadCoverage) {
		t.Errorf("a cut report: %v", err)
	}
	if err := lines.readLCOV(fstest.MapFS{}, "r", "p"); !errors.Is(err, errNoCoverage) {
		t.Errorf("no report: %v", err)
	}
}

func TestCoverageFlagsReplaceGoTestsOwn(t *testing.T) {
	got := withGoFlags(strings.Fields("go test -coverprofile c.out -cover --coverpkg=./... ./... -args -coverpkg=x"), "-ours")
	if want := "go test -ours -cover ./... -args -coverpkg=x"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestNodeCoverageDoubtsWhatItDidNotSee(t *testing.T) {
	const start, load = `{"event":"start"}` + "\n", `{"event":"load","file":"a.js","thread":"1"}` + "\n"
	for report, want := range map[string]error{
		"":           errNoCoverage,
		start + "{":  errBadCoverage,
		start + load: errUnseenProcess,
		start + load + `{"event":"reported","thread":"1"}`: nil,
		start + `{"event":"unmapped","file":"a.js"}`:       errUnmapped,
		start + `{"event":"plain","file":"dist/a.js"}`:     errUnknownCode,
		start + `{"event":"plain","file":"a.js"}`:          nil,
	} {
		source := func(file string) []byte { return map[string][]byte{"a.js": []byte("f()")}[file] }
		lines, err := readNodeCoverage(Run{Reports: reportsOf("coverage.jsonl", report), Source: source}, []string{"a.js"})
		if !errors.Is(err, want) || lines != nil && lines.IsPartial("a.js") != (want != nil) {
			t.Errorf("%s: got %v, %v", report, lines, err)
		}
	}
}
