package web

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/store"
)

func TestAccessLostOnGitHubIsLostHere(t *testing.T) {
	for _, c := range []struct {
		name   string
		lose   func(f *fixture)
		status int
	}{
		{"the role is lowered", func(f *fixture) { f.shop.Grant("maintainer", "triage") }, http.StatusNotFound},
		{"the repository leaves the installation", func(f *fixture) { f.check(f.shop.Remove()) }, http.StatusNotFound},
		{"the App is suspended", func(f *fixture) { f.shop.Suspend() }, http.StatusNotFound},
		{"the account shuts the person out", func(f *fixture) {
			f.hub.Inject(fakehub.Fault{Operation: "apps/list-installation-repos-for-authenticated-user", Status: http.StatusForbidden, Message: "SAML enforcement"})
		}, http.StatusNotFound},
		{"the authorisation is revoked", func(f *fixture) { f.hub.RevokeAuthorization("maintainer") }, http.StatusUnauthorized},
		{"GitHub gives no answer", func(f *fixture) {
			f.hub.Inject(fakehub.Fault{Status: http.StatusTooManyRequests, Times: -1})
		}, http.StatusServiceUnavailable},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := start(t)
			run := fmt.Sprint(runsPath, "/", f.addRun(shopName, 1, store.Halted).RunID)
			v := f.person("maintainer")
			calls := len(f.hub.Requests())
			v.get(run).want(t, http.StatusOK)
			if len(f.hub.Requests()) != calls {
				t.Error("GitHub was asked again at once")
			}
			c.lose(f)
			f.ageSessions()
			v.get(run).want(t, c.status)
			v.get(run).want(t, c.status)
		})
	}
}

func TestAccessGainedOnGitHubArrives(t *testing.T) {
	f := start(t)
	run := fmt.Sprint(runsPath, "/", f.addRun(blogName, 1, store.Halted).RunID)
	v := f.person("maintainer")
	f.blog.Grant("maintainer", "maintain")
	f.ageSessions()
	f.hub.Inject(fakehub.Fault{Status: http.StatusTooManyRequests})
	v.get(run).want(t, http.StatusServiceUnavailable)
	v.get(run).want(t, http.StatusOK)
}

func TestSessionsEnd(t *testing.T) {
	f := start(t)
	for _, v := range []*visitor{f.person("maintainer"), f.operator()} {
		copied := v.twin()
		copied.get(runsPath).want(t, http.StatusOK)
		v.post("/sign-out", nil).want(t, http.StatusSeeOther)
		copied.get(runsPath).want(t, http.StatusUnauthorized)
	}
	const want = "maintainer session.start, (operator) session.start, maintainer session.end, (operator) session.end"
	if got := f.text(`SELECT string_agg(actor || ' ' || action, ', ' ORDER BY id) FROM audit_log WHERE action LIKE 'session.%'`); got != want {
		t.Errorf("the record has %s", got)
	}

	operator, person := f.operator().twin(), f.person("maintainer").twin()
	operator.get(f.anotherProcess().url+runsPath).want(t, http.StatusOK)
	rotated := f.anotherProcess(func(c *Config) { c.AdminToken = strings.ToUpper(adminToken) })
	operator.get(rotated.url+runsPath).want(t, http.StatusUnauthorized)
	person.get(rotated.url+runsPath).want(t, http.StatusOK)

	f.exec(`UPDATE sessions SET operator = true`)
	person.get(runsPath).want(t, http.StatusUnauthorized)

	f.exec(`UPDATE sessions SET expires_at = expires_at - interval '8 hours'`)
	operator.get(runsPath).want(t, http.StatusUnauthorized)
	f.operator()
	if got := f.text(`SELECT count(*)::text FROM sessions`); got != "1" {
		t.Errorf("%s sessions are kept, want the expired ones gone", got)
	}
}

func TestALongReplyEndsWithItsAccess(t *testing.T) {
	for name, lose := range map[string]func(f *fixture, v *visitor){
		"a repository is lost": func(f *fixture, _ *visitor) { f.shop.Grant("maintainer", "read"); f.ageSessions() },
		"signing out":          func(_ *fixture, v *visitor) { v.post("/sign-out", nil) },
		"shutting down":        func(f *fixture, _ *visitor) { f.handler.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.handler.server.watchEvery = time.Millisecond
			endless := httptest.NewServer(f.handler.server.guard(route{who: signedIn, handle: func(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
				fmt.Fprintln(w, "begun")
				_ = http.NewResponseController(w).Flush()
				select {
				case <-r.Context().Done():
					return r.Context().Err()
				case <-time.After(time.Minute): // only turns a hang into a failure
					return nil
				}
			}}))
			defer endless.Close()
			v := f.person("maintainer")
			reply := v.twin().open(get, endless.URL, "", "")
			defer reply.Body.Close()
			body := bufio.NewReader(reply.Body)
			if line, _ := body.ReadString('\n'); line != "begun\n" {
				t.Fatalf("the reply began with %q", line)
			}
			lose(f, v)
			if _, err := io.ReadAll(body); err == nil {
				t.Error("the reply went on to its end")
			}
		})
	}
}
