// Package audit writes audit_log, which the database keeps append-only.
// A row says who did what and when. Its content is stored apart under a salted
// hash, and no secret that the redactor knows reaches either.
package audit

import (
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

const insertRow = `
	WITH added AS (
		INSERT INTO audit_log (run_id, repository_id, repository, issue, actor, action, outcome, path, detail, content_hash)
		VALUES (nullif($1::bigint, 0), nullif($2::bigint, 0), $3, nullif($4::integer, 0), $5, $6, $7, $8, $9, $10)
		RETURNING id, content_hash
	)
	INSERT INTO audit_content (audit_id, salt, content)
	SELECT id, $11, $12 FROM added WHERE content_hash IS NOT NULL`

// Append writes one row and its content in one statement.
func (l Log) Append(ctx context.Context, db DB, scope Scope, action record.Action) error {
	detail, err := l.detailJSON(action.Detail)
	if err != nil {
		return fmt.Errorf("record %s: %w", action.Name, err)
	}
	var salt, content, hash []byte
	if len(action.Content) > 0 {
		salt, content = []byte(rand.Text()[:SaltSize]), l.Redactor.Bytes(action.Content)
		hash = ContentHash(salt, content)
	}
	if action.Actor != "" {
		scope.Actor = action.Actor
	}
	_, err = db.Exec(ctx, insertRow, scope.RunID, scope.RepositoryID, l.Text(scope.Repository), scope.Issue,
		l.Text(scope.Actor), l.Text(string(action.Name)), l.Text(string(action.Outcome)), l.Text(action.Path),
		detail, hash, salt, content)
	if err != nil {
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
