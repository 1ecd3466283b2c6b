//go:build contract

package fakehub

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub/contract"
)

func TestContractEveryEndpoint(t *testing.T) {
	var succeeded sync.Map
	observe := contract.Observer(t)
	w := newWorldWith(t, Config{Observe: func(r *http.Request, request []byte, status int, header http.Header, reply []byte) {
		observe(r, request, status, header, reply)
		if operation, err := contract.CheckExchange(r, request, status, header, reply); err == nil && (status/100 == 2 || status == http.StatusFound) {
			succeeded.Store(operation, true)
		}
	}})
	issue := must(w.repo.OpenIssue("outsider", "Bug", "", "bug"))
	must(issue.Comment("outsider", "Me too"))
	w.repo.Grant("maintainer", "maintain")
	w.repo.AddRuleset(Ruleset{Include: []string{"~ALL"}, AppCanBypass: true, Rules: strings.Fields(
		"creation update deletion non_fast_forward pull_request required_status_checks required_signatures branch_name_pattern code_scanning")})

	w.asApp().get("/api/v3/app").want(200)
	w.asApp().get(repoAPI + "/installation").want(200)
	w.mint(w.repo, object{"repository_ids": []int64{w.repo.ID}, "permissions": object{"checks": "read"}}).do("DELETE", "/api/v3/installation/token", nil).want(204)
	comment := w.post(repoAPI+"/issues/1/comments", object{"body": "Working"}).want(201).text("id")
	w.do("PATCH", repoAPI+"/issues/comments/"+comment, object{"body": "Done"}).want(200)
	blob := w.post(repoAPI+"/git/blobs", object{"content": "AA==", "encoding": "base64"}).want(201).text("sha")
	w.makeTree(w.tree, file("a/b", "c"), deletion("README.md"), object{"path": "zero", "mode": "100755", "sha": blob}).want(201)
	head := w.commit(w.base, "Fix", nil)
	w.branch("fix/語#1", head).want(201)
	const branch = "fix/%E8%AA%9E%231"
	pull := object{"title": "Fix", "head": "fix/語#1", "base": "main", "draft": true}
	w.post(repoAPI+"/pulls", pull).want(201)
	w.post(repoAPI+"/check-runs", object{"name": "Proof", "head_sha": head, "conclusion": "neutral", "output": object{"title": "T", "summary": "S"}}).want(201)
	w.post(repoAPI+"/check-runs", object{"name": "Later", "head_sha": head}).want(201)
	ruleset, _, _ := strings.Cut(w.get(repoAPI+"/rules/branches/"+branch).want(200).text("*.ruleset_id"), ",")
	for _, path := range []string{
		"", "/collaborators/maintainer/permission", "/collaborators/outsider/permission", "/rulesets/" + ruleset,
		"/issues/1", "/issues/2", "/issues/1/comments?per_page=1", "/pulls?state=all", "/pulls/2",
		"/git/ref/heads/" + branch, "/git/matching-refs/heads/fix", "/git/commits/" + head, "/git/commits/" + w.base,
		"/commits/" + branch + "/check-runs",
	} {
		w.get(repoAPI + path).want(200)
		w.get(fmt.Sprint("/api/v3/repositories/", w.repo.ID, path)).want(200)
	}

	w.do("PATCH", repoAPI+"/pulls/2", object{"body": "Better"}).want(200)
	w.post(repoAPI+"/pulls/2/requested_reviewers", object{"reviewers": []string{"maintainer"}}).want(201)
	w.post(repoAPI+"/pulls/2/requested_reviewers", object{"reviewers": []string{"outsider"}}).want(422)
	w.push("fix/語#1", "a", "1\n2\n")
	succeed(w.repo.Review("maintainer", 2, "commented", "", Inline{Path: "a", StartLine: 1, Line: 2, Body: "Why?"}, Inline{Path: "a", Body: "Rename it"}))
	thread := fmt.Sprint(w.repo.Threads(2)[0].ID)
	w.post(repoAPI+"/pulls/2/comments/"+thread+"/replies", object{"body": "Because"}).want(201)
	for _, status := range []int{201, 200} {
		w.post(repoAPI+"/pulls/comments/"+thread+"/reactions", object{"content": "eyes"}).want(status)
		w.post(repoAPI+"/issues/comments/"+comment+"/reactions", object{"content": "eyes"}).want(status)
	}
	succeed(w.repo.FinishCI(w.push("fix/語#1", "a", "changed\n"), "failure", Job{"test", "failure", "FAIL"}))
	job := w.get(repoAPI + "/actions/runs/" + textAt(w.last("workflow_run.completed"), "workflow_run.id") + "/jobs").want(200).text("jobs.*.id")
	w.get(repoAPI + "/actions/jobs/" + job + "/logs").want(302)
	w.get(repoAPI + "/compare/main..." + branch + "?per_page=1").want(200)
	w.get(repoAPI + "/commits?sha=" + head).want(200)
	w.get(repoAPI + "/pulls/2/comments").want(200)
	for _, path := range []string{"/issues?state=all", "/issues/1/events", "/pulls/2/reviews", "/actions/runs", "/activity"} {
		w.get(repoAPI + path).want(200)
	}
	w.get("/api/v3/installation/repositories").want(200)
	w.get("/api/v3/users/" + AppSlug + "%5Bbot%5D").want(200)
	w.post(repoAPI+"/labels", object{"name": "automated"}).want(201)
	w.post(repoAPI+"/issues/2/labels", object{"labels": []string{"automated"}}).want(200)
	review, _, _ := strings.Cut(w.get(repoAPI+"/pulls/2/reviews").text("*.id"), ",")
	for _, path := range []string{"/labels/automated", "/issues/comments/" + comment, "/pulls/comments/" + thread, "/pulls/2/reviews/" + review} {
		w.get(repoAPI + path).want(200)
	}
	receiver := httptest.NewServer(http.NotFoundHandler())
	defer receiver.Close()
	w.hub.SetWebhookURL(receiver.URL)
	must(issue.Comment("outsider", "Still"))
	delivery, _, _ := strings.Cut(w.asApp().get("/api/v3/app/hook/deliveries").want(200).text("*.id"), ",")
	for _, path := range []string{"/installations", "/hook/config", "/hook/deliveries/" + delivery} {
		w.asApp().get("/api/v3/app" + path).want(200)
	}

	w.asApp().do("PATCH", "/api/v3/app/hook/config", object{"secret": w.hub.WebhookSecret}).want(200)
	w.post(repoAPI+"/labels", object{"name": "triage", "color": "ededed"}).want(201)
	w.get(repoAPI + "/labels/triage").want(200)
	w.get(repoAPI + "/branches/main").want(200)
	w.hub.locked(func() {
		w.hub.registrations.code = "from-the-browser"
		w.hub.oauth.tokens = []UserToken{{Value: "ghu_signed-in", Login: "maintainer"}}
	})
	w.post("/api/v3/app-manifests/from-the-browser/conversions", nil).want(201)
	for _, path := range []string{"", "/installations", fmt.Sprint("/installations/", w.repo.InstallationID, "/repositories")} {
		w.holding("ghu_signed-in").get("/api/v3/user" + path).want(200)
	}

	w.post(repoAPI+"/pulls", pull).want(422)
	w.post(repoAPI+"/pulls", merge(pull, object{"head": "absent"})).want(422)
	w.branch("main", head).want(422)
	w.makeTree(w.tree, file(".github/workflows/ci.yml", "")).want(403)
	w.get(repoAPI + "/issues/9").want(404)
	w.asApp().post(tokensPath(w.repo), object{"permissions": object{"workflows": "write"}}).want(422)
	succeed(w.repo.MarkReady("maintainer", 2))
	succeed(w.repo.Merge("maintainer", 2, "squash"))
	w.get(repoAPI + "/pulls/2").want(200)
	succeed(issue.Delete("maintainer"))
	w.get(repoAPI + "/issues/1").want(410)
	w.hub.Inject(Fault{})
	w.get(repoAPI).want(0)
	succeed(w.repo.Rename("sprockets"))
	w.get(repoAPI).want(301)

	// The description at hand lacks these two, so they are not held to it.
	undescribed := map[string]bool{"issues/delete-comment": true, "pulls/delete-review-comment": true}
	for _, route := range routes() {
		if _, ok := succeeded.Load(route.operation); !ok && !undescribed[route.operation] && strings.HasPrefix(route.path.String(), "^"+restPrefix) {
			t.Errorf("%s was not seen to succeed", route.operation)
		}
	}
}

func TestContractEveryWebhook(t *testing.T) {
	w := newWorld(t)
	w.causeEveryWebhook()
	for _, delivery := range w.hub.Deliveries() {
		if err := contract.CheckWebhook(delivery.Event, delivery.Body); err != nil {
			t.Error(err)
		}
	}
	wrong := bytes.Replace(w.last("issues.unlabeled"), []byte(`"number":1`), []byte(`"number":"1"`), 1)
	if err := contract.CheckWebhook("issues", wrong); err == nil || !strings.Contains(err.Error(), "number") {
		t.Errorf("a wrong payload gave: %v", err)
	}
}

// complaints stands in for a test that is meant to fail.
type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestContractRejectsWrongExchanges(t *testing.T) {
	const request, reply = `{"content": "x"}`, `{"sha": "1", "url": "u"}`
	for _, c := range []struct {
		path, request string
		status        int
		reply, want   string
	}{
		{"/git/blobs", request, 201, reply, ""},
		{"/git/blobs", `{"content": 1}`, 201, reply, "the request breaks git/create-blob"},
		{"/git/blobs", `{}`, 0, "", "the request breaks git/create-blob"},
		{"/git/blobs?force=1", request, 201, reply, `no parameter "force"`},
		{"/git/blobs", request, 201, `{"url": "u"}`, "the reply breaks git/create-blob"},
		{"/git/blobs", request, 200, reply, "status 200"},
		{"/git/blob", request, 201, reply, "no operation"},
	} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, repoAPI+c.path, nil)
		r.Header.Set("Content-Type", "application/json")
		got := &complaints{TB: t}
		contract.Observer(got)(r, []byte(c.request), c.status, r.Header, []byte(c.reply))
		if !strings.Contains(got.text, c.want) || (got.text == "") != (c.want == "") {
			t.Errorf("%+v gave %q", c, got.text)
		}
	}
}
