package query

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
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

	var sql string
	switch {
	case s.RunID != 0:
		sql = d.sorted(`(SELECT * FROM audit_log WHERE run_id = @run OFFSET 0) AS few`, append(period, s.all()))
	case s.Commit != "":
		sql = d.sorted(`(SELECT * FROM audit_log WHERE run_id = ANY(@commit_runs) OFFSET 0) AS few`, append(period, s.all()))
	case s.Path != "" && s.Issue == 0 && s.Pull == 0 && !s.Blocked:
		var err error
		if sql, err = s.byPath(ctx, d, period); err != nil {
			return nil, err
		}
	case s.everywhere && len(s.where) == 0:
		sql = d.sorted(`audit_log`, period)
	default:
		streams, key := s.streams()
		sql = merge(d, streams, append(period, key, sift(s.where.String(), s.underPath())))
	}
	return collect(ctx, s.reader, pgx.RowTo[int64], `SELECT id FROM (`+sql+`) AS page ORDER BY `+d.order, s.args)
}

func (d direction) sorted(source string, where conditions) string {
	return fmt.Sprintf(`SELECT at, id FROM %s WHERE %s ORDER BY %s LIMIT @limit`, source, where, d.order)
}

// sift hides conditions from the planner, so that they neither suggest another index nor lower its estimates.
func sift(where ...string) string {
	return `CASE WHEN ` + conditions(where).String() + ` THEN true END`
}

// kinds hops along an index through the pairs of action and outcome that the record holds.
const kinds = `
	WITH RECURSIVE kinds AS (
		(SELECT action, outcome FROM audit_log ORDER BY 1, 2 LIMIT 1)
		UNION ALL
		SELECT next.* FROM kinds, LATERAL (
			SELECT action, outcome FROM audit_log WHERE (action, outcome) > (kinds.action, kinds.outcome) ORDER BY 1, 2 LIMIT 1) AS next
	)
	SELECT action AS of_action, outcome AS of_outcome FROM kinds`

// streams splits the selection into stretches of an index, each in order of time. The first
// result lists them, and the second is the condition that picks the one called stream.
func (s *selection) streams() (list, key string) {
	list, key = s.eachRepository(), repositoryKey+` = stream.repo`
	switch {
	case s.Pull != 0:
		return `SELECT DISTINCT repository_id AS repo, issue AS of_issue FROM runs WHERE pull_number = @pull AND pull_number <> 0 AND ` + s.inRepositories(),
			key + ` AND issue = stream.of_issue`
	case s.Issue != 0:
		return list, key + ` AND issue = @issue`
	case s.Blocked:
		return list, key + ` AND ` + isBlocked
	case s.Action != "" || s.Sent:
		var wanted conditions
		wanted.when(s.Action != "", inFamily)
		wanted.when(s.Sent, isSent)
		wanted.when(s.Outcome != "", `outcome = @outcome`)
		if s.Actor != "" {
			list = s.repositoriesOfActor()
		}
		return fmt.Sprintf(`WITH places AS MATERIALIZED (%s) SELECT * FROM (%s WHERE %s) AS wanted, places`, list, kinds, wanted),
			key + ` AND action = stream.of_action AND outcome = stream.of_outcome`
	case s.Actor != "":
		return s.repositoriesOfActor(), key + ` AND lower(actor) = lower(@actor)`
	case s.Outcome == string(record.Failed) || s.Outcome == string(record.Refused):
		return list, key + ` AND outcome = @outcome`
	}
	return list, key
}

func (s *selection) repositoriesOfActor() string {
	sql := repositoriesWhere(`lower(actor) = lower(@actor)`)
	if s.everywhere {
		return sql
	}
	return sql + ` AND repo = ANY(@repositories::bigint[])`
}

// merge takes a page from many streams without reading a page from each. Only those with the foremost
// heads can have a part in it, and a sample of them gives a bound beyond which the page cannot reach.
func merge(d direction, streams string, where conditions) string {
	read := fmt.Sprintf(`SELECT at, id FROM audit_log WHERE %s`, where)
	return fmt.Sprintf(`
		WITH leading_streams AS MATERIALIZED (
			SELECT stream.*, row_number() OVER (ORDER BY %[3]s) AS place
			FROM (%[1]s) AS stream, LATERAL (%[2]s ORDER BY %[3]s LIMIT 1) AS head
			ORDER BY %[3]s LIMIT @limit::integer
		), sample AS MATERIALIZED (
			SELECT at, id FROM leading_streams AS stream, LATERAL (%[2]s ORDER BY %[3]s LIMIT @limit / stream.place) AS few
		), bound AS (
			SELECT at FROM sample ORDER BY %[3]s OFFSET @limit - 1 LIMIT 1
		)
		SELECT at, id FROM leading_streams AS stream, LATERAL (
			%[2]s AND at %[4]s coalesce((SELECT bound.at FROM bound), '%[5]s')
			ORDER BY %[3]s LIMIT @limit) AS part
		ORDER BY %[3]s LIMIT @limit`, streams, read, d.order, d.notBeyond, d.end)
}
