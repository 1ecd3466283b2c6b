package editor_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
)

func TestRead(t *testing.T) {
	s := open(t, files{
		"long": strings.Repeat("line\n", 450), "wide": strings.Repeat(strings.Repeat("é", 5000)+"\n", 100),
		"dos": "\uFEFFa\r\nb\xff", "logo": "\x00\x01", "empty": "", "go.mod": "module a\n", "big.psd": lfsPointer,
	})
	contains(t, s.ok(t, "read", "long"), "long, lines 1-200 of 450:\n1\tline\n", "200\tline\n(go on with start_line 201)")
	contains(t, s.ok(t, "read", "wide"), "é… [9000 more bytes]\n", "lines 1-24 of 100")
	equal(t, s.ok(t, "read", "dos"), "dos, lines 1-2 of 2:\n1\ta\n2\tb\uFFFD\n(\uFFFD stands for bytes that are not UTF-8. Edit around them, in ASCII)\n")
	equal(t, s.ok(t, "read", "logo"), "logo is a binary file of 2 bytes.\n")
	equal(t, s.ok(t, "read", "empty"), "empty is empty.\n")
	contains(t, s.ok(t, "read", "go.mod"), "go.mod [protected], lines")
	contains(t, s.ok(t, "read", "big.psd"), "LFS pointer")
	for span, want := range map[[2]int]string{{449, 999}: "lines 449-450", {2, -1}: "lines 2-450", {451, 0}: "past the end", {9, 3}: "before"} {
		answer, err := s.Read(t.Context(), "long", span[0], span[1])
		contains(t, fmt.Sprint(answer, err), want)
	}
}

func TestList(t *testing.T) {
	s := start(t, configure(t, files{
		".env": "", ".github/x.yml": "", "a.b": "", "a/x.go": "", "a/y/z.go": "", "a0\nfake": "", "go.mod": "", "gone/x.go": "",
		"link": "-> go.mod", "out": "-> ..", "sub": "submodule",
	}, policy.Repo{Allow: []string{"a*", "a/**", "gone/**"}}))
	s.ok(t, "delete", "gone/x.go")
	s.ok(t, "write", "a/new.go", "package a")
	want := `.env [hidden]
.github/ [protected]
a.b
a/
"a0\nfake"
go.mod [protected]
link -> go.mod [protected]
out [link that leads out or nowhere: do not use]
sub [submodule]
`
	equal(t, s.ok(t, "list"), want)
	equal(t, s.Overview(), want)
	equal(t, s.ok(t, "list", "", "*.go"), "a/new.go\na/x.go\na/y/z.go\n")
	for _, glob := range []string{"y/*", "a/y/*", "./y/**", "/workspace/a/y/*.go"} {
		equal(t, s.ok(t, "list", "a", glob), "a/y/z.go\n")
	}
	equal(t, s.ok(t, "list", "", "../*"), "No files.\n")
}

func TestSearch(t *testing.T) {
	s := open(t, files{
		"a.go": "func Sum(\r\nend\r\n", "b.txt": "sum\n", "go.mod": "sum\n", "logo": "sum\x00", "link": "-> b.txt",
		"min.js": strings.Repeat("x", 5000) + "needle" + strings.Repeat("y", 5000), "many": strings.Repeat("hit\n", 100),
	})
	s.ok(t, "write", "b.txt", "new\nsum\n")
	equal(t, s.ok(t, "search", "(?i)sum"), "a.go\n1\tfunc Sum(\n2-\tend\nb.txt\n1-\tnew\n2\tsum\ngo.mod [protected]\n1\tsum\n")
	equal(t, s.ok(t, "search", "^end$", "", "*.go"), "a.go\n1-\tfunc Sum(\n2\tend\n")
	contains(t, s.ok(t, "search", "Sum("), "searched as plain text", "1\tfunc Sum(")
	contains(t, s.ok(t, "search", "needle"), "1\t…xx", "xneedley")
	contains(t, s.ok(t, "search", "hit"), "25\thit\n(more matches in this file")
	contains(t, s.ok(t, "search", "hit", "many"), "60\thit\n(more matches in this file")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.Search(ctx, "hit", "", "")
	equal(t, editor.Stops(err), true)
}

func manyFiles(n int) files {
	tree := files{}
	for i := range n {
		tree[fmt.Sprintf("pkg/%03d/inner/%05d.go", i/50, i)] = strings.Repeat("\tvalue := compute(input, options)\n", 100) + fmt.Sprintf("// file %d\n", i)
	}
	return tree
}

func TestLongListsAreCapped(t *testing.T) {
	s := open(t, manyFiles(700))
	answer := s.ok(t, "search", "// file")
	equal(t, strings.Count(answer, "// file"), 60)
	contains(t, answer, "00059.go", "only the first 60")
	equal(t, strings.Contains(answer, "compute"), false)
	contains(t, s.ok(t, "search", "file 699"), "pkg/013/inner/00699.go\n99-\t", "options)\n101\t// file 699\n")
	contains(t, s.ok(t, "list", "", "**"), "00199.go\n(only the first 200")
}

func TestSearchAgreesWithPlainMatching(t *testing.T) {
	cfg := configure(t, nil, policy.Repo{})
	joined := func(least int, pieces ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), least, 5), func(s []string) string { return strings.Join(s, "") })
	}
	patterns := joined(1, "a", "ks", "B", "é", "(?i)", "|", "(a|B)", "(ab)?", "a*", "b+", ".", "^", "$", `\b`, "[aA]", "\uFFFD")
	lines := joined(0, "a", "A", "b", "B", "ks", "\u212Aſ", "é", "É", " ", "\xff")
	rapid.Check(t, func(t *rapid.T) {
		pattern, line := patterns.Draw(t, "pattern"), lines.Draw(t, "line")
		cfg.State.Changes = []gittree.Change{{Path: "f", Mode: gittree.Regular, Content: []byte(line + "\n")}}
		equal(t, strings.HasPrefix(start(t, cfg).ok(t, "search", pattern), "f\n"), regexp.MustCompile(pattern).MatchString(line))
	})
}

func TestKeptOutput(t *testing.T) {
	s := open(t, nil)
	first := s.KeepOutput("1.txt", "x"+strings.Repeat("é", 600)+"end\n")
	equal(t, s.ok(t, "read", first), "/scratch/output/1.txt, lines 1-2 of 2:\n1\tx"+strings.Repeat("é", 499)+"\n2\t"+strings.Repeat("é", 101)+"end\n")
	contains(t, s.ok(t, "search", "end", "/scratch/output"), first)
	equal(t, len(s.State().Scratch)+s.Version(), 0)
	for i := range 8 {
		s.KeepOutput(fmt.Sprint(i), strings.Repeat("1234567\n", 1<<17))
	}
	contains(t, s.refused(t, "read", first), "does not exist")
	contains(t, s.ok(t, "read", "/scratch/output/7"), "1234567")
}

func BenchmarkLargeRepository(b *testing.B) {
	cfg := configure(b, manyFiles(20_000), policy.Repo{})
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			start(b, cfg)
		}
	})
	s := start(b, cfg)
	for name, pattern := range map[string]string{"search": `func \w+Refund`, "search-any-case": "(?i)refund|rebate"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.ok(b, "search", pattern)
			}
		})
	}
}
