package proof

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/toolchain"
)

func TestDiffCoverage(t *testing.T) {
	const old = "import os\n\ndef f(x):\n    return x\n"
	const now = "import os\nimport re\n\ndef f(x):\n    # Why.\n    if x:\n        return 0\n    return x\n"
	partial := func(own map[int]bool) toolchain.Lines {
		lines := toolchain.Lines{"a.py": own}
		lines.Doubt("a.py")
		return lines
	}
	for name, c := range map[string]struct {
		path, old, now string
		lines          toolchain.Lines
		want           string
	}{
		"measured":             {"a.py", old, now, toolchain.Lines{"a.py": {2: true, 4: true, 5: true, 6: true, 7: false, 8: true}}, "[{a.py [6] [7] }]"},
		"BOM and CRLF":         {"a.py", old, "\uFEFF" + strings.ReplaceAll(now, "\n", "\r\n"), toolchain.Lines{"a.py": {4: true, 6: true, 7: false}}, "[{a.py [6] [7] }]"},
		"never loaded":         {"a.py", old, now, toolchain.Lines{"a.py": {}}, "[{a.py [] [6 7] }]"},
		"an import, loaded":    {"a.py", old, "import re\n" + old, toolchain.Lines{"a.py": {1: true, 2: true}}, "[]"},
		"an import, unloaded":  {"a.tsx", "import A from './a'\nf(A)\n", "// Why.\nimport { A } from './a'\nf(A)\n", toolchain.Lines{"a.tsx": {}}, "[{a.tsx [] [2] }]"},
		"not measured":         {"a.py", old, now, nil, "[{a.py [] [] why}]"},
		"partial, and all ran": {"a.py", old, now, partial(map[int]bool{6: true, 7: true, 8: false}), "[{a.py [6 7] [] }]"},
		"partial":              {"a.py", old, now, partial(map[int]bool{6: true, 7: false}), "[{a.py [] [] why}]"},
		"perhaps never loaded": {"a.py", old, now, partial(map[int]bool{}), "[{a.py [] [] why}]"},
		"only deletions":       {"a.py", now, old, nil, "[]"},
		"only types":           {"a.ts", "", "export interface A {\n  b: string\n}\n", toolchain.Lines{"a.ts": {}}, "[]"},
		"a script's comment":   {"a.sh", "ls\n", "# Lists.\nls\n", nil, "[]"},
		"a script":             {"a.sh", "ls\n", "ls -l\n", nil, "[{a.sh [] [] why}]"},
		"inline tests":         {"a.rs", "fn f() {}\n", "fn f() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { super::f() }\n}\n", toolchain.Lines{"a.rs": {5: true}}, "[]"},
	} {
		edits := []toolchain.Edit{{Path: c.path, Old: []byte(c.old), New: []byte(c.now)}}
		if got := fmt.Sprint(diffCoverage(edits, c.lines, func(string) string { return "why" })); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestChangedLinesOfManyEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var old, now []string
		var want []int
		for i := range random.IntN(2000) {
			line := fmt.Sprintf("line %d\n", i)
			switch random.IntN(6) {
			case 0:
				old = append(old, line)
			case 1:
				now, want = append(now, line), append(want, len(now)+1)
			default:
				old, now = append(old, line, "}\n"), append(now, line, "}\n")
			}
		}
		if got := changedLines([]byte(strings.Join(old, "")), []byte(strings.Join(now, ""))); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	if got := changedLines([]byte("a\nb\nc"), []byte("a\nb\nb\nc\na\n")); len(got) != 2 || got[1] != 5 {
		t.Errorf("repeated lines: got %v", got)
	}
}

func TestMergeCoverage(t *testing.T) {
	some, unknown := FileCoverage{Path: "a", Ran: []int{1}, NotRun: []int{2, 3}}, FileCoverage{Path: "a", Unmeasured: "why"}
	for want, pair := range map[string][2]FileCoverage{
		"[{a [1 2] [3] }]":             {some, {Path: "a", Ran: []int{2}, NotRun: []int{1, 3}}},
		"[{a [] [] why}]":              {some, unknown},
		"[{a [1] [] }]":                {unknown, {Path: "a", Ran: []int{1}}},
		"[{a [1] [2 3] } {b [1] [] }]": {{Path: "b", Ran: []int{1}}, some},
	} {
		if got := fmt.Sprint(mergeCoverage(pair[:1:1], pair[1:])); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
