package web

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/fakehub"
)

const runsPath = apiPath + "/runs"

func (v *visitor) cookies() []*http.Cookie {
	site, err := url.Parse(v.f.url)
	v.f.check(err)
	return v.client.Jar.Cookies(site)
}

// twin holds the cookies that v has now, whatever becomes of v's.
func (v *visitor) twin() *visitor {
	twin := v.f.nobody()
	var pairs []string
	for _, cookie := range v.cookies() {
		pairs = append(pairs, cookie.String())
	}
	twin.header.Set("Cookie", strings.Join(pairs, "; "))
	return twin
}

func (f *fixture) text(sql string) (text string) {
	f.t.Helper()
	f.check(f.db.QueryRow(f.t.Context(), sql).Scan(&text))
	return text
}

func TestSignInIsRefused(t *testing.T) {
	f := start(t)
	withParameter := func(address, name, value string) string {
		parsed, err := url.Parse(address)
		f.check(err)
		values := parsed.Query()
		values.Set(name, value)
		parsed.RawQuery = values.Encode()
		return parsed.String()
	}
	for _, c := range []struct {
		name, says string
		callback   func(v *visitor) string
	}{
		{"a wrong state", "did not start in this browser", func(v *visitor) string {
			return withParameter(v.authorize("maintainer", "/"), "state", "other")
		}},
		{"another browser's sign-in", "did not start in this browser", func(*visitor) string {
			return f.nobody().authorize("maintainer", "/")
		}},
		{"no state on either side", "did not start in this browser", func(*visitor) string {
			return withParameter(f.nobody().authorize("maintainer", "/"), "state", "")
		}},
		{"a code made for another verifier", "refused the sign-in code", func(v *visitor) string {
			stolen, err := url.Parse(f.nobody().authorize("maintainer", "/"))
			f.check(err)
			return withParameter(v.authorize("neighbour", "/"), "code", stolen.Query().Get("code"))
		}},
		{"a replayed code", "refused the sign-in code", func(v *visitor) string {
			callback := v.authorize("maintainer", "/")
			v.twin().get(callback).want(t, http.StatusSeeOther)
			return callback
		}},
		{"a cancelled sign-in", "not authorised", func(v *visitor) string { return v.authorize("", "/") }},
		{"a reader", "write access to no repository", func(v *visitor) string { return v.authorize("reader", "/") }},
		{"an outsider", "write access to no repository", func(v *visitor) string { return v.authorize("outsider", "/") }},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := f.nobody()
			v.get(c.callback(v)).want(t, http.StatusForbidden, c.says)
			v.get(runsPath).want(t, http.StatusUnauthorized)
		})
	}
	if got := f.text(`SELECT count(*)::text FROM audit_log WHERE action = 'session.start'`); got != "1" {
		t.Errorf("%s sign-ins are on the record, want only the code's first use", got)
	}
}

func TestSignInSaysWhatIsWrongWithItsSettings(t *testing.T) {
	f := start(t, func(c *Config) { c.ClientSecret = "stale" })
	v := f.nobody()
	v.get(v.authorize("maintainer", "/")).want(t, http.StatusForbidden, "DRAFTPROOF_CLIENT_SECRET")

	off := f.anotherProcess(func(c *Config) { c.ClientID, c.ClientSecret, c.AdminToken = "", "", "" })
	off.nobody().get(githubPath).want(t, http.StatusNotFound, "DRAFTPROOF_CLIENT_ID")
	off.nobody().get(CallbackPath).want(t, http.StatusNotFound)
	for _, token := range []string{"", " ", adminToken, off.handler.server.operatorKey} {
		off.bearer(token).get(runsPath).want(t, http.StatusUnauthorized, "DRAFTPROOF_ADMIN_TOKEN")
		off.nobody().post(signInPath, url.Values{"token": {token}}).want(t, http.StatusUnauthorized)
	}

	for _, token := range []string{adminToken[:MinAdminTokenLength-1], adminToken + " x", adminToken + "é"} {
		if _, err := New(Config{PublicURL: f.url, AdminToken: token}); err == nil || strings.Contains(err.Error(), token) {
			t.Errorf("the admin token %q gave %v", token, err)
		}
	}
}

func TestSignInReturnsOnlyToThisSite(t *testing.T) {
	f := start(t)
	for next, want := range map[string]string{
		"/audit?repo=a%2Fb&since=7d": "/audit?repo=a%2Fb&since=7d", "": "/",
		"https://elsewhere.example": "/", "//elsewhere.example": "/", `/\elsewhere.example`: "/", "/\t/elsewhere.example": "/",
		`/./\elsewhere.example`: "/", "javascript:alert(1)": "/",
	} {
		v := f.nobody()
		for way, reply := range map[string]response{
			"GitHub":    v.get(v.authorize("maintainer", next)),
			"the token": v.post(signInPath, url.Values{"token": {adminToken}, "next": {next}}),
			"a link":    v.get(f.handler.OneTimeLink() + "&next=" + url.QueryEscape(next)),
		} {
			if got := reply.want(t, http.StatusSeeOther).header.Get("Location"); got != want {
				t.Errorf("by %s, %q led to %q, want %q", way, next, got, want)
			}
		}
	}
}

func TestLocalPathNeverNamesAHost(t *testing.T) {
	asBrowsersRead := strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "")
	rapid.Check(t, func(t *rapid.T) {
		next := rapid.StringOf(rapid.RuneFrom([]rune("//\\.\t\r\n :@a?#"))).Draw(t, "next")
		if read := asBrowsersRead.Replace(localPath(next)); !strings.HasPrefix(read, "/") || strings.HasPrefix(read, "//") {
			t.Fatalf("a browser reads %q", read)
		}
	})
}

func TestNoCredentialIsStoredOrLogged(t *testing.T) {
	f := start(t)
	person, operator := f.person("maintainer"), f.operator()
	f.bearer(adminToken+"-mistyped").get(runsPath).want(t, http.StatusUnauthorized)
	token := f.hub.UserTokens()[0].Value
	f.ageSessions()
	f.hub.Inject(fakehub.Fault{Operation: "apps/list-installations-for-authenticated-user", Status: http.StatusForbidden, Message: "proxy refused Bearer " + token})
	shown := person.get(runsPath).want(t, http.StatusServiceUnavailable).body
	v := f.nobody()
	callback := v.authorize("maintainer", "/")
	f.hub.Inject(fakehub.Fault{Operation: fakehub.OperationExchange, Status: http.StatusBadGateway, Message: "could not send " + fakehub.ClientSecret})
	shown += v.get(callback).want(t, http.StatusBadGateway).body

	if !strings.Contains(f.logs.String(), "proxy refused") {
		t.Errorf("the log lacks the cause:\n%s", f.logs)
	}
	kept := shown + f.logs.String() + f.text(`SELECT concat((SELECT string_agg(s::text, '') FROM sessions s),
		(SELECT string_agg(l::text, '') FROM audit_log l), (SELECT string_agg(c::text, '') FROM audit_content c))`)
	for _, secret := range []string{token, adminToken, fakehub.ClientSecret, person.cookies()[0].Value, operator.cookies()[0].Value} {
		if strings.Contains(kept, secret) || strings.Contains(kept, hex.EncodeToString([]byte(secret))) {
			t.Errorf("%q is in:\n%s", secret, kept)
		}
	}
}

func TestCookiesBehindAnHTTPSProxy(t *testing.T) {
	f := start(t, func(c *Config) { c.PublicURL = "https://draftproof.example/" })
	v := f.nobody()
	v.header.Set("Origin", "https://draftproof.example")
	reply := v.post(signInPath, url.Values{"token": {adminToken}}).want(t, http.StatusSeeOther)
	cookie, err := http.ParseSetCookie(reply.header.Get("Set-Cookie"))
	f.check(err)
	if !strings.HasPrefix(cookie.Name, "__Host-") || !cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %v", cookie)
	}
	leaving := f.nobody().get(githubPath).header.Get("Location")
	if !strings.Contains(leaving, url.QueryEscape("https://draftproof.example"+CallbackPath)) {
		t.Errorf("GitHub is not told the public URL: %s", leaving)
	}
}

func TestOneTimeLinkWorksOnce(t *testing.T) {
	f := start(t, func(c *Config) { c.AdminToken = "" })
	link, first, second := f.handler.OneTimeLink(), f.nobody(), f.nobody()
	second.get(linkPath).want(t, http.StatusForbidden)
	first.get(link).want(t, http.StatusSeeOther)
	first.get(link).want(t, http.StatusSeeOther)
	first.get(runsPath).want(t, http.StatusOK)
	second.get(link).want(t, http.StatusForbidden, "has been used")
	second.get(runsPath).want(t, http.StatusUnauthorized)
}

func TestWrongTokensShutNobodyElseOut(t *testing.T) {
	f := start(t)
	f.handler.server.tokenFailures.every = time.Hour
	for n := range failureBurst {
		stranger := f.bearer(fmt.Sprint("wrong-", n))
		stranger.header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", n))
		stranger.get(runsPath).want(t, http.StatusUnauthorized)
	}
	f.nobody().post(signInPath, url.Values{"token": {"wrong"}}).want(t, http.StatusTooManyRequests)
	if f.bearer("wrong").get(runsPath).want(t, http.StatusTooManyRequests).header.Get("Retry-After") == "" {
		t.Error("the reply does not say when to come back")
	}
	for _, v := range []*visitor{f.bearer(adminToken), f.operator(), f.person("maintainer")} {
		v.get(runsPath).want(t, http.StatusOK)
	}
}

func TestFailedSignInsWithGitHubAreLimited(t *testing.T) {
	f := start(t)
	f.handler.server.githubFailures.every = time.Hour
	v := f.nobody()
	for range failureBurst {
		v.get(v.authorize("outsider", "/")).want(t, http.StatusForbidden)
	}
	v.get(v.authorize("outsider", "/")).want(t, http.StatusTooManyRequests)
	f.bearer("wrong").get(runsPath).want(t, http.StatusUnauthorized)
}
