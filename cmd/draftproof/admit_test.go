package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestThreeLabelsAtOnceStartOneRun(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	repo := w.newRepo(nil)
	issue, err := repo.OpenIssue("maintainer", "add subtracts", "", "bug", "Draftproof", "urgent")
	w.must(err)
	w.await(model)

	w.must(issue.Label("maintainer", "another"))
	for _, delivery := range w.hub.Deliveries() {
		w.must(w.hub.Redeliver(delivery.GUID))
	}
	model.open()
	w.draft(repo)
	w.comment(issue)
	equal(t, w.states(), "published")
}

func TestANewLabelReplacesTheRunOfTheOldOne(t *testing.T) {
	for actor, states := range map[string]string{"maintainer": "stopped published", "triager": "stopped refused"} {
		t.Run(actor, func(t *testing.T) {
			w := newWorld(t, turn(shell("sleep 600"))).start()
			repo := w.newRepo(nil)
			repo.Grant("triager", "triage")
			issue := w.label(repo)
			w.until("the model's command runs", func() bool {
				return w.value(`SELECT count(*) FROM audit_log WHERE detail->>'for' = 'model'`) == "1"
			})
			w.model.Script(solve...)
			w.withhold(func() { w.must(issue.Unlabel(actor, "draftproof")) })
			w.must(issue.Label(actor, "draftproof"))
			w.until("the first worker lets go", func() bool { return strings.Contains(w.logs.String(), "run was stopped") })
			w.settle()
			equal(t, w.states(), states)
			contains(t, ourComments(issue)[0], "**Stopped.**", "added again")
		})
	}
}

func TestOnlyAPersonWithWriteAccessStartsARun(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	repo.Grant("triager", "triage")
	repo.Grant("labeler[bot]", "write")

	templated, err := repo.OpenIssue("outsider", "Please", "", "draftproof")
	w.must(err)
	contains(t, w.comment(templated), "write access", "`outsider`")
	for _, actor := range []string{"triager", "labeler[bot]"} {
		issue := w.open(repo)
		w.must(issue.Label(actor, "draftproof"))
		contains(t, w.comment(issue), "write access")
		w.relabel(issue, actor)
		w.comment(issue)
	}
	equal(t, len(w.model.Requests()), 0)
	equal(t, w.value(`SELECT count(*) FROM audit_log WHERE action = 'permission.check' AND outcome = 'refused'`), "5")

	w.relabel(templated, "maintainer")
	w.draft(repo)
}

func TestCommentsStartNothing(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	repo.Grant("helper[bot]", "write")
	issue := w.open(repo)
	w.settle()
	const stored = `SELECT (SELECT count(*) FROM deliveries) + (SELECT count(*) FROM audit_log) + (SELECT count(*) FROM river_job)`
	before := w.value(stored)
	for _, comment := range [][2]string{
		{"maintainer", "> /draftproof retry\n\nWhy did you say that?"},
		{"maintainer", "```\n/draftproof retry\n```"},
		{"maintainer", "`/draftproof retry`"},
		{"maintainer", "    /draftproof retry"},
		{"maintainer", "An ordinary remark.\n\n/draftproof retry"},
		{"helper[bot]", "Coverage is 91%.\n\n---\n/draftproof retry"},
		{"helper[bot]", "/draftproof retry"},
		{fakehub.BotLogin, "/draftproof retry"},
	} {
		_, err := issue.Comment(comment[0], comment[1])
		w.must(err)
	}
	equal(t, w.value(stored), before)
}

func TestTheModelSeesWhatTheLabellerSaw(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(map[string]string{"AGENTS.md": "Prefer POSIX shell.\n"})
	issue, err := repo.OpenIssue("reporter", "add subtracts", "As labelled. <!-- in a comment --> in\u200bvisible")
	w.must(err)
	comment := func(author, body string) int64 {
		id, err := issue.Comment(author, body)
		w.must(err)
		return id
	}
	comment("reporter", "From the author.")
	comment("maintainer", "From a writer.")
	comment("outsider", "From a passer-by.")
	comment("helper[bot]", "From a bot.")
	swapped := comment("reporter", "Harmless at first.")

	lookup := newGate(t)
	w.hub.Inject(fakehub.Fault{Operation: "repos/get-collaborator-permission-level", Hook: lookup.pass})
	w.must(issue.Label("maintainer", "draftproof"))
	w.await(lookup)
	w.must(issue.Edit("reporter", "Swapped title", "Swapped body."))
	w.must(issue.EditComment(swapped, "Swapped comment."))
	comment("reporter", "Too late.")
	lookup.open()

	w.draft(repo)
	contains(t, w.prompts(), "As labelled.", "invisible", "From the author.", "From a writer.", "Prefer POSIX shell.")
	lacks(t, w.prompts(), "in a comment", "passer-by", "From a bot.", "Swapped", "Harmless", "Too late")
}

func TestACommentEditedInTheLabelsOwnSecondIsDropped(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	issue := w.open(repo)
	_, err := issue.Comment("reporter", "Just in time.")
	w.must(err)

	// The delivery for the comment has the comment's own time, so it stands in for a label of that second.
	deliveries := w.hub.Deliveries()
	var payload map[string]any
	w.must(json.Unmarshal(deliveries[len(deliveries)-1].Body, &payload))
	w.hub.SetWebhookURL("")
	w.must(issue.Label("maintainer", "draftproof"))
	payload["issue"].(map[string]any)["updated_at"] = payload["comment"].(map[string]any)["updated_at"]
	payload["action"], payload["label"], payload["sender"] = "labeled", map[string]any{"name": "draftproof"}, map[string]any{"login": "maintainer"}
	delete(payload, "comment")
	w.deliver("issues", payload)

	w.draft(repo)
	lacks(t, w.prompts(), "Just in time.")
}

const unheldWorkflow = "on: create\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n"

func TestCIThatCannotBeHeldIsAlsoSeenWhenItArrivesMidRun(t *testing.T) {
	w := newWorld(t).start()
	model := w.pauseBeforeFinish()
	repo := w.newRepo(nil)
	issue := w.label(repo)
	w.await(model)
	_, err := repo.Push("maintainer", "main", map[string]string{".github/workflows/new.yml": unheldWorkflow})
	w.must(err)
	model.open()
	contains(t, w.comment(issue), "**Waiting for approval to push.**", ".github/workflows/new.yml", "$1 + $2")
	w.nothingPublished(repo)
}

func TestWhatWouldFailLaterIsRefusedBeforeAnyModelCall(t *testing.T) {
	for name, test := range map[string]struct {
		policy, modelURL string
		files            map[string]string
		ruleset          *fakehub.Ruleset
		says             string
	}{
		"a rule forbids our branch":      {ruleset: &fakehub.Ruleset{Include: []string{"~ALL"}, Rules: []string{"branch_name_pattern"}}, says: "draftproof/issue-1"},
		"the App can bypass a ruleset":   {ruleset: &fakehub.Ruleset{Include: []string{"~DEFAULT_BRANCH"}, Rules: []string{"pull_request"}, AppCanBypass: true}, says: "bypass"},
		"the base is not allowed":        {policy: "defaults: {base_branches: [release/*]}", says: "base_branches"},
		"the code may not leave":         {policy: "defaults: {remote_model: false}", modelURL: "https://model.invalid/v1", says: "remote model"},
		"nothing says how to test":       {files: map[string]string{repoFile: ""}, says: "test: make test"},
		"the repository's file is wrong": {files: map[string]string{repoFile: "tset: make\n"}, says: "draftproof.yml:1"},
		"both spellings of the file":     {files: map[string]string{".github/draftproof.yaml": "test: none\n"}, says: "delete one"},
		"the folder is missing":          {files: map[string]string{repoFile: "dir: api\ntest: make\n"}, says: "no folder `api`"},
		"the test program is missing":    {files: map[string]string{repoFile: "test: no-such-runner\n"}, says: "has no `no-such-runner`"},
		"set-up fails":                   {files: map[string]string{repoFile: "setup: [[sh, -c, 'echo out of luck; exit 3']]\ntest: sh test.sh\n"}, says: "out of luck"},
		"the base's tests take for ever": {policy: "defaults: {limits: {command_time: 1s}}", files: map[string]string{"test.sh": "sleep 600\n"}, says: "ran longer than 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, solve...).withPolicy(test.policy)
			if test.modelURL != "" {
				w.env["DRAFTPROOF_MODEL_URL"] = test.modelURL
			}
			repo := w.start().newRepo(test.files)
			if test.ruleset != nil {
				repo.AddRuleset(*test.ruleset)
			}
			contains(t, w.comment(w.label(repo)), "**Refused.**", test.says, "**Next:**")
			equal(t, w.states(), "refused")
			equal(t, w.recorded("model.request", "intent"), false)
			w.nothingPublished(repo)
		})
	}
}

func TestAnEmptyRepositoryIsRefused(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo, err := w.hub.CreateRepo("octo-org/empty", fakehub.Seed{})
	w.must(err)
	repo.Grant("maintainer", "write")
	contains(t, w.comment(w.label(repo)), "**Refused.**", "empty")
	equal(t, len(w.model.Requests()), 0)
}

// No comment can be posted in these cases, so the reason is for the operator.
func TestARepositoryThatCannotBeWrittenIsRefusedOnTheRecord(t *testing.T) {
	for says, change := range map[string]func(*fakehub.Repo){"archived": (*fakehub.Repo).Archive, "suspended": (*fakehub.Repo).Suspend} {
		t.Run(says, func(t *testing.T) {
			w := newWorld(t, solve...).start()
			repo := w.newRepo(nil)
			w.settle()
			w.hub.Inject(fakehub.Fault{Operation: "apps/create-installation-access-token", Hook: func() { change(repo) }})
			w.label(repo)
			w.settle()
			// GitHub's word of the change may arrive first, and stop the run before it is refused.
			listing, _ := w.cli("runs")
			contains(t, listing, says)
			equal(t, len(w.model.Requests()), 0)
		})
	}
}

func TestOnlyTheAppsOwnerIsServedByDefault(t *testing.T) {
	w := newWorld(t, solve...).start()
	w.label(w.newRepoAs("stranger/calculator", "main", nil))
	w.settle()
	equal(t, w.states(), "refused")
	equal(t, len(w.hub.Tokens())+len(w.model.Requests()), 0)
}

func TestAWithdrawnIssueGetsNoPullRequest(t *testing.T) {
	for name, test := range map[string]struct {
		during     string
		unlabel    bool
		modelCalls int
	}{
		"closed before admission":     {"repos/get-collaborator-permission-level", false, 0},
		"unlabelled during admission": {"issues/list-comments", true, 0},
		"closed while a push waits":   {"git/create-ref", false, len(solve)},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, solve...).start()
			request := newGate(t)
			fault := fakehub.Fault{Operation: test.during, Hook: request.pass}
			if test.during == "git/create-ref" {
				fault.Status, fault.Header = http.StatusTooManyRequests, http.Header{"Retry-After": {"1"}}
			}
			w.hub.Inject(fault)
			repo := w.newRepo(nil)
			issue := w.label(repo)
			w.await(request)
			if test.unlabel {
				w.must(issue.Unlabel("maintainer", "draftproof"))
			} else {
				w.must(issue.Close("maintainer"))
			}
			if test.unlabel {
				w.until("the run has ended", func() bool { return w.states() == "stopped" })
			}
			request.open()
			contains(t, w.comment(issue), "**Stopped.**")
			equal(t, len(w.model.Requests()), test.modelCalls)
			w.nothingPublished(repo)
		})
	}
}
