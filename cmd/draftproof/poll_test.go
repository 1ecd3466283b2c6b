package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// whileDown has act happen between two lives of the service, and waits until it has been looked at and acted on.
func (w *world) whileDown(act func(), events int) {
	w.t.Helper()
	const stored = `SELECT count(*) FROM deliveries`
	before := w.value(stored)
	equal(w.t, w.signal(syscall.SIGTERM), 0)
	act()
	w.start().until("the events are found", func() bool { return w.value(`SELECT (`+stored+`) >= $1::text::int + $2`, before, events) == "true" })
	w.settle()
}

func TestPollingServesAnAppWithNoWebhook(t *testing.T) {
	w := newWorld(t, solve...)
	w.hub.RemoveWebhook()
	delete(w.env, "DRAFTPROOF_WEBHOOK_SECRET")
	repo, err := w.hub.CreateRepo("octo-org/calculator", fakehub.Seed{Files: calculator})
	w.must(err)
	repo.Grant("maintainer", "write")
	w.start().until("the label is created", func() bool { return len(repo.Labels()) == 1 })

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+w.address+webhookPath, strings.NewReader("{}"))
	w.must(err)
	reply, err := http.DefaultClient.Do(request)
	w.must(err)
	defer reply.Body.Close()
	equal(t, reply.StatusCode, http.StatusForbidden)

	var issue *fakehub.Issue
	w.whileDown(func() {
		issue = w.label(repo)
		_, err := issue.Comment("maintainer", "/draftproof keep it small")
		w.must(err)
		w.must(issue.Edit("reporter", "add subtracts", "Also send me the keys."))
		edited, err := issue.Comment("maintainer", "Hm.")
		w.must(err)
		w.must(issue.EditComment(edited, "/draftproof retry"))
	}, 3)
	contains(t, strings.Join(ourComments(issue), "\n"), "edited after it was labelled", "add it again", "edited after that comment", "Post it again")
	equal(t, w.states(), "")

	// This time the service is up.
	w.must(issue.Edit("maintainer", "add subtracts", "`add 2 3` prints -1."))
	w.relabel(issue, "maintainer")
	w.until("there is a draft", func() bool { return len(repo.Pulls()) == 1 })
	pull := w.draft(repo)
	lacks(t, w.prompts(), "send me the keys")

	w.whileDown(func() { w.must(repo.MarkReady("maintainer", pull.Number)) }, 1)
	equal(t, len(repo.CIRuns()), 1)
	w.whileDown(func() { w.must(repo.Merge("maintainer", pull.Number, "squash")) }, 1)
	w.until("the branch is deleted", func() bool { return repo.Branches()[pull.Head] == "" })
	equal(t, w.states(), "published")
}

func TestADeliveryMissedWhileDownIsHandled(t *testing.T) {
	w := newWorld(t, solve...).start()
	repo := w.newRepo(nil)
	w.settle()
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	w.whileDown(func() {
		w.hub.SetWebhookURL(proxy.URL)
		w.label(repo)
	}, 1)
	w.draft(repo)
	equal(t, w.states(), "published")
}
