package erase_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/erase"
	"github.com/draftproof/draftproof/internal/postgres/pgtest"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// database is erased as the service's role.
type database struct {
	t              *testing.T
	owner, service *pgxpool.Pool
}

func newDatabase(t *testing.T) database {
	owner, service := schematest.NewWithOwner(t)
	return database{t, owner, service}
}

func (d database) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d database) exec(statement string, args ...any) {
	d.t.Helper()
	_, err := d.owner.Exec(d.t.Context(), statement, args...)
	d.must(err)
}

func (d database) expect(want, query string) {
	d.t.Helper()
	var got string
	d.must(d.owner.QueryRow(d.t.Context(), `SELECT coalesce(string_agg(value::text, ' '), '') FROM (`+query+`) AS found (value)`).Scan(&got))
	if got != want {
		d.t.Errorf("%s: got %q, want %q", query, got, want)
	}
}

func scope(repository int64, issue int) audit.Scope {
	return audit.Scope{RepositoryID: repository, Repository: fmt.Sprint("octo-org/r", repository), Issue: issue}
}

func (d database) record(in audit.Scope, action record.Action) {
	d.t.Helper()
	d.must(audit.Log{Redactor: redact.New()}.Append(d.t.Context(), d.service, in, action))
}

// deliver stores a comment, on an issue or else on the pull request.
func (d database) deliver(in audit.Scope, pull int, text string) (guid string) {
	d.t.Helper()
	event := store.Event{Kind: store.Commented}
	event.Issue.Number, event.Pull.Number, event.Comment.Body, guid = in.Issue, pull, text, rand.Text()
	encoded, err := json.Marshal(event)
	d.must(err)
	d.exec(`INSERT INTO deliveries (guid, body_digest, event) VALUES ($1, $2, $3)`, guid, []byte(guid), encoded)
	d.record(in, record.Action{Name: record.DeliveryReceived, Detail: map[string]any{"delivery": guid}, Content: encoded})
	return guid
}

// work stores an ended run with text in every place that can hold any. Its pull request is the issue's number plus 100.
func (d database) work(in audit.Scope, kind store.Kind, text string) {
	d.t.Helper()
	guid, pull, branch := d.deliver(in, 0, text), in.Issue+100, fmt.Sprint("draftproof/issue-", in.Issue)
	d.deliver(scope(in.RepositoryID, 0), pull, text)
	stored, err := json.Marshal(map[string]any{
		"kind": "ready", "summary": text, "proof": map[string]string{"verdict": "proven", "tree": "abc", "reason": text},
		"patch": map[string]any{"diff": []byte(text), "files": []any{map[string]any{"path": text, "added": 2}}}, "spent": map[string]int{"cost": 9},
	})
	d.must(err)
	d.must(d.owner.QueryRow(d.t.Context(), `
		INSERT INTO runs (installation_id, repository_id, repository, issue, requester, delivery, kind, state, lease_until, ended_at, awaits, branch, reason, task, edits, outcome)
		VALUES (1, $1, $2, $3, 'maintainer', $4, $5, 'asked', now(), now(), 'plan', $6, $7, $8, $8, $8) RETURNING id`,
		in.RepositoryID, in.Repository, in.Issue, guid, kind, branch, text, stored).Scan(&in.RunID))
	d.exec(`INSERT INTO requests (delivery, installation_id, repository_id, repository, issue, pull_number, kind, requester, asked_at, head, inline_comment, run_id)
		SELECT delivery, 1, repository_id, repository, issue, 0, kind, requester, asked_at, '', 0, id FROM runs WHERE id = $1`, in.RunID)
	d.exec(`INSERT INTO run_messages VALUES ($1, 0, $2)`, in.RunID, stored)
	d.exec(`INSERT INTO branches (repository_id, name, installation_id, repository, issue, requester, base_branch, pull_number, proof_run, body)
		SELECT repository_id, branch, 1, repository, issue, requester, 'main', $2, id, $3 FROM runs WHERE id = $1 ON CONFLICT DO NOTHING`, in.RunID, pull, []byte(text))
	d.exec(`INSERT INTO river_job (kind, state, finalized_at, max_attempts, args, errors)
		VALUES ('alert', 'completed', now(), 1, jsonb_build_object('run_id', $1::bigint, 'text', $2::text), ARRAY[jsonb_build_object('error', $2::text)])`, in.RunID, text)
	d.record(in, record.Action{Name: record.ModelReply, Content: []byte(text)})
}

func (d database) find(selector erase.Selector) erase.Plan {
	d.t.Helper()
	plan, err := erase.Find(d.t.Context(), d.service, selector)
	d.must(err)
	return plan
}

func (d database) erase(selector erase.Selector) {
	d.t.Helper()
	d.must(d.find(selector).Apply(d.t.Context(), d.service, store.Operator, "asked for"))
}

func (d database) holding(text string) []string { return schematest.ColumnsHolding(d.t, d.owner, text) }
