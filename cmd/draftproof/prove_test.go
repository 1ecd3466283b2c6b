package main

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/proof"
)

var smallTest = map[string]string{"tests/small.sh": `[ "$(add 2 3)" = 5 ]` + "\n"}

// newBranch is a desk with no model, on a branch that has left main.
func newBranch(t *testing.T) *desk {
	d := newDesk(t)
	delete(d.env, "DRAFTPROOF_MODEL")
	d.git("branch", "--move", "main")
	d.git("switch", "--create", "fix")
	return d
}

func TestProveJudgesABranchFromWhereItLeftMain(t *testing.T) {
	d := newBranch(t)
	d.commit(smallTest)
	out, _ := d.exits(exitFallsShort, "prove")
	d.holds(out, "Falls short: failing", "Fails: calc small", "prove it again")

	head := d.commit(map[string]string{"add.sh": fixedAdd})
	d.git("switch", "main")
	d.commit(map[string]string{"tests/later.sh": "true\n"})
	d.git("switch", "fix")
	d.save(map[string]string{"add.sh": "broken (\n"})
	before := d.fingerprint()

	out, progress := d.exits(0, "prove")
	d.holds(out, "**Proven**", "`small`", "2 commits")
	d.holds(progress, "uncommitted changes", "HEAD since it left main, the default branch")
	out, _ = d.exits(0, "prove", "main..fix", "--json", "-C", "tests")
	var result proveResult
	d.decode(out, &result)
	if result.Kind != attempt.Ready || result.Proof.Verdict != proof.Proven || result.Base != d.base || result.Head != head || result.Protected != nil {
		t.Errorf("got %s", out)
	}
	if d.fingerprint() != before {
		t.Error("the checkout was written to")
	}
	d.holds(d.git("rev-parse", "HEAD^{tree}"), result.Proof.Tree)
}

func TestProveAcceptsProtectedFilesAndTakesItsSettingsFromTheBase(t *testing.T) {
	d := newBranch(t)
	d.save(smallTest)
	d.commit(map[string]string{repoFile: "test: [\"true\"]\n", "package.json": "{}\n", "Makefile": "all:\n", ".env": "MODE=not-for-printing\n"})
	out, _ := d.exits(exitFallsShort, "prove")
	d.holds(out, "Fails: calc small", "the base's settings applied", "package.json: it declares or locks dependencies. No dependency",
		"Makefile: it belongs to a task runner", ".env: it may hold secret settings. The tests could not see it.")

	d.commit(map[string]string{"add.sh": fixedAdd})
	out, _ = d.exits(0, "prove", "--json")
	var result proveResult
	if d.decode(out, &result); len(result.Protected) != 4 || strings.Contains(out, "not-for-printing") {
		t.Errorf("got %s", out)
	}
}

func TestProveEndings(t *testing.T) {
	d := newBranch(t)
	d.save(smallTest)
	_, errs := d.exits(exitFault, "prove", "main..")
	d.holds(errs, "uncommitted changes", "main.. is empty")
	_, errs = d.exits(2, "prove", "--repo", "calc")
	d.holds(errs, "OWNER/NAME")

	d.git("commit", "--allow-empty", "--message", "Nothing")
	_, errs = d.exits(exitFault, "prove")
	d.holds(errs, "nothing to prove")

	d.commit(map[string]string{repoFile: "setup: [\"false\"]\ntest: [sh, run.sh]\n"})
	d.commit(map[string]string{"add.sh": fixedAdd})
	out, _ := d.exits(exitCannotTest, "prove", "HEAD^!")
	d.holds(out, "Set-up failed on the base commit")
}

func TestProveSaysWhereToLook(t *testing.T) {
	d := newBranch(t)
	d.commit(map[string]string{
		repoFile: "setup: []\ntest: node --test\n", "package.json": "{}", "calc.js": "exports.one = 1\n",
		"calc.test.js": "require('node:test')('loads', () => { require('./calc') })\n",
	})
	d.commit(map[string]string{"calc.js": "exports.one = 1\nexports.half = function (n) {\n  return n / 2\n}\n"})
	out, _ := d.exits(0, "prove", "HEAD^!")
	d.holds(out, "Where to look", "calc.js:3: No test ran this line.")
}
