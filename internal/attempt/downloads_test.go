//go:build toolchains

package attempt_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/toolchain"
)

var processor = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]

func TestARealGoReleaseIsFetched(t *testing.T) {
	base := checkedBy("go version | grep go1.24.4 && go tool compile -V | grep go1.24.4")
	outcome, _ := try(t, defaults(), base.with(files{".tool-versions": "golang 1.24.4\n", "go.mod": "module m\n\ngo 1.24\n"}), anEdit)
	expect(t, outcome, proof.Passing, "OtherVersions:[]")
}

// The machine's own rustup reads a mirror whose one release only says its version.
func TestAPinnedRustComesThroughRustup(t *testing.T) {
	host := processor + "-unknown-linux-gnu"
	rustup := string(must(os.ReadFile(must(exec.LookPath("rustup")))))
	packed := tarball(files{
		"rustc/rust-installer-version": "3\n", "rustc/components": "rustc\n", "rustc/rustc/manifest.in": "file:bin/rustc\n",
		"rustc/rustc/bin/rustc": "#!/bin/sh\necho rustc 1.9.0\n",
	})
	manifest := fmt.Sprintf(`manifest-version = "2"
date = "2016-05-24"
profiles = {minimal = ["rustc"], default = ["rustc"], complete = ["rustc"]}
[pkg.rust]
version = "1.9.0"
target.%[1]s = {available = true, url = "%[2]s", hash = "%[3]s", components = [{pkg = "rustc", target = "%[1]s"}], extensions = []}
[pkg.rustc]
version = "1.9.0"
target.%[1]s = {available = true, url = "%[2]s", hash = "%[3]s"}
`, host, "https://static.rust-lang.org/dist/rustc.tar.gz", checksum(packed))
	mirror := files{
		"rustup/dist/" + host + "/rustup-init": rustup, "rustup/dist/" + host + "/rustup-init.sha256": checksum(rustup) + " *./rustup-init\n",
		"dist/channel-rust-1.9.0.toml": manifest, "dist/channel-rust-1.9.0.toml.sha256": checksum(manifest) + "  channel-rust-1.9.0.toml\n",
		"dist/rustc.tar.gz": packed,
	}
	base := checkedBy("rustc --version | grep 1.9.0").with(files{"rust-toolchain.toml": "[toolchain]\nchannel = '1.9.0'\nprofile = 'minimal'\n"})
	rules := defaults()
	rules.Registries.Rustup, _ = toolchainMirror(t, mirror)
	outcome, _ := try(t, rules, base, anEdit)
	expect(t, outcome, proof.Passing)

	rules.Registries.Rustup, _ = toolchainMirror(t, mirror.with(files{"rustup/dist/" + host + "/rustup-init": "other"}))
	outcome, sent := try(t, rules, base, anEdit)
	refusedUnasked(t, outcome, sent, "pins Rust 1.9.0", "`registries.rustup`", "FAILED")
}

// The mirror serves the machine's own Python, packed as uv's builds are. uv knows the checksums of the
// real ones, so it refuses that until the operator's own uv is given another list.
func TestAPinnedPythonComesThroughUV(t *testing.T) {
	python := shared.Installs()[slices.IndexFunc(shared.Installs(), func(i toolchain.Install) bool { return i.Program == "python3" })]
	folder := t.TempDir()
	must(0, os.Chmod(filepath.Dir(folder), 0o711))
	build := exec.CommandContext(t.Context(), "sh", "-ec", `umask 022; chmod 755 .; mkdir -p bin python/bin python/lib
		python3 -m pip install --quiet --target uv uv
		cp -L "$0/../../bin/${0##*/}" python/bin/; ln -s "${0##*/}" python/bin/python3
		tar -cC "$0/.." --exclude site-packages --exclude test --exclude __pycache__ --exclude '*.a' "${0##*/}" | tar -xC python/lib
		tar -c python | gzip -1`, python.Sources[0])
	build.Dir, build.Stderr = folder, os.Stderr
	packed := string(must(build.Output()))

	workshop := shared
	// The machine seems to have another version. Its folder stays in view for the libraries that the copy links to.
	machine := []toolchain.Install{python, {Dir: python.Dir}}
	machine[0].Version = "3.0.0"
	workshop.Installs = func() []toolchain.Install { return machine }
	series := python.Version[:strings.LastIndex(python.Version, ".")]
	listing := exec.CommandContext(t.Context(), folder+"/uv/bin/uv", "python", "list", "cpython@"+series, "--only-downloads", "--show-urls", "--offline")
	_, realBuild, _ := strings.Cut(strings.Fields(string(must(listing.Output())))[1], "/download/")

	rules := defaults()
	rules.Registries.Python, _ = toolchainMirror(t, files{"1/python.tar.gz": packed, strings.ReplaceAll(realBuild, "%2B", "+"): packed})
	base := files{".python-version": series + "\n", "requirements.txt": "\n", "a.py": "X = 1\n"}
	edits := files{"a.py": "X = 2\n", "test_a.py": "import sys, a\n\ndef test_a():\n    assert a.X == 2 and sys.base_prefix.startswith('/toolchains/python/')\n"}
	outcome, sent := tryIn(t, workshop, func(record.Action) {}, rules, base, edits)
	refusedUnasked(t, outcome, sent, "pins Python "+series+", and the sandbox has 3.0.0", "`registries.python`", "mismatch")

	list := fmt.Sprintf(`{"build": {"name": "cpython", "arch": {"family": %q, "variant": null}, "os": "linux", "libc": "gnu", "major": 3, "minor": %s, "patch": 99,
		"url": "https://github.com/astral-sh/python-build-standalone/releases/download/1/python.tar.gz", "sha256": %q}}`, processor, series[2:], checksum(packed))
	must(0, os.WriteFile(folder+"/list.json", []byte(list), 0o644))
	must(0, os.WriteFile(folder+"/bin/uv", fmt.Appendf(nil, "#!/bin/sh\nUV_PYTHON_DOWNLOADS_JSON_URL=%[1]s/list.json exec %[1]s/uv/bin/uv \"$@\"\n", folder), 0o755))
	machine = append(machine, toolchain.Install{Dir: folder})
	outcome, _ = tryIn(t, workshop, func(record.Action) {}, rules, base, edits)
	expect(t, outcome, proof.Proven)
}
