package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/erase"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
)

type auditEraseCommand struct {
	Rows    []int64      `name:"row" placeholder:"ID" help:"The content of these rows, and no copy of it elsewhere."`
	RunID   int64        `name:"run" placeholder:"NUMBER" help:"This run, and the later ones that went on from it."`
	Repo    string       `placeholder:"OWNER/NAME" help:"This repository, or with --issue one of its issues."`
	Issue   int32        `placeholder:"NUMBER" help:"This issue and its pull requests. A pull request's number works too."`
	Before  string       `placeholder:"WHEN" help:"Everything from before then, such as 90d or 2027-01-31."`
	Text    string       `placeholder:"FILE" help:"Whatever holds a line of this file; - is standard input."`
	Reason  string       `help:"Why. This stays on the record for good."`
	Yes     bool         `help:"Erase. Without it, nothing changes."`
	Storage storageFlags `embed:""`
}

const (
	maxReasonBytes = 500
	maxIDsShown    = 20
)

func (c auditEraseCommand) Run(ctx context.Context, term terminal) error {
	selector, err := c.selector()
	if err != nil {
		return err
	}
	db, err := c.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	plan, err := erase.Find(ctx, db.Pool, selector)
	if err != nil {
		return err
	}
	switch {
	case plan.Empty():
		fmt.Fprintln(term.out, "There is nothing to erase.")
	case !c.Yes:
		fmt.Fprintf(term.out, "For %s, this would erase the content of:\n%s\nNothing has changed. To erase it for good, add --yes.\n", selector, listPlan(plan))
	default:
		if err := plan.Apply(ctx, db.Pool, store.Operator, audit.Log{Redactor: redact.New()}.Text(c.Reason)); err != nil {
			return err
		}
		fmt.Fprintf(term.out, "Erased, on the record, the content of:\n%s\nCopies on GitHub, in logs, in git mirrors and in backups remain: see docs/reference/erasure.md.\n", listPlan(plan))
	}
	if len(plan.Lasting) > 0 {
		fmt.Fprintf(term.err, "The text is also in a name, path or detail of %s, which cannot be erased%s.\n", english.Plural(len(plan.Lasting), "row", ""), someIDs(plan.Lasting))
		return exitFallsShort
	}
	return nil
}

func (c auditEraseCommand) selector() (s erase.Selector, err error) {
	s = erase.Selector{Rows: c.Rows, Run: c.RunID, Repository: c.Repo, Issue: int(c.Issue)}
	if len(c.Reason) > maxReasonBytes {
		return s, fmt.Errorf("--reason is over %d bytes: shorten it", maxReasonBytes)
	}
	if c.Before != "" {
		if s.Before, err = query.ParseTime(c.Before, time.Now()); err != nil {
			return s, fmt.Errorf("--before: %w", err)
		}
	}
	if c.Text != "" {
		err := readInput(c.Text, func(file io.Reader) (err error) {
			s.Texts, err = erase.ReadTexts(file)
			return err
		})
		if errors.Is(err, fs.ErrNotExist) {
			// The name is left out, as it may be the secret itself.
			return s, errors.New("--text names no file: put the text in one, or give - and write it to standard input")
		} else if err != nil {
			return s, err
		}
	}
	return s, s.Check()
}

func listPlan(plan erase.Plan) string {
	var list strings.Builder
	line := func(count int, one, many, which string) {
		if count > 0 {
			fmt.Fprintf(&list, "  %s%s\n", english.Plural(count, one, many), which)
		}
	}
	line(len(plan.Rows), "row of the record", "rows of the record", someIDs(plan.Rows))
	line(len(plan.Runs), "run", "runs", someIDs(plan.Runs))
	line(len(plan.Deliveries), "delivery", "deliveries", "")
	line(len(plan.Pulls), "stored pull request text", "stored pull request texts", "")
	line(len(plan.Jobs), "job", "jobs", "")
	return list.String()
}

func someIDs(ids []int64) string {
	var shown []string
	for _, id := range ids[:min(len(ids), maxIDsShown)] {
		shown = append(shown, strconv.FormatInt(id, 10))
	}
	if more := len(ids) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return ": " + strings.Join(shown, ", ")
}
