package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const shopCommit = "c0ffee0123456789c0ffee0123456789c0ffee01"

// seeded has a run in shop, whose every text has "private" in it, and a row for operators alone.
type seeded struct {
	*fixture
	run audit.Scope
	row int64
}

func seed(t *testing.T) seeded {
	f := seeded{fixture: start(t)}
	f.run = f.addRun(shopName, 7, store.Published)
	f.exec(`UPDATE runs SET verdict = 'proven', reason = 'private reason', pull_number = 8, task = '{"title": "private title"}',
		outcome = '{"summary": "private summary", "proof": {"verdict": "proven", "before": {"passed": 1}, "fixed": [{"suite": "s", "name": "TestPrivate"}]}}'`)
	f.addRow(f.run, record.Action{Name: record.RunRequested, Outcome: record.Done, Detail: map[string]any{"kind": "label"}})
	f.row = f.addRow(f.run, record.Action{Name: record.FileEdit, Outcome: record.Done, Path: "private.go", Content: []byte("private content")})
	f.addRow(f.run, record.Action{Name: record.CommitCreate, Outcome: record.Done, Detail: map[string]any{"commit": shopCommit}})
	f.addRow(f.run, record.Action{Name: record.AlertSend, Outcome: record.Done, Detail: map[string]any{"alert": 1}, Content: []byte("private alert")})
	f.addRow(audit.Scope{}, record.Action{Name: record.AlertSend, Outcome: record.Done, Path: "operators-only", Detail: map[string]any{"alert": 2}, Content: []byte("operators-only")})
	return f
}

// access is what a route gives to each kind of caller.
type access struct {
	// address is the route's own unless it has a {name}. body is a form, or for MCP a message.
	address, body string
	// status is the answer to those who may, and shows what they then see of shop.
	status int
	shows  string
	// others is the answer to a signed-in person without write access to shop; 0 means the same status, with nothing of shop.
	others int
	// open routes give everybody the same. onlyToken is for the admin token's header alone.
	open, onlyToken bool
}

func (f seeded) accessByRoute() map[string]access {
	const ok, moved, hidden = http.StatusOK, http.StatusSeeOther, http.StatusNotFound
	run, row := fmt.Sprint("/runs/", f.run.RunID), fmt.Sprint("/audit/", f.row)
	return map[string]access{
		"GET /sign-in":              {open: true, status: ok},
		"POST /sign-in":             {open: true, status: http.StatusUnauthorized, body: "token=wrong"},
		"POST /sign-out":            {open: true, status: moved},
		"GET /auth/github":          {open: true, status: moved},
		"GET /auth/github/callback": {open: true, status: http.StatusForbidden},
		"GET /auth/link":            {open: true, status: http.StatusForbidden},
		"GET /static/{file}":        {open: true, status: ok, address: "/static/app.css"},

		"GET /":                 {status: ok, shows: shopName},
		"GET /runs/{id}":        {status: ok, shows: "private title", others: hidden, address: run},
		"GET /runs/{id}/events": {status: ok, shows: "private", others: hidden, address: run + "/events"},
		"POST /runs/{id}/stop":  {status: moved, others: hidden, address: run + "/stop"},
		"POST /runs/{id}/retry": {status: moved, others: hidden, address: run + "/retry"},
		"GET /audit":            {status: ok, shows: "private.go"},
		"GET /audit/export":     {status: ok, shows: "private.go", address: "/audit/export?format=csv"},
		"GET /audit/{id}":       {status: ok, shows: "private content", others: hidden, address: row},
		"GET /alerts":           {status: ok, shows: "private alert"},
		"GET /charts":           {status: ok, shows: shopName},
		"GET /pause":            {status: ok, shows: shopName},
		"POST /pause":           {status: moved, others: hidden, body: "repo=" + shopName},
		"POST /resume":          {status: moved, others: hidden, body: "repo=" + shopName},

		"GET /api/v1/openapi.json":     {status: ok},
		"GET /api/v1/runs":             {status: ok, shows: "private reason"},
		"GET /api/v1/runs/{id}":        {status: ok, shows: "private summary", others: hidden, address: apiPath + run},
		"GET /api/v1/audit":            {status: ok, shows: "private content", address: apiPath + "/audit?content_bytes=99&limit=1000"},
		"GET /api/v1/audit/export":     {status: ok, shows: "private content", address: apiPath + "/audit/export?content_bytes=99"},
		"GET /api/v1/audit/{id}":       {status: ok, shows: "private content", others: hidden, address: apiPath + row},
		"GET /api/v1/commits/{commit}": {status: ok, shows: "labelled", others: hidden, address: apiPath + "/commits/c0ffee"},
		"GET /api/v1/costs":            {status: ok, shows: shopName},
		"GET /api/v1/days":             {status: ok, shows: `"proven"`},
		"GET /api/v1/alerts":           {status: ok, shows: "private alert"},

		"GET /metrics":             {onlyToken: true, status: ok},
		"GET /debug/pprof/profile": {onlyToken: true, status: ok, address: "/debug/pprof/profile?seconds=1"},
		"GET /debug/pprof/{name}":  {onlyToken: true, status: ok, address: "/debug/pprof/goroutine?debug=1"},

		"POST /mcp": {onlyToken: true, status: ok, shows: "private reason", body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_runs"}}`},
	}
}

// eachRoute walks the real router, and fails for a route that has no case.
func (f seeded) eachRoute(t *testing.T, test func(t *testing.T, method string, c access)) {
	cases := f.accessByRoute()
	f.check(chi.Walk(f.handler.Handler.(chi.Routes), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		name := method + " " + path
		c, known := cases[name]
		if delete(cases, name); !known {
			t.Errorf("%s has no case in accessByRoute", name)
			return nil
		}
		if c.address == "" {
			c.address = path
		}
		t.Run(name, func(t *testing.T) { test(t, method, c) })
		return nil
	}))
	for name := range cases {
		t.Errorf("%s has a case but no route", name)
	}
}

// try reads no further into a live view than its first event.
func (v *visitor) try(method string, c access) response {
	mediaType := "application/x-www-form-urlencoded"
	if c.onlyToken {
		mediaType = "application/json"
	}
	v.header.Set("Accept", "application/json, text/event-stream")
	reply := v.open(method, c.address, mediaType, c.body)
	defer reply.Body.Close()
	var body []byte
	for part := make([]byte, 32<<10); ; {
		n, err := reply.Body.Read(part)
		body = append(body, part[:n]...)
		if err != nil || reply.Header.Get("Content-Type") == "text/event-stream" && strings.Contains(string(body), "\n\n") {
			return response{reply.StatusCode, reply.Header, string(body)}
		}
	}
}

func (r response) wantNone(t *testing.T, who string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if text != "" && strings.Contains(r.body, text) {
			t.Errorf("%s sees %q:\n%s", who, text, r.body)
		}
	}
}

// effects counts what a write can change.
func (f seeded) effects() string {
	return fmt.Sprint(f.controls.take(), f.text(`SELECT count(*)::text FROM audit_log WHERE action LIKE 'work.%' OR action LIKE 'session.%'`))
}

func TestEveryRouteChecksItsCaller(t *testing.T) {
	f := seed(t)
	f.handler.server.tokenFailures.every, f.handler.server.githubFailures.every = 0, 0
	// A reader cannot sign in, so this one could write when they did.
	f.shop.Grant("reader", "write")
	reader := f.person("reader")
	f.shop.Grant("reader", "read")
	f.ageSessions()
	neighbour, writer, operator := f.person("neighbour"), f.person("maintainer"), f.operator()

	proxied, forged := f.nobody(), f.nobody()
	for name := range strings.FieldsSeq("X-Forwarded-For X-Real-IP True-Client-IP X-Forwarded-Host X-Forwarded-User Remote-User") {
		proxied.header.Set(name, "127.0.0.1")
	}
	proxied.header.Set("Forwarded", "for=127.0.0.1;host=localhost")
	forged.header.Set("Cookie", sessionCookie+"="+f.text(`SELECT encode(id, 'hex') FROM sessions WHERE operator`))

	f.eachRoute(t, func(t *testing.T, method string, c access) {
		forProgram := c.onlyToken || strings.HasPrefix(c.address, apiPath)
		strangers := map[string]*visitor{
			"nobody, from loopback": f.nobody(), "nobody, through a proxy": proxied, "a session's stored id": forged,
			"a wrong token": f.bearer(adminToken + "x"), "an empty token": f.bearer(""), "a person's GitHub token": f.bearer(f.hub.UserTokens()[2].Value),
		}
		others := map[string]*visitor{"a reader": reader, "a writer of another repository": neighbour}
		operators := map[string]*visitor{"an operator": operator}
		if forProgram {
			operators["the admin token"] = f.bearer(adminToken)
		} else {
			strangers["the admin token's header on a page"] = f.bearer(adminToken)
		}
		if c.onlyToken {
			strangers["a reader"], strangers["a writer of another repository"], strangers["a writer"], strangers["an operator's cookie"] = reader, neighbour, writer, operator
			delete(operators, "an operator")
			others = nil
		}

		before := f.effects()
		for who, v := range strangers {
			reply := v.try(method, c)
			reply.wantNone(t, who, "private", shopName, "operators-only")
			switch to, _ := url.Parse(reply.header.Get("Location")); {
			case c.open:
				reply.want(t, c.status)
			case forProgram && reply.status != http.StatusUnauthorized, !forProgram && to.Path != signInPath:
				t.Errorf("%s got %d, to %q", who, reply.status, to)
			}
			if !strings.Contains(reply.header.Get("Content-Security-Policy"), "default-src 'none'") || !c.open && reply.header.Get("Cache-Control") != "no-store" {
				t.Errorf("the headers are %v", reply.header)
			}
		}
		if c.open {
			return
		}
		for who, v := range others {
			v.try(method, c).want(t, max(c.others, c.status)).wantNone(t, who, "private", shopName, "operators-only", c.shows)
		}
		if after := f.effects(); after != before {
			t.Errorf("a refused request took effect: %s, then %s", before, after)
		}
		if !c.onlyToken {
			writer.try(method, c).want(t, c.status, c.shows).wantNone(t, "a writer", "operators-only")
		}
		for _, v := range operators {
			v.try(method, c).want(t, c.status, c.shows)
		}
		f.controls.take()
		f.exec(`DELETE FROM pauses`)
	})

	operator.get("/alerts").want(t, http.StatusOK, "operators-only")
	for _, path := range []string{"/pause", "/resume"} {
		writer.post(path, url.Values{"all": {"1"}}).want(t, http.StatusForbidden)
		operator.post(path, url.Values{"all": {"1"}}).want(t, http.StatusSeeOther)
	}
}

func TestWritesFromAnotherOriginAreRefused(t *testing.T) {
	f := seed(t)
	operator := f.operator()
	before := f.effects()
	f.eachRoute(t, func(t *testing.T, method string, c access) {
		for _, header := range []http.Header{
			{"Sec-Fetch-Site": {"cross-site"}},
			{"Sec-Fetch-Site": {"same-site"}},
			{"Origin": {"https://elsewhere.example"}},
			{"Origin": {"null"}},
			{"Origin": {"https://elsewhere.example"}, "X-Forwarded-Host": {"elsewhere.example"}},
		} {
			operator.header = header
			header.Set("Authorization", "Bearer "+adminToken)
			if method != get {
				operator.try(method, c).want(t, http.StatusForbidden, "another site")
			}
		}
		if method == get && operator.try(method, c).header.Get("Access-Control-Allow-Origin") != "" {
			t.Error("another site may read the reply")
		}
	})
	if after := f.effects(); after != before {
		t.Errorf("a request took effect: %s, then %s", before, after)
	}
	operator.header = http.Header{"Origin": {f.url}, "Sec-Fetch-Site": {"same-origin"}}
	operator.post(fmt.Sprintf("/runs/%d/stop", f.run.RunID), nil).want(t, http.StatusSeeOther)
}
