package query

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
)

// kinds hops along an index through the pairs of action and outcome that the record holds.
const kinds = `
	WITH RECURSIVE kinds AS (
		(SELECT action, outcome FROM audit_log ORDER BY 1, 2 LIMIT 1)
		UNION ALL
		SELECT next.* FROM kinds, LATERAL (
			SELECT action, outcome FROM audit_log WHERE (action, outcome) > (kinds.action, kinds.outcome) ORDER BY 1, 2 LIMIT 1) AS next
	)
	SELECT action AS of_action, outcome AS of_outcome FROM kinds`

// streams splits the selection into stretches of an index, each in order of time. list is a statement that
// lists them, and key the condition that picks the one called stream. There are none if the path is the best lead.
func (s *selection) streams(ctx context.Context) (list, key string, err error) {
	list, key = s.eachRepository(), repositoryKey+` = stream.repo`
	switch {
	case s.Pull != 0:
		return `SELECT DISTINCT repository_id AS repo, issue AS of_issue FROM runs WHERE pull_number = @pull AND pull_number <> 0 AND ` + s.inRepositories(),
			key + ` AND issue = stream.of_issue`, nil
	case s.Issue != 0:
		return list, key + ` AND issue = @issue`, nil
	case s.Blocked:
		return list, key + ` AND ` + isBlocked, nil
	}
	byKind := s.Action != "" || s.Sent
	if s.Actor != "" || s.Path != "" {
		if byKind, err = s.isOfRareKinds(ctx); err != nil {
			return "", "", err
		}
	}
	switch {
	case byKind:
		return fmt.Sprintf(`WITH places AS MATERIALIZED (%s) SELECT * FROM (%s) AS wanted, places`, list, s.wantedKinds()),
			key + ` AND action = stream.of_action AND outcome = stream.of_outcome`, nil
	case s.Actor != "":
		return s.repositoriesOfActor(), key + ` AND lower(actor) = lower(@actor)`, nil
	case s.Path != "":
		return "", "", nil
	case s.Outcome == string(record.Failed) || s.Outcome == string(record.Refused):
		return list, key + ` AND outcome = @outcome`, nil
	}
	return list, key, nil
}

func (s *selection) wantedKinds() string {
	var wanted conditions
	wanted.when(s.Action != "", inFamily)
	wanted.when(s.Sent, isSent)
	wanted.when(s.Outcome != "", `outcome = @outcome`)
	return kinds + ` WHERE ` + wanted.String()
}

// rareRows is how many rows are quickly read one by one.
const rareRows = 10_000

// isOfRareKinds reports whether the action and outcome are a better lead than a person or a path.
func (s *selection) isOfRareKinds(ctx context.Context) (bool, error) {
	if s.Action == "" && s.Outcome == "" && !s.Sent {
		return false, nil
	}
	return first(collect(ctx, s.reader, pgx.RowTo[bool], fmt.Sprintf(`
		SELECT count(*) < %[2]d FROM (
			SELECT FROM (%[1]s) AS wanted, LATERAL (
				SELECT FROM audit_log WHERE action = of_action AND outcome = of_outcome ORDER BY %[3]s LIMIT %[2]d) AS found
			LIMIT %[2]d) AS counted`, s.wantedKinds(), rareRows, repositoryKey), s.args))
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
