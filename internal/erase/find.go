package erase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Selector says what to erase. Exactly one field is set, except that Issue needs Repository.
type Selector struct {
	Rows       []int64
	Run        int64
	Repository string
	// Issue may be a pull request's number too.
	Issue  int
	Before time.Time
	Texts  Texts
}

// String goes on the record, so it never has the texts.
func (s Selector) String() string {
	switch {
	case len(s.Rows) > 0:
		return "chosen rows"
	case s.Run != 0:
		return fmt.Sprint("run ", s.Run)
	case s.Issue != 0:
		return fmt.Sprintf("%s#%d", s.Repository, s.Issue)
	case s.Repository != "":
		return s.Repository
	case !s.Before.IsZero():
		return "all before " + s.Before.UTC().Format(time.RFC3339)
	}
	return "a text"
}

// Check refuses a selector that is ambiguous or selects nothing.
func (s Selector) Check() error {
	given := slices.DeleteFunc([]bool{len(s.Rows) > 0, s.Run != 0, s.Repository != "", !s.Before.IsZero(), len(s.Texts) > 0}, func(set bool) bool { return !set })
	switch {
	case s.Issue != 0 && s.Repository == "":
		return errors.New("--issue needs --repo, as every repository has its own numbers")
	case len(given) != 1:
		return errors.New("say what to erase with exactly one of --row, --run, --repo (with or without --issue), --before and --text")
	}
	return nil
}

// Find works out what the selector covers, with every copy of it. It changes nothing.
func Find(ctx context.Context, db *pgxpool.Pool, s Selector) (Plan, error) {
	if err := s.Check(); err != nil {
		return Plan{}, err
	}
	return find(ctx, db, s, func(f *finder) {
		switch {
		case len(s.Rows) > 0:
			f.rows()
		case s.Run != 0:
			f.run()
		case s.Repository != "":
			f.repository()
		case !s.Before.IsZero():
			f.oldContent(unlimited)
		default:
			f.texts()
		}
	})
}

// finder fills a plan from one snapshot. After its first error it does nothing.
type finder struct {
	Plan
	ctx context.Context
	tx  pgx.Tx
	err error
}

func find(ctx context.Context, db *pgxpool.Pool, s Selector, look func(*finder)) (Plan, error) {
	f := &finder{Plan: Plan{selector: s}, ctx: ctx}
	err := pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		f.tx, f.err = tx, tx.QueryRow(ctx, `SELECT now()`).Scan(&f.foundAt)
		look(f)
		f.addCopies()
		return f.err
	})
	return f.Plan, err
}

// add appends a query's one column to a list, which it leaves sorted and without repeats.
func add[T int64 | string](f *finder, list *[]T, query string, args ...any) {
	if f.err != nil {
		return
	}
	rows, _ := f.tx.Query(f.ctx, query, args...)
	*list, f.err = pgx.AppendRows(*list, rows, pgx.RowTo[T])
	slices.Sort(*list)
	*list = slices.Compact(*list)
}

// each streams a query's rows into columns.
func (f *finder) each(query string, args, columns []any, do func()) {
	if f.err != nil {
		return
	}
	rows, _ := f.tx.Query(f.ctx, query, args...)
	_, f.err = pgx.ForEachRow(rows, columns, func() error { do(); return nil })
}

func (f *finder) require(ok bool, format string, args ...any) {
	if f.err == nil && !ok {
		f.err = fmt.Errorf(format, args...)
	}
}

const (
	rowsWithContent = `SELECT a.id FROM audit_log AS a JOIN audit_content ON audit_id = a.id WHERE `
	jobsWithText    = `SELECT id FROM river_job WHERE (errors <> '{}' OR args ? 'text' AND args ->> 'text' <> '` + erasedAlert + `') AND `
)

// addCopies keeps a delivery and its row together, and adds what quotes the runs.
func (f *finder) addCopies() {
	add(f, &f.Deliveries, `
		SELECT guid FROM audit_log JOIN deliveries ON guid = detail ->> 'delivery'
		WHERE id = ANY ($1) AND action = 'delivery.received' AND erased_at IS NULL`, f.Rows)
	add(f, &f.Rows, rowsWithContent+`action = 'delivery.received' AND detail ->> 'delivery' = ANY ($1)`, f.Deliveries)
	add(f, &f.Pulls, `SELECT proof_run FROM branches WHERE proof_run = ANY ($1) AND body IS NOT NULL`, f.Runs)
	add(f, &f.Jobs, jobsWithText+`((args ->> 'run_id')::bigint = ANY ($1) OR args ->> 'guid' = ANY ($2)
		OR ((args ->> 'repository_id')::bigint, args ->> 'branch') IN (SELECT repository_id, branch FROM runs WHERE id = ANY ($1)))`, f.Runs, f.Deliveries)
}
