package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

func section(out io.Writer, heading, text string) {
	fmt.Fprintf(out, "\n━━ %s\n", inert.Terminal(heading))
	if text != "" {
		fmt.Fprintf(out, "\n%s\n", inert.Terminal(strings.TrimRight(text, "\n")))
	}
}

// showProgress narrates one issue's rows until the queue has nothing left to do.
func showProgress(ctx context.Context, out io.Writer, db database, issue int) error {
	start, shown, ended := time.Now(), map[int64]bool{}, false
	reader := operatorReader(db).Once()
	for {
		var busy bool
		if err := db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL)`).Scan(&busy); err != nil {
			return err
		}
		if ended && !busy {
			return nil
		}
		for row, err := range reader.Export(ctx, query.Filter{Issue: issue}, glimpseBytes) {
			if err != nil {
				return err
			}
			if !shown[row.ID] {
				narrate(out, row.At.Sub(start).Abs(), actionOf(row))
			}
			shown[row.ID], ended = true, ended || record.Name(row.Action) == record.RunEnded
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func actionOf(row query.Row) record.Action {
	action := record.Action{
		Name: record.Name(row.Action), Outcome: record.Outcome(row.Outcome), Actor: row.Actor, Path: row.Path, Content: row.Content,
	}
	_ = json.Unmarshal(row.Detail, &action.Detail)
	return action
}

func showComments(out io.Writer, issue *fakehub.Issue) {
	for _, comment := range issue.Comments() {
		section(out, "The comment on the issue", comment.Body)
	}
}

func showResult(ctx context.Context, out io.Writer, db database, repo *fakehub.Repo, issue *fakehub.Issue) error {
	showComments(out, issue)
	for _, pull := range repo.Pulls() {
		section(out, fmt.Sprintf("Draft pull request #%d: %s", pull.Number, pull.Title), pull.Body)
		diff, err := repo.Git("diff", "refs/heads/"+pull.Base, pull.HeadSHA)
		if err != nil {
			return err
		}
		section(out, "Its diff", diff)
	}

	section(out, "The audit trail, without its rows on tokens and intents", "")
	trail := newTable(out, "ID", "ACTION", "OUTCOME", "ABOUT")
	for row, err := range operatorReader(db).Export(ctx, query.Filter{}, 0) {
		if err != nil {
			return err
		}
		if !strings.HasPrefix(row.Action, "token.") && record.Outcome(row.Outcome) != record.Intent {
			trail.add(fmt.Sprint(row.ID), row.Action, row.Outcome, facts(row))
		}
	}
	if err := trail.Flush(); err != nil {
		return err
	}

	runs, err := operatorReader(db).Runs(ctx, query.Filter{}, string(store.Published), "", 1)
	if err == nil && len(runs.Items) == 0 {
		err = errors.New("the run ended without a pull request; the comment above says why")
	}
	return err
}
