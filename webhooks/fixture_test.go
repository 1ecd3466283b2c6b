package webhooks

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

// secret is the one in GitHub's published test vector.
const secret = "It's a Secret to Everybody"

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// edge is the handler on a database of its own.
type edge struct {
	http.Handler
	t     testing.TB
	owner *pgxpool.Pool
	// queries counts the handler's statements.
	queries atomic.Int64
}

func newEdge(t testing.TB) *edge {
	t.Helper()
	owner, untraced := schematest.NewWithOwner(t)
	e := &edge{t: t, owner: owner}
	service := e.traced(untraced.Config())
	log := slog.New(slog.DiscardHandler)
	queue, err := river.NewClient(riverpgxv5.New(service), &river.Config{Logger: log})
	check(t, err)
	e.Handler, err = New(Config{
		Secret: secret, SpoolDir: t.TempDir(), DB: service, Queue: queue, Audit: audit.Log{Redactor: redact.New(secret)}, Log: log, HoldsCI: app.CarriesHold,
		Label: func(repository string) string {
			if repository == "octo-org/other" {
				return "überarbeiten"
			}
			return "draftproof"
		},
	})
	check(t, err)
	return e
}

func (e *edge) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	e.queries.Add(1)
	return ctx
}

func (*edge) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func (e *edge) traced(config *pgxpool.Config) *pgxpool.Pool {
	e.t.Helper()
	config.ConnConfig.Tracer, config.MaxConns = e, 8
	pool, err := pgxpool.NewWithConfig(e.t.Context(), config)
	check(e.t, err)
	e.t.Cleanup(pool.Close)
	return pool
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sign(key, body string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(body))
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

func delivery(event, guid, body string) *http.Request {
	r := httptest.NewRequestWithContext(context.Background(), http.MethodPost, "/webhooks/github", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("X-GitHub-Event", event)
	r.Header.Set("X-GitHub-Delivery", guid)
	r.Header.Set("X-Hub-Signature-256", sign(secret, body))
	return r
}

const labeled = `{"action":"labeled","label":{"name":"draftproof"},"installation":{"id":3},
	"repository":{"id":5,"full_name":"octo-org/shop"},"sender":{"login":"maintainer","type":"User"},
	"issue":{"number":7,"title":"Totals are off","body":"By a cent.","user":{"login":"outsider"},"updated_at":"2026-01-02T03:04:05Z"}}`

// labeledWith makes replacements in labeled, given as old and new in turn.
func labeledWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(labeled) }

func (e *edge) send(r *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	e.ServeHTTP(answer, r)
	return answer
}

func (e *edge) expect(r *http.Request, status int, text string) {
	e.t.Helper()
	if got := e.send(r); got.Code != status || !strings.Contains(got.Body.String(), text) {
		e.t.Errorf("delivery %q: got %d %q, want %d %q", r.Header.Get("X-GitHub-Delivery"), got.Code, got.Body, status, text)
	}
}

func (e *edge) expectStored(want int) {
	e.t.Helper()
	for _, table := range []string{"deliveries", "audit_log", "audit_content", "river_job"} {
		var got int
		check(e.t, e.owner.QueryRow(e.t.Context(), "SELECT count(*) FROM "+table).Scan(&got))
		if got != want {
			e.t.Errorf("%s has %d rows, want %d", table, got, want)
		}
	}
}

func (e *edge) expectNoQuery() {
	e.t.Helper()
	if n := e.queries.Load(); n != 0 {
		e.t.Errorf("the handler made %d queries, want none", n)
	}
}

func (e *edge) exec(sql string) {
	e.t.Helper()
	_, err := e.owner.Exec(e.t.Context(), sql)
	check(e.t, err)
}

// addRun gives an issue of a repository a run that is live, or one that has ended with a question.
func (e *edge) addRun(repository int64, issue int, asked bool) {
	e.t.Helper()
	_, err := e.owner.Exec(e.t.Context(), `
		INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, lease_until, state, awaits, ended_at)
		VALUES (3, $1, '', $2, '', gen_random_uuid(), now(),
			CASE WHEN $3 THEN 'asked' ELSE 'queued' END, CASE WHEN $3 THEN 'answer' ELSE '' END, CASE WHEN $3 THEN now() END)`, repository, issue, asked)
	check(e.t, err)
}

func (e *edge) event(guid string) (event store.Event) {
	e.t.Helper()
	stored, err := store.New(e.owner).GetDelivery(e.t.Context(), guid)
	check(e.t, err)
	check(e.t, json.Unmarshal(stored.Event, &event))
	return event
}

type auditRow struct {
	Action, Actor, Repository string
	Issue                     int
	Content                   []byte
}

func (e *edge) newestRow() (row auditRow) {
	e.t.Helper()
	check(e.t, e.owner.QueryRow(e.t.Context(), `
		SELECT action, actor, repository, coalesce(issue, 0), content
		FROM audit_log LEFT JOIN audit_content ON audit_id = id ORDER BY id DESC LIMIT 1`).
		Scan(&row.Action, &row.Actor, &row.Repository, &row.Issue, &row.Content))
	return row
}
