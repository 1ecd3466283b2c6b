package query

import (
	"context"
	"fmt"
	"slices"
)

const (
	// nearPathRows is how many rows with a path are sifted in order of time before all matches are sorted instead.
	nearPathRows = 10_000
	shortPath    = `octet_length(path) BETWEEN 1 AND 1000`
	longPath     = `octet_length(path) > 1000`
)

// byPath cannot use streams, since a folder's rows are in no one stretch of an index.
// A busy path fills a page from the nearest rows, and any other has few enough to sort.
func (s *selection) byPath(ctx context.Context, d direction, period conditions, limit int) ([]int64, error) {
	matching := conditions{sift(s.inRepositories(), s.underPath(`path`), s.where.String())}
	long := d.sorted(`audit_log`, slices.Concat(period, matching, conditions{longPath}))
	movedAway := d.sorted(`audit_log`, slices.Concat(period, conditions{
		isMove, sift(s.inRepositories(), s.underPath(movedFrom), `NOT `+s.underPath(`path`), s.where.String()),
	}))
	withTheRest := func(short string) string {
		return d.sorted(fmt.Sprintf(`((%s) UNION ALL (%s) UNION ALL (%s)) AS paths`, short, long, movedAway), nil)
	}

	near := d.sorted(fmt.Sprintf(`(SELECT * FROM audit_log WHERE %s AND %s ORDER BY %s LIMIT %d) AS near`, period, shortPath, d.order, nearPathRows), matching)
	if ids, err := s.ids(ctx, d, near); err != nil {
		return nil, err
	} else if len(ids) == limit {
		s.args["near"] = ids
		return s.ids(ctx, d, withTheRest(`SELECT at, id FROM audit_log WHERE id = ANY(@near)`))
	}
	stretch := func(paths string) string {
		return fmt.Sprintf(`(SELECT at, id FROM audit_log WHERE %s AND %s = stream.repo AND %s AND %s OFFSET 0)`,
			shortPath, repositoryKey, paths, sift(s.where.String(), period.String()))
	}
	// "0" is the character after "/".
	stretches := stretch(`path ~>=~ @path AND path ~<=~ @path`) + ` UNION ALL ` + stretch(`path ~>=~ (@path || '/') AND path ~<~ (@path || '0')`)
	if s.Path == "." {
		stretches = stretch(`true`)
	}
	return s.ids(ctx, d, withTheRest(d.sorted(fmt.Sprintf(`(%s) AS stream, LATERAL (%s) AS parts`, s.eachRepository(), stretches), nil)))
}
