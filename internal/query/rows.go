package query

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/audit"
)

// Row is one action on the record.
type Row struct {
	ID           int64           `json:"id"`
	At           time.Time       `json:"at"`
	RunID        int64           `json:"run,omitempty"`
	RepositoryID int64           `json:"-"`
	Repository   string          `json:"repository,omitempty"`
	Issue        int             `json:"issue,omitempty"`
	Actor        string          `json:"actor,omitempty"`
	Action       string          `json:"action"`
	Outcome      string          `json:"outcome"`
	Path         string          `json:"path,omitempty"`
	Detail       json.RawMessage `json:"detail"`
	// Content is as much as was asked for, and ContentSize the length of the whole.
	Content     []byte `json:"-" db:"-"`
	ContentSize int    `json:"content_size,omitempty"`
	Erased      bool   `json:"erased,omitempty"`
}

// Cursor continues a listing, or [Reader.Follow], after this row.
func (r Row) Cursor() string { return strconv.FormatInt(r.ID, 10) }

func (r Row) position() position { return position{r.At, r.ID} }

func (r Row) scope() audit.Scope {
	return audit.Scope{RunID: r.RunID, RepositoryID: r.RepositoryID, Repository: r.Repository, Issue: r.Issue}
}

// Rows is a page of the selected rows, each with up to contentBytes of its content.
func (r Reader) Rows(ctx context.Context, f Filter, cursor string, limit, contentBytes int) (Page[Row], error) {
	s, err := r.Once().selectRows(ctx, f)
	if err != nil {
		return Page[Row]{}, err
	}
	return s.page(ctx, cursor, limit, contentBytes)
}

func (s *selection) page(ctx context.Context, cursor string, limit, contentBytes int) (Page[Row], error) {
	id, limit, err := parsePaging(cursor, limit)
	if err != nil {
		return Page[Row]{}, err
	}
	after, err := s.reader.cursorRow(ctx, id)
	if err != nil {
		return Page[Row]{}, err
	}
	rows, err := s.next(ctx, newestFirst, after.position(), limit+1)
	if err != nil {
		return Page[Row]{}, err
	}
	page := pageOf(rows, limit, func(row Row) int64 { return row.ID })
	if err := s.addContent(ctx, page.Items, contentBytes); err != nil {
		return Page[Row]{}, err
	}
	return page, nil
}

func (r Reader) cursorRow(ctx context.Context, id int64) (Row, error) {
	if id == 0 {
		return Row{}, nil
	}
	row, err := first(r.load(ctx, []int64{id}))
	if errors.Is(err, ErrNotFound) {
		err = errBadCursor
	}
	return row, err
}

// Row is one row with all of its content.
func (r Reader) Row(ctx context.Context, id int64) (Row, error) {
	rows, err := r.load(ctx, []int64{id})
	if err == nil && len(rows) > 0 && rows[0].ContentSize > 0 {
		if err = r.recordRead(ctx, rows[0].scope(), "row "+rows[0].Cursor(), ""); err == nil {
			err = r.loadContent(ctx, rows, AllContent)
		}
	}
	return first(rows, err)
}

func (s *selection) next(ctx context.Context, d direction, after position, limit int) ([]Row, error) {
	ids, err := s.find(ctx, d, after, limit)
	if err != nil {
		return nil, err
	}
	return s.reader.load(ctx, ids)
}

// load is the only source of rows, and checks the viewer whatever found the ids.
func (r Reader) load(ctx context.Context, ids []int64) ([]Row, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := collect(ctx, r, pgx.RowToStructByPos[Row], `
		SELECT id, at, coalesce(run_id, 0), coalesce(repository_id, 0), repository, coalesce(issue, 0), actor, action, outcome, path, detail, content_size, erased
		FROM unnest(@ids::bigint[]) WITH ORDINALITY AS wanted (wanted_id, place), LATERAL (SELECT * FROM audit_rows WHERE id = wanted_id OFFSET 0) AS found
		WHERE `+r.visible()+` ORDER BY place`, pgx.NamedArgs{"ids": ids})
	for i, row := range rows {
		rows[i] = r.Viewer.withoutDestination(row)
	}
	return rows, err
}

func (s *selection) addContent(ctx context.Context, rows []Row, contentBytes int) error {
	if contentBytes <= 0 || !slices.ContainsFunc(rows, func(row Row) bool { return row.ContentSize > 0 }) {
		return nil
	}
	var scope audit.Scope
	if s.RunID != 0 {
		scope = rows[0].scope()
	}
	if err := s.reader.recordRead(ctx, scope, "rows", s.String()); err != nil {
		return err
	}
	return s.reader.loadContent(ctx, rows, contentBytes)
}

func (r Reader) loadContent(ctx context.Context, rows []Row, contentBytes int) error {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		// A row whose content is withheld has no size, and no row has the id 0.
		if row.ContentSize > 0 {
			ids[i] = row.ID
		}
	}
	contents, err := collect(ctx, r, pgx.RowTo[[]byte], `
		SELECT (SELECT substring(content FOR @bytes) FROM audit_content WHERE audit_id = wanted_id)
		FROM unnest(@ids::bigint[]) WITH ORDINALITY AS wanted (wanted_id, place) ORDER BY place`,
		pgx.NamedArgs{"ids": ids, "bytes": min(contentBytes, AllContent)})
	for i, content := range contents {
		rows[i].Content = content
	}
	return err
}
