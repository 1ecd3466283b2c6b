package toolchain

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

func extraBuildsOf(base, edited map[string]string) string {
	tree := Tree{Files: slices.Sorted(maps.Keys(base)), Read: func(file string) ([]byte, error) {
		if content, found := base[file]; found {
			return []byte(content), nil
		}
		return nil, fs.ErrNotExist
	}}
	var edits []Edit
	for file, content := range edited {
		old, _ := tree.Read(file)
		edit := Edit{Path: file, Old: old}
		if content != "" {
			edit.New = []byte(content)
		}
		edits = append(edits, edit)
	}
	var builds []string
	for _, build := range Detect(tree, "", Machine{}).ExtraBuilds(edits) {
		builds = append(builds, fmt.Sprint(strings.Join(build.Argv, " "), build.Files))
	}
	return strings.Join(builds, "; ")
}

func TestGoBuildsWhatAnEditCanBreakElsewhere(t *testing.T) {
	const source = "package calc\n\ntype T struct{ Size int }\n\nfunc Scale(n int) int { return n }\n"
	const test, windows = "go test -vet=off -exec=true ", "env GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go test -vet=off -exec=true "
	base := map[string]string{
		"go.mod": "module example.com/calc\n", "calc.go": source,
		"sep_linux.go":    "package calc\n\nvar root int\n",
		"sep_windows.go":  "package calc\n\nvar sep = Scale(1)\n",
		"cli/run_test.go": "//go:build e2e && unix\n\npackage cli\n\nimport \"example.com/calc\"\n\nvar _ = calc.T{Size: 1}\n",
	}
	for _, c := range []struct{ name, file, content, want string }{
		{"a body", "calc.go", strings.Replace(source, "return n", "return 2 * n", 1), ""},
		{"a signature", "calc.go", strings.Replace(source, "n int", "n, by int", 1), windows + "./.[sep_windows.go]"},
		{"a field", "calc.go", strings.Replace(source, "Size", "Length", 1), test + "-tags=e2e ./cli[cli/run_test.go]"},
		{"a name that clashes", "more.go", "package calc\n\nconst sep = 1\n", windows + "./.[sep_windows.go]"},
		{"a name of this system's", "calc.go", strings.Replace(source, "return n", "return root", 1), windows + "./.[sep_windows.go]"},
		{"a call of this system's", "calc.go", strings.Replace(source, "return n", "return syscall.Gettid()", 1), windows + "./.[sep_windows.go]"},
		{"this system's file", "sep_linux.go", "package calc\n\nvar root, more int\n", windows + "./.[sep_windows.go]"},
		{"a deletion", "sep_windows.go", "", windows + "./.[sep_windows.go]"},
		{"another name", "more.go", "package calc\n\nconst other = 1\n", ""},
		{"the file itself", "sep_windows.go", "package calc\n", windows + "./.[sep_windows.go]"},
		{"all but this system", "a.go", "//go:build !linux\n\npackage calc\n", windows + "./.[a.go]"},
		{"C for another system", "a_darwin.go", "package calc\n\nimport \"C\"\n", "[a_darwin.go]"},
		{"a generator", "gen.go", "//go:build generate\n\npackage main\n", "[gen.go]"},
	} {
		if got := extraBuildsOf(base, map[string]string{c.file: c.content}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestGoKnowsWhatTheTestsOwnTagsLeaveOut(t *testing.T) {
	p := Detect(treeOf(map[string]string{"go.mod": "module m\n"}), ".", Machine{})
	p.Test = []string{"go", "test", "-tags", "sqlite", "./..."}
	if p.TestsCompile("a.go", []byte("//go:build !sqlite\n\npackage a")) || !p.TestsCompile("a.go", []byte("//go:build sqlite\n\npackage a")) {
		t.Error("the tags were not heeded")
	}
}

func TestRustBuildsWhatItsTestsLeaveOut(t *testing.T) {
	const manifest = "[package]\nname = \"calc\"\n[features]\ndefault = [\"full\"]\nfull = [\"std\"]\nstd = []\n"
	for want, base := range map[string]map[string]string{
		"": {"Cargo.toml": manifest, "benches/a.rs": "#![feature(test)]\n"},
		"--features=wire[the features that are off]": {
			"Cargo.toml": manifest + "wire = [\"dep:serde\"]\nsimd = []\n[dependencies]\nserde = {version = \"1\", optional = true}\n",
			"src/lib.rs": "#![cfg_attr(feature = \"simd\", feature(portable_simd))]\n",
		},
		"--features=serde[the features that are off]": {"Cargo.toml": manifest + "[dependencies]\nserde = {version = \"1\", optional = true}\n"},
		"--benches[benches]":                          {"Cargo.toml": manifest, "benches/a.rs": "fn main() {}\n"},
		"[src/sep.rs]":                                {"Cargo.toml": manifest, "src/lib.rs": "#[cfg(windows)]\n#[doc(hidden)]\npub(crate) mod sep;\n"},
	} {
		if got := extraBuildsOf(base, map[string]string{"src/sep.rs": "//"}); !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
