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
		report.add(Finding{Kind: Unsigned, Reason: "the database's checkpoint does not hold: " + err.Error()})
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

// judge names the first place where the rows part from the database's checkpoints, and from the kept ones.
func (m *marks) judge(w *walk) {
	if m.head != nil && m.head.holds && w.nextLeaf > m.head.size {
		w.add(Finding{Unsigned, m.head.newestID + 1, 0, "no checkpoint covers these sealed rows"})
	}
	// A database whose checkpoint fits its rows, and contradicts a kept one, was signed twice with a
	// trusted key. Its own checkpoints then say nothing about where the two histories part.
	resigned := m.head != nil && m.head.holds
	for _, kept := range []bool{false, true} {
		var soundTo int64
		for _, mark := range m.all {
			if mark.holds && (mark.kept || !kept || !resigned) {
				soundTo = mark.newestID
			}
			if mark.holds || mark.kept != kept || !mark.reached && mark.size <= w.nextLeaf {
				continue
			}
			w.add(mark.finding(w, soundTo, resigned))
			break
		}
	}
}

func (m *mark) finding(w *walk, soundTo int64, resigned bool) Finding {
	switch {
	case !m.reached:
		reason := fmt.Sprintf("%s covers %d rows, and the database has %d", m.name, m.size, w.Sealed)
		if resigned {
			return Finding{Cut, w.newestID + 1, 0, reason + ": it was set back to an earlier state, or rows were removed and the rest signed again"}
		}
		return Finding{Cut, soundTo + 1, 0, reason + ": rows were removed from the end, or from this range"}
	case resigned && m.kept:
		return Finding{Forked, min(soundTo+1, m.newestID), m.newestID, "they are not the rows that " + m.name + " covers, and a trusted key signed both histories"}
	}
	return Finding{Rewritten, min(soundTo+1, m.newestID), m.newestID, "they are not the rows that " + m.name + " covers: one was altered, inserted, deleted or moved"}
}
