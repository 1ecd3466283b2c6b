package query

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
)

const (
	// fewPathRows is how many rows are quickly sorted. A path with more is common enough to be met by walking through time.
	fewPathRows = 5000
	shortPath   = `octet_length(path) BETWEEN 1 AND 1000`
	longPath    = `octet_length(path) > 1000`
)

// byPath cannot use streams, since a folder's rows are in no one stretch of an index.
func (s *selection) byPath(ctx context.Context, d direction, period conditions) (string, error) {
	stretch := conditions{shortPath, repositoryKey + ` = stream.repo`, sift(s.underPath())}
	// "0" is the character after "/".
	stretch.when(s.Path != ".", `path ~>=~ @path AND path ~<~ (@path || '0')`)
	matches := fmt.Sprintf(`(%s) AS stream, LATERAL (SELECT * FROM audit_log WHERE %s OFFSET 0) AS found`, s.eachRepository(), stretch)
	count, err := first(collect(ctx, s.reader, pgx.RowTo[int],
		fmt.Sprintf(`SELECT count(*) FROM (SELECT FROM %s LIMIT %d) AS counted`, matches, fewPathRows), s.args))

	walk := func(paths string) string {
		return d.sorted(`audit_log`, slices.Concat(period, conditions{paths, sift(s.inRepositories(), s.underPath(), s.where.String())}))
	}
	short := walk(shortPath)
	if count < fewPathRows {
		short = d.sorted(matches, slices.Concat(period, s.where))
	}
	return d.sorted(fmt.Sprintf(`((%s) UNION ALL (%s)) AS paths`, short, walk(longPath)), nil), err
}
