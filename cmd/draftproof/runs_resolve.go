package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/jobs"
)

type runsResolveCommand struct {
	Number  string       `arg:"" name:"run" help:"The run that the alert names."`
	Found   string       `required:"" enum:"made,not-made" placeholder:"made|not-made" help:"Whether GitHub made the branch, push or pull request."`
	Note    string       `placeholder:"TEXT" help:"What you saw, for the record."`
	Storage storageFlags `embed:""`
}

func (c runsResolveCommand) Run(ctx context.Context, term terminal) error {
	id, err := strconv.ParseInt(strings.TrimSpace(c.Number), 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a run's number: `draftproof runs --state errored` lists them", c.Number)
	}
	db, err := c.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	words, err := jobs.Resolve(ctx, db.Pool, audit.Log{Redactor: redact.New()}, jobs.Finding{RunID: id, Made: c.Found == "made", Note: c.Note})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(term.out, "%s That is on the record, and the issue takes runs again.\n", inert.Terminal(words))
	return err
}
