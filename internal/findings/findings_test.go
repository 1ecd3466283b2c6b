package findings

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestUsualLayoutsAreRead(t *testing.T) {
	for tool, c := range map[string]struct{ output, want string }{
		"tsc":          {"src/a.ts(3,7): error TS2322: Type 'A' is wrong.\n  Because.\n", "src/a.ts:3 error TS2322: Type 'A' is wrong."},
		"tsc, pretty":  {"\x1b[96msrc/a.ts\x1b[0m:3:7 - error TS2322: No.\n\n3 let a = 1\n\nFound 1 error in src/a.ts:3\n", "src/a.ts:3 error TS2322: No."},
		"tsc, by pnpm": {"packages/a typecheck: src/a.ts(3,7): error TS2322: No.\n", "src/a.ts:3 error TS2322: No."},
		"go vet":       {"# calc\n./a.go:4:2: unreachable code\nvet: b/b.go:1:9: undefined: x\n", "./a.go:4 unreachable code|b/b.go:1 undefined: x"},
		"eslint":       {"\n/workspace/my app/a.js\n   1:5  error    'a' is unused  no-unused-vars\n  12:1  warning  Console  no-console\n\n✖ 2 problems\n", "/workspace/my app/a.js:1 error 'a' is unused no-unused-vars"},
		"eslint, with a cap on warnings": {
			"/w/a.js\n  1:5  error  A  a\n  2:1  warning  B  b\n\nESLint found too many warnings (maximum: 0).\n", "/w/a.js:1 error A a|/w/a.js:2 warning B b",
		},
		"xo":         {"\n  a.js:2:1\n  ⚠  1:1  Todo.  no-todo\n  ✖  2:1  Missing semicolon.  semi\n\n  1 error\n", "a.js:2 Missing semicolon. semi"},
		"biome":      {"a.ts:1:8 lint/x/unused ━━━━\n\n  ! Unused.\n\nb.ts:2:1 lint/x/eval  FIXABLE  ━━━━\n\n  × No eval.\n\n  > 2 │ a.b:1: c\n", "b.ts:2 lint/x/eval FIXABLE × No eval."},
		"oxlint":     {"  x eslint(no-eval): No eval.\n   ,-[a.js:2:1]\n 2 | eval(a)\n", "a.js:2 x eslint(no-eval): No eval."},
		"ruff":       {"F401 [*] `os` imported but unused\n --> a.py:1:8\n  |\n1 | import os\n  |\nhelp: Remove it\n\nFound 1 error.\n", "a.py:1 F401 [*] `os` imported but unused"},
		"mypy":       {"a.py:2: error: Bad  [arg-type]\na.py:2: note: See the docs\n", "a.py:2 error: Bad [arg-type]"},
		"pyright":    {"/w/a.py\n  /w/a.py:2:5 - error: Bad (reportX)\n  /w/a.py:3:5 - warning: Odd\n", "/w/a.py:2 error: Bad (reportX)"},
		"clippy":     {"warning: unused\n --> src/a.rs:1:1\nerror: needless return\n --> src/a.rs:2:5\n  |\nnote: the level is set here\n --> src/lib.rs:1:9\n", "src/a.rs:2 error: needless return"},
		"checkstyle": {"[INFO] Starting audit...\n[WARNING] src/A.java:[3,1] (imports) UnusedImports: Unused.\n", "src/A.java:3 (imports) UnusedImports: Unused."},
		"a crash":    {"12:30:45: started\nError: no config\n    at load (/w/node_modules/a.js:1:2)\nhttp://localhost:80: refused\n", ""},
	} {
		for _, output := range []string{c.output, "\uFEFF" + strings.ReplaceAll(c.output, "\n", "\r\n")} {
			var got []string
			for _, f := range Read(output, true).Faults() {
				got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Message))
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("%s: got %q, want %q", tool, got, c.want)
			}
		}
	}
}

func edit(name, old, now string) File {
	file := File{Path: name}
	if old != "" {
		file.Old = []byte(strings.ReplaceAll(old, " ", "\n"))
	}
	if now != "" {
		file.New = []byte(strings.ReplaceAll(now, " ", "\n"))
	}
	return file
}

func compare(base, now string, files ...File) Comparison {
	return Compare(Read(base, base != ""), Read(now, now != ""), Change{Files: files, Root: "/w", Dir: ".", OnBase: func(string) bool { return false }})
}

func TestNewFindingsAreToldFromOld(t *testing.T) {
	const capped = "\nb.go:1: too many errors"
	for name, c := range map[string]struct {
		base, now string
		files     []File
		want      string
	}{
		"lines shift":                {"a.go:2: bad", "/w/a.go:4: bad", []File{edit("a.go", "a b", "x y a b")}, "old"},
		"the message has a line":     {"a.go:2: as on line 1", "a.go:3: as on line 2", []File{edit("a.go", "a b", "x a b")}, "old"},
		"another rule":               {"a.go:2: E501 bad", "a.go:2: E502 bad", nil, "a.go:2: E502 bad"},
		"one more of the same":       {"a.go:2: bad", "a.go:1: bad\na.go:3: bad", []File{edit("a.go", "a b", "x a b")}, "a.go:1: bad"},
		"twice on a line":            {"a.go:2:1: bad", "a.go:2:1: bad\na.go:2:9: bad", nil, "a.go:2:9: bad"},
		"one fixed and one made":     {"a.go:1: bad", "a.go:4: bad", []File{edit("a.go", "a b c", "A b c d")}, "a.go:4: bad"},
		"its line is edited":         {"a.go:2: 'b' is unused", "a.go:2: 'B' is unused", []File{edit("a.go", "a b c", "a B c")}, "old"},
		"another missing name":       {"a.go:2: Cannot find 'b'", "a.go:2: Cannot find 'B'", []File{edit("a.go", "a b c", "a B c")}, "a.go:2: Cannot find 'B'"},
		"a type is spelled anew":     {"b.go:2: not a '{a}'", "b.go:2: not a '{a; b}'", []File{edit("a.go", "a", "b")}, "old"},
		"the file is renamed":        {"a.go:2: bad", "z.go:3: bad", []File{edit("a.go", "a b c d", ""), edit("z.go", "", "x a B c d")}, "old"},
		"renamed, in either order":   {"z.go:2: bad", "a.go:2: bad", []File{edit("a.go", "", "a B c d"), edit("z.go", "a b c d", "")}, "old"},
		"code moves to another file": {"a.go:2: bad", "b.go:1: bad", []File{edit("a.go", "a b c", "a c"), edit("b.go", "x", "b x")}, "old"},
		"code is copied":             {"a.go:2: bad", "a.go:2: bad\nb.go:1: bad", []File{edit("a.go", "a b", "a b c"), edit("b.go", "x", "b x")}, "b.go:1: bad"},
		"an unchanged file breaks":   {"a.go:2: bad", "a.go:2: bad\nb.go:2: bad", nil, "b.go:2: bad"},
		"set-up lacks a module":      {"a.go:1: Cannot find module 'gen'", "a.go:1: Cannot find module 'gen'\nb.go:1: Cannot find module 'gen'", nil, "old"},
		"a cap hid an old one":       {"a.go:1: bad" + capped, "a.go:1: bad\nc.go:5: bad" + capped, nil, "unclear"},
		"a cap, and a new line":      {"a.go:1: bad" + capped, "a.go:1: bad\na.go:2: worse" + capped, []File{edit("a.go", "a c", "a b c")}, "a.go:2: worse"},
		"the output is cut":          {"a.go:1: bad", "a.go:1: bad\n[... 9 bytes left out ...]", nil, "unclear"},
		"the base crashes":           {"no config", "a.go:1: bad", []File{edit("a.go", "a", "b")}, "unclear"},
		"both are unreadable":        {"bad style", "bad style", nil, "unclear"},
		"a crash after old findings": {"a.go:1: bad", "a.go:1: bad\npanic: nil map", nil, "unclear"},
		"a list gains a file":        {"[warn] a.js", "[warn] a.js\n[warn] b.js", []File{edit("b.js", "a", "b")}, "[warn] b.js"},
		"a list stays":               {"[warn] a.js", "[warn] a.js", []File{edit("a.js", "a", "b")}, "unclear"},
		"unreadable, and only now":   {"", "bad style", nil, ""},
	} {
		compared, got := compare(c.base, c.now, c.files...), "old"
		if compared.Unclear {
			got = "unclear"
		} else if compared.Worse {
			got = ""
			for _, f := range compared.New {
				got += f.Text
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// The linter here complains of each line that starts with "bad", always in the same words.
func TestExactlyTheInsertedFaultsAreNew(t *testing.T) {
	lint := func(name string, lines []string) (output string) {
		for i, line := range lines {
			if strings.HasPrefix(line, "bad") {
				output += fmt.Sprintf("%s:%d:1: no good\n", name, i+1)
			}
		}
		return output
	}
	for seed := range uint64(300) {
		random, old := rand.New(rand.NewPCG(seed, 0)), []string{"bad"}
		kind := func() string { return []string{"bad", "good"}[random.IntN(2)] }
		for i := range 20 {
			old = append(old, fmt.Sprint(kind(), i))
		}
		now, name := slices.Clone(old), []string{"a.py", "b.py"}[random.IntN(2)]
		for i := range random.IntN(6) {
			now = slices.Insert(now, random.IntN(len(now)+1), fmt.Sprint(kind(), "New", i))
		}
		before, after := strings.Join(old, " "), strings.Join(now, " ")
		files := []File{edit("a.py", before, after)}
		if name != "a.py" {
			files = []File{edit("a.py", before, ""), edit(name, "", after)}
		}
		got := compare(lint("a.py", old), lint(name, now), files...)
		if len(got.New) != strings.Count(after, "badNew") || slices.ContainsFunc(got.New, func(f Finding) bool { return !strings.HasPrefix(now[f.Line-1], "badNew") }) {
			t.Fatalf("seed %d: %v gives %+v", seed, now, got)
		}
	}
}
