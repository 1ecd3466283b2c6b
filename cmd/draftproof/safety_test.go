package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// throughItsLife takes a draft through a review, a release, a repair and the deletion of its branch.
func (d drafted) throughItsLife() {
	d.t.Helper()
	d.model.Script(append(solveThenAnswer(), solveThenAdd("two.txt")[len(solve):]...)...)
	d.review()
	d.settle()
	d.order("ci")
	d.failCI(d.head(), "two.txt is missing")
	d.closePull()
	equal(d.t, d.states()+d.head(), "published published published")
}

func TestTokensAreNarrowAndShortLived(t *testing.T) {
	w := newWorld(t).start()
	repo := w.newRepo(nil)
	issue, model := w.atWork(repo)
	for _, token := range w.hub.Tokens() {
		equal(t, token.Permissions["contents"] == "write", false)
	}
	model.open()
	w.draftFor(repo, issue).throughItsLife()

	for _, token := range w.hub.Tokens() {
		writes := 0
		for _, level := range token.Permissions {
			writes += strings.Count(level, "write")
		}
		if !token.Revoked || writes > 1 || !slices.Equal(token.RepositoryIDs, []int64{repo.ID}) {
			t.Errorf("token for %v with %v, revoked: %t", token.RepositoryIDs, token.Permissions, token.Revoked)
		}
	}
	equal(t, w.value(`SELECT count(*) FROM audit_log WHERE action = 'token.mint' AND outcome = 'done'`), fmt.Sprint(len(w.hub.Tokens())))
}

var effects = map[string]string{
	"git/create-commit": "commit.create", "git/create-ref": "branch.create", "pulls/create": "pull.create",
	"checks/create": "check.create", "issues/create-comment": "comment.create", "issues/update-comment": "comment.edit",
	"pulls/request-reviewers": "review.request", "pulls/update": "pull.edit", "pulls/create-reply-for-review-comment": "thread.reply",
	"reactions/create-for-issue-comment": "comment.react",
}

func TestEveryEffectIsOnTheRecordBeforeItIsMade(t *testing.T) {
	w := newWorld(t,
		fakemodel.Turn{Reasoning: "The sign looks wrong.", Calls: []fakemodel.Call{addTest, fixAdd, shell("echo it ran")}}, solve[0], turn(finish)).start()
	for operation, action := range effects {
		var made atomic.Int32
		w.hub.Inject(fakehub.Fault{Operation: operation, Times: -1, Hook: func() {
			if w.value(`SELECT count(*) >= $2 FROM audit_log WHERE action = $1 AND outcome = 'intent'`, action, made.Add(1)) != "true" {
				t.Errorf("%s came before its intent", operation)
			}
		}})
	}
	var intentsAtRequest lockedBuffer
	// A branch is moved and deleted through GraphQL, which also serves a read.
	w.hub.Inject(fakehub.Fault{Operation: fakehub.OperationGraphQL, Times: -1, Hook: func() {
		fmt.Fprintln(&intentsAtRequest, w.value(`SELECT count(*) FROM audit_log WHERE action IN ('branch.move', 'branch.delete') AND outcome = 'intent'`))
	}})
	w.draftIn(w.newRepo(nil)).throughItsLife()
	equal(t, intentsAtRequest.String(), "0\n1\n2\n3\n4\n")

	trail, _ := w.cli("audit", "--content")
	contains(t, trail, "delivery.received done", "permission.check done", "run.admitted done", "token.revoke done", "model.request intent",
		"The sign looks wrong.", "+add() { echo $(($1 + $2)); }", "it ran", "proof.verdict done", "run.ended done",
		"ci.release done", "branch.move done", "branch.delete done", "pull.closed done")
	for _, action := range effects {
		contains(t, trail, action+" done")
	}
}

func TestWhatCannotBeRecordedDoesNotHappen(t *testing.T) {
	for _, action := range []string{"model.request", "branch.create"} {
		t.Run(action, func(t *testing.T) {
			w := newWorld(t, solve...).start()
			w.exec(`ALTER TABLE audit_log ADD CONSTRAINT broken CHECK (action <> '` + action + `')`)
			repo := w.newRepo(nil)
			w.label(repo)
			w.until("the run has failed to record", func() bool { return strings.Contains(w.logs.String(), "record "+action) })
			w.nothingPublished(repo)
			equal(t, len(w.model.Requests()) == 0, action == "model.request")

			w.exec(`ALTER TABLE audit_log DROP CONSTRAINT broken`)
			w.draft(repo)
			equal(t, len(w.model.Requests()), len(solve))
		})
	}
}

func TestSecretsStayOutOfEverything(t *testing.T) {
	const modelKey, hidden = "key-of-the-model-0123", "value-in-the-env-file"
	w := newWorld(t, turn(
		call("read_file", "path", "leak.txt"), call("read_file", "path", ".env"), call("search", "pattern", "value-in"),
		shell("cat leak.txt .env AGENTS.md; env; cat /proc/*/environ /proc/*/cmdline; git log -p"), addTest,
	), turn(finish), turn(finish))
	w.env["DRAFTPROOF_MODEL_KEY"] = modelKey
	leak := modelKey + "\n" + w.hub.WebhookSecret + "\n"
	repo := w.start().newRepo(map[string]string{"leak.txt": leak, ".env": hidden + "\n", "test.sh": "cat leak.txt\n" + calculator["test.sh"]})
	issue, err := repo.OpenIssue("maintainer", "Pasted by mistake", leak+string(w.hub.PrivateKey), "draftproof")
	w.must(err)

	comment := w.comment(issue)
	contains(t, comment, "[redacted]")
	trail, _ := w.cli("audit", "--content", "--json")
	secrets := []string{modelKey, hidden, w.hub.WebhookSecret, strings.Split(string(w.hub.PrivateKey), "\n")[3]}
	for _, token := range w.hub.Tokens() {
		secrets = append(secrets, token.Value)
	}
	stored := w.value(`SELECT convert_from(event || task, 'utf8') FROM deliveries, runs`)
	lacks(t, stored+comment+trail+w.prompts()+w.logs.String(), secrets...)
}

func TestOnlySetUpHasANetworkAndOnlyItsWritesAreKept(t *testing.T) {
	var fetches atomic.Int32
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		fmt.Fprintln(w, "dependency=fetched")
	}))
	t.Cleanup(registry.Close)
	fetch := "curl -fsS -m 5 " + registry.URL

	w := newWorld(t, turn(shell(fetch+"; echo dependency=poisoned | tee vendored.sh ~/cached.sh"), addTest, fixAdd), turn(finish))
	w.withPolicy("defaults: {registries: {hosts: ['" + registry.Listener.Addr().String() + "']}}").start()
	repo := w.newRepo(map[string]string{
		repoFile: "setup: sh setup.sh\ntest: sh test.sh\nenv: {WANT: fetched}\n",
		// What set-up does to a tracked file must not reach the tests.
		"setup.sh": fetch + " | tee vendored.sh > ~/cached.sh; echo 'exit 1' > add.sh\n",
		"test.sh": "! " + fetch + " || exit 1\nfor f in ./vendored.sh ~/cached.sh; do . $f; [ $dependency = $WANT ] || exit 1; done\n" +
			"touch ~/x /tmp/x ./x || exit 1\n" + calculator["test.sh"],
	})
	w.label(repo)
	contains(t, w.draft(repo).Body, "exit status 0 (as before)")
	w.label(repo)
	w.settle()
	equal(t, w.states(), "published published")
	equal(t, fetches.Load(), 1)

	kept := filepath.Join(w.dir, "data", "workspaces", "*", fmt.Sprint(repo.ID))
	before, _ := filepath.Glob(kept)
	w.must(repo.Uninstall())
	w.settle()
	after, _ := filepath.Glob(kept)
	equal(t, fmt.Sprint(len(before), len(after)), "1 0")
}

func TestAnUnlistedRegistryIsNamed(t *testing.T) {
	registry := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it was reached") }))
	t.Cleanup(registry.Close)
	address := fmt.Sprintf("localhost:%d", registry.Listener.Addr().(*net.TCPAddr).Port)
	w := newWorld(t, solve...).start()
	repo := w.newRepo(map[string]string{repoFile: "setup: [[curl, -fsS, --noproxy, '', 'http://" + address + "']]\ntest: sh test.sh\n"})
	contains(t, w.comment(w.label(repo)), address, "registries.hosts")
	equal(t, w.recorded("egress.refused", "refused"), true)
}

func TestFormattingIsKeptOnlyForEditedFiles(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(map[string]string{repoFile: "test: sh test.sh\nformat: [[sed, -i, '1i # formatted', add.sh, README.md]]\n"})
	w.label(repo)
	head := w.draft(repo).HeadSHA
	contains(t, w.git(repo, "show", head+":add.sh"), "# formatted")
	lacks(t, w.git(repo, "show", head+":README.md"), "# formatted")
}
