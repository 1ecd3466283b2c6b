package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestSigningInThroughTheBinary(t *testing.T) {
	const token = "an-admin-token-that-is-long-enough"
	w := newWorld(t)
	w.env["DRAFTPROOF_ADMIN_TOKEN"], w.env["DRAFTPROOF_CLIENT_ID"] = "short", fakehub.ClientID
	if output, code := w.cli("serve"); code != 1 || !strings.Contains(output, "needs 32") || !strings.Contains(output, "go together") {
		t.Fatalf("exit status %d:\n%s", code, output)
	}
	delete(w.env, "DRAFTPROOF_ADMIN_TOKEN")
	w.env["DRAFTPROOF_ADMIN_TOKEN_FILE"], w.env["DRAFTPROOF_CLIENT_SECRET"] = w.file("token", "\uFEFF"+token+"\r\n"), fakehub.ClientSecret
	repo, err := w.hub.CreateRepo("octo-org/shop", fakehub.Seed{})
	w.must(err)
	repo.Grant("maintainer", "write")
	site := "http://" + w.start().address
	w.hub.SetCallbackURLs(site + "/auth/github/callback")

	jar, err := cookiejar.New(nil)
	w.must(err)
	visit := func(method, address, bearer string, form url.Values, status int, shows string) (landed string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
		w.must(err)
		if bearer != "" {
			request.Header.Set("Authorization", "Bearer "+bearer)
		}
		reply, err := (&http.Client{Jar: jar}).Do(request)
		w.must(err)
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		w.must(err)
		if reply.StatusCode != status || !strings.Contains(string(body), shows) {
			t.Fatalf("%s gave %d:\n%s", address, reply.StatusCode, body)
		}
		return reply.Request.URL.String()
	}
	visit(http.MethodGet, site+"/api/v1/runs/1", "", nil, http.StatusUnauthorized, "Bearer")
	visit(http.MethodGet, site+"/", "", nil, http.StatusOK, site+"/auth/github")
	page := visit(http.MethodGet, site+"/auth/github", "", nil, http.StatusOK, "Authorize")
	visit(http.MethodPost, page, "", url.Values{"login": {"maintainer"}}, http.StatusOK, "maintainer")
	row := w.value(`SELECT id::text FROM audit_log WHERE action = 'session.start'`)
	visit(http.MethodGet, site+"/api/v1/audit/"+row, "", nil, http.StatusNotFound, "write access")
	visit(http.MethodGet, site+"/api/v1/audit/"+row, token, nil, http.StatusOK, `"actor":"maintainer"`)

	for _, secret := range []string{token, fakehub.ClientSecret, w.hub.UserTokens()[0].Value} {
		if strings.Contains(w.logs.String(), secret) {
			t.Errorf("the log has %q", secret)
		}
	}
}
