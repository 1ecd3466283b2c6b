// Package ledger makes the audit log tamper-evident. A sealer numbers committed rows into a Merkle
// tree and signs its root with a key that the database never sees. Every checkpoint extends the one
// before, so whoever holds one and the public key can tell whether the rows that it covers have changed.
package ledger

import (
	"bytes"
	"context"
	"crypto/rand"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	// batchRows bounds one transaction, and so the memory that a backlog takes.
	batchRows = 5000
	// checkpointEvery is how many rows lie between the checkpoints that the database keeps for good.
	checkpointEvery = 1000
)

// Sealer seals the log. Any number may share a database, if they share their keys.
type Sealer struct {
	DB    *pgxpool.Pool
	Keys  *Keys
	Audit audit.Log
	// DataDir is where the latest checkpoint is kept outside the database.
	DataDir string

	mu sync.Mutex
	// last was found sound while lastKey was the signing key.
	last    Checkpoint
	lastKey string
}

// Seal returns a checkpoint that covers every row committed before the call. With nothing
// to seal, it writes nothing. It signs nothing if it finds a [*Contradiction].
func (s *Sealer) Seal(ctx context.Context) (Checkpoint, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.Keys.reload(); err != nil {
		return Checkpoint{}, err
	}
	ring := s.Keys.ring.Load()
	var signed []byte
	var waiting bool
	err := s.DB.QueryRow(ctx, `SELECT (SELECT note FROM audit_head), (SELECT audit_id FROM audit_unsealed ORDER BY audit_id LIMIT 1) IS NOT NULL`).Scan(&signed, &waiting)
	if err != nil {
		return Checkpoint{}, err
	}
	if !waiting && s.lastKey == ring.id() && bytes.Equal(signed, s.last.Note) {
		return s.last, nil
	}
	// A row that commits behind this position does so after the call began, and is for the next one.
	for from, more := int64(math.MinInt64), true; more; {
		var checkpoint Checkpoint
		err := locked(ctx, s.DB, func(tx pgx.Tx) error {
			h, err := readHead(ctx, tx, ring.public, false)
			if err != nil {
				return err
			}
			if err := h.extends(ctx, tx, ring.public, KeptPath(s.DataDir)); err != nil {
				return err
			}
			if from, more, err = addLeaves(ctx, tx, h.tree, from); err != nil {
				return err
			}
			// A key that is new to this process is put to use at once. Otherwise idle sealers whose
			// keys are in a different order would take turns at signing.
			if h.Note != nil && h.tree.size == h.Size && (h.keyID == ring.id() || s.lastKey == ring.id()) {
				checkpoint = h.Checkpoint
				return nil
			}
			checkpoint, err = s.advance(ctx, tx, ring, h)
			return err
		})
		if err != nil {
			return Checkpoint{}, err
		}
		if err := s.keep(checkpoint); err != nil {
			return Checkpoint{}, err
		}
		s.last, s.lastKey = checkpoint, ring.id()
	}
	return s.last, nil
}

// addLeaves seals one batch of the waiting rows whose ids are at least from.
func addLeaves(ctx context.Context, tx pgx.Tx, t *tree, from int64) (next int64, more bool, err error) {
	rows, _ := tx.Query(ctx, `DELETE FROM audit_unsealed WHERE audit_id = ANY (ARRAY(
		SELECT audit_id FROM audit_unsealed WHERE audit_id >= $1 ORDER BY audit_id LIMIT $2)) RETURNING audit_id`, from, batchRows)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil || len(ids) == 0 {
		return from, false, err
	}
	var r row
	leaves := make([][]any, 0, len(ids))
	rows, _ = tx.Query(ctx, `SELECT `+rowColumns+` FROM audit_log a
		WHERE a.id = ANY ($1) AND (SELECT leaf FROM audit_leaves WHERE audit_id = a.id) IS NULL ORDER BY a.id`, ids)
	_, err = pgx.ForEachRow(rows, r.targets(), func() error {
		leaf := t.size
		leaves = append(leaves, []any{leaf, r.id.Int64, t.add(r.hash())})
		return nil
	})
	if err != nil {
		return from, false, err
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"audit_leaves"}, []string{"leaf", "audit_id", "hashes"}, pgx.CopyFromRows(leaves))
	return slices.Max(ids), len(ids) == batchRows, err
}

// advance signs the head's tree as it now stands, with a change of key on the record.
func (s *Sealer) advance(ctx context.Context, tx pgx.Tx, ring *keyring, h head) (Checkpoint, error) {
	if h.Note == nil {
		h.Origin = originPrefix + strings.ToLower(rand.Text())
	} else if h.keyID != ring.id() {
		err := s.sealAction(ctx, tx, h.tree, record.Action{
			Name: record.KeyRotate, Outcome: record.Done,
			Detail: map[string]any{"from": h.keyID, "to": ring.id(), "public_key": ring.public.keys[0].line},
		})
		if err != nil {
			return Checkpoint{}, err
		}
	}
	checkpoint, err := ring.sign(h.Origin, h.tree)
	if err != nil {
		return Checkpoint{}, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO audit_head (note) VALUES ($1) ON CONFLICT (only_row) DO UPDATE SET note = excluded.note`, string(checkpoint.Note))
	if err == nil && checkpoint.Size/checkpointEvery > h.Size/checkpointEvery {
		_, err = tx.Exec(ctx, `INSERT INTO audit_checkpoints (size, note) VALUES ($1, $2) ON CONFLICT DO NOTHING`, checkpoint.Size, string(checkpoint.Note))
	}
	return checkpoint, err
}

// sealAction records an action and seals it in the same transaction, behind every row that waits.
func (s *Sealer) sealAction(ctx context.Context, tx pgx.Tx, t *tree, action record.Action) error {
	err := s.Audit.Append(ctx, tx, audit.Scope{}, action)
	for from, more := int64(math.MinInt64), true; more && err == nil; {
		from, more, err = addLeaves(ctx, tx, t, from)
	}
	return err
}

// keep never steps back, though another process that shares the folder may be ahead.
func (s *Sealer) keep(checkpoint Checkpoint) error {
	return changeFile(KeptPath(s.DataDir), func(existing []byte) ([]byte, error) {
		if kept, err := s.Keys.Public().OpenCheckpoint(existing); err == nil && kept.Size > checkpoint.Size {
			return existing, nil
		}
		return checkpoint.Note, nil
	})
}
