package fakehub

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

func (w *world) receive(handle http.HandlerFunc) {
	receiver := httptest.NewServer(handle)
	w.t.Cleanup(receiver.Close)
	w.hub.SetWebhookURL(receiver.URL)
}

func (w *world) events() []string {
	var events []string
	for _, delivery := range w.hub.Deliveries() {
		events = append(events, strings.TrimSuffix(delivery.Event+"."+textAt(delivery.Body, "action"), ".<nil>"))
	}
	return events
}

// last is the latest payload of an event.
func (w *world) last(event string) []byte {
	w.t.Helper()
	for n, sent := range slices.Backward(w.events()) {
		if sent == event {
			return w.hub.Deliveries()[n].Body
		}
	}
	w.t.Fatalf("%s was not sent", event)
	return nil
}

// causeEveryWebhook ends with the App uninstalled.
func (w *world) causeEveryWebhook() {
	issue := must(w.repo.OpenIssue("outsider", "Bug", "", "needs triage"))
	succeed(issue.Unlabel("maintainer", "needs triage"))
	succeed(issue.Label("helper[bot]", "bug"))
	succeed(issue.Edit("outsider", "Bad bug", "Steps"))
	comment := must(issue.Comment("outsider", "Me too"))
	succeed(issue.EditComment(comment, "Me three"))
	succeed(issue.DeleteComment(comment))
	succeed(issue.Close("maintainer"))
	w.push("topic", "a", "a")
	pull := int(number(w.post(repoAPI+"/pulls", object{"title": "Fix", "head": "topic", "base": "main", "draft": true}).want(201).text("number")))
	w.post(fmt.Sprint(repoAPI, "/issues/", pull, "/comments"), object{"body": "Hello"}).want(201)
	succeed(w.repo.MarkReady("maintainer", pull))
	succeed(w.repo.ClosePull("maintainer", pull))
	succeed(w.repo.ReopenPull("maintainer", pull))
	succeed(w.repo.EditPull("maintainer", pull, "Better"))
	succeed(w.repo.Review("maintainer", pull, "changes_requested", "", Inline{Path: "a", Line: 1, Body: "Why?"}))
	succeed(w.repo.ReplyInThread("outsider", w.repo.Threads(pull)[0].ID, "Because"))
	head := w.push("topic", "b", "b")
	succeed(w.repo.FinishCI(head, "success"))
	succeed(w.repo.Merge("maintainer", pull, "merge"))
	w.swap(w.repo, "topic", head, zeroSHA, true)
	other := must(w.hub.CreateRepo("octo-org/gadgets", Seed{}))
	succeed(issue.Transfer("maintainer", other))
	succeed(must(other.OpenIssue("outsider", "Spam", "")).Delete("maintainer"))
	succeed(other.Remove())
	succeed(other.Add())
	succeed(other.Rename("gizmos"))
	succeed(other.Transfer("other-org"))
	other.Archive()
	succeed(other.Delete())
	w.repo.Suspend()
	w.repo.Unsuspend()
	succeed(w.repo.Uninstall())
}

func TestEveryActionSendsASignedWebhook(t *testing.T) {
	w := newWorld(t)
	w.receive(func(reply http.ResponseWriter, r *http.Request) {
		w.hub.Requests() // would block if the hub's lock were held
		signature := hmac.New(sha256.New, []byte(w.hub.WebhookSecret))
		must(io.Copy(signature, r.Body))
		if r.Header.Get("X-Hub-Signature-256") == fmt.Sprintf("sha256=%x", signature.Sum(nil)) && r.Header.Get("X-GitHub-Event") != "" {
			reply.WriteHeader(http.StatusAccepted)
		}
	})
	w.causeEveryWebhook()
	equal(t, w.events(), strings.Fields(`installation.created issues.opened issues.labeled issues.unlabeled issues.labeled issues.edited
		issue_comment.created issue_comment.edited issue_comment.deleted issues.closed push pull_request.opened issue_comment.created
		pull_request.ready_for_review pull_request.closed pull_request.reopened pull_request.edited
		pull_request_review.submitted pull_request_review_comment.created pull_request_review.submitted pull_request_review_comment.created
		push pull_request.synchronize workflow_run.completed pull_request.closed push push
		installation_repositories.added issues.transferred issues.opened issues.opened issues.deleted
		installation_repositories.removed installation_repositories.added repository.renamed
		installation_repositories.removed installation.created repository.transferred repository.archived repository.deleted
		installation.suspend installation.unsuspend installation.deleted`))

	deliveries := w.hub.Deliveries()[1:] // the App was installed before the receiver was set
	for _, delivery := range deliveries {
		equal(t, delivery.Status, http.StatusAccepted)
		moved := strings.Contains(string(delivery.Body), "other-org/gizmos") && textAt(delivery.Body, "action") != "removed"
		equal(t, textAt(delivery.Body, "installation.id") != fmt.Sprint(w.repo.InstallationID), moved)
	}
	labeled, edited := deliveries[3].Body, deliveries[4].Body
	equal(t, textAt(labeled, "sender.type")+" "+textAt(labeled, "label.name")+" "+textAt(labeled, "issue.body"), "Bot bug <nil>")
	equal(t, textAt(edited, "changes.title.from"), "Bug")
	if before, after := textAt(labeled, "issue.updated_at"), textAt(edited, "issue.updated_at"); before >= after {
		t.Errorf("labelled at %s, but then edited at %s", before, after)
	}
}

func TestLabelsOfANewIssueArriveAtOnce(t *testing.T) {
	w := newWorld(t)
	var arrived sync.WaitGroup
	arrived.Add(4)
	w.receive(func(http.ResponseWriter, *http.Request) {
		arrived.Done()
		arrived.Wait()
	})
	must(w.repo.OpenIssue("outsider", "Bug", "", "a", "b", "c"))
	equal(t, len(w.hub.Deliveries()[1:]), 4)
	for _, delivery := range w.hub.Deliveries()[1:] {
		equal(t, delivery.Status, http.StatusOK)
		equal(t, textAt(delivery.Body, "issue.labels.*.name"), "a,b,c")
	}
}

func TestRedeliveryKeepsTheGUID(t *testing.T) {
	w := newWorld(t)
	must(w.repo.OpenIssue("outsider", "Bug", ""))
	missed := w.hub.Deliveries()[1]
	guids := make(chan string, 1)
	w.receive(func(_ http.ResponseWriter, r *http.Request) { guids <- r.Header.Get("X-GitHub-Delivery") })
	succeed(w.hub.Redeliver(missed.GUID))
	equal(t, <-guids, missed.GUID)
	equal(t, w.hub.Deliveries()[1:], []Delivery{{missed.GUID, "issues", missed.Body, 0}, {missed.GUID, "issues", missed.Body, 200}})
	if w.hub.Redeliver("unknown") == nil {
		t.Error("an unknown delivery was sent")
	}
}
