package main

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/store"
)

type runsCommand struct {
	List    runsListCommand    `cmd:"" default:"withargs" help:"List runs. The word list may be left out."`
	Resolve runsResolveCommand `cmd:"" help:"Record what you found on GitHub of a run whose outcome is unknown."`
}

type runsListCommand struct {
	State string    `enum:",${states}" default:"" help:"Only runs in this state: ${states}."`
	Limit uint16    `default:"50" help:"How many of the latest to show; 0 for all."`
	List  listFlags `embed:""`

	filter query.Filter
}

func stateNames() string {
	names := make([]string, len(store.States))
	for i, state := range store.States {
		names[i] = string(state)
	}
	return strings.Join(names, ", ")
}

var runsLayout = layout[query.Run]{
	headings: []string{"RUN", "STARTED", "ISSUE", "BY", "KIND", "STATE", "VERDICT", "RESULT"},
	cells: func(r query.Run) []string {
		return asTexts(r.ID, localTime(r.CreatedAt), issueName(r.Repository, r.Issue), r.Requester, r.Kind, r.State, r.Verdict, strings.TrimSpace(r.PullURL+" "+r.Reason))
	},
	columns: []string{"id", "created_at", "ended_at", "repository", "issue", "requester", "kind", "state", "verdict", "reason", "pull_url", "tokens", "cost_usd", "estimated_usd", "reserved_usd"},
	fields: func(r query.Run) []string {
		ended := ""
		if r.EndedAt != nil {
			ended = utcTime(*r.EndedAt)
		}
		return asTexts(r.ID, utcTime(r.CreatedAt), ended, r.Repository, r.Issue, r.Requester, r.Kind, r.State, r.Verdict, r.Reason, r.PullURL, r.Tokens,
			exactDollars(r.Cost), exactDollars(r.EstimatedCost), exactDollars(r.ReservedCost))
	},
}

func (c *runsListCommand) AfterApply() (err error) {
	c.filter, err = c.List.filter(nil)
	return err
}

func (c *runsListCommand) Run(ctx context.Context, term terminal) error {
	db, err := c.List.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	var runs []query.Run
	for cursor, most := "", cmp.Or(int(c.Limit), math.MaxInt); len(runs) < most; {
		page, err := operatorReader(db).Runs(ctx, c.filter, c.State, cursor, min(most-len(runs), query.MaxLimit))
		if err != nil {
			return err
		}
		if runs, cursor = append(runs, page.Items...), page.Next; cursor == "" {
			break
		}
	}
	if len(runs) == 0 {
		c.List.sayNothingMatches(term)
	}
	slices.Reverse(runs)
	return runsLayout.print(term.out, c.List.Format, runs)
}
