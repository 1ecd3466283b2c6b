package ledger

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"
)

// tree is the right edge of a Merkle tree, which is all that it takes to extend it.
type tree struct {
	size int64
	// edge holds the last complete subtree of each height.
	edge [64]tlog.Hash
}

// ReadHashes implements [tlog.HashReader] for appending and for the root, which ask only for the edge.
func (t *tree) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		level, _ := tlog.SplitStoredHashIndex(index)
		hashes[i] = t.edge[level]
	}
	return hashes, nil
}

// add appends a leaf, and returns its value for audit_leaves.hashes.
func (t *tree) add(leaf tlog.Hash) []byte {
	// Only the reader can fail, and this one does not.
	hashes, _ := tlog.StoredHashesForRecordHash(t.size, leaf, t)
	copy(t.edge[:], hashes)
	t.size++
	stored := make([]byte, 0, len(hashes)*tlog.HashSize)
	for _, hash := range hashes {
		stored = append(stored, hash[:]...)
	}
	return stored
}

func (t *tree) root() tlog.Hash {
	root, _ := tlog.TreeHash(t.size, t)
	return root
}

// loadTree reads the edge of the first size leaves. It is to be trusted only if its root is a signed one.
func loadTree(ctx context.Context, tx pgx.Tx, size int64) (*tree, error) {
	t := &tree{size: size}
	_, err := tlog.TreeHash(size, tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes, err := storedHashes(ctx, tx).ReadHashes(indexes)
		for i, hash := range hashes {
			level, _ := tlog.SplitStoredHashIndex(indexes[i])
			t.edge[level] = hash
		}
		return hashes, err
	}))
	return t, err
}

var errHashMissing = errors.New("a stored hash is missing")

func storedHashes(ctx context.Context, tx pgx.Tx) tlog.HashReader {
	return tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		leaves, offsets := make([]int64, len(indexes)), make([]int, len(indexes))
		for i, index := range indexes {
			level, n := tlog.SplitStoredHashIndex(index)
			leaves[i], offsets[i] = (n+1)<<level-1, level*tlog.HashSize
		}
		rows, _ := tx.Query(ctx, `
			SELECT (SELECT substr(hashes, start + 1, 32) FROM audit_leaves l WHERE l.leaf = wanted.leaf)
			FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS wanted (leaf, start, position)
			ORDER BY position`, leaves, offsets)
		return pgx.CollectRows(rows, func(row pgx.CollectableRow) (tlog.Hash, error) {
			var hash []byte
			if err := row.Scan(&hash); err != nil {
				return tlog.Hash{}, err
			}
			if len(hash) != tlog.HashSize {
				return tlog.Hash{}, errHashMissing
			}
			return tlog.Hash(hash), nil
		})
	})
}
