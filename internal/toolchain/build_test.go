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
		edits = append(edits, Edit{Path: file, Old: old, New: []byte(content)})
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
		"sep_windows.go":  "package calc\n\nvar sep = Scale(1)\n",
		"cli/run_test.go": "//go:build e2e && unix\n\npackage cli\n\nimport \"example.com/calc\"\n\nvar _ = calc.T{Size: 1}\n",
	}
	for _, c := range []struct{ name, file, content, want string }{
		{"a body", "calc.go", strings.Replace(source, "return n", "return 2 * n", 1), ""},
		{"a signature", "calc.go", strings.Replace(source, "n int", "n, by int", 1), windows + "./.[sep_windows.go]"},
		{"a field", "calc.go", strings.Replace(source, "Size", "Length", 1), test + "-tags=e2e ./cli[cli/run_test.go]"},
		{"a name that clashes", "more.go", "package calc\n\nconst sep = 1\n", windows + "./.[sep_windows.go]"},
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

func TestRustBuildsTheModulesThatAreOff(t *testing.T) {
	base := map[string]string{
		"Cargo.toml": "[package]\nname = \"calc\"\n[features]\ndefault = [\"full\"]\nfull = [\"std\"]\n",
		"src/lib.rs": "#[cfg(feature = \"std\")]\nmod io;\n#[cfg(feature = \"serde\")]\n#[doc(hidden)]\npub(crate) mod wire;\n#[cfg(not(windows))]\nmod unix;\n",
	}
	for file, want := range map[string]string{
		"src/io.rs": "", "src/unix.rs": "", "src/wire/de.rs": "--all-features[src/wire/de.rs]", "benches/a.rs": "--benches[benches/a.rs]",
	} {
		if got := extraBuildsOf(base, map[string]string{file: ""}); !strings.HasSuffix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
