package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"
)

// mark is a checkpoint with a trusted signature, and how the rows compared with it.
type mark struct {
	name string
	kept bool
	size int64
	root tlog.Hash

	reached, holds bool
	// newestID is the highest id among the rows that it covers.
	newestID int64
}

// marks are ordered by size.
type marks struct {
	all  []*mark
	next int
	// head is nil unless the database's latest checkpoint can be trusted.
	head *mark
}

func readMarks(ctx context.Context, tx pgx.Tx, keys PublicKeys, kept []Kept, report *Report) (*marks, error) {
	m := new(marks)
	add := func(name string, checkpoint Checkpoint, kept bool) *mark {
		m.all = append(m.all, &mark{name: name, kept: kept, size: checkpoint.Size, root: checkpoint.Root})
		return m.all[len(m.all)-1]
	}

	var signed []byte
	if err := tx.QueryRow(ctx, `SELECT (SELECT note FROM audit_head)`).Scan(&signed); err != nil {
		return nil, err
	}
	latest, err := keys.OpenCheckpoint(signed)
	switch {
	case signed == nil:
		report.add(Finding{Kind: Unsigned, Reason: "the database has no checkpoint: it was removed, or `draftproof serve` has not sealed this log yet"})
	case err != nil:
		report.add(Finding{Kind: Unsigned, Reason: "the database's checkpoint does not hold: " + err.Error() + ". If the key has been rotated, get the new list from `draftproof keys`"})
	default:
		m.head = add("the database's checkpoint", latest, false)
	}

	for _, k := range kept {
		if m.head != nil && k.Origin != latest.Origin && k.Size > 0 {
			report.add(Finding{Kind: Forked, Reason: fmt.Sprintf("the database holds the log %s, and %s is of %s", latest.Origin, k.Name, k.Origin)})
		} else {
			add(k.Name, k.Checkpoint, true)
		}
	}

	// The latest checkpoint covers what these do, so one that cannot be trusted only costs precision.
	var size int64
	rows, _ := tx.Query(ctx, `SELECT size, note FROM audit_checkpoints ORDER BY size`)
	_, err = pgx.ForEachRow(rows, []any{&size, &signed}, func() error {
		if earlier, err := keys.OpenCheckpoint(signed); err == nil {
			add("an earlier checkpoint in the database", earlier, false)
		} else if !errors.Is(err, ErrUnknownKey) {
			report.note("the checkpoint stored for %d rows does not hold: %v", size, err)
		}
		return nil
	})
	slices.SortStableFunc(m.all, func(a, b *mark) int { return cmp.Compare(a.size, b.size) })
	return m, err
}

// reach compares the tree with the checkpoints of its size.
func (m *marks) reach(t *tree, newestID int64) {
	for ; m.next < len(m.all) && m.all[m.next].size == t.size; m.next++ {
		mark := m.all[m.next]
		mark.reached, mark.holds, mark.newestID = true, t.root() == mark.root, newestID
	}
}

// judge names the first place where the rows part from a checkpoint.
func (m *marks) judge(w *walk) {
	selfConsistent := m.head != nil && m.head.holds
	if selfConsistent && w.nextLeaf > m.head.size {
		w.add(Finding{Unsigned, m.head.newestID + 1, 0, "no checkpoint covers these sealed rows"})
	}
	// Past a gap, which is reported already, only a checkpoint's size can be compared.
	i := slices.IndexFunc(m.all, func(mark *mark) bool { return !mark.holds && (mark.reached || mark.size > w.nextLeaf) })
	if i < 0 {
		return
	}
	broken := m.all[i]
	// If a trusted key signed two histories, the database's own checkpoints do not show where they part.
	first := int64(1)
	for _, mark := range m.all[:i] {
		if mark.holds && (mark.kept || !selfConsistent) {
			first = mark.newestID + 1
		}
	}
	covers := "they are not the rows that " + broken.name + " covers"
	counts := fmt.Sprintf("%s covers %d rows, and the database has %d", broken.name, broken.size, w.Sealed)
	switch {
	case !broken.reached:
		w.add(Finding{Cut, first, 0, fmt.Sprintf("%s: rows are missing in this range, or after row %d, which is now the last", counts, w.newestID)})
	case selfConsistent:
		w.add(Finding{Forked, min(first, broken.newestID), broken.newestID, covers + ", and a trusted key signed both histories"})
	default:
		w.add(Finding{Rewritten, min(first, broken.newestID), broken.newestID, covers + ": one was altered, inserted, deleted or moved"})
	}
}
