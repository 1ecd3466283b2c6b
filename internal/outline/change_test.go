package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func edit(path, old, now string) Edit {
	source := func(text string) []byte {
		if text == "" {
			return nil
		}
		if strings.HasSuffix(path, ".go") {
			text = "package p\n" + text
		}
		return []byte(text)
	}
	return Edit{path, source(old), source(now)}
}

// summary lists the changed functions by name, with "+" for a new one and "~" for one that only moved.
func summary(edits ...Edit) string {
	var names []string
	for _, f := range ChangedFunctions(edits) {
		if f.IsNew {
			f.Name += "+"
		}
		if f.IsMoved {
			f.Name += "~"
		}
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestChangedFunctions(t *testing.T) {
	const loop = "sum := 0\nfor _, item := range items { if item.Taxed { sum += item.Price * 2 } }\n"
	for name, c := range map[string]struct {
		edits []Edit
		want  string
	}{
		"comments and layout": {[]Edit{
			edit("a.go", "func A() { f(1, 2) }", "// A is.\nfunc A() {\nf(\n1,\n2,\n)\n}"),
			edit("a.py", "def a():\n  'Old.'\n  f('x', 1)\n", "def a():\n    '''New.'''\n    f(\n\"x\", 1,  # why\n)\n"),
			edit("a.js", "function a() { f('x') }", "function a() {\n f(\"x\");\n}"),
		}, ""},
		"Python's indentation": {[]Edit{edit("a.py", "def a():\n  if x:\n    f()\n    g()\n", "def a():\n  if x:\n    f()\n  g()\n")}, "a"},
		"a default value":      {[]Edit{edit("a.py", "def a(n=1): return n", "def a(n=2): return n")}, "a"},
		"only a type":          {[]Edit{edit("a.py", "def a(n): return n", "def a(n: int) -> int: return n")}, "a~"},
		"swapped operands":     {[]Edit{edit("a.go", "func A(a, b int) int { return a - b }", "func A(a, b int) int { return b - a }")}, "A"},
		"tests": {[]Edit{
			edit("a_test.go", "", "func helper() {}"), edit("a.rs", "", "#[cfg(test)] mod t { fn helper() {} }"),
			edit("A.java", "", "class A { @Test void a() {} }"), edit("test_a.py", "", "def test_a(): pass"),
		}, ""},
		"overloads": {[]Edit{edit("A.java", "class A { int f(int a) { return 1; } int f(long a) { return 2; } }", "class A { int f(long a) { return 2; } int f(int a) { return 3; } }")}, "A.f"},
		"JavaScript's bindings": {[]Edit{edit("a.js", "", `(function () { function a() { const inner = () => 1 }
			exports.b = () => 2; C.prototype.d = function () {}; const e = { f() {}, g: () => 3 }; class H { get i() {} j = () => 4 } })()`)}, "C.d+ H.i+ H.j+ a+ b+ e.f+ e.g+"},
		"extracted":              {[]Edit{edit("a.go", "func A(items []I) {\n"+loop+"print(sum) }", "func A(items []I) { print(total(items)) }\nfunc total(items []I) int {\n"+loop+"return sum }")}, "A~ total+~"},
		"copied":                 {[]Edit{edit("a.go", "func A(items []I) {\n"+loop+"}", "func A(items []I) {\n"+loop+"}\nfunc B(items []I) {\n"+loop+"}")}, "B+"},
		"an extracted condition": {[]Edit{edit("a.py", "def a(u):\n  if u.age >= 18: go(u)\n", "def a(u):\n  if adult(u.age): go(u)\ndef adult(n): return n >= 18\n")}, "adult+~ a~"},
		"a new condition":        {[]Edit{edit("a.py", "def a(u):\n  go(u)\n", "def a(u):\n  if adult(u.age): go(u)\ndef adult(n): return n >= 18\n")}, "a adult+"},
		"inlined":                {[]Edit{edit("a.rs", "fn a(n: u8) { go(twice(n)); } fn twice(n: u8) -> u8 { n * 2 }", "fn a(n: u8) { go(n * 2); }")}, "a~"},
		"renamed":                {[]Edit{edit("a.rs", "fn a(n: u8) -> u8 { n + 1 } fn c() { a(1); }", "fn b(m: u8) -> u8 { m + 1 } fn c() { b(1); }")}, "b~ c~"},
		"renamed and changed":    {[]Edit{edit("a.go", "func A(items []I) {\n"+loop+"}", "func B(items []I) {\n"+strings.Replace(loop, "2", "3", 1)+"}")}, "B"},
		"a renamed field":        {[]Edit{edit("a.py", "class A:\n def a(self): self.x = 1\n def b(self): return self.x\n", "class A:\n def a(self): self.y = 1\n def b(self): return self.y\n")}, "A.a~ A.b~"},
		"moved to another file": {[]Edit{
			edit("a.js", "function half(n) { return n / 2 }\nfunction a() { return half(4) }", "function a() { return util.half(4) }"),
			edit("util.js", "", "exports.half = function (x) { return x / 2 }"),
		}, "a~ half~"},
		"taken from a file with no parser": {[]Edit{
			edit("A.vue", "<script>\nfunction total(items) {\n  return items.reduce(sum, 0)\n}\n</script>", "<script>\nimport { total } from './cart'\n</script>"),
			edit("cart.js", "", "export function total(items) {\n    return items.reduce(sum, 0);\n}"),
		}, "total+~"},
		"forwarded":  {[]Edit{edit("a.go", "func A(n int) int { return n*n + 7 }", "func A(n int) int { return b(n) }\nfunc b(n int) int { return n*n + 7 }")}, "A~ b~"},
		"no outline": {[]Edit{edit("a.py", "x = "+strings.Repeat("(", 5000)+strings.Repeat(")", 5000), "def a(): pass"), edit("b.py", "", "def b(): pass\n"+strings.Repeat("\n", maxFileSize))}, ""},
	} {
		if got := summary(c.edits...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRenamingEverythingOnlyMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var source strings.Builder
		for i := range rapid.IntRange(1, 5).Draw(t, "functions") {
			operator, callee := rapid.SampledFrom([]string{"+", "-", "*"}).Draw(t, "operator"), rapid.IntRange(0, i).Draw(t, "callee")
			fmt.Fprintf(&source, "def old_%d(old):\n    old_sum = old %s %d\n    return log(old_sum, old_%d)\n", i, operator, i, callee)
		}
		functions := ChangedFunctions([]Edit{edit("a.py", source.String(), ""), edit("b.py", "", strings.ReplaceAll(source.String(), "old", "new"))})
		if len(functions) == 0 || slices.ContainsFunc(functions, func(f Function) bool { return !f.IsMoved }) {
			t.Fatalf("got %+v of\n%s", functions, &source)
		}
	})
}

func TestNewNames(t *testing.T) {
	got := NewNames([]Edit{
		edit("a.go", "func Old() {}", "func Old() { var local int }\ntype T struct{ Field int }\nconst (Max = 1)\nfunc (T) Method() {}"),
		edit("a.ts", "const a = 1", "const a = 1; export { a as alias }; export interface Shape {}"),
		edit("a.rs", "", "enum E { V } #[test] fn a_test() {}"),
		edit("shop/money/__init__.py", "", "\n"),
	})
	if want := "E Field Max Method Shape T V alias money"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
