package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/command"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/store"
)

var errRequestErased = &app.Refusal{Reason: "The text of this request has expired or was erased.", Remedy: "Comment `/draftproof retry` on the issue."}

// reading gathers the text that the requesters saw: the issue and their own words as the signed
// deliveries have them, and the comments that its author and people with write access had left by then.
type reading struct {
	*run
	task *agent.Task
	news agent.News
	// seenUntil is when each conversation was last looked at by someone who then asked for work.
	seenUntil map[app.Place]time.Time
	said      []agent.Comment
	writers   map[string]bool
}

// readTask brings the admission's task up to date, and returns what is new in it.
func (r *run) readTask(ctx context.Context, a *admission) (agent.News, error) {
	isFresh := a.task.Number == 0
	read := reading{run: r, task: &a.task, seenUntil: map[app.Place]time.Time{}, writers: map[string]bool{}}
	requests, err := store.New(r.DB).UnreadRequests(ctx, store.UnreadRequestsParams{
		RepositoryID: r.row.RepositoryID, Issue: r.row.Issue, PullNumber: r.row.PullNumber, RunID: r.row.ID, OnlyOwn: r.row.Kind == store.Repair,
	})
	if err != nil {
		return read.news, err
	}
	for _, request := range requests {
		if err := read.request(ctx, request); err != nil {
			return read.news, err
		}
		if a.requests = append(a.requests, request.ID); request.Kind == store.Steer {
			a.LastRequest = max(a.LastRequest, request.ID)
		}
	}
	if a.task.Number == 0 {
		return read.news, errRequestErased
	}
	if len(a.task.Title)+len(a.task.Body) > agent.MaxIssueText {
		return read.news, &app.Refusal{
			Reason: fmt.Sprintf("The issue's text is longer than %d KiB.", agent.MaxIssueText>>10),
			Remedy: "Shorten it, for example to the end of a long log, and comment `/draftproof retry` on the issue.",
		}
	}
	if err := read.conversations(ctx, isFresh); err != nil {
		return read.news, err
	}
	if r.row.FollowUp && r.row.Kind != store.Repair {
		read.news.Threads, err = read.threads(ctx, a.branch.Answered)
	}
	return read.news, err
}

func (r *reading) request(ctx context.Context, request store.UnreadRequestsRow) error {
	var event store.Event
	if err := decode(request.Event, &event); err != nil {
		return err
	}
	if event.Kind == "" {
		// It has expired or was erased.
		return nil
	}
	if request.Kind == store.Repair {
		return r.failedJobs(ctx, event.WorkflowRun.ID)
	}
	r.seenUntil[placeOf(r.row.Issue, request.PullNumber)] = event.At()
	// A retry from a run's page may bring no text.
	if request.PullNumber == 0 && event.Issue.Number != 0 {
		title, body := inert.Visible(event.Issue.Title), inert.Visible(event.Issue.Body)
		r.news.IssueEdited = r.news.IssueEdited || title != r.task.Title || body != r.task.Body
		r.task.Repository, r.task.Number, r.task.Author, r.task.Title, r.task.Body = r.row.Repository, r.row.Issue, event.Issue.Author.Login, title, body
	}
	// An inline comment is read in its thread. A review's id is negated to keep it apart from the comments'.
	if event.Kind != store.CommentedInline && isGuidance(event.Text()) {
		r.said = append(r.said, agent.Comment{ID: event.Comment.ID - event.Review.ID, Author: event.Sender.Login, Body: r.visible(event.Text())})
	}
	return nil
}

func (r *reading) failedJobs(ctx context.Context, workflowRun int64) error {
	if len(r.news.FailedJobs) >= agent.MaxJobs {
		return nil
	}
	jobs, err := r.repo.FailedJobs(ctx, workflowRun)
	if err == nil && len(jobs) == 0 {
		jobs = []app.FailedJob{{Name: "workflow", Log: "It failed, but none of its jobs did."}}
	}
	for _, job := range jobs {
		r.news.FailedJobs = append(r.news.FailedJobs, agent.JobLog{Name: r.Audit.Text(job.Name), Log: r.Audit.Text(job.Log)})
	}
	return err
}

func isGuidance(text string) bool {
	verb := command.Parse(text)
	return strings.TrimSpace(text) != "" && (verb == command.None || verb == command.Words || verb == command.Unknown || verb == command.RetryOn && command.GoesOn(text))
}

func (r *reading) visible(text string) string { return r.Audit.Redactor.String(inert.Visible(text)) }

// conversations adds the comments that the task lacks. A fresh start has no history to tell what an answer answers, so it gets our questions too.
func (r *reading) conversations(ctx context.Context, withQuestions bool) (err error) {
	var questions map[int64]string
	if withQuestions {
		if questions, err = r.earlierQuestions(ctx); err != nil {
			return err
		}
	}
	var heard []agent.Comment
	for _, place := range slices.Compact([]app.Place{placeOf(r.row.Issue, 0), placeOf(r.row.Issue, r.row.PullNumber)}) {
		comments, err := r.conversation(ctx, place, questions)
		if err != nil {
			return err
		}
		heard = append(heard, comments...)
	}
	for _, words := range r.said {
		if !slices.ContainsFunc(heard, func(comment agent.Comment) bool { return comment.ID == words.ID }) {
			heard = append(heard, words)
		}
	}
	known := map[agent.Comment]bool{}
	for _, comment := range r.task.Comments {
		known[comment] = true
	}
	for _, comment := range heard {
		if !known[comment] {
			r.task.Comments, r.news.Comments = append(r.task.Comments, comment), append(r.news.Comments, comment)
		}
	}
	return nil
}

func (r *reading) conversation(ctx context.Context, place app.Place, questions map[int64]string) (heard []agent.Comment, err error) {
	until, seen := r.seenUntil[place]
	if !seen {
		return nil, nil
	}
	comments, err := r.repo.Comments(ctx, place.Number)
	if err != nil {
		return nil, err
	}
	for _, comment := range comments {
		if question, ours := questions[comment.ID]; ours {
			heard = append(heard, agent.Comment{ID: comment.ID, Author: comment.Author, Body: question})
			continue
		}
		// Times are in whole seconds, so an edit in the request's own second may have come after it.
		if comment.Bot || !comment.UpdatedAt.Before(until) || !isGuidance(comment.Body) || command.Parse(comment.Body) == command.Unknown {
			continue
		}
		counts := strings.EqualFold(comment.Author, r.task.Author)
		if !counts {
			if counts, err = r.isWriter(ctx, comment.Author); err != nil {
				return nil, err
			}
		}
		if counts {
			heard = append(heard, agent.Comment{ID: comment.ID, Author: comment.Author, Body: r.visible(comment.Body)})
		}
	}
	return heard, nil
}

// isWriter asks GitHub about each commenter once.
func (r *reading) isWriter(ctx context.Context, login string) (writer bool, err error) {
	writer, known := r.writers[login]
	if !known {
		writer, err = r.repo.CanWrite(ctx, login)
		r.writers[login] = writer
	}
	return writer, err
}

// earlierQuestions are by the id of the comment that asked them.
func (r *reading) earlierQuestions(ctx context.Context) (map[int64]string, error) {
	asked, err := store.New(r.DB).AskedRuns(ctx, r.row.RepositoryID, r.row.Issue)
	if err != nil {
		return nil, err
	}
	questions := map[int64]string{}
	for _, earlier := range asked {
		outcome, err := outcomeOf(store.Run{Outcome: earlier.Outcome})
		if err != nil {
			return nil, err
		}
		if outcome.Question != "" {
			questions[earlier.CommentID] = inert.Visible(outcome.Question)
		}
	}
	return questions, nil
}
