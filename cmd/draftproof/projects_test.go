package main

import (
	"slices"
	"strings"
	"testing"
)

// goAndNode has no repository's file. Its largest project is in Go, and cannot be set up.
var goAndNode = map[string]string{
	repoFile: "", "add.sh": "", "test.sh": "",
	"api/go.mod": "module example.com/api\nnonsense\n", "api/a.go": "package api\n", "api/b.go": "package api\n", "api/c.go": "package api\n",
	"web/package.json": `{"scripts": {"test": "node --test"}}`,
	"web/add.js":       "module.exports = (a, b) => a - b\n",
	"web/add.test.js":  "const {test} = require('node:test'), assert = require('node:assert'), add = require('./add')\ntest('zero', () => assert.equal(add(2, 0), 2))\n// more\n",
}

func TestOnlyTheAffectedProjectOfAMonorepoRuns(t *testing.T) {
	w := newWorld(t,
		turn(edit("web/add.js", "a - b", "a + b"), edit("web/add.test.js", "// more", "test('sum', () => assert.equal(add(2, 3), 5))")),
		turn(call("run", "argv", []string{"node", "--test"}, "dir", "web")), turn(finish),
		turn(write("NOTES.md", "Notes\n")), turn(finish),
	).start()
	d := w.draftIn(w.newRepo(goAndNode))
	contains(t, d.pull().Body, "**Proven**", "| `sum` (new) | fails 3/3", "| `web` | `npm test` | 1 pass | 2 pass | proven |",
		"| `api` | | | | not run |", "**Not run:** the tests of `api`", "(\ncd web\n")
	equal(t, len(w.writes()) <= 12, true)

	d.post("/draftproof add notes")
	contains(t, w.comment(d.conversation()), "**Pushed**", "**Proven**")
	// Set-up is tried in the largest project first.
	equal(t, w.value(`SELECT string_agg(DISTINCT detail->>'dir', ' ') FROM audit_log WHERE action = 'command.run' AND detail->>'for' NOT IN ('set-up', 'parse')`), "/workspace/web")
}

func TestTryAndPolicyShowEachProject(t *testing.T) {
	d := newDesk(t)
	d.commit(map[string]string{
		repoFile:   "projects:\n- {dir: ., test: sh run.sh, junit: report.xml}\n- {dir: cli, test: sh a.sh, setup: [['false']], depends_on: add.sh}\n",
		"cli/a.sh": ":\n",
	})
	out, _ := d.exits(0, "try", "--dry-run")
	d.holds(out, "Project     .\n", "sh run.sh", "Project     cli\n", "sh a.sh")
	out, _ = d.exits(exitCannotTest, "try", "--base-only")
	d.holds(out, "1 pass, 0 fail", "Project `cli`: Set-up failed")
	out, _ = d.exits(0, "policy")
	d.holds(out, "projects[1].depends_on", `["add.sh"]`)
}

func TestALongProofShowsItsProgress(t *testing.T) {
	w := newWorld(t, solve...)
	w.env["DRAFTPROOF_PROGRESS_AFTER"] = "1s"
	issue := w.start().label(w.newRepo(map[string]string{repoFile: "test: [sh, test.sh]\nchecks: [[sleep, 600]]\n"}))
	w.until("the comment shows progress", func() bool {
		return slices.ContainsFunc(ourComments(issue), func(body string) bool {
			return strings.Contains(body, "**Working on this**") && strings.Contains(body, "Now running the checks, after ")
		})
	})
	w.postOn(issue, "/draftproof stop")
	w.settle()
	lacks(t, strings.Join(ourComments(issue), "\n"), "Now running", "Working on this")
}
