//go:build toolchains

package attempt_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakeregistry"
	"github.com/draftproof/draftproof/internal/proof"
)

func expectPaths(t *testing.T, outcome attempt.Outcome, want ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(changed(outcome))); !slices.Equal(got, want) {
		t.Errorf("changed %q, want %q", got, want)
	}
}

var nodeAsker = files{
	"package.json":     `{"name": "asker", "version": "1.0.0", "scripts": {"test": "node --test"}}` + "\n",
	"index.js":         "module.exports = () => 41\n",
	"test/old.test.js": "require('node:test')('old', () => {})\n",
}

func TestNPMAddsADependencyWithoutItsScripts(t *testing.T) {
	r := newRounds(t, nodeAsker.with(files{"package-lock.json": `{"name": "asker", "version": "1.0.0", "lockfileVersion": 3, "packages": {"": {"name": "asker", "version": "1.0.0"}}}`}))
	registry := fakeregistry.Start(t)
	r.Rules.DependencyApproval, r.Rules.Registries.NPM = true, registry.URL+"/npm"
	registry.AddPackage(files{"package.json": `{"name": "number", "version": "1.0.0"}`, "index.js": "module.exports = 42"})
	registry.AddPackage(files{
		"package.json": `{"name": "oracle", "version": "1.0.0", "dependencies": {"number": "^1"}, "scripts": {"postinstall": "exit 1"}}`,
		"index.js":     "module.exports = require('number')",
	})
	r.approve(requesting("oracle", "1.0.0"))
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(
		writing("index.js", "module.exports = () => require('oracle')\n"),
		writing("test/new.test.js", "const oracle = require('oracle')\nrequire('node:test')('asks', () => require('node:assert').deepEqual([require('..')(), oracle], [42, 42]))\n"), submit))
	expect(t, outcome, proof.Proven, "Name:asks")
	expectPaths(t, outcome, "index.js", "package-lock.json", "package.json", "test/new.test.js")
	if lock := changed(outcome)["package-lock.json"]; strings.Contains(lock, registry.URL) || !strings.Contains(lock, "https://registry.npmjs.org/number/") {
		t.Errorf("the lockfile is %s", lock)
	}

	// A later run installs what was locked, whatever has been released since.
	registry.AddPackage(files{"package.json": `{"name": "number", "version": "1.1.0"}`, "index.js": "module.exports = 43"})
	if again := r.next(attempt.Ready, agent.News{}, replyOf(submit)); again.Patch.Tree != outcome.Patch.Tree {
		t.Errorf("the tree differs: %s", again.Patch.Diff)
	}
}

func TestCargoAddsADependency(t *testing.T) {
	r := newRounds(t, files{
		"Cargo.toml": "[package]\nname = \"asker\"\nversion = \"0.1.0\"\nedition = \"2021\"\n",
		"Cargo.lock": "version = 3\n\n[[package]]\nname = \"asker\"\nversion = \"0.1.0\"\n",
		"src/lib.rs": "pub const ANSWER: i32 = 41;\n", "tests/old.rs": "#[test] fn old() {}\n",
	})
	registry := fakeregistry.Start(t)
	r.Rules.DependencyApproval, r.Rules.Registries.Cargo = true, registry.URL+"/cargo"
	registry.AddCrate("oracle", "1.0.0", "1.60", files{"Cargo.toml": "[package]\nname = \"oracle\"\nversion = \"1.0.0\"\n", "src/lib.rs": "pub const ANSWER: i32 = 42;"})
	r.approve(requesting("oracle", "1.0.0"))
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(
		writing("src/lib.rs", "pub const ANSWER: i32 = oracle::ANSWER;\n"),
		writing("tests/new.rs", "#[test] fn asks() { assert_eq!(asker::ANSWER, oracle::ANSWER); }\n"), submit))
	expect(t, outcome, proof.Proven, "Name:asks")
	expectPaths(t, outcome, "Cargo.lock", "Cargo.toml", "src/lib.rs", "tests/new.rs")
	if strings.Contains(string(outcome.Patch.Diff), registry.URL) {
		t.Errorf("the mirror is named: %s", outcome.Patch.Diff)
	}
}

// These managers are themselves fetched from the public registries.
func TestPNPMAndYarnAddADependency(t *testing.T) {
	for lockfile, content := range map[string]string{
		"pnpm-lock.yaml": "lockfileVersion: '9.0'\n\nsettings:\n  autoInstallPeers: true\n  excludeLinksFromLockfile: false\n\nimporters:\n\n  .: {}\n",
		"yarn.lock":      "# Written by Yarn.\n\n__metadata:\n  version: 8\n",
	} {
		t.Run(lockfile, func(t *testing.T) {
			base := nodeAsker.with(files{lockfile: content})
			if lockfile == "yarn.lock" {
				base[".github/draftproof.yml"] = "setup: [yarn install --no-immutable]\n"
			}
			r := newRounds(t, base)
			r.Rules.DependencyApproval = true
			r.approve(requesting("ms", "2.1.3"))
			outcome := r.next(attempt.Ready, agent.News{}, replyOf(
				writing("index.js", "module.exports = () => require('ms')('1s')\n"),
				writing("test/new.test.js", "const ms = require('ms')\nrequire('node:test')('asks', () => require('node:assert').equal(require('..')(), ms('1s')))\n"), submit))
			expect(t, outcome, proof.Proven, "Name:asks")
			expectPaths(t, outcome, slices.Sorted(slices.Values([]string{"index.js", "package.json", lockfile, "test/new.test.js"}))...)
		})
	}
}

func TestUVAddsADependencyButBuildsNone(t *testing.T) {
	r := newRounds(t, files{
		"pyproject.toml": "[project]\nname = \"asker\"\nversion = \"1\"\nrequires-python = \">=3.9\"\n",
		"uv.lock":        "version = 1\nrequires-python = \">=3.9\"\n\n[[package]]\nname = \"asker\"\nversion = \"1\"\nsource = { virtual = \".\" }\n",
		"asker.py":       "ANSWER = 41\n", "test_old.py": "def test_old():\n    pass\n",
	})
	r.Rules.DependencyApproval = true
	// This release has no wheel.
	r.approve(requesting("docopt", "0.6.2"))
	if outcome := r.next(attempt.Refused, agent.News{}); !strings.Contains(outcome.Output, "build") {
		t.Errorf("%s %s", outcome.Reason, outcome.Output)
	}
	r.approve(requesting("six", "1.17.0"))
	outcome := r.next(attempt.Ready, agent.News{}, replyOf(
		writing("asker.py", "import six\n\nANSWER = six.MAXSIZE\n"),
		writing("test_new.py", "import asker\nimport six\n\n\ndef test_asks():\n    assert asker.ANSWER == six.MAXSIZE\n"), submit))
	expect(t, outcome, proof.Proven, "Name:test_asks")
	expectPaths(t, outcome, "asker.py", "pyproject.toml", "test_new.py", "uv.lock")
}
