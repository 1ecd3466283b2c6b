package ledger

import (
	"bytes"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
)

func (r *Report) checkContent(ctx context.Context, tx pgx.Tx) error {
	rows, _ := tx.Query(ctx, `SELECT c.audit_id, a.content_hash, c.salt, c.content
		FROM audit_content c LEFT JOIN audit_log a ON a.id = c.audit_id ORDER BY c.audit_id`)
	var id int64
	var hash, salt, content pgtype.DriverBytes
	_, err := pgx.ForEachRow(rows, []any{&id, &hash, &salt, &content}, func() error {
		if hash == nil {
			r.addRow(ContentAltered, id, "it has content, and no row that vouches for any")
		} else if len(salt) != audit.SaltSize || !bytes.Equal(audit.ContentHash(salt, content), hash) {
			// The hash alone would not notice the content's first bytes being moved into the salt.
			r.addRow(ContentAltered, id, "its content does not match its hash")
		}
		return nil
	})
	return err
}

// erasures lists, in one order, the ranges that were erased on the record and (with no last) the rows that lack content.
// An erasure can only speak for the rows before its own.
const erasures = `
	SELECT (span -> 0)::bigint AS first, least((span -> 1)::bigint, id - 1) AS last
	FROM audit_log, jsonb_path_query(detail, 'strict $.rows[*] ? (@[0] >= 0 && @[0] <= @[1] && @[1] < 9e18)', '{}', true) AS span
	WHERE action = $1 AND outcome = $2
	UNION ALL
	SELECT id, NULL FROM audit_log a
	WHERE content_hash IS NOT NULL AND NOT EXISTS (SELECT FROM audit_content c WHERE c.audit_id = a.id)
	ORDER BY first, last NULLS LAST`

func (r *Report) checkErasures(ctx context.Context, tx pgx.Tx) error {
	// This query sorts little, and may have to read the table whole to find the erasures.
	if _, err := tx.Exec(ctx, `SET LOCAL enable_seqscan = on; SET LOCAL enable_sort = on`); err != nil {
		return err
	}
	rows, _ := tx.Query(ctx, erasures, record.AuditErase, record.Done)
	var first, erasedTo int64
	var last pgtype.Int8
	_, err := pgx.ForEachRow(rows, []any{&first, &last}, func() error {
		switch {
		case last.Valid:
			erasedTo = max(erasedTo, last.Int64)
		case first <= erasedTo:
			r.Erased++
		default:
			r.addRow(ContentRemoved, first, "its content is gone, and no erasure on the record covers it")
		}
		return nil
	})
	return err
}
