// Package audit writes audit_log, which the database keeps append-only.
// A row says who did what and when. Its content is stored apart under a salted
// hash, and no secret that the redactor knows reaches either.
package audit

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
)

// DB is a pool, or the transaction that the row must commit with.
type DB interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// Scope says what an action belongs to. Zero fields do not apply.
type Scope struct {
	RunID        int64
	RepositoryID int64
	Repository   string
	Issue        int
	Actor        string
}

// Log appends to the record.
type Log struct {
	Redactor *redact.Redactor
}

// A content's hash is salted, and so tells the rows apart.
const insertRows = `
	WITH added AS (
		INSERT INTO audit_log (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
		SELECT nullif(run_id, 0), nullif(repository_id, 0), repository, nullif(issue, 0), actor, action, outcome, path, detail::jsonb, hash
		FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bigint[], $5::text[], $6::text[], $7::text[], $8::text[], $9::text[], $10::bytea[])
			AS given (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, hash)
		RETURNING id, array_position($10, content_hash) AS place, content_hash
	)
	INSERT INTO audit_content (audit_id, salt, content)
	SELECT id, ($11::bytea[])[place], ($12::bytea[])[place] FROM added WHERE content_hash IS NOT NULL`

// Row is an action without its secrets, ready to be inserted.
type Row struct {
	scope                       Scope
	name, outcome, path, detail string
	hash, salt, content         []byte
}

// Row does the slow part of [Log.Append], which needs no database.
func (l Log) Row(scope Scope, action record.Action) (Row, error) {
	detail, err := l.detailJSON(action.Detail)
	if err != nil {
		return Row{}, fmt.Errorf("record %s: %w", action.Name, err)
	}
	scope.Repository, scope.Actor = l.Text(scope.Repository), l.Text(cmp.Or(action.Actor, scope.Actor))
	row := Row{scope: scope, name: l.Text(string(action.Name)), outcome: l.Text(string(action.Outcome)), path: l.Text(action.Path), detail: string(detail)}
	if len(action.Content) > 0 {
		row.salt, row.content = []byte(rand.Text()[:SaltSize]), l.Redactor.Bytes(action.Content)
		row.hash = ContentHash(row.salt, row.content)
	}
	return row, nil
}

// Insert writes rows and their content in one statement.
func Insert(ctx context.Context, db DB, rows ...Row) error {
	var runs, repositoryIDs, issues []int64
	var repositories, actors, names, outcomes, paths, details []string
	var hashes, salts, contents [][]byte
	for _, r := range rows {
		runs, repositoryIDs, issues = append(runs, r.scope.RunID), append(repositoryIDs, r.scope.RepositoryID), append(issues, int64(r.scope.Issue))
		repositories, actors = append(repositories, r.scope.Repository), append(actors, r.scope.Actor)
		names, outcomes, paths, details = append(names, r.name), append(outcomes, r.outcome), append(paths, r.path), append(details, r.detail)
		hashes, salts, contents = append(hashes, r.hash), append(salts, r.salt), append(contents, r.content)
	}
	_, err := db.Exec(ctx, insertRows, runs, repositoryIDs, repositories, issues, actors, names, outcomes, paths, details, hashes, salts, contents)
	return err
}

// Append writes one row.
func (l Log) Append(ctx context.Context, db DB, scope Scope, action record.Action) error {
	row, err := l.Row(scope, action)
	if err != nil {
		return err
	}
	if err := Insert(ctx, db, row); err != nil {
		return fmt.Errorf("record %s: %w", action.Name, err)
	}
	return nil
}

// To returns the recorder for one scope.
func (l Log) To(db DB, scope Scope) record.Func {
	return func(ctx context.Context, action record.Action) error { return l.Append(ctx, db, scope, action) }
}

// SaltSize is fixed, because the hash does not say where the salt ends and the content begins.
const SaltSize = 26

// ContentHash is what a row holds in place of its content.
func ContentHash(salt, content []byte) []byte {
	hash := sha256.New()
	hash.Write(salt)
	hash.Write(content)
	return hash.Sum(nil)
}

// Text makes s fit for a text column: no secret, NUL or bad UTF-8.
func (l Log) Text(s string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(l.Redactor.String(s), "\x00", "\uFFFD"), "\uFFFD")
}

func (l Log) detailJSON(detail map[string]any) ([]byte, error) {
	if detail == nil {
		return []byte("{}"), nil
	}
	return redact.JSON(detail, l.Text)
}
