package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/pause"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/store"
)

type switchFlags struct {
	Repo    string       `placeholder:"OWNER/NAME" help:"Only this repository."`
	Reason  string       `placeholder:"TEXT" help:"Why, for the record and the pages."`
	Storage storageFlags `embed:""`
}

type pauseCommand struct {
	List   bool        `help:"Only show what is paused."`
	Switch switchFlags `embed:""`
}

func (c pauseCommand) Run(ctx context.Context, term terminal) error {
	if c.List {
		return c.Switch.turn(ctx, term, nil)
	}
	return c.Switch.turn(ctx, term, pause.Set)
}

type resumeCommand struct {
	Switch switchFlags `embed:""`
}

func (c resumeCommand) Run(ctx context.Context, term terminal) error {
	return c.Switch.turn(ctx, term, pause.Clear)
}

// turn changes the switch, unless change is nil, and shows what is paused then.
func (f switchFlags) turn(ctx context.Context, term terminal, change func(context.Context, *pgxpool.Pool, audit.Log, pause.Switch) error) error {
	db, err := f.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	if change != nil {
		if err := change(ctx, db.Pool, audit.Log{Redactor: redact.New()}, pause.Switch{Repository: f.Repo, By: store.Operator, Reason: f.Reason}); err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(f.Repo, "all work"), err)
		}
	}
	pauses, err := pause.List(ctx, db.Pool)
	if err != nil {
		return err
	}
	return showPauses(term.out, pauses)
}

func showPauses(out io.Writer, pauses []pause.Switch) error {
	if len(pauses) == 0 {
		_, err := fmt.Fprintln(out, "Nothing is paused.")
		return err
	}
	list := newTable(out, "PAUSED", "SINCE", "BY", "REASON")
	for _, p := range pauses {
		list.add(cmp.Or(p.Repository, "all work"), p.At.Local().Format(time.DateTime), p.By, p.Reason)
	}
	return list.Flush()
}
