package toolchain

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

var pinMachine = Machine{Installs: []Install{
	{Program: "go", Version: "go1.24.3"},
	{Program: "node", Version: "v20.20.2"},
	{Program: "node", Version: "v22.1.0", Dir: "/opt/node22", spare: true},
	{Program: "python3", Version: "3.11.7", Sources: []string{"/usr/lib/python3.11"}},
	{Program: "cargo", Version: "rustc 1.80.1 (3f5fd8dd4 2024-08-06)", parts: "cargo\nrustfmt-preview-x86_64-unknown-linux-gnu\n"},
	{Program: "java", Version: "17.0.15"},
	{Program: "java", Version: "1.8.0_402", Dir: "/opt/jdk8", spare: true},
}}

// pinsOf sums up what becomes of the pins of the project in dir, given names and contents in turn.
func pinsOf(dir string, namesAndContents ...string) string {
	files := map[string]string{}
	for pair := range slices.Chunk(namesAndContents, 2) {
		files[pair[0]] = pair[1]
	}
	tree := Tree{Files: slices.Sorted(maps.Keys(files)), Read: func(name string) ([]byte, error) { return []byte(files[name]), nil }}
	p := Detect(tree, dir, pinMachine)
	if files["Makefile"] != "" {
		p.Test = []string{"make", "test"}
	}
	p = p.WithPins()
	said := slices.Clone(p.OtherVersions)
	if dir := p.Machine.InUse()[0].Dir; dir != "" {
		said = append(said, "uses "+dir)
	}
	for _, need := range p.Needs {
		said = append(said, "needs "+need.Version+" by "+need.File)
		if need.standIn != nil {
			said = append(said, "or "+need.standIn.number())
		} else if need.optional {
			said = append(said, "or nothing")
		}
	}
	return strings.Join(said, " ")
}

func TestPins(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("v22.1.0\r\n")
	for _, c := range [][4]string{
		{"package.json", ".nvmrc", "20", ""},
		{"package.json", ".nvmrc", "2", "needs 2 by .nvmrc"},
		{"package.json", ".nvmrc", "lts/*", ""},
		{"package.json", ".nvmrc", "system", ""},
		{"package.json", ".nvmrc", "\n", ""},
		{"package.json", ".nvmrc", utf16, "uses /opt/node22"},
		{"package.json", ".nvmrc", "\uFEFF# for CI\r\n\r\n LTS/Jod # 22\r\n", "uses /opt/node22"},
		{"package.json", ".nvmrc", "lts/zinc", "needs lts/zinc by .nvmrc"},
		{"package.json", ".nvmrc", "20; id", "Node 20;, as .nvmrc asks, since that is no version that Draftproof knows"},
		{"package.json", ".node-version", "20.11.1", "needs 20.11.1 by .node-version or 20.20.2"},
		{"package.json", ".node-version", "18.x", "needs 18 by .node-version"},
		{"package.json", ".tool-versions", "python 3.9.1\nnodejs 18.1.0 22", "needs 18.1.0 by .tool-versions or 22.1.0"},
		{"package.json", ".python-version", "3.9", ""},
		{"Makefile", ".python-version", "3.9", "needs 3.9 by .python-version or nothing"},
		{"Makefile", ".tool-versions", "ruby 3.3.0", "a check that the machine has ruby 3.3.0, as .tool-versions asks"},
		{"setup.py", ".python-version", "3.11", ""},
		{"setup.py", ".python-version", "3.1", "needs 3.1 by .python-version"},
		{"setup.py", ".python-version", "cpython@3.11.2", "needs 3.11.2 by .python-version or 3.11.7"},
		{"setup.py", ".python-version", "3.12\n3.11\n", "needs 3.12 by .python-version or 3.11.7"},
		{"go.mod", "go.mod", "module m\ngo 1.21\n", ""},
		{"go.mod", "go.mod", "module m\n", ""},
		{"go.mod", "go.mod", "module m\r\ngo 1.24.4 // why\r\n", "needs 1.24.4 by go.mod"},
		{"go.mod", "go.mod", "go 1.24\ntoolchain go1.25.1\n", "needs 1.25.1 by go.mod or 1.24.3"},
		{"go.mod", "go.mod", "go 1.22.0\ntoolchain default\n", ""},
		{"go.mod", "go.work", "go 1.25rc1\n", "needs 1.25rc1 by go.work"},
		{"go.mod", ".tool-versions", "golang 1.22.5", "needs 1.22.5 by .tool-versions or 1.24.3"},
		{"Cargo.toml", "rust-toolchain", "stable\n", ""},
		{"Cargo.toml", "rust-toolchain", "1.80.0-x86_64-unknown-linux-gnu", "needs 1.80.0 by rust-toolchain or 1.80.1"},
		{"Cargo.toml", "rust-toolchain.toml", "[toolchain]\nchannel = '1.80'\ncomponents = ['rustfmt']", ""},
		{"Cargo.toml", "rust-toolchain.toml", "[toolchain]\nchannel = '1.80'\ntargets = ['wasm32-wasip1']", "needs 1.80 by rust-toolchain.toml or 1.80.1"},
		{"Cargo.toml", "rust-toolchain.toml", "\uFEFF[toolchain]\r\nchannel = \"nightly-2024-01-02\"\r\n", "needs nightly-2024-01-02 by rust-toolchain.toml"},
		{"pom.xml", ".tool-versions", "java temurin-17.0.9+9", "needs 17.0.9 by .tool-versions or 17.0.15"},
		{"pom.xml", ".java-version", "1.8", "uses /opt/jdk8"},
	} {
		if got := pinsOf(".", c[0], "{}", c[1], c[2]); got != c[3] {
			t.Errorf("%s with %s holding %q: got %q, want %q", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestTheNearestPinWins(t *testing.T) {
	got := pinsOf("apps/web", "apps/web/package.json", "{}", "apps/web/.tool-versions", "ruby 3", "apps/.node-version", "18", ".nvmrc", "16", "apps/other/.nvmrc", "14")
	if want := "needs 18 by apps/.node-version"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnotherPatchReleaseAlwaysStandsIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		minor, patch := rapid.IntRange(0, 120).Draw(t, "minor"), rapid.IntRange(0, 80).Draw(t, "patch")
		for _, minor := range []int{minor, 11} {
			got := pinsOf(".", "setup.py", "", ".python-version", fmt.Sprintf("3.%d.%d", minor, patch))
			if runs := got == "" || strings.HasSuffix(got, " or 3.11.7"); runs != (minor == 11) || (got == "") != (minor == 11 && patch == 7) {
				t.Fatalf("3.%d.%d: %q", minor, patch, got)
			}
		}
	})
}

func TestOtherVersionsAreFoundButNotShown(t *testing.T) {
	top := t.TempDir()
	var folders []string
	for _, name := range []string{"first/v18.0.1", "versions/node/v16.0.1", "versions/node/v14.0.1"} {
		folder := filepath.Join(top, name)
		script := fmt.Sprintf("#!/bin/sh\necho %s/bin/node\necho %s\n", folder, filepath.Base(name))
		if err := os.MkdirAll(folder+"/bin", 0o755); err != nil || os.WriteFile(folder+"/bin/node", []byte(script), 0o755) != nil {
			t.Fatal(name, err)
		}
		folders = append(folders, folder)
	}
	t.Setenv("PATH", "")
	machine := Machine{Installs: Locate(t.Context(), folders[:2], t.TempDir())}
	versions := func(m Machine) (all []string) {
		for _, install := range m.all("node") {
			all = append(all, install.Version)
		}
		return all
	}
	if got := fmt.Sprint(versions(machine), versions(Machine{Installs: machine.InUse()})); got != "[v18.0.1 v16.0.1 v14.0.1] [v18.0.1]" {
		t.Errorf("found and shown: %s", got)
	}
}
