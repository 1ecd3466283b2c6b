package jobs

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// threads returns the unresolved review threads in which a writer has said something that we have not answered.
// That goes by id, since a comment that came during a run stands above our reply without having been read.
func (r *reading) threads(ctx context.Context, answered []int64) (open []agent.Thread, err error) {
	threads, err := r.repo.Threads(ctx, r.row.PullNumber)
	if err != nil {
		return nil, err
	}
	identity, err := r.App.Identity(ctx)
	if err != nil {
		return nil, err
	}
	for _, thread := range slices.DeleteFunc(threads, func(thread app.Thread) bool { return thread.Resolved }) {
		shown, waits := agent.Thread{
			ID: thread.ID, Path: thread.Path, StartLine: thread.StartLine, Line: thread.Line,
			Outdated: thread.Outdated, OnRemovedLine: thread.OnRemovedLine, Hunk: r.Audit.Text(thread.Hunk),
		}, false
		for _, comment := range thread.Comments {
			writer, err := r.isWriter(ctx, comment.Author)
			if err != nil {
				return nil, err
			}
			if !writer && comment.Author != identity.BotLogin {
				shown.LeftOut++
				continue
			}
			shown.Comments = append(shown.Comments, agent.Comment{ID: comment.ID, Author: comment.Author, Body: r.visible(comment.Body)})
			waits = waits || writer && isGuidance(comment.Body) && !slices.Contains(answered, comment.ID)
		}
		if waits {
			open = append(open, shown)
		}
	}
	if len(open) > agent.MaxThreads {
		return nil, &app.Refusal{
			Reason: fmt.Sprintf("%d review threads wait for an answer, and one round takes %d.", len(open), agent.MaxThreads),
			Remedy: "Resolve some of them for now.",
		}
	}
	return open, nil
}

// answerThreads replies in each thread that the run was given.
func (r *run) answerThreads(ctx context.Context, state store.State) error {
	var task agent.Task
	if err := decode(r.row.Task, &task); err != nil || task.News == nil || len(task.News.Threads) == 0 {
		return err
	}
	text := r.commentOf(r.row, r.outcome)
	text.State = string(state)
	replies := map[int64]string{}
	var read []int64
	for _, thread := range task.News.Threads {
		replies[thread.ID] = report.Reply(text, r.Audit.Redactor.String(r.outcome.Replies[thread.ID]))
		for _, comment := range thread.Comments {
			read = append(read, comment.ID)
		}
	}
	if err := r.repo.Reply(ctx, r.row.PullNumber, markerOf(r.row), replies); err != nil {
		return err
	}
	return r.write(ctx, func(_ pgx.Tx, queries *store.Queries) error {
		return queries.SaveAnswered(ctx, read, r.row.RepositoryID, r.row.Branch)
	})
}
