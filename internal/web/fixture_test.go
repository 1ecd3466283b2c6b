package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const (
	adminToken = "an-admin-token-that-is-long-enough"
	shopName   = "octo-org/shop"
	blogName   = "octo-org/blog"
)

// fixture is a server on a migrated database, with a local GitHub. There "maintainer" writes to shop,
// "neighbour" writes to blog and reads shop, and "reader" reads shop.
type fixture struct {
	t          testing.TB
	url        string
	db         *pgxpool.Pool
	audit      audit.Log
	hub        *fakehub.Hub
	shop, blog *fakehub.Repo
	handler    *Handler
	controls   *pressedControls
	logs       *lockedBuffer
}

// start applies each change to the configuration before the server is made.
func start(t testing.TB, changes ...func(*Config)) *fixture {
	t.Helper()
	f := &fixture{t: t, db: schematest.New(t), audit: audit.Log{Redactor: redact.New()}, controls: &pressedControls{}, logs: &lockedBuffer{}}
	var err error
	f.hub, err = fakehub.Start(fakehub.Config{Dir: t.TempDir()})
	f.check(err)
	t.Cleanup(f.hub.Close)
	f.shop, err = f.hub.CreateRepo(shopName, fakehub.Seed{})
	f.check(err)
	f.blog, err = f.hub.CreateRepo(blogName, fakehub.Seed{})
	f.check(err)
	f.shop.Grant("maintainer", "write")
	f.shop.Grant("reader", "read")
	f.shop.Grant("neighbour", "triage")
	f.blog.Grant("neighbour", "admin")
	return f.anotherProcess(changes...)
}

// anotherProcess is a second server on the same database and GitHub.
func (f fixture) anotherProcess(changes ...func(*Config)) *fixture {
	github, err := app.New(app.Config{WebURL: f.hub.URL, AppID: f.hub.AppID, PrivateKey: f.hub.PrivateKey})
	f.check(err)
	server := httptest.NewUnstartedServer(nil)
	f.url = "http://" + server.Listener.Addr().String()
	config := Config{
		DB: f.db, Audit: f.audit, Log: slog.New(slog.NewTextHandler(f.logs, nil)), Controls: f.controls, PublicURL: f.url,
		AdminToken: adminToken, App: github, ClientID: fakehub.ClientID, ClientSecret: fakehub.ClientSecret,
	}
	for _, change := range changes {
		change(&config)
	}
	f.handler, err = New(config)
	f.check(err)
	server.Config.Handler = f.handler
	server.Start()
	f.t.Cleanup(server.Close)
	f.t.Cleanup(f.handler.Close)
	return &f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) exec(sql string, args ...any) {
	f.t.Helper()
	_, err := f.db.Exec(f.t.Context(), sql, args...)
	f.check(err)
}

// addRun stores a run that "maintainer" asked for in shopName or blogName, and returns the scope of its rows.
func (f *fixture) addRun(repository string, issue int, state store.State) audit.Scope {
	f.t.Helper()
	repo := map[string]*fakehub.Repo{shopName: f.shop, blogName: f.blog}[repository]
	scope := audit.Scope{RepositoryID: repo.ID, Repository: repository, Issue: issue, Actor: "maintainer"}
	f.check(f.db.QueryRow(f.t.Context(), `
		INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, state, lease_until, ended_at)
		VALUES ($1, $2, $3, $4, $5, gen_random_uuid(), $6, now() + interval '1 hour',
			CASE WHEN $6 NOT IN ('queued', 'attempting', 'publishing') THEN now() END)
		RETURNING id`, repo.InstallationID, repo.ID, repository, issue, scope.Actor, string(state)).Scan(&scope.RunID))
	return scope
}

// addRow puts an action on the record and returns its row's id.
func (f *fixture) addRow(scope audit.Scope, action record.Action) (id int64) {
	f.t.Helper()
	f.check(f.audit.Append(f.t.Context(), f.db, scope, action))
	f.check(f.db.QueryRow(f.t.Context(), `SELECT max(id) FROM audit_log WHERE action = $1`, string(action.Name)).Scan(&id))
	return id
}

// ageSessions makes every session due for its recheck.
func (f *fixture) ageSessions() {
	f.exec(`UPDATE sessions SET checked_at = checked_at - interval '3 minutes 1 second'`)
}

// visitor keeps cookies and follows no redirect.
type visitor struct {
	f      *fixture
	client *http.Client
	header http.Header
}

type response struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) nobody() *visitor {
	jar, err := cookiejar.New(nil)
	f.check(err)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &visitor{f: f, client: &http.Client{Jar: jar, CheckRedirect: stay}, header: http.Header{}}
}

// bearer sends a token in the Authorization header.
func (f *fixture) bearer(token string) *visitor {
	v := f.nobody()
	v.header.Set("Authorization", "Bearer "+token)
	return v
}

// operator has signed in with the admin token's form.
func (f *fixture) operator() *visitor {
	f.t.Helper()
	v := f.nobody()
	v.post(signInPath, url.Values{"token": {adminToken}}).want(f.t, http.StatusSeeOther)
	return v
}

// person has signed in with GitHub, which takes write access to some repository.
func (f *fixture) person(login string) *visitor {
	f.t.Helper()
	v := f.nobody()
	v.get(v.authorize(login, "/")).want(f.t, http.StatusSeeOther)
	return v
}

// authorize goes through GitHub's page, and returns the address that GitHub sends the browser back to.
func (v *visitor) authorize(login, next string) string {
	v.f.t.Helper()
	page := v.get(githubPath+"?next="+url.QueryEscape(next)).want(v.f.t, http.StatusSeeOther).header.Get("Location")
	return v.post(page, url.Values{"login": {login}}).want(v.f.t, http.StatusFound).header.Get("Location")
}

func (v *visitor) get(address string) response { return v.send(get, address, "", "") }

func (v *visitor) post(address string, form url.Values) response {
	return v.send(post, address, "application/x-www-form-urlencoded", form.Encode())
}

func (v *visitor) send(method, address, mediaType, body string) response {
	v.f.t.Helper()
	reply := v.open(method, address, mediaType, body)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	v.f.check(err)
	return response{reply.StatusCode, reply.Header, string(text)}
}

// open takes a path on the server, or a whole address. The caller closes the body.
func (v *visitor) open(method, address, mediaType, body string) *http.Response {
	v.f.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = v.f.url + address
	}
	request, err := http.NewRequestWithContext(v.f.t.Context(), method, address, strings.NewReader(body))
	v.f.check(err)
	request.Header = v.header.Clone()
	if mediaType != "" {
		request.Header.Set("Content-Type", mediaType)
	}
	reply, err := v.client.Do(request)
	v.f.check(err)
	return reply
}

// want checks the status, and that the body holds each text.
func (r response) want(t testing.TB, status int, texts ...string) response {
	t.Helper()
	if r.status != status {
		t.Fatalf("got status %d, want %d:\n%s", r.status, status, r.body)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			t.Fatalf("the reply lacks %q:\n%s", text, r.body)
		}
	}
	return r
}

// pressedControls notes each call, as in "stop 7 maintainer", and answers with err.
type pressedControls struct {
	mu    sync.Mutex
	calls []string
	err   error
}

func (c *pressedControls) StopRun(_ context.Context, runID int64, by string) error {
	return c.press("stop", runID, by)
}

func (c *pressedControls) RetryRun(_ context.Context, runID int64, by string) error {
	return c.press("retry", runID, by)
}

func (c *pressedControls) press(control string, runID int64, by string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls = append(c.calls, fmt.Sprintf("%s %d %s", control, runID, by))
	return c.err
}

// take returns the calls since the last take.
func (c *pressedControls) take() (calls []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	calls, c.calls = c.calls, nil
	return calls
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
