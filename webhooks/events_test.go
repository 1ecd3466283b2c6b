package webhooks

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

const (
	ourPull    = `"pull_request":{"number":8,"head":{"ref":"draftproof/issue-7"}}`
	theirPull  = `"pull_request":{"number":9,"head":{"ref":"draftproofing"}}`
	byBot      = `"sender":{"login":"draftproof[bot]","type":"Bot"}`
	holdCommit = `{"id":"held","message":"Fix totals (#8)\n\n* [skip ci] Hold CI until a maintainer has read the diff"}`
)

// happening is a delivery from a maintainer in repository 5, unless fields say otherwise.
func happening(kind store.EventKind, guid string, fields ...string) *http.Request {
	name, action, _ := strings.Cut(string(kind), ".")
	common := fmt.Sprintf(`"action":%q,"guid":%q,"installation":{"id":3},"sender":{"login":"maintainer","type":"User"},
		"repository":{"id":5,"full_name":"octo-org/shop","default_branch":"main"}`, action, guid)
	return delivery(name, guid, "{"+strings.Join(append([]string{common}, fields...), ",")+"}")
}

func issue(number int) string    { return fmt.Sprintf(`"issue":{"number":%d,"state":"open"}`, number) }
func comment(text string) string { return fmt.Sprintf(`"comment":{"id":11,"body":%q}`, text) }

func review(state, text string) string {
	return fmt.Sprintf(`"review":{"id":12,"state":%q,"body":%q}`, state, text)
}

func workflowRun(branch string, repository int, conclusion string) string {
	return fmt.Sprintf(`"workflow_run":{"head_branch":%q,"head_repository":{"id":%d},"conclusion":%q}`, branch, repository, conclusion)
}

func push(ref string, commits ...string) string {
	return fmt.Sprintf(`"ref":%q,"commits":[%s]`, ref, strings.Join(commits, ","))
}

func TestEachEventWeActOnIsStored(t *testing.T) {
	e, stored := newEdge(t), 0
	kept := func(kind store.EventKind, fields ...string) {
		t.Helper()
		stored++
		guid := fmt.Sprint(kind, stored)
		e.expect(happening(kind, guid, fields...), http.StatusAccepted, "accepted")
		if got := e.event(guid).Kind; got != kind {
			t.Errorf("stored %s as %s", kind, got)
		}
	}
	kept(store.IssueUnlabeled, issue(7), `"label":{"name":"draftproof"}`)
	kept(store.Commented, issue(7), comment("/draftproof stop"))
	kept(store.Commented, `"issue":{"number":8,"state":"closed","pull_request":{}}`, comment("/draftproof help"))
	kept(store.CommentedInline, ourPull, comment("/draftproof rename this"))
	kept(store.Reviewed, ourPull, review("changes_requested", ""))
	kept(store.Reviewed, ourPull, review("CHANGES_REQUESTED", ""))
	kept(store.Reviewed, ourPull, review("approved", "/draftproof ci"))
	kept(store.CIFinished, workflowRun("draftproof/issue-7", 5, "failure"))
	kept(store.CIFinished, workflowRun("draftproof/issue-7", 5, "timed_out"))
	kept(store.Pushed, push("refs/heads/main", holdCommit))
	kept(store.Pushed, push("refs/heads/release", holdCommit))
	for _, kind := range []store.EventKind{store.PullReady, store.PullPushed, store.PullClosed, store.PullReopened} {
		kept(kind, ourPull)
	}
	for _, kind := range []store.EventKind{
		store.Installed, store.Uninstalled, store.Suspended, store.Unsuspended, store.RepositoriesAdded, store.RepositoriesRemoved,
		store.RepositoryRenamed, store.RepositoryTransferred, store.RepositoryArchived, store.RepositoryUnarchived, store.RepositoryDeleted,
	} {
		kept(kind)
	}
	e.expectStored(stored)
}

func TestEventsWeDoNotNeedCostNoQuery(t *testing.T) {
	e := newEdge(t)
	for _, r := range []*http.Request{
		delivery("", "no event name", labeled),
		delivery("check_run", "another event", "not even decoded"),
		delivery("issues", "null", "null"),
		delivery("issues", "opened", labeledWith(`"labeled"`, `"opened"`)),
		delivery("issues", "another label", labeledWith("draftproof", "draftproof-later")),
		delivery("issues", "another repository's label", labeledWith("shop", "other")),
		delivery("issues", "no label", labeledWith(`"label":{"name":"draftproof"},`, "")),
		delivery("pull_request", "labeled pull", labeledWith(`"issue"`, `"pull_request"`)),
		delivery("issues", "pull sent as an issue", labeledWith(`"issue"`, `"pull_request"`)),
		happening(store.IssueUnlabeled, "another label removed", issue(7), `"label":{"name":"bug"}`),

		happening(store.Commented, "a bot's command", byBot, issue(7), comment("/draftproof retry")),
		happening(store.Commented, "a bot's comment", byBot, issue(7), comment("Working on this.")),
		happening(store.Commented, "an aside", issue(7), comment("@outsider which currency?")),
		happening(store.Commented, "talk on a closed issue", `"issue":{"number":7,"state":"closed"}`, comment("Fixed elsewhere.")),
		happening("issue_comment.edited", "edited into a command", issue(7), comment("/draftproof retry")),
		happening(store.CommentedInline, "a remark on a line", ourPull, comment("Rename this.")),
		happening(store.CommentedInline, "a bot's inline command", byBot, ourPull, comment("/draftproof retry")),
		happening(store.CommentedInline, "a command on a person's line", theirPull, comment("/draftproof retry")),
		happening(store.Reviewed, "an approval", ourPull, review("approved", "Good.")),
		happening(store.Reviewed, "a review that only comments", ourPull, review("commented", "Try `/draftproof ci`.")),
		happening(store.Reviewed, "a bot's review", byBot, ourPull, review("changes_requested", "")),
		happening(store.Reviewed, "a review of a person's pull", theirPull, review("changes_requested", "")),

		happening(store.PullReady, "a person's pull is ready", theirPull),
		happening(store.PullPushed, "a person's pull has a push", theirPull),
		happening(store.PullClosed, "a person's pull closes", theirPull),
		happening("pull_request.edited", "our pull is edited", ourPull),

		happening(store.CIFinished, "CI passes", workflowRun("draftproof/issue-7", 5, "success")),
		happening(store.CIFinished, "CI is cancelled", workflowRun("draftproof/issue-7", 5, "cancelled")),
		happening(store.CIFinished, "CI fails elsewhere", workflowRun("main", 5, "failure")),
		happening(store.CIFinished, "CI fails in a fork", workflowRun("draftproof/issue-7", 6, "failure")),
		happening(store.CIFinished, "CI fails in a deleted fork", `"workflow_run":{"head_branch":"draftproof/issue-7","head_repository":null,"conclusion":"failure"}`),

		happening(store.Pushed, "a person's own marker", push("refs/heads/topic", `{"id":"theirs","message":"Release [skip ci]"}`)),
		happening(store.Pushed, "the marker on our branch", push("refs/heads/draftproof/issue-7", holdCommit)),
		happening(store.Pushed, "a tag", push("refs/tags/main", holdCommit)),
		happening("installation.new_permissions_accepted", "new permissions"),
		happening("repository.edited", "a new description"),
	} {
		e.expect(r, http.StatusOK, "ignored")
	}
	e.expectNoQuery()

	e.send(delivery("issues", "needed", labeled))
	if e.queries.Load() == 0 {
		t.Error("queries are not being counted")
	}
}

func TestTheEndOfAnIssueIsKeptOnlyForALiveRunOrAQuestion(t *testing.T) {
	e := newEdge(t)
	e.addRun(5, 7, false)
	e.addRun(5, 8, true)
	e.addRun(6, 9, false)
	for _, kind := range []store.EventKind{store.IssueClosed, store.IssueDeleted, store.IssueTransferred} {
		e.expect(happening(kind, "idle "+string(kind), issue(9)), http.StatusOK, "ignored")
		e.expect(happening(kind, "asked "+string(kind), issue(8)), http.StatusAccepted, "accepted")
		e.expect(happening(kind, "live "+string(kind), issue(7)), http.StatusAccepted, "accepted")
	}
	e.expectStored(6)
}

func TestAPlainCommentIsKeptOnlyAfterAQuestion(t *testing.T) {
	e := newEdge(t)
	e.addRun(5, 7, true)
	e.addRun(5, 8, false)
	e.expect(happening(store.Commented, "talk", issue(8), comment("In euros.")), http.StatusOK, "ignored")
	e.expect(happening(store.Commented, "answer", issue(7), comment("In euros.")), http.StatusAccepted, "accepted")
	e.expectStored(1)
}

func TestAnEventThatCannotBeLookedUpIsNotCalledIgnored(t *testing.T) {
	e := newEdge(t)
	e.exec(`ALTER TABLE runs RENAME TO unreadable`)
	e.expect(happening(store.Commented, "answer", issue(7), comment("In euros.")), http.StatusServiceUnavailable, "redeliver")
	e.expect(happening(store.IssueClosed, "closed", issue(7)), http.StatusServiceUnavailable, "redeliver")
}

func TestOnlyThePushesMarkedCommitsAreKept(t *testing.T) {
	e := newEdge(t)
	e.expect(happening(store.Pushed, "push", push("refs/heads/main", `{"id":"plain","message":"Fix"}`, holdCommit)), http.StatusAccepted, "accepted")
	if got := e.event("push").Commits; len(got) != 1 || got[0] != (store.Commit{ID: "held"}) {
		t.Errorf("stored %+v", got)
	}
}

func TestCommentsAndReviewsAreStoredWithoutSecrets(t *testing.T) {
	e := newEdge(t)
	for kind, words := range map[store.EventKind]string{
		store.CommentedInline: comment("/draftproof use " + secret),
		store.Reviewed:        review("commented", "/draftproof use "+secret),
	} {
		e.expect(happening(kind, string(kind), ourPull, words), http.StatusAccepted, "accepted")
		if got := e.event(string(kind)).Text(); got != "/draftproof use [redacted]" {
			t.Errorf("%s: stored %q", kind, got)
		}
	}
}

func TestACommentFoundLateAnswersOnlyAQuestionFromBeforeIt(t *testing.T) {
	e := newEdge(t)
	e.addRun(5, 7, true)
	e.exec(`UPDATE runs SET ended_at = date_trunc('second', now() - interval '1 hour') + interval '0.9 seconds'`)
	var asked time.Time
	check(t, e.owner.QueryRow(t.Context(), `SELECT ended_at FROM runs`).Scan(&asked))
	for name, test := range map[string]struct {
		sent    time.Time
		answers bool
	}{"in the question's second": {asked.Truncate(time.Second), true}, "a minute before": {asked.Add(-time.Minute), false}} {
		payload, err := io.ReadAll(happening(store.Commented, name, issue(7), comment(name)).Body)
		check(t, err)
		fresh, err := e.Handler.(handler).Recover(t.Context(), "issue_comment", name, payload, time.Since(test.sent))
		if check(t, err); fresh != test.answers {
			t.Errorf("a comment sent %s is kept: %t", name, fresh)
		}
	}
}
