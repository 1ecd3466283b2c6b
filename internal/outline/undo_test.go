package outline

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A program prints what its function `subject` gives. want is that for each undone form.
type program struct {
	path, old, now string
	run            []string
	want           string
}

func (p program) check(t *testing.T) {
	t.Helper()
	functions := ChangedFunctions([]Edit{{p.path, []byte(p.old), []byte(p.now)}})
	at := slices.IndexFunc(functions, func(f Function) bool { return strings.HasSuffix(f.Name, "subject") })
	if at < 0 {
		t.Fatalf("got %+v", functions)
	}
	var got []string
	for _, form := range functions[at].Undone() {
		command := exec.CommandContext(t.Context(), p.run[0], p.run[1:]...)
		command.Dir = t.TempDir()
		if err := os.WriteFile(filepath.Join(command.Dir, p.path), form.Content, 0o600); err != nil {
			t.Fatal(err)
		}
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s\n%s", err, output, form.Content)
		}
		got = append(got, strings.TrimSpace(string(output)))
	}
	if strings.Join(got, "|") != p.want {
		t.Errorf("%s: got %q, want %q", p.path, got, p.want)
	}
}

func TestUndoneGoRuns(t *testing.T) {
	program{
		path: "main.go", run: []string{"go", "run", "main.go"}, want: "OLD!||x",
		old: "package main\nimport \"strings\"\nfunc loud(s string) string { return strings.ToUpper(s) }\nfunc subject(a string) (r string) { r = loud(a) + \"!\"; return }",
		now: "package main\nimport \"strconv\"\nfunc subject(b string, n int) string { return b + strconv.Itoa(n) }\nfunc main() { println(subject(\"old\", 1)) }",
	}.check(t)
}

func TestEmptiedForms(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.go", "package p\nfunc A() bool { return false }", "return true"},
		{"a.go", "package p\nfunc A() {}", ""},
		{"a.go", "package p\nfunc A() (*T, error) { return f() }", "return new(T), nil|return nil, nil"},
		{"a.go", "package p\nfunc A(url string) (*url.URL, error) { return f() }", "(_ *url.URL, _ error) { if true { return }"},
		{"a.py", "def a() -> int | None: return f()", "return None; return f()|return 1; return f()"},
		{"a.py", "\uFEFFdef a():\r\n\t'>>> a()'\r\n\tyield 1\r\n", "'>>> a()'\r\n\treturn\r\n\tyield 1"},
		{"a.js", "class A extends B { constructor() { super(); f() } }", "super();; if (true) return;"},
		{"a.ts", "const a = (): Promise<number> => f()", "Promise.resolve(0) as never : (f())|Promise.resolve(1)"},
		{"a.rs", "fn a() -> io::Result<Option<bool>> { f() }", "return Ok(None);|return Ok(Some(false));"},
		{"a.rs", "impl A { const fn a(mut self) -> Self { self.n = 1; self } }", "return self;"},
		{"A.java", "class A extends B { final int n; A() { super(1); n = f(); } }", "super(1); this.n = 0;}"},
		{"A.java", "class A { A a() { n++; return this; } }", "if (true) return this;|return null;"},
	} {
		forms, want := Functions(c.path, []byte(c.source))[0].Undone(), strings.FieldsFunc(c.want, func(r rune) bool { return r == '|' })
		if !slices.EqualFunc(forms, want, func(form Undone, part string) bool { return form.Emptied && bytes.Contains(form.Content, []byte(part)) }) {
			t.Errorf("%s: got %s, want %q", c.source, contents(forms), want)
		}
	}
}

func contents(forms []Undone) (all [][]byte) {
	for _, form := range forms {
		all = append(all, form.Content)
	}
	return all
}

func TestAnOldBodyThatCouldOnlyCrashIsLeftOut(t *testing.T) {
	for _, edits := range [][]Edit{
		{edit("a.py", "def a(x, y): return x + y", "def a(x): return x + 1")},
		{edit("a.py", "from b import f\ndef a(): return f()", "def a(): return 2"), edit("b.py", "def f(): return g() + h()", "")},
	} {
		if forms := ChangedFunctions(edits)[0].Undone(); len(forms) == 0 || !forms[0].Emptied {
			t.Errorf("got %s", contents(forms))
		}
	}
}
