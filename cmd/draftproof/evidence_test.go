package main

import (
	"fmt"
	"testing"
)

func TestADraftSaysWhereToLook(t *testing.T) {
	const (
		header  = "const assert = require('node:assert')\nconst test = require('node:test')\nconst calc = require('./calc')\n"
		oldTest = header + "test('one', () => assert.equal(calc.one, 1))\n"
		source  = "exports.one = 1\nexports.double = function (n) {\n  return 2 * n\n}\nexports.half = function (n) {\n  return n / 2\n}\n"
	)
	w := newWorld(t).start()
	repo := w.newRepo(map[string]string{
		repoFile: "setup: []\ntest: node --test\n", "package.json": "{}", "calc.js": "exports.one = 1\n", "calc.test.js": oldTest, "add.sh": "", "test.sh": "",
	})
	s := &scene{w, repo, w.open(repo)}
	s.model.Script(
		turn(write("calc.js", source), write("calc.test.js", oldTest+"test('doubles', () => assert.equal(calc.double(2), 4))\n"), finish), turn(finish),
		turn(write("calc.test.js", oldTest), finish), turn(finish),
	)
	body := s.labelled().draft(repo).Body
	contains(t, s.latestPrompt(), "calc.js:5 half: no test runs it")
	contains(t, body, "**Proven**", "| `double` (new) | `doubles` (new) | fails 3/3 when it is emptied", "| `half` (new) | **none runs it** |", "ran 3 of 4 changed lines")
	equal(t, fmt.Sprint(repo.Checks()[0].Annotations), "[{calc.js No test ran this line. 6 6 notice}]")
	s.settle()
	s.reviewer().expect(0, "deciding tests: 1; measured lines run: 3 of 4; functions caught by a test: 1 of 2", s.pull().Body, s.pull().Head)

	const removal = "removes tests that this pull request had:** `doubles`"
	contains(t, s.exchange(s.onPull(), "maintainer", "/draftproof drop the test"), removal)
	contains(t, s.pull().Body, "**Passing**", removal)
}
