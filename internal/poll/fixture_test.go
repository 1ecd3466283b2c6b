package poll

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
	"github.com/draftproof/draftproof/webhooks"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

const ourBranch = "draftproof/issue-1"

// observeGitHub is replaced by the contract check.
var observeGitHub = func(testing.TB, *fakehub.Config) {}

// fixture is a poller with its database and a local GitHub, but no workers.
type fixture struct {
	*testing.T
	hub    *fakehub.Hub
	repo   *fakehub.Repo
	owner  *pgxpool.Pool
	db     *pgxpool.Pool
	poller *Poller
	taken  int
}

func start(t *testing.T, mode Mode) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{T: t}
	config := fakehub.Config{Dir: t.TempDir()}
	observeGitHub(t, &config)
	var err error
	f.hub, err = fakehub.Start(config)
	f.must(err)
	t.Cleanup(f.hub.Close)
	f.hub.SetLag(24 * time.Hour)
	f.repo = f.newRepo("octo-org/shop")
	f.hub.SetLag(0)
	f.owner, f.db = schematest.NewWithOwner(t)
	f.poller = f.newPoller(mode)
	return f
}

// started has made its first round.
func started(t *testing.T, mode Mode) *fixture {
	t.Helper()
	f := start(t, mode)
	f.step()
	f.fresh()
	return f
}

// asleep made its last round ten hours ago. What follows happens five hours ago.
func asleep(t *testing.T, mode Mode) *fixture {
	t.Helper()
	f := start(t, mode)
	f.hub.SetLag(5 * time.Hour)
	f.step()
	f.fresh()
	f.exec(`UPDATE polled_repositories SET since = now() - interval '10 hours'`)
	f.exec(`UPDATE poll_marks SET at = now() - interval '10 hours'`)
	return f
}

func (f *fixture) newRepo(name string) *fakehub.Repo {
	repo, err := f.hub.CreateRepo(name, fakehub.Seed{Files: map[string]string{"a": "1\n"}})
	f.must(err)
	return repo
}

func (f *fixture) newPoller(mode Mode) *Poller {
	github, err := app.New(app.Config{WebURL: f.hub.URL, AppID: f.hub.AppID, PrivateKey: f.hub.PrivateKey})
	f.must(err)
	// Some tests open a pull request as the App, and a write needs limits. These share nothing.
	github.Share(&app.Limits{
		Held: func(context.Context, int64) (app.Hold, error) { return app.Hold{}, nil },
		Hold: func(context.Context, int64, app.Hold) error { return nil },
		BookWrite: func(context.Context, int64, time.Duration, time.Duration) (time.Duration, bool, error) {
			return 0, true, nil
		},
	})
	log, record := slog.New(slog.DiscardHandler), audit.Log{Redactor: redact.New()}
	queue, err := river.NewClient(riverpgxv5.New(f.db), &river.Config{Logger: log})
	f.must(err)
	p := New(Config{
		Mode: mode, App: github, DB: f.db, Audit: record, Log: log, Serves: strings.EqualFold,
		Intake: webhooks.Intake{Config: webhooks.Config{
			Secret: f.hub.WebhookSecret, Label: func(string) string { return "draftproof" }, DB: f.db, Queue: queue, Audit: record, Log: log,
			HoldsCI: func(message string) bool { return strings.Contains(message, "[skip ci]") },
		}},
	})
	f.Cleanup(func() { p.stepDown(f.Context()) })
	return p
}

func (f *fixture) restart(mode Mode) {
	f.poller.stepDown(f.Context())
	f.await("the lock is free", `SELECT NOT EXISTS (SELECT FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = current_database())`)
	f.poller = f.newPoller(mode)
}

func (f *fixture) await(what, query string) {
	for f.value(query) != "true" {
		select {
		case <-time.After(5 * time.Millisecond): // Postgres has no signal for this.
		case <-f.Context().Done():
			f.Fatal("gave up waiting until", what)
		}
	}
}

// webhookAnswers points the App's webhook at the real handler or, given a status, at something that only answers.
func (f *fixture) webhookAnswers(status int) {
	handler, err := webhooks.New(f.poller.Intake.Config)
	f.must(err)
	if status != 0 {
		handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
	}
	server := httptest.NewServer(handler)
	f.Cleanup(server.Close)
	f.hub.SetWebhookURL(server.URL)
}

// tryStep makes everything due, and does it.
func (f *fixture) tryStep() error {
	p := f.poller
	p.review.next, p.list.next = time.Time{}, time.Time{}
	for _, i := range p.installations {
		i.list.next, i.round.next = time.Time{}, time.Time{}
		for _, r := range i.repositories {
			r.retry.next = time.Time{}
		}
	}
	return p.step(f.Context())
}

func (f *fixture) step() {
	f.Helper()
	f.must(f.tryStep())
}

// fresh returns the events that have got a job since the last call.
func (f *fixture) fresh() (events []store.Event) {
	f.Helper()
	rows, _ := f.db.Query(f.Context(), `SELECT event FROM river_job JOIN deliveries ON guid = args->>'guid' ORDER BY id OFFSET $1`, f.taken)
	stored, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
	f.must(err)
	for _, encoded := range stored {
		var event store.Event
		f.must(json.Unmarshal(encoded, &event))
		events = append(events, event)
	}
	f.taken += len(events)
	return events
}

// expect takes a step, and wants exactly these events, each as "KIND SENDER", in any order.
func (f *fixture) expect(want ...string) []store.Event {
	f.Helper()
	f.step()
	events := f.fresh()
	var got []string
	for _, event := range events {
		got = append(got, strings.TrimSpace(fmt.Sprint(event.Kind, " ", event.Sender.Login)))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		f.Fatalf("got the events %q, want %q", got, want)
	}
	return events
}

func (f *fixture) open(repo *fakehub.Repo) *fakehub.Issue {
	issue, err := repo.OpenIssue("reporter", "Totals are off", "By a cent.")
	f.must(err)
	return issue
}

func (f *fixture) label(repo *fakehub.Repo) *fakehub.Issue {
	issue := f.open(repo)
	f.must(issue.Label("maintainer", "draftproof"))
	return issue
}

func (f *fixture) say(issue *fakehub.Issue, login, text string) int64 {
	id, err := issue.Comment(login, text)
	f.must(err)
	return id
}

func (f *fixture) push(login, branch string) string {
	sha, err := f.repo.Push(login, branch, map[string]string{"a": fmt.Sprintln(len(f.repo.CIRuns()) + 2)})
	f.must(err)
	return sha
}

// addRun gives an issue a run that is live or, given an interval, one that ended with a question that long ago.
func (f *fixture) addRun(issue *fakehub.Issue, askedAgo string) {
	f.exec(`INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, lease_until, state, awaits, ended_at)
		VALUES ($1, $2, '', $3, '', gen_random_uuid(), now(), CASE $4 WHEN '' THEN 'queued' ELSE 'asked' END,
			CASE $4 WHEN '' THEN '' ELSE 'answer' END, now() - nullif($4, '')::interval)`, f.repo.InstallationID, f.repo.ID, issue.Number, askedAgo)
}

// draft opens a draft as the App would have, with its CI released.
func (f *fixture) draft() (number int, head string) {
	f.Helper()
	head = f.push(fakehub.BotLogin, ourBranch)
	repo := f.poller.App.Repo(f.repo.InstallationID, f.repo.ID, f.poller.Audit.To(f.db, audit.Scope{}))
	defer repo.Close(f.Context())
	pull, err := repo.CreateDraft(f.Context(), app.Draft{Branch: ourBranch, Base: "main", Title: "Fix"})
	f.must(err)
	f.exec(`WITH run AS (
			INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, lease_until, state, ended_at, branch, code_commit, head_commit, ci)
			VALUES ($1, $2, '', 1, '', 'first', now(), 'published', now(), $3, $4, $4, 'released') RETURNING id)
		INSERT INTO branches (installation_id, repository_id, name, repository, issue, requester, base_branch, pull_number, state, proof_run)
		SELECT $1, $2, $3, '', 1, '', 'main', $5, 'open', id FROM run`, f.repo.InstallationID, f.repo.ID, ourBranch, head, pull.Number)
	return pull.Number, head
}

// calls counts the requests of an operation, or all, that were answered with a status.
func (f *fixture) calls(operation string, status int) (n int) {
	for _, request := range f.hub.Requests() {
		if (operation == "" || request.Operation == operation) && request.Status == status {
			n++
		}
	}
	return n
}

func (f *fixture) exec(statement string, args ...any) {
	f.Helper()
	_, err := f.db.Exec(f.Context(), statement, args...)
	f.must(err)
}

func (f *fixture) value(query string) string {
	f.Helper()
	var value any
	f.must(f.db.QueryRow(f.Context(), query).Scan(&value))
	return fmt.Sprint(value)
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
