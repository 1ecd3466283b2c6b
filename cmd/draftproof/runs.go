package main

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

type runsCommand struct {
	State string    `enum:",${states}" default:"" help:"Only runs in this state: ${states}."`
	Actor string    `placeholder:"LOGIN" help:"Only runs that this person asked for."`
	Limit uint16    `default:"50" help:"How many of the latest to show; 0 for all."`
	List  listFlags `embed:""`
}

func stateNames() string {
	names := make([]string, len(store.States))
	for i, state := range store.States {
		names[i] = string(state)
	}
	return strings.Join(names, ", ")
}

func (c runsCommand) Run(ctx context.Context, term terminal) error {
	db, err := c.List.Storage.openToRead(ctx)
	if err != nil {
		return err
	}
	defer db.close()
	runs, err := store.New(db).ListRuns(ctx, store.ListRunsParams{
		Repository: c.List.Repo, Issue: c.List.Issue, Requester: c.Actor, State: c.State, Since: c.List.Since.Time, Most: int(c.Limit),
	})
	if err != nil {
		return err
	}
	slices.Reverse(runs)
	if len(runs) == 0 {
		c.List.sayNothingMatches(term)
		return nil
	}

	if c.List.JSON {
		for _, run := range runs {
			if err := json.NewEncoder(term.out).Encode(run); err != nil {
				return err
			}
		}
		return nil
	}
	list := newTable(term.out, "RUN", "STARTED", "ISSUE", "BY", "KIND", "STATE", "VERDICT", "RESULT")
	for _, run := range runs {
		list.add(strconv.FormatInt(run.ID, 10), run.CreatedAt.Local().Format(time.DateTime), issueName(run.Repository, run.Issue),
			run.Requester, string(run.Kind), string(run.State), run.Verdict, cmp.Or(run.PullURL, run.Reason))
	}
	return list.Flush()
}
