package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/mod/sumdb/tlog"
)

// Contradiction says that the database does not hold the history that was signed.
type Contradiction struct{ reason string }

func (c *Contradiction) Error() string {
	return "the audit log is not being sealed: " + c.reason + ". Run `draftproof audit verify`, and see docs/reference/verification.md"
}

func contradiction(format string, args ...any) error {
	return &Contradiction{fmt.Sprintf(format, args...)}
}

// head is the database's latest checkpoint, with the tree that matches it. Note is nil for a log never sealed.
type head struct {
	Checkpoint
	tree *tree
}

// readHead takes the word of a key that it does not know only if anyKey is set.
func readHead(ctx context.Context, tx pgx.Tx, keys PublicKeys, anyKey bool) (head, error) {
	var signed []byte
	var leaves int64
	err := tx.QueryRow(ctx, `SELECT (SELECT note FROM audit_head), coalesce((SELECT leaf + 1 FROM audit_leaves ORDER BY leaf DESC LIMIT 1), 0)`).Scan(&signed, &leaves)
	if err != nil {
		return head{}, err
	}
	if signed == nil && leaves == 0 {
		return head{tree: new(tree)}, nil
	} else if signed == nil {
		return head{}, contradiction("the database's checkpoint is gone")
	}
	var h head
	h.Checkpoint, err = keys.open(signed)
	if errors.Is(err, ErrUnknownKey) {
		if !anyKey {
			return head{}, contradiction("the database's checkpoint is signed by %s, a key that this service does not have "+
				"(services that share a database need the same DRAFTPROOF_SIGNING_KEY)", h.keyID)
		}
	} else if err != nil {
		return head{}, contradiction("the database's checkpoint does not hold: %v", err)
	}
	if leaves != h.Size {
		return head{}, contradiction("the database has %d sealed rows, and its checkpoint covers %d", leaves, h.Size)
	}
	h.tree, err = loadTree(ctx, tx, h.Size)
	if errors.Is(err, errHashMissing) || err == nil && h.tree.root() != h.Root {
		return head{}, contradiction("the database's hashes are not those that its checkpoint signs")
	}
	return h, err
}

// extends checks that the head continues the checkpoint in a file, if there is one.
func (h head) extends(ctx context.Context, tx pgx.Tx, keys PublicKeys, path string) error {
	signed, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	kept, err := keys.OpenCheckpoint(signed)
	switch {
	case err != nil:
		return contradiction("%s does not hold: %v", path, err)
	case kept.Size == 0:
		return nil
	case kept.Origin != h.Origin:
		return contradiction("the database holds another log than the one in %s", path)
	case kept.Size > h.Size:
		return contradiction("the database has %d sealed rows, and %s covers %d", h.Size, path, kept.Size)
	}
	proof, err := tlog.ProveTree(h.Size, kept.Size, storedHashes(ctx, tx))
	if errors.Is(err, errHashMissing) || err == nil && tlog.CheckTree(proof, h.Size, h.Root, kept.Size, kept.Root) != nil {
		return contradiction("the database's first %d sealed rows are not those that %s covers", kept.Size, path)
	}
	return err
}

// ErrNothingSealed means that the log has no checkpoint yet.
var ErrNothingSealed = errors.New("nothing is sealed yet: `draftproof serve` seals the log as it starts")

// Latest is the database's checkpoint, if it continues the one in the data folder. It needs no private key.
func Latest(ctx context.Context, db *pgxpool.Pool, keys PublicKeys, dataDir string) (Checkpoint, error) {
	var h head
	// The lock keeps the file from running ahead of what is read here.
	err := locked(ctx, db, func(tx pgx.Tx) (err error) {
		if h, err = readHead(ctx, tx, keys, false); err != nil {
			return err
		}
		return h.extends(ctx, tx, keys, KeptPath(dataDir))
	})
	if err != nil {
		return Checkpoint{}, err
	} else if h.Note == nil {
		return Checkpoint{}, ErrNothingSealed
	}
	return h.Checkpoint, nil
}

// locked is a transaction beside which nothing is sealed, in any process. Writers never take its lock.
func locked(ctx context.Context, db *pgxpool.Pool, do func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		// A commit that a crash could undo would leave the kept checkpoint ahead of the database.
		// The queue's size swings too fast for the planner's statistics, so it is told to use the indexes.
		// A process that is frozen here must not hold the others up for good.
		_, err := tx.Exec(ctx, `
			SET LOCAL synchronous_commit = on; SET LOCAL idle_in_transaction_session_timeout = '15s'; `+byIndex+`;
			SELECT pg_advisory_xact_lock(hashtext('draftproof ledger'), 0)`)
		if err != nil {
			return err
		}
		return do(tx)
	})
}

// byIndex also plans each query anew, since a plan cached while a table was empty reads it whole.
const byIndex = `SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_sort = off;
	SET LOCAL jit = off; SET LOCAL plan_cache_mode = force_custom_plan`
