package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/redact"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// passableDir can be entered by the user that a root sandbox drops to, which t.TempDir cannot.
func passableDir(t *testing.T, prefix string) string {
	dir, err := os.MkdirTemp("", prefix) //nolint:usetesting // as said above
	must(t, err, os.Chmod(dir, 0o711))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func having(db *pgxpool.Pool) func(context.Context) (*pgxpool.Pool, error) {
	return func(context.Context) (*pgxpool.Pool, error) { return db, nil }
}

func execute(t *testing.T, db *pgxpool.Pool, statement string, args ...any) {
	t.Helper()
	_, err := db.Exec(t.Context(), statement, args...)
	must(t, err)
}

// want looks for each text in the report, whose blanks are collapsed. One that starts with ! must be absent.
func want(t *testing.T, f findings, texts ...string) {
	t.Helper()
	var printed strings.Builder
	must(t, Report{Findings: f}.WriteText(&printed))
	flat := strings.Join(strings.Fields(printed.String()), " ")
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(flat, text) == absent {
			t.Errorf("%q: want present = %t in\n%s", text, !absent, &printed)
		}
	}
	for _, finding := range f {
		if (finding.Status == failed || finding.Status == warned) && finding.Remedy == "" {
			t.Errorf("no remedy for %+v", finding)
		}
	}
}

type object = map[string]any

// site is the local GitHub behind a proxy that can change what it says.
type site struct {
	*fakehub.Hub
	t      *testing.T
	config Config

	mu      sync.Mutex
	changes map[string]object // by the end of the path
	behind  time.Duration
}

func newSite(t *testing.T) *site {
	hub, err := fakehub.Start(fakehub.Config{Dir: t.TempDir()})
	must(t, err)
	t.Cleanup(hub.Close)
	s := &site{Hub: hub, t: t, changes: map[string]object{}}
	target, _ := url.Parse(hub.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = s.modify
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)
	github, err := app.New(app.Config{WebURL: front.URL, AppID: hub.AppID, PrivateKey: hub.PrivateKey})
	must(t, err)
	s.config = Config{App: github, Policy: policy.Default(), Redactor: redact.New(), HasWebhookSecret: true, MaxRepositories: 25}
	return s
}

// change lays fields over a reply, or over each item of a list.
func (s *site) change(pathEnd string, fields object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes[pathEnd] = fields
}

func (s *site) modify(reply *http.Response) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	reply.Header.Set("Date", time.Now().Add(-s.behind).UTC().Format(http.TimeFormat))
	for end, fields := range s.changes {
		if !strings.HasSuffix(reply.Request.URL.Path, end) {
			continue
		}
		var body any
		if err := json.NewDecoder(reply.Body).Decode(&body); err != nil {
			return err
		}
		items, isList := body.([]any)
		if !isList {
			items = []any{body}
		}
		for _, item := range items {
			maps.Copy(item.(object), fields)
		}
		encoded, _ := json.Marshal(body)
		reply.Header.Del("Content-Length")
		reply.Body = io.NopCloser(bytes.NewReader(encoded))
	}
	return nil
}

func (s *site) repo(name string, rulesets ...fakehub.Ruleset) *fakehub.Repo {
	repo, err := s.CreateRepo(name, fakehub.Seed{Files: map[string]string{"README.md": "hello\n"}})
	must(s.t, err)
	for _, set := range rulesets {
		repo.AddRuleset(set)
	}
	return repo
}

// deliver has GitHub send what is waiting to a service that answers with status.
func (s *site) deliver(status int) {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
	s.t.Cleanup(service.Close)
	s.SetWebhookURL(service.URL + "/webhooks/github")
	_, err := s.repo("octo-org/delivers").OpenIssue("maintainer", "Title", "Text")
	must(s.t, err)
}

func (s *site) examine(db *pgxpool.Pool) (f findings) {
	f.github(s.t.Context(), s.config, db)
	return f
}

func onDefault(rules ...string) fakehub.Ruleset {
	return fakehub.Ruleset{Include: []string{"~DEFAULT_BRANCH"}, Rules: rules}
}
