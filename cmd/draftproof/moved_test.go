package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func (w *world) withSignIn() *world {
	w.env["DRAFTPROOF_CLIENT_ID"], w.env["DRAFTPROOF_CLIENT_SECRET"] = fakehub.ClientID, fakehub.ClientSecret
	return w
}

// signIn goes through GitHub, and returns a function that reads a path of the service as that person.
func (w *world) signIn(login string) (read func(path string) string) {
	site := "http://" + w.address
	w.hub.SetCallbackURLs(site + "/auth/github/callback")
	jar, err := cookiejar.New(nil)
	w.must(err)
	visit := func(method, address string, form url.Values) (landed, text string) {
		request, err := http.NewRequestWithContext(w.t.Context(), method, address, strings.NewReader(form.Encode()))
		w.must(err)
		reply, err := (&http.Client{Jar: jar}).Do(request)
		w.must(err)
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		w.must(err)
		if reply.StatusCode != http.StatusOK {
			w.t.Fatalf("%s gave %d:\n%s", address, reply.StatusCode, body)
		}
		return reply.Request.URL.String(), string(body)
	}
	page, _ := visit(http.MethodGet, site+"/auth/github", nil)
	visit(http.MethodPost, page, url.Values{"login": {login}})
	return func(path string) string {
		_, text := visit(http.MethodGet, site+path, nil)
		return text
	}
}

func TestTheOldRepositorySeesOnlyThatAnIssueMoved(t *testing.T) {
	w := newWorld(t).withSignIn().start()
	repo, private := w.newRepo(nil), w.newRepoAs("octo-org/merger", "cutover", nil)
	repo.Grant("contractor", "write")
	issue, _ := w.atWork(repo)
	w.must(issue.Transfer("maintainer", private))
	contains(t, w.comment(issue.MovedTo()), "**Stopped.**", "moved")

	read := w.signIn("contractor")
	export := read("/api/v1/audit/export?content_bytes=1000000")
	contains(t, export, "issues.transferred", "moved to another repository")
	for _, shown := range []string{
		export, read("/"), read("/runs/1?all"), read("/audit"), read("/api/v1/runs/1"),
		w.succeeds("audit", "--repo", "octo-org/calculator", "--json", "--content"),
	} {
		lacks(t, shown, "merger", "cutover", "new_issue", fmt.Sprintf(`"repository_id":%d`, private.ID))
	}
	lacks(t, w.value(`SELECT string_agg(convert_from(event, 'UTF8'), '') FROM deliveries WHERE convert_from(event, 'UTF8') LIKE '%issues.transferred%'`), "merger", "cutover")
	contains(t, w.signIn("maintainer")("/api/v1/audit?repo=octo-org/merger"), "comment.edit")
}
