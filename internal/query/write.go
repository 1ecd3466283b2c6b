package query

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/draftproof/draftproof/internal/inert"
)

// MarshalJSON gives the content as text, with U+FFFD for bytes that are not UTF-8.
func (r Row) MarshalJSON() ([]byte, error) {
	return json.Marshal(r.withText())
}

func (r Row) withText() any {
	type fields Row
	return struct {
		fields
		Content string `json:"content,omitempty"`
	}{fields(r), string(r.Content)}
}

// WriteJSONL writes each row as it comes.
func WriteJSONL(w io.Writer, rows iter.Seq2[Row, error]) error {
	for row, err := range rows {
		if err == nil {
			err = inert.WriteJSON(w, row.withText())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV writes a heading, then each row as it comes. If the rows fail at once, it writes nothing.
func WriteCSV(w io.Writer, rows iter.Seq2[Row, error]) error {
	out := NewCSV(w, "id", "at", "run", "repository", "issue", "actor", "action", "outcome", "path", "detail", "content_size", "erased", "content")
	for row, err := range rows {
		if err == nil {
			err = out.Write(row.Cursor(), row.At.UTC().Format(time.RFC3339Nano), blankIfZero(row.RunID), row.Repository, blankIfZero(int64(row.Issue)),
				row.Actor, row.Action, row.Outcome, row.Path, string(row.Detail), strconv.Itoa(row.ContentSize), strconv.FormatBool(row.Erased), string(row.Content))
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

func blankIfZero(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

// CSV writes cells that stay text in a spreadsheet and in a terminal.
type CSV struct{ out *csv.Writer }

// NewCSV holds the headings back until the first Write or Flush.
func NewCSV(w io.Writer, headings ...string) CSV {
	c := CSV{csv.NewWriter(w)}
	_ = c.out.Write(headings) // Flush reports it.
	return c
}

// Write writes one record through.
func (c CSV) Write(cells ...string) error {
	for i, cell := range cells {
		cells[i] = defuse(cell)
	}
	_ = c.out.Write(cells) // Flush reports it.
	return c.Flush()
}

// Flush writes what is held back.
func (c CSV) Flush() error {
	c.out.Flush()
	return c.out.Error()
}

// defuse puts an apostrophe before what a spreadsheet would take for a formula. Some take the full-width signs too.
func defuse(cell string) string {
	cell = inert.Terminal(cell)
	if start, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell)); strings.ContainsRune("=+-@＝＋－＠", start) {
		return "'" + cell
	}
	return cell
}
