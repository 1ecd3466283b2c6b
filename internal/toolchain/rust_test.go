package toolchain

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/outline"
)

func rustProject(files map[string]string, mirror string) Project {
	return Detect(treeOf(files), "", Machine{Mirrors: Mirrors{Cargo: mirror}})
}

func rustPackage(name string) string { return "[package]\nname = \"" + name + "\"\n" }

func TestRustDetection(t *testing.T) {
	for manifest, want := range map[string]struct{ test, reached string }{
		rustPackage("top"): {"cargo test", ""},
		rustPackage("top") + `[dependencies.a]` + "\npath = 'crates/a'":       {"cargo test", "a"},
		"\uFEFF[workspace]\r\nmembers = ['crates/*']\r\n":                     {"cargo test --workspace", "ab"},
		"[workspace]\nmembers = ['crates/*']\nexclude = ['crates/a']":         {"cargo test --workspace", "b"},
		"[workspace]\nmembers = ['crates/*']\ndefault-members = ['crates/b']": {"cargo test", "b"},
	} {
		project := rustProject(map[string]string{
			"rust/Cargo.toml":          manifest,
			"rust/crates/a/Cargo.toml": rustPackage("a"), "rust/crates/a/src/lib.rs": "",
			"rust/crates/b/Cargo.toml": rustPackage("b"), "rust/crates/b/src/lib.rs": "",
		}, "")
		reached := ""
		for _, name := range []string{"a", "b"} {
			if project.Sorter().Reaches("rust/crates/" + name + "/src/lib.rs") {
				reached += name
			}
		}
		if test := strings.Join(project.Test, " "); project.Dir != "rust" || test != want.test || reached != want.reached {
			t.Errorf("%q: `%s` in %s reaches %q, want %v", manifest, test, project.Dir, reached, want)
		}
	}
}

func TestRustMirrorReplacesCratesIO(t *testing.T) {
	project := rustProject(map[string]string{"README.md": ""}, "https://mirror.example.com/crates")
	if !strings.Contains(project.Files["cargo.toml"], `"sparse+https://mirror.example.com/crates/"`) ||
		!slices.Contains(project.Hosts, "mirror.example.com") || slices.Contains(project.Hosts, "index.crates.io") {
		t.Errorf("got hosts %v and %q", project.Hosts, project.Files["cargo.toml"])
	}
}

func TestRustSealKeepsOnlyDependencies(t *testing.T) {
	const hash = "-0123456789abcdef"
	kept := []string{
		"debug/.fingerprint/my-sums-derive" + hash + "/lib", "debug/build/sys" + hash + "/build-script-build", "debug/build/sys" + hash + "/out/my-sums",
		"debug/deps/libderive" + hash + ".so", "debug/deps/libitoa" + hash + ".rlib",
	}
	own := []string{
		"debug/.fingerprint/my-sums" + hash + "/lib", "debug/build/my-sums" + hash + "/out/made.rs", "debug/deps/it" + hash, "debug/tool",
		"release/deps/libmy_sums" + hash + ".rlib", "tests/nested/debug/.fingerprint/my-sums" + hash + "/lib",
	}
	target := t.TempDir()
	for _, file := range slices.Concat(kept, own) {
		mode := fs.FileMode(0o755)
		if strings.HasSuffix(file, "lib") {
			mode = 0o644
		}
		file = filepath.Join(target, file)
		if os.MkdirAll(filepath.Dir(file), 0o755) != nil || os.WriteFile(file, nil, mode) != nil {
			t.Fatal("cannot write", file)
		}
	}
	argv := rustSeal(rustProject(map[string]string{"Cargo.toml": rustPackage("my-sums")}, ""))
	argv[slices.Index(argv, rustTarget)] = target
	if output, err := exec.CommandContext(t.Context(), argv[0], argv[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, file := range slices.Concat(kept, own) {
		if _, err := os.Stat(filepath.Join(target, file)); (err == nil) != slices.Contains(kept, file) {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestRustRolesAndSuites(t *testing.T) {
	project := rustProject(map[string]string{
		"Cargo.toml": rustPackage("sums") + "[[test]]\nname = 'renamed'\npath = 'tests/b.rs'", "tests/a.rs": "mod common;", "src/lib.rs": "",
	}, "")
	for _, want := range []struct {
		file, content string
		role          Role
		suite         string
	}{
		{"src/lib.rs", "#[test] fn a() {}", Source, "sums --lib"},
		{"src/tests.rs", "#[test] fn a() {}", TestFile, ""},
		{"src/commands/test.rs", "fn run() {} #[cfg(test)] mod tests { #[test] fn a() {} }", Source, ""},
		{"tests/a.rs", "", TestFile, "sums --test a"},
		{"tests/b.rs", "", TestFile, "sums --test renamed"},
		{"tests/common.rs", "", TestFile, ""},
		{"tests/data/input.json", "", TestFile, ""},
		{"tests/ui/wrong.stderr", "", Snapshot, ""},
	} {
		if role, suite := project.Sorter().Role(want.file, []byte(want.content)), project.Harness().Suite(want.file); role != want.role || suite != want.suite {
			t.Errorf("got %v in %q, want %v", role, suite, want)
		}
	}
	if hooks := outline.Hooks("a.rs", []byte("#[test] fn a() {} #[ctor::ctor] fn b() {}")); !strings.Contains(hooks, "fn b") || strings.Contains(hooks, "fn a") {
		t.Errorf("got hooks %q", hooks)
	}
}

func TestRustInlineTestsChangeOnlyWithTheTests(t *testing.T) {
	const source = "/// Prose.\n/// ```\n/// example();\n/// ```\n/// ```text\n/// picture\n/// ```\n" + `
fn before<'a>(s: &'a str) { let _ = ("#[test] \"", '"', '\'', r#"" #[test]"#); first() } /* /* */ #[test] */
#[cfg(not(test))] fn real() { second() }
#[cfg(any(test, feature = "x"))] fn shared() { third() }
#[cfg(test)] mod apart;
#[cfg(all(unix, test))]
mod tests { // remark
    fn helper() { let _ = ('}', "}"); fourth() }
}
#[ignore] #[tokio::test(start_paused = true)] async fn alone() { fifth([0; 2]) }
fn after() { sixth() }`
	for old, changes := range map[string]bool{
		"Prose": false, "picture": false, "first": false, "second": false, "third": false, "remark": false, "sixth": false,
		"example": true, "apart": true, "fourth": true, "ignore": true, "fifth": true,
	} {
		edited := strings.Replace(source, old, "other", 1)
		if got := rustInlineTests("lib.rs", []byte(edited)) != rustInlineTests("lib.rs", []byte(source)); got != changes {
			t.Errorf("after replacing %q, changed is %v", old, got)
		}
	}
}

func TestRustInlineTestsOfMalformedSource(t *testing.T) {
	pieces := []string{"#", "!", "[", "]", "{", "}", "#[test]", "#![cfg(test)]", "/*", "*/", "/**", "//", `"`, `r#"`, "'", `\`, "\n", "\xff", "é"}
	for _, first := range pieces {
		for _, second := range pieces {
			for _, third := range pieces {
				source := "#[test] fn a() {}\n" + first + second + third
				if got := rustInlineTests("lib.rs", []byte(source)); !strings.Contains(got, "fn a") {
					t.Fatalf("got %q of %q", got, source)
				}
			}
		}
	}
}
