package ledger

import (
	"bytes"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/draftproof/draftproof/internal/record"
)

// Kept is a checkpoint from outside the database, and what to call it in a finding.
type Kept struct {
	Name string
	Checkpoint
}

// Verify reads the whole log from one snapshot, in flat memory, and computes every hash anew.
// Read the kept checkpoints first, or they may be newer than the snapshot.
func Verify(ctx context.Context, db *pgxpool.Pool, keys PublicKeys, kept ...Kept) (Report, error) {
	var report Report
	err := pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		// Walking the indexes streams, where a sort would copy the log to the server's disk.
		if _, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0; `+byIndex); err != nil {
			return err
		}
		marks, err := readMarks(ctx, tx, keys, kept, &report)
		if err != nil {
			return err
		}
		w := &walk{Report: &report, marks: marks}
		for _, check := range []func(context.Context, pgx.Tx) error{w.sealedRows, w.unsealedRows, report.checkContent, report.checkErasures} {
			if err := check(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
	return report, err
}

// lateLimit is far longer than any transaction of the service's, and so than a row can commit late.
const lateLimit = time.Hour

// walk goes through the rows in their sealed order.
type walk struct {
	*Report
	marks *marks
	tree  tree
	// lost says that a leaf is gone, so that no later root can be computed.
	lost bool
	// nextLeaf is the number that the next leaf must have.
	nextLeaf int64
	// newestID and newestAt are of the row with the highest id so far.
	newestID int64
	newestAt time.Time
	// strayHash is the first row whose leaf holds other hashes than the leaves before it give.
	strayHash int64
}

func (w *walk) sealedRows(ctx context.Context, tx pgx.Tx) error {
	var leaf, id int64
	var stored []byte
	var r row
	rows, _ := tx.Query(ctx, `SELECT l.leaf, l.audit_id, l.hashes, `+rowColumns+`
		FROM audit_leaves l LEFT JOIN audit_log a ON a.id = l.audit_id ORDER BY l.leaf`)
	w.marks.reach(&w.tree, 0)
	_, err := pgx.ForEachRow(rows, append([]any{&leaf, &id, &stored}, r.targets()...), func() error {
		w.visit(leaf, id, stored, &r)
		return nil
	})
	if err != nil {
		return err
	}
	w.marks.judge(w)
	if w.strayHash != 0 && len(w.Findings) == 0 {
		w.addRow(Altered, w.strayHash, "the hashes stored with its leaf are wrong, though the rows are as signed")
	}
	return nil
}

func (w *walk) visit(leaf, id int64, stored []byte, r *row) {
	if leaf < w.nextLeaf {
		w.addRow(Inserted, id, "it takes a place in the sealed order that is not free")
		return
	}
	if leaf > w.nextLeaf {
		w.add(Finding{Deleted, min(w.newestID+1, id), max(id-1, w.newestID+1), "the sealed order has a gap"})
		w.lost = true
	}
	w.nextLeaf = leaf + 1
	w.Sealed++

	hash := r.hash()
	sound := r.id.Valid && bytes.HasPrefix(stored, hash[:])
	switch {
	case !r.id.Valid:
		w.addRow(Deleted, id, "it was sealed, and is gone")
	case !sound:
		w.addRow(Altered, id, "it differs from what was sealed")
	default:
		w.checkTime(id, r.at.Time)
		switch record.Name(r.action.String) {
		case record.AuditAccept:
			w.note("row %d: %s accepted a restored database or a lost key; rows may have been lost before it", id, r.actor.String)
		case record.AuditRestore:
			w.note("row %d: %s restored a backup; any rows that came after that backup are lost", id, r.actor.String)
		}
	}
	w.newestID = max(w.newestID, id)
	if w.lost {
		return
	}
	if !sound && len(stored) >= tlog.HashSize {
		// The row is named already. Going on with its old hash lets the checkpoints speak of the others.
		hash = tlog.Hash(stored)
	}
	if !bytes.Equal(w.tree.add(hash), stored) && w.strayHash == 0 {
		w.strayHash = id
	}
	w.marks.reach(&w.tree, w.newestID)
}

// checkTime finds a row that was added at the end, which anybody who can write may do, but made to look older.
func (w *walk) checkTime(id int64, at time.Time) {
	if w.newestAt.Sub(at) > lateLimit {
		if id < w.newestID {
			w.addRow(Inserted, id, "it reached the log more than an hour after the place and time that it claims")
		} else {
			w.note("row %d is more than an hour older than the row before it: it was backdated, or the database's clock was set back", id)
		}
	}
	if id > w.newestID {
		w.newestAt = at
	}
}

func (w *walk) unsealedRows(ctx context.Context, tx pgx.Tx) error {
	var id int64
	var at pgtype.Timestamptz
	var waiting bool
	rows, _ := tx.Query(ctx, `SELECT a.id, a.at, EXISTS (SELECT FROM audit_unsealed u WHERE u.audit_id = a.id)
		FROM audit_log a WHERE NOT EXISTS (SELECT FROM audit_leaves l WHERE l.audit_id = a.id) ORDER BY a.id`)
	_, err := pgx.ForEachRow(rows, []any{&id, &at, &waiting}, func() error {
		if !waiting {
			w.addRow(Inserted, id, "it is neither sealed nor waiting to be")
			return nil
		}
		w.Waiting++
		w.checkTime(id, at.Time)
		w.newestID = max(w.newestID, id)
		return nil
	})
	return err
}
