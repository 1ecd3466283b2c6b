package query

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// The statements here spell out how to find a page. Left to itself, the planner bets that matches are spread
// evenly over time, and reads the whole record for a person who has left or a repository that has gone quiet.

// position is a row's place in the order of listings. The zero position is before the first.
type position struct {
	At time.Time
	ID int64
}

// direction holds the words of SQL that differ between the two orders.
type direction struct{ order, beyond, notBeyond, end string }

var (
	newestFirst = direction{order: `at DESC, id DESC`, beyond: `<`, notBeyond: `>=`, end: `-infinity`}
	oldestFirst = direction{order: `at, id`, beyond: `>`, notBeyond: `<=`, end: `infinity`}
)

// find returns the ids of the next rows after a position.
func (s *selection) find(ctx context.Context, d direction, after position, limit int) ([]int64, error) {
	period := slices.Clone(s.period)
	period.when(after.ID != 0, `(at, id) `+d.beyond+` (@after_at::timestamptz, @after_id::bigint)`)
	s.args["after_at"], s.args["after_id"], s.args["limit"] = after.At, after.ID, limit

	switch {
	case s.RunID != 0:
		return s.ids(ctx, d, d.sorted(`(SELECT * FROM audit_log WHERE run_id = @run OFFSET 0) AS few`, append(period, s.all())))
	case s.Commit != "":
		return s.ids(ctx, d, d.sorted(`(SELECT * FROM audit_log WHERE run_id = ANY(@commit_runs) OFFSET 0) AS few`, append(period, s.all())))
	case s.everywhere && len(s.where) == 0 && s.Path == "":
		return s.ids(ctx, d, d.sorted(`audit_log`, period))
	}
	list, key, err := s.streams(ctx)
	if err != nil {
		return nil, err
	}
	if list == "" {
		return s.byPath(ctx, d, period, limit)
	}
	return s.ids(ctx, d, merge(d, list, append(period, key, sift(s.where.String(), s.touchesPath()))))
}

func (s *selection) ids(ctx context.Context, d direction, page string) ([]int64, error) {
	return collect(ctx, s.reader, pgx.RowTo[int64], `SELECT id FROM (`+page+`) AS page ORDER BY `+d.order, s.args)
}

func (d direction) sorted(source string, where conditions) string {
	return fmt.Sprintf(`SELECT at, id FROM %s WHERE %s ORDER BY %s LIMIT @limit`, source, where, d.order)
}

// sift hides conditions from the planner, so that they neither suggest another index nor lower its estimates.
func sift(where ...string) string {
	return `CASE WHEN ` + conditions(where).String() + ` THEN true END`
}
