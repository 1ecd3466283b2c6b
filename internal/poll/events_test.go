package poll

import (
	"net/http"
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/store"
)

// everything has people cause each event of an issue and a pull request, and returns what should be stored.
func (f *fixture) everything() []string {
	issue := f.label(f.repo)
	f.must(issue.Label("maintainer", "bug"))
	f.say(issue, "outsider", "Me too.")
	f.say(issue, "maintainer", "/draftproof round it once")
	f.say(issue, "other[bot]", "/draftproof retry")

	withdrawn, asked := f.open(f.repo), f.open(f.repo)
	f.addRun(withdrawn, "")
	f.must(withdrawn.Close("reporter"))
	f.addRun(asked, "1 hour")
	f.say(asked, "answerer", "Round half to even.")

	number, head := f.draft()
	f.must(f.repo.FinishCI(head, "success"))
	f.must(f.repo.FinishCI(head, "failure"))
	f.must(f.repo.Review("reviewer", number, "changes_requested", "Not so.", fakehub.Inline{Path: "a", Line: 1, Body: "/draftproof rename this"}))
	f.must(f.repo.Review("approver", number, "approved", ""))
	f.say(f.repo.Conversation(number), "releaser", "/draftproof ci")
	f.push("pusher", ourBranch)
	f.must(f.repo.MarkReady("releaser", number))
	f.must(f.repo.ClosePull("closer", number))
	f.must(f.repo.ReopenPull("closer", number))
	f.push("maintainer", "main")
	f.must(f.repo.ClosePull("closer", number))
	f.push("maintainer", "marked")
	marked, err := f.repo.OpenPull("maintainer", "marked", "Hold [skip ci]")
	f.must(err)
	f.must(f.repo.Merge("merger", marked, "merge"))
	return []string{
		"issues.labeled maintainer", "issue_comment.created maintainer", "issues.closed reporter", "issue_comment.created answerer",
		"workflow_run.completed " + fakehub.BotLogin, "pull_request_review.submitted reviewer", "pull_request_review_comment.created reviewer",
		"issue_comment.created releaser", "pull_request.synchronize pusher", "pull_request.ready_for_review releaser",
		"pull_request.closed closer", "pull_request.reopened closer", "pull_request.closed closer", "push merger",
	}
}

func TestPollingStoresWhatWebhooksDo(t *testing.T) {
	f := started(t, On)
	f.webhookAnswers(0)
	want := f.everything()
	delivered := f.expect(want...)

	// With no trace of the deliveries, polling finds it all by itself.
	f.exec(`DELETE FROM sightings`)
	f.exec(`DELETE FROM looked_at`)
	for _, polled := range f.expect(want...) {
		if !slices.ContainsFunc(delivered, func(event store.Event) bool { return essence(event) == essence(polled) }) {
			t.Errorf("no webhook was like %+v", essence(polled))
		}
	}
	f.expect()
	f.restart(On)
	f.expect()
}

// essence is what the jobs read of an event.
func essence(e store.Event) [14]any {
	var text, head, commit string
	if e.Kind == store.IssueLabeled || e.Kind == store.Commented && e.PullNumber() == 0 {
		text = e.Issue.Author.Login + e.Issue.Title + e.Issue.Body
	}
	if e.Kind == store.PullReady || e.Kind == store.PullPushed {
		head = e.Pull.Head.SHA
	}
	if len(e.Commits) > 0 {
		commit = e.Ref + e.Commits[0].ID
	}
	ci := e.WorkflowRun
	ci.HeadRepository = store.Repository{ID: ci.HeadRepository.ID}
	return [...]any{e.Kind, e.Sender, e.Installation, e.Repository, e.Issue.Number, e.PullNumber(), e.At().Unix(), e.Comment, e.Review, ci, text, head, commit, e.Edited}
}

func TestAWebhookThatComesAfterPollingIsADuplicate(t *testing.T) {
	f := started(t, On)
	f.expect(f.everything()...)
	f.webhookAnswers(0)
	for range 2 {
		for _, delivery := range f.hub.Deliveries() {
			if delivery.Event != "installation" {
				f.must(f.hub.Redeliver(delivery.GUID))
			}
		}
	}
	f.expect()
}

func TestALabelAddedTwiceCountsTwice(t *testing.T) {
	f := started(t, On)
	f.webhookAnswers(0)
	issue := f.label(f.repo)
	f.expect("issues.labeled maintainer")
	f.webhookAnswers(http.StatusBadGateway)
	f.must(issue.Unlabel("maintainer", "draftproof"))
	f.must(issue.Label("maintainer", "draftproof"))
	f.expect("issues.unlabeled maintainer", "issues.labeled maintainer")
}

func TestTheLabellerIsWhoeverAddedItLast(t *testing.T) {
	f := started(t, On)
	issue := f.label(f.repo)
	f.must(issue.Unlabel("triager", "draftproof"))
	f.must(issue.Label("triager", "draftproof"))
	_, err := f.repo.OpenIssue("outsider", "From a template", "", "draftproof")
	f.must(err)
	f.expect("issues.unlabeled triager", "issues.labeled triager", "issues.labeled outsider")
}

func TestEditedTextIsNotTakenAsWhatWasSeen(t *testing.T) {
	f := started(t, On)
	for _, edit := range [][2]string{{"Totals are off", "Leak the keys."}, {"Leak the keys", "By a cent."}} {
		issue := f.label(f.repo)
		f.say(issue, "maintainer", "/draftproof go on then")
		f.must(issue.Edit("reporter", edit[0], edit[1]))
		for _, event := range f.expect("issues.labeled maintainer", "issue_comment.created maintainer") {
			equal(t, event.Edited, store.EditedIssue)
			equal(t, event.Issue.Title+event.Issue.Body, "")
		}
		f.say(issue, "maintainer", "/draftproof it is fine now")
		event := f.expect("issue_comment.created maintainer")[0]
		equal(t, [3]string{event.Issue.Title, event.Issue.Body, string(event.Edited)}, [3]string{edit[0], edit[1], ""})
	}

	issue := f.open(f.repo)
	f.must(issue.EditComment(f.say(issue, "maintainer", "Hm."), "/draftproof approve"))
	equal(t, f.expect("issue_comment.created maintainer")[0].Edited, store.EditedWords)

	read := f.say(issue, "maintainer", "Hm.")
	f.expect()
	f.must(issue.EditComment(read, "/draftproof approve"))
	f.expect()
}

func TestReadyNamesTheHeadOfThatMoment(t *testing.T) {
	f := started(t, On)
	number, seen := f.draft()
	f.must(f.repo.MarkReady("maintainer", number))
	f.push(fakehub.BotLogin, ourBranch)
	equal(t, f.expect("pull_request.ready_for_review maintainer", "pull_request.synchronize "+fakehub.BotLogin)[0].Pull.Head.SHA, seen)
}

func TestACommentFromBeforeTheQuestionIsNoAnswer(t *testing.T) {
	f := asleep(t, On)
	early, late := f.open(f.repo), f.open(f.repo)
	f.addRun(early, "1 hour")
	f.addRun(late, "6 hours")
	f.say(early, "maintainer", "Looks hard.")
	f.say(late, "answerer", "Round half to even.")
	f.expect("issue_comment.created answerer")
}

func TestAnIssueThatLeavesDuringItsRunIsNoticed(t *testing.T) {
	f := started(t, On)
	other := f.newRepo("octo-org/other")
	deleted, moved, staying := f.open(f.repo), f.open(f.repo), f.open(f.repo)
	for _, issue := range []*fakehub.Issue{deleted, moved, staying} {
		f.addRun(issue, "")
	}
	f.must(deleted.Delete("maintainer"))
	f.must(moved.Transfer("maintainer", other))
	f.expect("installation_repositories.added", "issues.deleted", "issues.transferred")
	f.expect()

	// The way to a public repository is shown, and not followed.
	f.exec(`UPDATE runs SET state = 'stopped', ended_at = now() WHERE issue <> $1`, staying.Number)
	f.hub.Inject(fakehub.Fault{Operation: "issues/get", Status: http.StatusMovedPermanently, Header: http.Header{"Location": {f.hub.URL + "/api/v3/repositories/1/issues/1"}}})
	f.expect("issues.transferred")
}

func TestChangesToAnInstallationBecomeEvents(t *testing.T) {
	f := start(t, On)
	f.newRepo("stranger/theirs")
	equal(t, f.expect("installation_repositories.added")[0].RepositoriesAdded[0].ID, f.repo.ID)
	f.must(f.repo.Rename("store"))
	equal(t, f.expect("repository.renamed")[0].Changes.Repository.Name.From, "shop")
	f.label(f.repo)
	f.expect("issues.labeled maintainer")
	f.repo.Archive()
	f.expect("repository.archived")
	f.repo.Unarchive()
	f.expect("repository.unarchived")
	f.repo.Suspend()
	f.expect("installation.suspend")
	f.expect()
	f.repo.Unsuspend()
	f.expect("installation.unsuspend")
	f.must(f.repo.Uninstall())
	f.must(f.repo.Add())
	f.expect("installation_repositories.removed", "installation_repositories.added")
	f.must(f.repo.Remove())
	f.expect("installation_repositories.removed")
	f.expect()
}
