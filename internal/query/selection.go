package query

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
)

// selection is a filter and a viewer, put as conditions on audit_log.
type selection struct {
	Filter
	reader Reader
	// period has the conditions on time, and where all others but those on the repository's id and the path.
	period, where conditions
	args          pgx.NamedArgs
	// repositories are those to look in. If it is everywhere, they are not listed.
	repositories []int64
	everywhere   bool
}

// The expressions that the indexes are built on.
const (
	repositoryKey = `coalesce(repository_id, 0)`
	isBlocked     = `is_blocked(action, outcome, detail)`
	movedFrom     = `detail ->> 'from'`
	isMove        = `action = 'file.edit' AND ` + movedFrom + ` IS NOT NULL`
)

// A reply goes back to the provider with the next request, whose row holds only what is new.
const isSent = `(action || ' ' || outcome) IN ('model.request intent', 'model.reply done')`

func (r Reader) selectRows(ctx context.Context, f Filter) (*selection, error) {
	f, err := f.checked()
	if err != nil {
		return nil, err
	}
	s := &selection{Filter: f, reader: r, args: f.args(), everywhere: r.Viewer.Operator && f.Repository == ""}
	s.where.when(f.Issue != 0, `issue = @issue`)
	s.where.when(f.Actor != "", `lower(actor) = lower(@actor)`)
	s.where.when(f.Action != "", inFamily)
	s.where.when(f.Outcome != "", `outcome = @outcome`)
	s.period.when(!f.Since.IsZero(), `at >= @since`)
	s.period.when(!f.Until.IsZero(), `at < @until`)
	s.where.when(f.Blocked, isBlocked)
	s.where.when(f.Sent, isSent)
	s.where.when(f.RunID != 0, `run_id = @run`)
	s.where.when(f.Commit != "", `run_id = ANY(@commit_runs)`)
	// Closing a pull request, and refusing to release it, belong to no run.
	s.where.when(f.Pull != 0, `(run_id IN (SELECT runs.id FROM runs WHERE pull_number = @pull AND pull_number <> 0) OR detail -> 'pull' = to_jsonb(@pull::integer))`)
	if f.Commit != "" {
		if s.args["commit_runs"], err = r.runsOfCommit(ctx, f.Commit); err != nil {
			return nil, err
		}
	}
	if s.repositories, err = r.repositories(ctx, f.Repository); err != nil {
		return nil, err
	}
	s.where.when(slices.Contains(s.repositories, 0), `(repository_id IS NOT NULL OR lower(repository) = lower(@repo))`)
	s.args["repositories"] = s.repositories
	return s, nil
}

const inFamily = `starts_with(action || '.', @action || '.')`

func (f Filter) args() pgx.NamedArgs {
	return pgx.NamedArgs{
		"repo": f.Repository, "issue": f.Issue, "pull": f.Pull, "run": f.RunID, "actor": f.Actor, "action": f.Action,
		"outcome": f.Outcome, "path": f.Path, "since": f.Since, "until": f.Until,
	}
}

// repositories lists those that the viewer may see and, if name is given, that have had it.
func (r Reader) repositories(ctx context.Context, name string) ([]int64, error) {
	if name == "" && r.Viewer.Operator {
		return nil, nil
	}
	ids := slices.Compact(slices.Sorted(slices.Values(r.Viewer.Repositories)))
	ids = slices.DeleteFunc(ids, func(id int64) bool { return id <= 0 })
	if name == "" {
		return ids, nil
	}
	named, err := collect(ctx, r, pgx.RowTo[int64], repositoriesWhere(`lower(repository) = lower(@repo)`), pgx.NamedArgs{"repo": name})
	return slices.DeleteFunc(named, func(id int64) bool { return !r.Viewer.Operator && !slices.Contains(ids, id) }), err
}

// repositoriesWhere hops along an index from one repository to the next, where DISTINCT would read every row.
func repositoriesWhere(condition string) string {
	return fmt.Sprintf(`
		WITH RECURSIVE found (repo) AS (
			SELECT -1::bigint
			UNION ALL
			SELECT (SELECT %[1]s FROM audit_log WHERE %[2]s AND %[1]s > found.repo ORDER BY 1 LIMIT 1) FROM found WHERE found.repo IS NOT NULL
		)
		SELECT repo FROM found WHERE repo >= 0`, repositoryKey, condition)
}

// eachRepository is a statement with the column repo.
func (s *selection) eachRepository() string {
	if s.everywhere {
		return repositoriesWhere(`true`)
	}
	return `SELECT unnest(@repositories::bigint[]) AS repo`
}

func (s *selection) inRepositories() string {
	if s.everywhere {
		return `true`
	}
	return repositoryKey + ` = ANY(@repositories::bigint[])`
}

// touchesPath matches a move by either of its paths.
func (s *selection) touchesPath() string {
	if s.Path == "" {
		return `true`
	}
	return fmt.Sprintf(`(%s OR %s AND %s)`, s.underPath(`path`), isMove, s.underPath(movedFrom))
}

func (s *selection) underPath(column string) string {
	if s.Path == "." {
		return column + ` <> ''`
	}
	return fmt.Sprintf(`(%[1]s = @path OR starts_with(%[1]s, @path || '/'))`, column)
}

// all is every condition.
func (s *selection) all() string {
	return conditions{s.period.String(), s.where.String(), s.inRepositories(), s.touchesPath()}.String()
}
