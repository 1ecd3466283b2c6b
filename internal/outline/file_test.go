package outline

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var samples = []struct{ path, source, tests, codeLines string }{
	{"a_test.go", "package p\nimport \"os\"\ntype T int\nfunc TestA(t *testing.T) {\n// why\nos.Exit(1)\n}\nfunc ExampleB() {}\n", "/TestA:4", "[4 6 8]"},
	{"a.py", "import os\nclass A:\n  n: int\n  def test_a(self):\n    '''Doc.'''\n    def test_inner(): pass\n", "A/test_a:4", "[2 4 6]"},
	{"a.ts", "import a from 'a'\ninterface I {\nn: number }\ndescribe('s', () => {\nit.each([1])('t\\'s', () => {\n/a/.test('no')\n})\nit(name, () => {})\n})\n", "s/t's:5 s/${name}:8", "[4 5 6 8]"},
	{"a.rs", "use a::b;\nstruct S;\nmod m {\n#[tokio::test]\nasync fn a() {\n}\nproptest! { #[test] fn b(n in 0..1) {} }\n}\n", "m/a:4 m/b:7", "[5 7]"},
	{"A.java", "package p;\nclass A {\nint n;\nclass B {\n@org.junit.Test\nvoid a() {\nn++;\n}\n}\n}\n", "A.B/a:5", "[6 7]"},
}

func TestTestsAndCodeLines(t *testing.T) {
	for _, c := range samples {
		for _, source := range []string{c.source, "\uFEFF" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			var tests []string
			for _, test := range Tests(c.path, []byte(source)) {
				tests = append(tests, fmt.Sprintf("%s/%s:%d", test.Class, test.Name, test.Line))
			}
			if lines := fmt.Sprint(slices.Sorted(maps.Keys(CodeLines(c.path, []byte(source))))); strings.Join(tests, " ") != c.tests || lines != c.codeLines {
				t.Errorf("%q: got tests %q and lines %s", source, tests, lines)
			}
		}
	}
}

func TestARenamedTestKeepsItsBody(t *testing.T) {
	tests := Tests("a.py", []byte("def test_a(): f(1)\ndef test_b():\n  # why\n  f( 1 )\ndef test_c(): f(2)\n"))
	if tests[0].Body != tests[1].Body || tests[0].Body == tests[2].Body {
		t.Errorf("got %+v", tests)
	}
}

func TestWithoutDeclarations(t *testing.T) {
	for _, c := range []struct {
		path, source  string
		err           Error
		want, removed string
	}{
		{"a_test.go", "package p\nimport \"os\"\nfunc TestA() {\nos.Exit(f())\n}\nvar n = 1", Error{4, "undefined: f"}, "package p var n = 1", "TestA"},
		{"a.go", "package p\nvar n = 1", Error{1, "wrong package"}, "package p var n = 1", ""},
		{"a.rs", "use a::{a, b, c};", Error{1, "unresolved imports `a::b`, `a::c`"}, "use a::{a };", "b c"},
		{"a.rs", "mod t {\n/// Doc.\n#[test]\nfn a() { f() }\nfn b() {} }", Error{4, ""}, "mod t { fn b() {} }", "a"},
		{"A.java", "class A {\n@Test\nvoid a() { f(); }\nint n; }", Error{3, ""}, "class A { int n; }", "a"},
		{"a.py", "from a import b, c as d", Error{1, "cannot import name 'c'"}, "from a import b", "d"},
		{"a.py", "class A:\n  def test_a(self):\n    f()", Error{3, ""}, "class A: pass", "test_a"},
		{"a.ts", "describe('s', () => {\nit('a', () => f())\n})", Error{2, ""}, "describe('s', () => { })", "a"},
	} {
		pruned, removed := WithoutDeclarations(c.path, []byte(c.source), []Error{c.err})
		if got := strings.Join(strings.Fields(string(pruned)), " "); got != c.want || strings.Join(removed, " ") != c.removed {
			t.Errorf("%q: got %q without %q", c.source, got, removed)
		}
	}
}

func TestWithTestsOf(t *testing.T) {
	code := "/// Old.\nfn a() {}\nimpl S { fn b() {} }\n/// Gone.\n#[test] fn old() {}\n#[cfg(test)] mod same;"
	tests := "/// New.\nfn a() { 1 }\nimpl S { #[cfg(test)] fn c() {} }\n#[cfg(test)] mod same;\n#[cfg(test)] mod t { #[test] fn new() {} }"
	want := "/// Old. fn a() {} impl S { fn b() {} #[cfg(test)] fn c() {} } #[cfg(test)] mod same; #[cfg(test)] mod t { #[test] fn new() {} }"
	if got := strings.Join(strings.Fields(string(WithTestsOf("a.rs", []byte(code), []byte(tests)))), " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestExamples(t *testing.T) {
	for path, c := range map[string]struct{ source, want string }{
		"a.rs": {"/// ```\n/// a();\n/// ```\n/// ```text\n/// no\n/// ```\nfn a() {}\n/** ```no_run\n * b();\n * ``` */\nfn b() {}", "```\na();\n|```no_run\nb();\n"},
		"a.py": {"def a():\n  '''Prose.\n\n  >>> a()\n  1\n\n  More.\n  '''\n", ">>> a()\n1\n"},
	} {
		if got := strings.Join(Examples(path, []byte(c.source)), "|"); got != c.want {
			t.Errorf("%s: got %q", path, got)
		}
	}
}

func TestAFileWithNoOutlineHidesNoHookOrTest(t *testing.T) {
	huge := []byte("#[test] #[ctor] fn a() {}" + strings.Repeat(" ", maxFileSize))
	if Hooks("a.rs", huge) == "" || Hooks("conftest.py", huge) == "" || InlineTests("a.rs", huge) == "" {
		t.Error("got nothing")
	}
}

// FuzzOutline holds any source to this: nothing panics, no edit is no change, and pruning keeps the lines.
func FuzzOutline(f *testing.F) {
	for i, c := range samples {
		f.Add(uint8(i), []byte(c.source), []byte(strings.NewReplacer("test", "best", "Test", "Best", "++", "--").Replace(c.source)))
	}
	f.Fuzz(func(t *testing.T, language uint8, old, now []byte) {
		path := strings.Replace(samples[int(language)%len(samples)].path, "_test", "", 1)
		if functions := ChangedFunctions([]Edit{{path, now, now}}); len(functions) > 0 {
			t.Errorf("got %+v", functions)
		}
		for _, function := range slices.Concat(ChangedFunctions([]Edit{{path, old, now}}), Functions(path, now)) {
			if len(function.Undone()) > 3 || function.Line > function.EndLine {
				t.Errorf("got %+v", function)
			}
		}
		pruned, _ := WithoutDeclarations(path, now, []Error{{1, "a"}, {2, ""}, {5, ""}})
		if bytes.Count(pruned, []byte("\n")) != bytes.Count(now, []byte("\n")) {
			t.Errorf("got %q", pruned)
		}
		for _, test := range Tests(path, now) {
			if test.Line > test.EndLine {
				t.Errorf("got %+v", test)
			}
		}
		_, _, _, _, _, _ = WithTestsOf(path, old, now), Examples(path, now), CodeLines(path, now), Imports(path, now), Modules(path, now), Hooks(path, now)
	})
}
