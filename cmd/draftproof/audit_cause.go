package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/query"
)

type auditCauseCommand struct {
	Commit  string       `arg:"" help:"The commit's full or short id."`
	Format  formatFlags  `embed:""`
	Storage storageFlags `embed:""`
}

func (c auditCauseCommand) Run(ctx context.Context, term terminal) error {
	db, err := c.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	cause, err := operatorReader(db).Cause(ctx, c.Commit)
	if errors.Is(err, query.ErrNotFound) {
		return fmt.Errorf("%s is not a commit that Draftproof made. If it comes from merging a pull request, see `draftproof runs --repo OWNER/NAME --pull NUMBER`", c.Commit)
	} else if err != nil {
		return err
	}
	if c.Format.JSON {
		return inert.WriteJSON(term.out, cause)
	}
	run := cause.Run
	if !c.Format.CSV {
		fmt.Fprintf(term.out, "Commit %s comes from run %d (%s, %s) on %s.\n", oneLine(cause.Commit), run.ID, run.Kind, run.State, oneLine(issueName(run.Repository, run.Issue)))
		if run.PullURL != "" {
			fmt.Fprintln(term.out, oneLine(run.PullURL))
		}
		fmt.Fprintln(term.out)
	}
	return layout[query.Person]{
		headings: []string{"TIME", "WHO", "DID", "RUN"},
		cells:    func(p query.Person) []string { return asTexts(localTime(p.At), p.Login, p.Role, p.RunID) },
		columns:  []string{"commit", "repository", "issue", "at", "login", "role", "run"},
		fields: func(p query.Person) []string {
			return asTexts(cause.Commit, run.Repository, run.Issue, utcTime(p.At), p.Login, p.Role, p.RunID)
		},
	}.print(term.out, c.Format, cause.People)
}
