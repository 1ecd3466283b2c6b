package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/query"
)

type auditListCommand struct {
	RunID   string    `name:"run" placeholder:"NUMBER" help:"Only this run."`
	Action  string    `placeholder:"NAME" help:"Only this action, such as file.edit, or its family, such as token."`
	Outcome string    `placeholder:"NAME" help:"Only this outcome: intent, done, failed or refused."`
	Path    string    `placeholder:"PATH" help:"Only what concerns this file or folder."`
	Sent    bool      `help:"All that the model's provider got, in full. Use it with --run."`
	Content bool      `help:"Show each row's content in full: text, reasoning, diffs and output."`
	Limit   *uint32   `placeholder:"500" help:"How many of the latest rows to show; 0 for all."`
	Follow  bool      `short:"f" help:"Go on to show new rows until interrupted."`
	List    listFlags `embed:""`

	filter query.Filter
}

const (
	defaultAuditRows = 500
	// glimpseBytes is enough of a row's content to fill a table's cell.
	glimpseBytes = 4 * maxCellRunes
)

func (c *auditListCommand) AfterApply() (err error) {
	if c.Follow && c.List.Until != "" {
		return errors.New("--follow waits for new rows, which --until would leave out: drop one of them")
	}
	c.filter, err = c.List.filter(map[string]string{
		"run": c.RunID, "action": c.Action, "outcome": c.Outcome, "path": c.Path, "sent": strconv.FormatBool(c.Sent),
	})
	return err
}

func (c *auditListCommand) Run(ctx context.Context, term terminal) error {
	db, err := c.List.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()

	limit, contentBytes := defaultAuditRows, glimpseBytes
	if c.Limit != nil {
		limit = int(*c.Limit)
	} else if c.Sent {
		limit = 0
	}
	if c.Content = c.Content || c.Sent; c.Content {
		contentBytes = query.AllContent
	} else if c.List.Format.forMachines() {
		contentBytes = 0
	}
	read := operatorReader(db).Latest
	if c.Follow {
		read = operatorReader(db).Tail
	}

	shown := 0
	err = c.print(term.out, func(yield func(query.Row, error) bool) {
		for row, err := range read(ctx, c.filter, limit, contentBytes) {
			if shown++; !yield(row, err) {
				return
			}
		}
	})
	switch {
	case err != nil || c.Follow:
	case shown == 0:
		c.List.sayNothingMatches(term)
	case shown == limit:
		fmt.Fprintf(term.err, "These are the latest %d rows. For all of them, add --limit 0.\n", shown)
	}
	return err
}

func (c *auditListCommand) print(out io.Writer, rows iter.Seq2[query.Row, error]) error {
	switch {
	case c.List.Format.JSON:
		return query.WriteJSONL(out, rows)
	case c.List.Format.CSV:
		return query.WriteCSV(out, rows)
	case c.Content || c.Follow:
		return c.printLines(out, rows)
	}
	var list *table
	for row, err := range rows {
		if err != nil {
			return err
		}
		if list == nil {
			list = newTable(out, "ID", "TIME", "RUN", "ISSUE", "ACTOR", "ACTION", "OUTCOME", "ABOUT")
		}
		list.add(append(auditCells(row), facts(row)+" "+contentOf(row))...)
	}
	if list == nil {
		return nil
	}
	return list.Flush()
}

// printLines shows each row as it comes, and so without columns.
func (c *auditListCommand) printLines(out io.Writer, rows iter.Seq2[query.Row, error]) error {
	for row, err := range rows {
		if err != nil {
			return err
		}
		about, content := oneLine(facts(row)+" "+contentOf(row)), ""
		if c.Content {
			// Indented once every kind of line end is a newline, so that no content can pass for a row.
			about, content = facts(row), strings.ReplaceAll("\n"+inert.Terminal(contentOf(row)), "\n", "\n    ")
		}
		heading := strings.Join(strings.Fields(inert.Terminal(strings.Join(append(auditCells(row), about), " "))), " ")
		if _, err := fmt.Fprintln(out, heading+strings.TrimRight(content, " \n")); err != nil {
			return err
		}
	}
	return nil
}

func contentOf(row query.Row) string {
	if row.Erased {
		return "(erased)"
	}
	return string(row.Content)
}

func auditCells(row query.Row) []string {
	run := ""
	if row.RunID != 0 {
		run = strconv.FormatInt(row.RunID, 10)
	}
	return []string{
		strconv.FormatInt(row.ID, 10), localTime(row.At), run,
		issueName(row.Repository, row.Issue), row.Actor, row.Action, row.Outcome,
	}
}

// facts spells a row's path and detail as words.
func facts(row query.Row) string {
	var detail map[string]json.RawMessage
	// The column is jsonb, and only objects are written to it.
	_ = json.Unmarshal(row.Detail, &detail)
	words := []string{row.Path}
	for _, key := range slices.Sorted(maps.Keys(detail)) {
		words = append(words, key+"="+strings.NewReplacer(`"`, "", ": ", ":", ", ", ",").Replace(string(detail[key])))
	}
	return strings.Join(words, " ")
}
