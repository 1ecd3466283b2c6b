package query

import (
	"context"
	"errors"
	"iter"
	"slices"
)

// contentBatchBytes bounds the content that a stream holds at once, unless a single row has more.
const contentBatchBytes = 4 << 20

// Export streams the selected rows, oldest first. It holds no connection while the caller has a row.
func (r Reader) Export(ctx context.Context, f Filter, contentBytes int) iter.Seq2[Row, error] {
	return r.Latest(ctx, f, 0, contentBytes)
}

// Latest is like [Reader.Export], but keeps only that many of the newest rows, or all for 0.
func (r Reader) Latest(ctx context.Context, f Filter, count, contentBytes int) iter.Seq2[Row, error] {
	return r.stream(ctx, f, contentBytes, func(s *selection, emit func([]Row) error) error { return s.latest(ctx, count, emit) })
}

func (s *selection) latest(ctx context.Context, count int, emit func([]Row) error) error {
	var after position
	for left := count; left > 0; left -= MaxLimit {
		rows, err := s.next(ctx, newestFirst, after, min(left, MaxLimit))
		if err != nil {
			return err
		}
		if count <= MaxLimit {
			slices.Reverse(rows)
			return emit(rows)
		}
		if len(rows) < min(left, MaxLimit) {
			after = position{}
			break
		}
		if after = rows[len(rows)-1].position(); left <= MaxLimit {
			if err := emit(rows[len(rows)-1:]); err != nil {
				return err
			}
		}
	}
	for {
		rows, err := s.next(ctx, oldestFirst, after, MaxLimit)
		if err != nil {
			return err
		}
		if err := emit(rows); err != nil || len(rows) < MaxLimit {
			return err
		}
		after = rows[len(rows)-1].position()
	}
}

var errEnough = errors.New("the caller wants no more rows")

// stream yields the rows that produce emits, loading their content a little at a time.
func (r Reader) stream(ctx context.Context, f Filter, contentBytes int, produce func(s *selection, emit func([]Row) error) error) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		s, err := r.Once().selectRows(ctx, f)
		if err == nil {
			err = produce(s, func(rows []Row) error { return s.yieldRows(ctx, rows, contentBytes, yield) })
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(Row{}, err)
		}
	}
}

func (s *selection) yieldRows(ctx context.Context, rows []Row, contentBytes int, yield func(Row, error) bool) error {
	for len(rows) > 0 {
		count := 0
		for size := 0; count < len(rows) && size < contentBatchBytes; count++ {
			size += min(rows[count].ContentSize, contentBytes)
		}
		batch := slices.Clone(rows[:count])
		if err := s.addContent(ctx, batch, contentBytes); err != nil {
			return err
		}
		for _, row := range batch {
			if !yield(row, nil) {
				return errEnough
			}
		}
		rows = rows[count:]
	}
	return nil
}
