package editor_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/record"
)

func TestChangesKeepAFilesConventions(t *testing.T) {
	for name, test := range map[string]struct {
		before string
		call
		after string
	}{
		"LF text in a CRLF file":    {"a\r\nb\r\nc\r\n", call{"edit", "f", "a\nb", "a\nx\ny"}, "a\r\nx\r\ny\r\nc\r\n"},
		"CRLF text in an LF file":   {"a\nb\n", call{"edit", "f", "a\r\nb", "a\r\nx"}, "a\nx\n"},
		"mixed endings":             {"a\r\nb\nc\r\nd\n", call{"edit", "f", "a\nb\nc\nd", "A\nb\nc\nD\nE"}, "A\r\nb\nc\r\nD\nE\n"},
		"no final newline":          {"a\r\nb", call{"edit", "f", "b", "x\ny"}, "a\r\nx\r\ny"},
		"a match starting at LF":    {"a\r\nb\r\n", call{"edit", "f", "\nb", ""}, "a\r\n"},
		"BOM and invalid UTF-8":     {"\uFEFFa\xe9\rb\n", call{"edit", "f", "b", "c"}, "\uFEFFa\xe9\rc\n"},
		"write over CRLF and a BOM": {"\uFEFFa\r\nb\r\n", call{"write", "f", "x\nb\nc\n"}, "\uFEFFx\r\nb\r\nc\r\n"},
		"write that has a BOM too":  {"\uFEFFa\n", call{"write", "f", "\uFEFFb\n"}, "\uFEFFb\n"},
		"new CRLF in an LF file":    {"a\nb\n", call{"edit", "f", "a", "a\r\nx"}, "a\nx\nb\n"},
		"LF text in a CR file":      {"a\rb\r", call{"edit", "f", "a", "a\nx"}, "a\rx\rb\r"},
		"write nothing":             {"a\r\n", call{"write", "f", ""}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, files{"f": test.before})
			s.ok(t, test.call...)
			equal(t, s.change("f").Path, "f")
			equal(t, string(s.change("f").Content), test.after)
		})
	}
}

func TestAnyEditLeavesEveryOtherByte(t *testing.T) {
	cfg := configure(t, nil, policy.Repo{})
	text := func(pieces ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(s []string) string { return strings.Join(s, "") })
	}
	around := text("a", "b", " ", "\t", "\n", "\r\n", "\rz", "é", "\xff", "\uFEFF")
	inside := text("a", "b", "\n", "\r\n", "é")
	toLF := strings.NewReplacer("\r\n", "\n").Replace
	rapid.Check(t, func(t *rapid.T) {
		head, old, tail := around.Draw(t, "head"), "<"+inside.Draw(t, "old")+">", around.Draw(t, "tail")
		replacement := toLF(inside.Draw(t, "new"))
		mode := rapid.SampledFrom([]gittree.Mode{gittree.Regular, gittree.Executable}).Draw(t, "mode")
		before := head + old + tail
		cfg.State.Changes = []gittree.Change{{Path: "f", Mode: mode, Content: []byte(before)}}
		s := start(t, cfg)

		if !strings.Contains(before, "\xff") {
			s.ok(t, "write", "f", strings.TrimPrefix(toLF(before), "\uFEFF"))
			if !strings.HasPrefix(before, "\uFEFF\uFEFF") {
				equal(t, string(s.change("f").Content), before)
			}
			s = start(t, cfg)
		}

		if strings.Contains(before, "\xff") && !strings.Contains(before, "é") && strings.Contains(replacement, "é") {
			contains(t, s.refused(t, "edit", "f", toLF(old), replacement), "not UTF-8")
			return
		}
		s.ok(t, "edit", "f", toLF(old), replacement)
		after := string(s.change("f").Content)
		middle, keptHead := strings.CutPrefix(after, head)
		middle, keptTail := strings.CutSuffix(middle, tail)
		if strings.Contains(before, "\r") && !strings.Contains(before, "\n") {
			replacement = strings.ReplaceAll(replacement, "\n", "\r")
		}
		if !keptHead || !keptTail || toLF(middle) != replacement || s.change("f").Mode != mode {
			t.Fatalf("%q became %q", before, after)
		}
		crlf, ends := strings.Count(before, "\r\n"), strings.Count(before, "\n")
		if (crlf == 0 && middle != replacement) || (crlf > 0 && crlf == ends && strings.Count(after, "\r\n") != strings.Count(after, "\n")) {
			t.Fatalf("%q got foreign line endings: %q", before, after)
		}
	})
}

func TestMovesAndModes(t *testing.T) {
	s := open(t, files{"logo.xyz": "\x00\xff\r\n", "run": "#!/bin/sh\n", "b": "x\n", "Name": "x\n", "tool": "#!/bin/sh\n"})
	s.ok(t, "move", "logo.xyz", "img/logo.xyz")
	s.ok(t, "move", "run", "bin/run")
	s.ok(t, "move", "Name", "name")
	s.ok(t, "edit", "b", "x", "y")
	s.ok(t, "write", "new.sh", "#!/bin/sh\n")
	s.ok(t, "delete", "tool")
	s.ok(t, "write", "tool", "true\n")
	contains(t, s.refused(t, "edit", "img/logo.xyz", "\n", ""), "binary")
	contains(t, s.refused(t, "write", "run/x", ""), "can't be a folder")
	want := []gittree.Change{
		{Path: "Name", Deleted: true},
		{Path: "b", Mode: gittree.Regular, Content: []byte("y\n")},
		{Path: "bin/run", Mode: gittree.Executable, Content: []byte("#!/bin/sh\n")},
		{Path: "img/logo.xyz", Mode: gittree.Regular, Content: []byte("\x00\xff\r\n")},
		{Path: "logo.xyz", Deleted: true},
		{Path: "name", Mode: gittree.Regular, Content: []byte("x\n")},
		{Path: "new.sh", Mode: gittree.Executable, Content: []byte("#!/bin/sh\n")},
		{Path: "run", Deleted: true},
		{Path: "tool", Mode: gittree.Executable, Content: []byte("true\n")},
	}
	if got := s.State().Changes; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestUndoneChangesAreNoChanges(t *testing.T) {
	s := open(t, files{"a": "x\n"})
	for i, c := range []call{{"edit", "a", "x", "y"}, {"move", "a", "b"}, {"edit", "b", "y", "x"}, {"move", "b", "a"}, {"write", "c", ""}, {"delete", "c"}} {
		s.ok(t, c...)
		equal(t, s.Version(), i+1)
	}
	equal(t, len(s.State().Changes), 0)
}

func TestChangesAreRecordedBeforeTheyTakeEffect(t *testing.T) {
	cfg := configure(t, files{"a": "x\r\nsame\r\n"}, policy.Repo{})
	failure := errors.New("the database is down")
	for want, c := range map[string]call{
		"-x\r\n+y\r\n same\r\n":        {"edit", "a", "x", "y"},
		"+++ b\n@@ -0,0 +1 @@\n+new\n": {"write", "b", "new\n"},
		"rename from a\nrename to b":   {"move", "a", "b"},
		"-x\r\n-same\r\n":              {"delete", "a"},
		"":                             {"read", "a"},
	} {
		s := start(t, cfg)
		s.onRecord = func(record.Action) error { return failure }
		if answer, err := s.do(c); !errors.Is(err, failure) || !editor.Stops(err) || answer != "" || len(s.State().Changes) != 0 {
			t.Fatalf("%q went on without a record: %v", c, err)
		}
		equal(t, len(s.actions), 1)
		contains(t, string(s.actions[0].Content), want)
	}
}

func TestResume(t *testing.T) {
	cfg := configure(t, files{"a": "x\xff\n", "d/b": "x\n"}, policy.Repo{})
	first := start(t, cfg)
	first.ok(t, "edit", "a", "x", "y")
	first.ok(t, "delete", "d/b")
	first.ok(t, "write", "/scratch/empty", "")
	saved, err := json.Marshal(first.State())
	must(t, err)
	must(t, json.Unmarshal(saved, &cfg.State))

	second := start(t, cfg)
	equal(t, fmt.Sprint(second.State()), fmt.Sprint(first.State()))
	equal(t, second.ok(t, "list"), "a\n")

	cfg.State = editor.State{Scratch: []gittree.Change{{Path: "../a"}}}
	_, err = editor.New(cfg)
	contains(t, fmt.Sprint(err), "invalid path")
}

func TestReformat(t *testing.T) {
	s := open(t, files{"a": "x\r\n", "b": "x\n"})
	s.ok(t, "edit", "a", "x", "y")
	must(t, s.Reformat(t.Context(), "a", []byte("y\n")))
	equal(t, string(s.change("a").Content), "y\n")
	equal(t, len(s.actions), 2)
	contains(t, fmt.Sprint(s.Reformat(t.Context(), "b", nil)), "was not edited")
}

func TestFailedMatchesSayWhereToLook(t *testing.T) {
	s := open(t, files{"f": strings.Repeat("filler\n", 40) + "func total() int {\n\treturn round(sum)\n}\naaa\n"})
	contains(t, s.refused(t, "edit", "f", "func total() int {\n    return round(sum)", "x"), "41\tfunc total() int {\n42\t\treturn round(sum)")
	contains(t, s.refused(t, "edit", "f", "return rounded(sum)", "x"), "42\t\treturn round(sum)")
	contains(t, s.refused(t, "edit", "f", "aa", "x"), "lines 44, 44.")
	contains(t, s.refused(t, "edit", "f", "filler", "x"), "9, 10, and more")
	equal(t, s.ok(t, "edit", "f", "round(sum)", "sum"), "Edited f:\n39\tfiller\n40\tfiller\n41\tfunc total() int {\n42\t\treturn sum\n43\t}\n44\taaa\n")
}

func TestOnlyNewSyntaxErrorsAreReported(t *testing.T) {
	s := open(t, files{"a.go": "package a\n\nvar x = 1\n", "a.json": "{\n\"x\": 1\n}\n", "a.yml": "a: 1\n---\nx: 1\n", "loose.json": "// note\n{\"x\": 1}"})
	contains(t, s.ok(t, "edit", "a.go", "1", "(1"), "syntax error: a.go:3")
	contains(t, string(s.change("a.go").Content), "(1")
	contains(t, s.ok(t, "edit", "a.go", "var x", "var y"), "syntax error")
	contains(t, s.ok(t, "edit", "a.json", "1", "one"), "syntax error: line 2")
	contains(t, s.ok(t, "edit", "a.yml", "x: 1", "x: [1"), "syntax error")
	contains(t, s.ok(t, "write", "b.go", "func"), "syntax error")
	for _, c := range []call{{"edit", "loose.json", "1", "2"}, {"edit", "a.go", "(1", "2"}, {"write", "b.yaml", "a: !Ref b\n"}, {"write", "b.json", "\uFEFF{}"}} {
		if answer := s.ok(t, c...); strings.Contains(answer, "syntax") {
			t.Errorf("%q: %s", c, answer)
		}
	}
}

func TestLimits(t *testing.T) {
	largest := strings.Repeat("x", editor.MaxFileBytes)
	s := open(t, files{"huge": largest + "x"})
	contains(t, s.refused(t, "read", "huge"), "larger than 16 MiB")
	contains(t, s.ok(t, "search", "x"), "skipped 1 file")
	contains(t, s.refused(t, "write", "a", largest+"x"), "larger than 16 MiB")
	s.ok(t, "write", "a", largest)
	s.ok(t, "write", "/scratch/b", largest)
	contains(t, s.refused(t, "write", "c", "x"), "smaller change")
	s.ok(t, "delete", "a")

	for i := 1; i < editor.MaxChangedFiles; i++ {
		s.ok(t, "write", fmt.Sprintf("%d/%d", i%30, i), "")
	}
	contains(t, s.refused(t, "write", "c", ""), "smaller change")
}

func TestChangedLinesAreLimited(t *testing.T) {
	lines := func(count int) string { return strings.Repeat("a line\n", count) }
	s := open(t, files{"long": lines(editor.MaxChangedLines+1) + "end\n"})
	const refusal = "at most 100000 lines"
	contains(t, s.refused(t, "delete", "long"), refusal)
	contains(t, s.refused(t, "move", "long", "moved"), refusal)
	contains(t, s.refused(t, "write", "long", ""), refusal)
	s.ok(t, "edit", "long", "end", "the end")
	s.ok(t, "write", "new", lines(editor.MaxChangedLines-2))
	contains(t, s.refused(t, "write", "more", lines(1)), refusal)
	s.ok(t, "write", "/scratch/more", lines(1))
	contains(t, s.refused(t, "move", "/scratch/more", "more"), refusal)
	err := s.Adopt(t.Context(), []gittree.Change{{Path: "generated", Mode: gittree.Regular, Content: []byte(lines(1))}})
	contains(t, fmt.Sprint(err), refusal)
	s.ok(t, "delete", "new")
	s.ok(t, "write", "more", lines(1))
}
