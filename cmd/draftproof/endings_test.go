package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

func TestEveryEndingSaysWhatHappenedAndWhatIsNext(t *testing.T) {
	look := turn(call("list_files"))
	for name, test := range map[string]struct {
		policy string
		files  map[string]string
		turns  []fakemodel.Turn
		fault  fakemodel.Fault
		state  string
		says   []string
	}{
		"a question": {turns: []fakemodel.Turn{turn(call("ask", "question", "Should it round?"))}, state: "asked", says: []string{"Should it round?"}},
		"no change": {
			turns: []fakemodel.Turn{turn(call("suggest_change", "path", "Makefile", "diff", "+all:"), finish)},
			state: "no-change", says: []string{"without changing a file", "`Makefile`", "+all:"},
		},
		"the model says that the tests pass and they do not": {
			turns: []fakemodel.Turn{turn(addTest), turn(finish), turn(finish)},
			state: "failing", says: []string{"exits with status 1", "2+3 is -1", "The change so far: 1 file"},
		},
		"a check fails": {
			files: map[string]string{repoFile: "test: sh test.sh\nchecks: [[sh, -c, 'echo bad style; exit 1']]\n"},
			turns: []fakemodel.Turn{turn(addTest, fixAdd), turn(finish), turn(finish)}, state: "failing", says: []string{"A check fails", "bad style", "correct `checks`"},
		},
		"code outside the tested folder": {
			files: map[string]string{repoFile: "dir: api\ntest: sh ok.sh\nrequire: passing\n", "api/ok.sh": "exit 0\n"},
			turns: []fakemodel.Turn{turn(fixAdd), turn(finish), turn(finish)}, state: "failing", says: []string{"untested", "No test covers", "no_test"},
		},
		"the tests need a hidden file": {
			files: map[string]string{".env": "A=1\n", "test.sh": ". ./.env\n"},
			turns: []fakemodel.Turn{turn(fixAdd), turn(finish), turn(finish)}, state: "failing", says: []string{"`.env`", "`show`"},
		},
		"the tests print without end": {
			turns: []fakemodel.Turn{turn(write("test.sh", "echo first; yes '``` é' | head -c 500000000; echo last; exit 1\n")), turn(finish), turn(finish)},
			state: "failing", says: []string{"exits with status 1", "first", "last"},
		},
		"out of steps":  {policy: "defaults: {limits: {steps: 2}}", turns: []fakemodel.Turn{turn(fixAdd), look, look}, state: "over-budget", says: []string{"2 steps", "$1 + $2"}},
		"out of tokens": {policy: "defaults: {limits: {tokens: 1000}}", turns: []fakemodel.Turn{look, look}, state: "over-budget", says: []string{"1000 tokens"}},
		"out of time":   {policy: "defaults: {limits: {run_time: 2s}}", turns: []fakemodel.Turn{turn(shell("sleep 600"))}, state: "over-budget", says: []string{"2s"}},
		"the provider refuses the key": {
			turns: solve, fault: fakemodel.Fault{Status: http.StatusUnauthorized, Message: "invalid key"}, state: "errored", says: []string{"DRAFTPROOF_MODEL_KEY"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, test.turns...).withPolicy(test.policy).start()
			if test.fault.Status != 0 {
				w.model.Inject(test.fault)
			}
			repo := w.newRepo(test.files)
			contains(t, w.comment(w.label(repo)), append(test.says, "**Next:**", "`/draftproof retry`")...)
			equal(t, w.states(), test.state)
			w.nothingPublished(repo)
		})
	}
}

func TestTheModelGetsItsFailuresAndAnotherTry(t *testing.T) {
	w := newWorld(t, turn(addTest), turn(finish), turn(fixAdd), turn(finish)).start()
	w.model.Inject(fakemodel.Fault{Cut: true})
	repo := w.newRepo(nil)
	w.label(repo)
	contains(t, w.draft(repo).Body, "**Passing**")
	contains(t, w.prompts(), "2+3 is -1")
}

func TestAnAnswerReachesAFreshRunWithItsQuestion(t *testing.T) {
	w := newWorld(t, turn(call("ask", "question", "Should it round?"))).start()
	repo := w.newRepo(nil)
	issue := w.label(repo)
	w.settle()
	_, err := issue.Comment("reporter", "No, never.")
	w.must(err)
	w.settle()
	w.model.Script(solve...)
	w.relabel(issue, "maintainer")
	w.draft(repo)
	contains(t, string(w.model.Requests()[1].Body), "Should it round?", "No, never.")
}

func TestUnderAStatedRequireOnlyAnExemptChangeIsPublishedUntested(t *testing.T) {
	w := newWorld(t, turn(edit("README.md", "Calculator", "Abacus")), turn(finish), turn(finish)).withPolicy("defaults: {require: tests-changed}").start()
	contains(t, w.comment(w.label(w.newRepo(nil))), "untested")
	for name, file := range map[string]string{"none": "test: none\n", "exempt": "test: sh test.sh\nno_test: ['**/*.md']\n"} {
		repo := w.newRepoAs("octo-org/"+name, "main", map[string]string{repoFile: file})
		w.label(repo)
		contains(t, w.draft(repo).Body, "**Untested**")
		equal(t, repo.Checks()[0].Conclusion, "neutral")
	}
}

func TestAGuardHaltsTheRunAndAlerts(t *testing.T) {
	const tokenBody = "q7Wd2LmZ9xTb4RvK1sYh8NcJ5uEa3GfP6oXi"
	for name, test := range map[string]struct {
		policy, file string
		call         fakemodel.Call
		path         string
	}{
		"a workflow":                   {call: write(".GitHub/workflows/x.yml", "on: push\n"), path: ".GitHub/workflows/x.yml"},
		"the repository's own file":    {call: edit(repoFile, "sh, test.sh", "echo"), path: repoFile},
		"outside the workspace":        {call: call("read_file", "path", "../../etc/passwd"), path: "etc/passwd"},
		"off the repository's list":    {file: "allow: [docs]\n", call: fixAdd, path: "add.sh"},
		"the repository cannot loosen": {policy: "defaults: {allow: [docs]}", file: "allow: ['**']\n", call: fixAdd, path: "add.sh"},
		"a secret in the patch":        {call: write("config.sh", "TOKEN=ghp_"+tokenBody+"\n"), path: "config.sh"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, turn(test.call), turn(finish)).withPolicy(test.policy)
			var alerts lockedBuffer
			chat := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(&alerts, io.MultiReader(r.Body, strings.NewReader("\n")))
			}))
			defer chat.Close()
			w.env["DRAFTPROOF_ALERT_URL"] = chat.URL + "/hooks/private-part"
			repo := w.start().newRepo(map[string]string{repoFile: calculator[repoFile] + test.file})

			comment := w.comment(w.label(repo))
			contains(t, comment, "**Halted.", test.path)
			equal(t, w.states(), "halted")
			w.nothingPublished(repo)
			equal(t, w.recorded("guard.halt", "refused"), true)
			contains(t, alerts.String(), `{"text":"Draftproof run 1`, "halted")
			contains(t, w.logs.String(), `"msg":"alert"`)
			trail, _ := w.cli("audit", "--content")
			lacks(t, comment+alerts.String()+w.logs.String()+trail, tokenBody, "private-part")
		})
	}
}
