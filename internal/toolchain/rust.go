package toolchain

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

func init() {
	register(language{
		name:        "Rust",
		manifests:   []string{"Cargo.toml"},
		extensions:  []string{".rs"},
		checks:      rustChecks,
		locate:      locateRust,
		versioned:   rustVersioned,
		prepare:     prepareRust,
		detect:      detectRust,
		harness:     rustHarness,
		role:        rustRole,
		hooks:       outline.Hooks,
		inlineTests: rustInlineTests,
		reaches:     rustReaches,
		asserted:    rustAssertion,

		extraBuilds: rustExtraBuilds,
	})
}

const (
	rustHome = Home + "/.cargo"
	// rustTarget is in the home folder because that is where the base's tests leave a cache.
	rustTarget = Home + "/target"
)

// locateRust finds the toolchain itself. The programs on PATH may be rustup's proxies, which live beside the operator's tokens.
func locateRust(find finder) []Install {
	sysroot, version := find.ask(1, "rustc", "--print", "sysroot"), find.ask(1, "rustc", "--version")
	if sysroot == nil || version == nil {
		return nil
	}
	return []Install{rustInstall(find.image, sysroot[0], version[0])}
}

func prepareRust(p *Project) {
	index := p.useRegistry(strings.TrimPrefix(p.Machine.Mirrors.Cargo, "sparse+"), "https://index.crates.io", "static.crates.io")
	if p.Machine.Mirrors.Cargo != "" {
		// No environment variable can replace a source.
		p.Files["cargo.toml"] = fmt.Sprintf("[source.crates-io]\nreplace-with = \"draftproof\"\n\n[registries.draftproof]\nindex = %q\n", "sparse+"+strings.TrimSuffix(index, "/")+"/")
		p.Prime = append(p.Prime, []string{"install", "-D", "-m", "644", Tools + "/cargo.toml", rustHome + "/config.toml"})
	}
	// Where there is no lockfile, the fallback picks dependencies that are not too new to compile.
	p.Env = append(p.Env, "CARGO_NET_OFFLINE=true", "CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback")
	p.SetupEnv = append(p.SetupEnv, "CARGO_NET_OFFLINE=false")
}

func detectRust(p *Project) {
	p.addScripts("rust")
	prepareRustCover(p)
	if !p.hasAbove("Cargo.lock") && statesRustVersion(*p) {
		// If this fails, `cargo fetch` chooses the versions or says what is wrong.
		p.primeOptional("rust/lock.sh")
	}
	p.Test = []string{"cargo", "test"}
	if workspace := rustManifestIn(p.tree, p.Dir).Workspace; len(workspace.Members) > 0 && workspace.DefaultMembers == nil {
		p.Test = append(p.Test, "--workspace")
	}
	p.Setup = [][]string{{"cargo", "fetch"}}
	p.Seal = slices.Concat(p.Seal, rustWarmUp(*p), [][]string{{"mkdir", "-p", rustTarget}, rustSeal(*p)})
	p.Inputs = p.filesNamed("Cargo.toml", "Cargo.lock")
	for _, file := range p.tree.Files {
		if isIn(file, ".cargo") {
			p.Inputs = append(p.Inputs, file)
		}
	}
	// Incremental state and full debug information take most of a build's disk, and no test needs them.
	p.Env = append(p.Env, "CARGO_TARGET_DIR="+rustTarget, "CARGO_BUILD_BUILD_DIR="+rustTarget, "CARGO_INCREMENTAL=0", "CARGO_PROFILE_DEV_DEBUG=1")
	p.Path = append(p.Path, rustHome+"/bin")
	// Panics in the standard library point into /rustc. It is always empty, but looking there is no offence.
	p.Sources = []string{rustHome + "/registry/src", rustHome + "/git/checkouts", rustTarget, "/rustc"}
}

func statesRustVersion(p Project) bool {
	return slices.ContainsFunc(p.filesNamed("Cargo.toml"), func(file string) bool {
		content, _ := p.tree.Read(file)
		return bytes.Contains(content, []byte("rust-version"))
	})
}

// rustSeal removes what was built from the repository's own packages, which cargo would take for fresh
// on any tree whose files are older. `cargo clean` would miss other profiles, targets and nested builds.
func rustSeal(p Project) []string {
	own := map[string]bool{}
	hash := "-" + strings.Repeat("?", 16)
	for _, file := range p.filesNamed("Cargo.toml") {
		if name := rustManifestIn(p.tree, path.Dir(file)).Package.Name; name != "" {
			crate := strings.ReplaceAll(name, "-", "_")
			own[name], own[name+hash], own["lib"+crate+".*"], own["lib"+crate+hash+".*"] = true, true, true, true
		}
	}
	// What dependencies' build scripts made is in folders named out. Any other program is a test or a binary of the workspace.
	argv := strings.Fields("find " + rustTarget + " -mindepth 2 -name out -prune -o ( -type f -perm -100 ! -name *.so ! -path */build/*")
	for _, name := range slices.Sorted(maps.Keys(own)) {
		argv = append(argv, "-o", "-name", name)
	}
	return append(argv, strings.Fields(") -prune -exec rm -rf {} +")...)
}

func rustRole(file string, content []byte) Role {
	switch {
	case isIn(file, "tests") && matchesName(file, "*.stderr", "*.stdout"):
		return Snapshot
	case isIn(file, "tests"):
		return TestFile
	case matchesName(file, "tests.rs", "test.rs", "*_tests.rs", "*_test.rs", "test_*.rs") && outline.IsTestModule(file, content):
		return TestFile
	}
	return Source
}

// rustInlineTests returns a file's unit tests, and the examples in its documentation.
func rustInlineTests(file string, content []byte) string {
	if path.Ext(file) != ".rs" {
		return ""
	}
	return outline.InlineTests(file, content) + strings.Join(outline.Examples(file, content), "")
}
