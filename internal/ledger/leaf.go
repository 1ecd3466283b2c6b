package ledger

import (
	"strconv"

	"github.com/jackc/pgx/v5/pgtype"
	"golang.org/x/mod/sumdb/tlog"
)

// rowColumns is every column of audit_log, aliased a. Changing it, or [row.hash], breaks every log that exists.
const rowColumns = `a.id, a.at, a.run_id, a.repository_id, a.issue,
	a.repository, a.actor, a.action, a.outcome, a.path, a.detail::text, encode(a.content_hash, 'hex')`

// row allows NULL everywhere, since whoever rewrites a table can drop its constraints too.
type row struct {
	id                                                            pgtype.Int8
	at                                                            pgtype.Timestamptz
	runID, repositoryID, issue                                    pgtype.Int8
	repository, actor, action, outcome, path, detail, contentHash pgtype.Text

	encoded []byte
}

func (r *row) targets() []any {
	return []any{
		&r.id, &r.at, &r.runID, &r.repositoryID, &r.issue,
		&r.repository, &r.actor, &r.action, &r.outcome, &r.path, &r.detail, &r.contentHash,
	}
}

// hash covers one line for each column: nothing for NULL, a number in decimal, a text as LENGTH:BYTES.
func (r *row) hash() tlog.Hash {
	at := pgtype.Int8{Int64: r.at.Time.UnixMicro(), Valid: r.at.Valid && r.at.InfinityModifier == pgtype.Finite}
	b := r.encoded[:0]
	for _, number := range [...]pgtype.Int8{r.id, at, r.runID, r.repositoryID, r.issue} {
		if number.Valid {
			b = strconv.AppendInt(b, number.Int64, 10)
		}
		b = append(b, '\n')
	}
	for _, text := range [...]pgtype.Text{r.repository, r.actor, r.action, r.outcome, r.path, r.detail, r.contentHash} {
		if text.Valid {
			b = append(strconv.AppendInt(b, int64(len(text.String)), 10), ':')
			b = append(b, text.String...)
		}
		b = append(b, '\n')
	}
	r.encoded = b
	return tlog.RecordHash(b)
}
