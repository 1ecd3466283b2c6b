package query

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
)

const (
	followInterval = 250 * time.Millisecond
	// leavesOfRun is a run's rows, each with its leaf once it is sealed.
	leavesOfRun = `(SELECT *, (SELECT leaf FROM audit_leaves WHERE audit_id = id) FROM audit_log WHERE run_id = @run OFFSET 0) AS few`
)

// Follow streams the selected rows from the start, or after a row's cursor, and then new ones until ctx ends.
// It goes by the order in which rows were sealed: a row can commit after one with a higher id.
func (r Reader) Follow(ctx context.Context, f Filter, after string, contentBytes int) iter.Seq2[Row, error] {
	return r.stream(ctx, f, contentBytes, func(s *selection, emit func([]Row) error) error {
		leaf, err := r.leafOf(ctx, after)
		if err == nil {
			err = s.follow(ctx, leaf, emit)
		}
		return unlessEnded(ctx, err)
	})
}

// Tail is [Reader.Latest], and then new rows until ctx ends. It shows no row twice.
func (r Reader) Tail(ctx context.Context, f Filter, count, contentBytes int) iter.Seq2[Row, error] {
	if count == 0 {
		return r.Follow(ctx, f, "", contentBytes)
	}
	return r.stream(ctx, f, contentBytes, func(s *selection, emit func([]Row) error) error {
		leaf, err := r.lastLeaf(ctx)
		if err != nil {
			return unlessEnded(ctx, err)
		}
		shown := map[int64]bool{}
		err = s.latest(ctx, count, func(rows []Row) error {
			for _, row := range rows {
				shown[row.ID] = true
			}
			return emit(rows)
		})
		if err == nil {
			err = s.follow(ctx, leaf, func(rows []Row) error {
				return emit(slices.DeleteFunc(rows, func(row Row) bool { return shown[row.ID] }))
			})
		}
		return unlessEnded(ctx, err)
	})
}

// Sealed gives the ids of a run's newest sealed rows. A listing that is read afterwards lacks no row that was sealed
// before one of them, so [Reader.Follow] can go on from those. From any other row it could skip one that commits late.
func (r Reader) Sealed(ctx context.Context, runID int64, count int) ([]int64, error) {
	return collect(ctx, r, pgx.RowTo[int64], `SELECT id FROM `+leavesOfRun+` WHERE leaf IS NOT NULL AND `+r.visible()+` ORDER BY id DESC LIMIT @count`,
		pgx.NamedArgs{"run": runID, "count": count})
}

// AwaitFollower returns once [Reader.Follow] has no committed row of the run left to give after the cursor
// that reached returns. Reads of the record do not count, since they never end.
func (r Reader) AwaitFollower(ctx context.Context, runID int64, reached func() string) error {
	for {
		leaf, err := r.leafOf(ctx, reached())
		if err != nil {
			return err
		}
		left, err := collect(ctx, r, pgx.RowTo[int64],
			`SELECT id FROM `+leavesOfRun+` WHERE (leaf IS NULL OR leaf > @leaf) AND action <> @read AND `+r.visible()+` LIMIT 1`,
			pgx.NamedArgs{"run": runID, "leaf": leaf, "read": string(record.AuditRead)})
		if err != nil || len(left) == 0 {
			return err
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

func unlessEnded(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errEnough
	}
	return err
}

func (s *selection) follow(ctx context.Context, leaf int64, emit func([]Row) error) error {
	for {
		last, err := s.reader.lastLeaf(ctx)
		if err != nil {
			return err
		}
		if last > leaf {
			// The filter may name a repository or a commit that has only now appeared.
			if s, err = s.reader.selectRows(ctx, s.Filter); err != nil {
				return err
			}
		}
		for leaf < last {
			var rows []Row
			if rows, leaf, err = s.sealedBetween(ctx, leaf, last); err != nil {
				return err
			}
			if err := emit(rows); err != nil {
				return err
			}
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

// sealedBetween returns the next rows, and the leaf up to which it has looked.
func (s *selection) sealedBetween(ctx context.Context, after, last int64) ([]Row, int64, error) {
	type sealed struct{ Leaf, ID int64 }
	s.args["after"], s.args["last"], s.args["limit"] = after, last, MaxLimit
	source := `audit_log JOIN audit_leaves ON audit_id = id`
	if s.RunID != 0 {
		source = leavesOfRun
	}
	found, err := collect(ctx, s.reader, pgx.RowToStructByPos[sealed],
		`SELECT leaf, id FROM `+source+` WHERE leaf > @after AND leaf <= @last AND `+s.all()+` ORDER BY leaf LIMIT @limit`, s.args)
	if err != nil {
		return nil, after, err
	}
	ids := make([]int64, len(found))
	for i, row := range found {
		ids[i] = row.ID
	}
	if len(found) == MaxLimit {
		last = found[MaxLimit-1].Leaf
	}
	rows, err := s.reader.load(ctx, ids)
	return rows, last, err
}

func (r Reader) lastLeaf(ctx context.Context) (leaf int64, err error) {
	err = r.DB.QueryRow(ctx, `SELECT coalesce(max(leaf), -1) FROM audit_leaves`).Scan(&leaf)
	return leaf, err
}

// leafOf waits for the cursor's row to be sealed, since a listing can be ahead of the sealer.
func (r Reader) leafOf(ctx context.Context, cursor string) (int64, error) {
	id, _, err := parsePaging(cursor, 0)
	if err == nil {
		_, err = r.cursorRow(ctx, id)
	}
	for err == nil && id != 0 {
		var leaves []int64
		if leaves, err = collect(ctx, r, pgx.RowTo[int64], `SELECT leaf FROM audit_leaves WHERE audit_id = @id`, pgx.NamedArgs{"id": id}); err != nil || len(leaves) > 0 {
			return first(leaves, err)
		}
		err = pause(ctx)
	}
	return -1, err
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(followInterval):
		return nil
	}
}
