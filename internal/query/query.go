// Package query is the one way to read the record and the runs: the command line, the API,
// the MCP tools and the pages all go through a [Reader], which shows only what its [Viewer] may see.
package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
)

const (
	// DefaultLimit is the size of a page when the limit is 0.
	DefaultLimit = 50
	// MaxLimit is the size of the largest page.
	MaxLimit = 1000
	// AllContent is the number of content bytes that asks for each row's content in full.
	AllContent = math.MaxInt32
)

// ErrNotFound is also the answer for what the viewer may not see.
var ErrNotFound = errors.New("not found")

// InputError is a mistake in what was asked for. Its text is for the person who asked.
type InputError struct{ Field, Problem string }

func (e *InputError) Error() string { return e.Field + ": " + e.Problem }

func badInput(field, format string, args ...any) error {
	return &InputError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// Viewer is who is reading. An operator sees everything, also rows of no repository. The zero Viewer sees nothing.
type Viewer struct {
	Login        string
	Operator     bool
	Repositories []int64
}

// Reader answers one viewer. Before it hands out content, it puts the read on the record.
type Reader struct {
	DB     *pgxpool.Pool
	Audit  audit.Log
	Viewer Viewer
	// Via is cli, api, mcp or page.
	Via string

	recorded *bool
}

// Once returns a reader whose calls, made one after another, count as one read on the record.
func (r Reader) Once() Reader {
	r.recorded = cmp.Or(r.recorded, new(bool))
	return r
}

func (r Reader) recordRead(ctx context.Context, scope audit.Scope, what, filter string) error {
	if r.recorded != nil && *r.recorded {
		return nil
	}
	scope.Actor = r.Viewer.Login
	// A filter is typed text, so it goes where it can be erased.
	read := record.Action{Name: record.AuditRead, Outcome: record.Done, Detail: map[string]any{"via": r.Via, "of": what}, Content: []byte(filter)}
	if err := r.Audit.Append(ctx, r.DB, scope, read); err != nil {
		return fmt.Errorf("content is shown only once the read is on the record: %w", err)
	}
	if r.recorded != nil {
		*r.recorded = true
	}
	return nil
}

// Page is a part of a listing, newest first. Next is the cursor of the part after it, and empty at the end.
type Page[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next,omitempty"`
}

// pageOf cuts items, of which one more than the limit was asked for.
func pageOf[T any](items []T, limit int, id func(T) int64) Page[T] {
	if len(items) <= limit {
		return Page[T]{Items: append([]T{}, items...)}
	}
	return Page[T]{Items: items[:limit], Next: strconv.FormatInt(id(items[limit-1]), 10)}
}

func parsePaging(cursor string, limit int) (id int64, size int, err error) {
	if limit < 0 || limit > MaxLimit {
		return 0, 0, badInput("limit", "%d is not between 1 and %d", limit, MaxLimit)
	}
	if cursor != "" {
		if id, err = strconv.ParseInt(cursor, 10, 64); err != nil || id <= 0 {
			return 0, 0, errBadCursor
		}
	}
	return id, cmp.Or(limit, DefaultLimit), nil
}

var errBadCursor = &InputError{Field: "cursor", Problem: "it is not one that an earlier reply gave; leave it out to start again"}

// conditions names only those in use, so that the planner can pick their index.
type conditions []string

func (c *conditions) when(used bool, condition string) {
	if used {
		*c = append(*c, condition)
	}
}

func (c conditions) String() string { return cmp.Or(strings.Join(c, " AND "), "true") }

// visible is the condition on repository_id for statements that [collect] runs.
func (r Reader) visible() string {
	if r.Viewer.Operator {
		return `true`
	}
	return `repository_id = ANY(@visible::bigint[])`
}

// collect plans each statement for its own values: a plan kept from a rare value can be ruinous for a common one.
func collect[T any](ctx context.Context, r Reader, to pgx.RowToFunc[T], sql string, args pgx.NamedArgs) ([]T, error) {
	args["visible"] = r.Viewer.Repositories
	rows, _ := r.DB.Query(ctx, sql, pgx.QueryExecModeCacheDescribe, args)
	return pgx.CollectRows(rows, to)
}

func first[T any](items []T, err error) (item T, _ error) {
	if err != nil || len(items) == 0 {
		return item, cmp.Or(err, ErrNotFound)
	}
	return items[0], nil
}
