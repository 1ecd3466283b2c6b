package toolchain

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestReadRustCoverage(t *testing.T) {
	lcov := func(file, lines string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("SF:/workspace/" + file + "\nDA:" + strings.ReplaceAll(lines, " ", "\nDA:") + "\nend_of_record\n")}
	}
	empty := &fstest.MapFile{}
	for name, test := range map[string]struct {
		reports fstest.MapFS
		source  string
		want    Lines
		err     string
	}{
		"a doc test adds what it ran, and no more": {
			reports: fstest.MapFS{coverReport: lcov("a.rs", "1,1 2,0 3,0"), rustDocLines: lcov("a.rs", "1,0 2,5 9,0")},
			want:    Lines{"a.rs": {noLine: false, 1: true, 2: true, 3: false}},
		},
		"only doc tests hold it": {
			reports: fstest.MapFS{coverReport: empty, rustDocLines: lcov("a.rs", "1,0 2,5")},
			want:    Lines{"a.rs": {noLine: false, 1: false, 2: true}},
		},
		"functions that were not built are unknown": {
			reports: fstest.MapFS{coverReport: lcov("b.rs", "1,1"), rustDocLines: empty}, source: "pub fn f() {}", want: Lines{},
		},
		"declarations have nothing to run": {
			reports: fstest.MapFS{coverReport: empty, rustDocLines: empty}, source: "/// No fn!\npub struct A;", want: Lines{"a.rs": {noLine: false}},
		},
		"no word of the doc tests": {reports: fstest.MapFS{coverReport: lcov("a.rs", "1,0")}, err: "no coverage report"},
		"malformed":                {reports: fstest.MapFS{coverReport: lcov("a.rs", "x,y"), rustDocLines: empty}, err: "cannot be read"},
		"no tools":                 {reports: fstest.MapFS{coverNoTools: empty}, err: "rustup component add llvm-tools"},
	} {
		got, err := readRustCoverage(Run{Reports: test.reports, Source: func(string) []byte { return []byte(test.source) }}, []string{"a.rs"})
		if !reflect.DeepEqual(got, test.want) || (err == nil) != (test.err == "") || !strings.Contains(fmt.Sprint(err), test.err) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestJVMCoverageLeavesOutWhatJaCoCoDoesNotName(t *testing.T) {
	p := Project{Files: map[string]string{}}
	if got := jvmCover(p, "maven", nil)([]string{"A.java"}); got.Unavailable != foreignCommand {
		t.Errorf("a project without the scripts got %+v", got)
	}
	prepareJVMCover(&p)
	m := jvmCover(p, "maven", []string{"mvn", "test"})([]string{"A.java", "B.kt", "c.sh"})
	if sources := string(m.Inputs["sources"]); sources != "A.java\nB.kt" {
		t.Errorf("it asks for %q", sources)
	}
	got, err := m.Read(Run{Reports: fstest.MapFS{coverReport: {Data: []byte("SF:/workspace/A.java\nDA:2,1\nDA:3,0\nend_of_record\n")}}})
	if want := (Lines{"A.java": {noLine: false, 2: true, 3: false}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSetUpReachesRustupOnlyWhereTheOperatorAllows(t *testing.T) {
	for _, test := range []struct {
		mirrors Mirrors
		hosts   []string
	}{
		{Mirrors{}, []string{"static.rust-lang.org"}},
		{Mirrors{Cargo: "https://crates.example"}, nil},
		{Mirrors{Cargo: "https://crates.example", Rustup: "https://rustup.example/"}, []string{"rustup.example"}},
	} {
		p := Project{Files: map[string]string{}, Machine: Machine{Mirrors: test.mirrors}}
		if prepareRustCover(&p); !slices.Equal(p.Hosts, test.hosts) || len(p.Prime) != len(test.hosts) {
			t.Errorf("%+v: hosts %q, commands %q", test.mirrors, p.Hosts, p.Prime)
		}
	}
}

// The toolchain here names an LLVM that no machine has, and the mirror packs its tools as rustup's server does.
func TestLLVMToolsAreFetchedByTheToolchainsManifest(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(content), 0o700); err != nil { //nolint:gosec // Most are programs.
			t.Fatal(err)
		}
	}
	run := func(script string) error {
		command := exec.CommandContext(t.Context(), "bash", "-c", script)
		command.Env = []string{"HOME=" + dir, "PATH=" + dir + "/bin:/usr/bin:/bin"}
		return command.Run()
	}
	write("bin/rustc", "#!/bin/sh\n[ $1 = --print ] && echo $HOME || printf 'host: any\\nLLVM version: 999.1.0\\n'\n")
	for _, tool := range []string{"cov", "profdata"} {
		write("tools/llvm-tools-preview/lib/rustlib/any/bin/llvm-"+tool, "#!/bin/sh\necho LLVM version 999.1.0-rust\n")
	}
	if err := run("cd && mkdir -p dist/day && tar -cJf dist/day/tools.tar.xz tools"); err != nil {
		t.Fatal(err)
	}
	archive, _ := os.ReadFile(dir + "/dist/day/tools.tar.xz")
	mirror := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer mirror.Close()

	for _, listed := range []string{"another archive", string(archive)} {
		write("lib/rustlib/multirust-channel-manifest.toml", fmt.Sprintf(`[pkg.llvm-tools-preview.target.any]
xz_url = "https://static.rust-lang.org/dist/day/tools.tar.xz"
xz_hash = "%x"

[pkg.llvm-tools-preview.target.other]
xz_url = "https://static.rust-lang.org/dist/day/other.tar.xz"
`, sha256.Sum256([]byte(listed))))
		err := run("bash rust/fetch.sh " + mirror.URL + "; . rust/tools.sh && find_tools")
		if matches := listed == string(archive); (err == nil) != matches {
			t.Errorf("the checksum matches: %t, but looking for the tools gave %v", matches, err)
		}
	}
}
