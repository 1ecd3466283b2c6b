package poll

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// lookAt reads what has happened on one issue or pull request.
func (r *repository) lookAt(ctx context.Context, issue app.ChangedIssue) error {
	err := r.checkReserve()
	if err == nil && issue.Pull == nil {
		err = r.lookAtHistory(ctx, issue)
	} else if err == nil {
		err = r.lookAtPull(ctx, issue.Number)
	}
	if err == nil && issue.Comments > 0 {
		err = r.lookAtComments(ctx, issue)
	}
	if errors.Is(err, app.ErrNotFound) {
		return nil // It has gone since it was listed.
	}
	return err
}

func (r *repository) issueEvent(kind store.EventKind, sender app.Actor, issue app.ChangedIssue, at time.Time) store.Event {
	event := r.event(kind, sender)
	event.Issue.Number, event.Issue.Author, event.Issue.State = issue.Number, store.Account(issue.Author), issue.State
	event.Issue.UpdatedAt, event.Issue.Pull = at, issue.Pull
	return event
}

func (r *repository) lookAtHistory(ctx context.Context, issue app.ChangedIssue) error {
	history, err := r.feed.Events(ctx, issue.Number)
	for n, step := range history {
		event := r.issueEvent(store.EventKind("issues."+step.Event), step.Actor, issue, step.At)
		event.Label.Name = step.Label.Name
		switch event.Kind {
		case store.IssueLabeled:
			// A label that has been taken off again asks for nothing.
			if !slices.ContainsFunc(history[n+1:], func(later app.IssueEvent) bool { return later.Event == "unlabeled" && later.Label == step.Label }) {
				err = r.offer(ctx, step.ID, step.At, event, func(event *store.Event) error { return r.readIssue(ctx, event, issue, step.At) })
			}
		case store.IssueUnlabeled, store.IssueClosed:
			err = r.offer(ctx, step.ID, step.At, event, nil)
		default:
		}
		if err != nil {
			break
		}
	}
	return err
}

func (r *repository) lookAtComments(ctx context.Context, issue app.ChangedIssue) error {
	comments, err := r.feed.Comments(ctx, issue.Number, r.Since)
	if err != nil {
		return err
	}
	for _, comment := range comments {
		event := r.issueEvent(store.Commented, comment.Author, issue, comment.CreatedAt)
		event.Comment.ID, event.Comment.Body, event.Comment.CreatedAt = comment.ID, comment.Body, comment.CreatedAt
		err := r.offer(ctx, comment.ID, comment.CreatedAt, event, func(event *store.Event) error {
			if err := r.checkWords(ctx, event, comment, comment.CreatedAt); err != nil || event.Edited != "" || issue.Pull != nil {
				return err
			}
			return r.readIssue(ctx, event, issue, comment.CreatedAt)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// readIssue gives the event the issue's text, if that is still what the sender saw.
func (r *repository) readIssue(ctx context.Context, event *store.Event, issue app.ChangedIssue, seenAt time.Time) error {
	text, err := r.feed.Text(ctx, issue.NodeID)
	if err != nil {
		return err
	}
	if editedSince(text, seenAt) {
		event.Edited = store.EditedIssue
	} else {
		event.Issue.Title, event.Issue.Body = text.Title, text.Body
	}
	return nil
}

// checkWords marks the event if its words may not be those that the sender posted.
func (r *repository) checkWords(ctx context.Context, event *store.Event, remark app.Remark, postedAt time.Time) error {
	text, err := r.feed.Text(ctx, remark.NodeID)
	if err == nil && editedSince(text, postedAt) {
		event.Edited = store.EditedWords
	}
	return err
}

// Times are in whole seconds, so an edit in the same one may have come later.
func editedSince(text app.Text, at time.Time) bool { return !text.EditedAt.Before(at) }

// lookAtPull reads the history and the reviews of a pull request of ours.
func (r *repository) lookAtPull(ctx context.Context, number int) error {
	branch, err := store.New(r.DB).BranchOfPull(ctx, r.ID, number)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	history, err := r.feed.Events(ctx, number)
	if err != nil {
		return err
	}
	for _, step := range history {
		switch event := r.pullEvent(store.EventKind("pull_request."+step.Event), step.Actor, branch, step.At); event.Kind {
		case store.PullReady:
			// A release covers only the head that the person saw.
			err = r.offer(ctx, step.ID, step.At, event, func(event *store.Event) (err error) {
				event.Pull.Head.SHA, err = r.feed.HeadAt(ctx, branch.Name, step.At)
				return err
			})
		case store.PullClosed, store.PullReopened:
			err = r.offer(ctx, step.ID, step.At, event, nil)
		default:
		}
		if err != nil {
			return err
		}
	}
	return r.lookAtReviews(ctx, branch)
}

func (r *repository) pullEvent(kind store.EventKind, sender app.Actor, branch store.Branch, at time.Time) store.Event {
	event := r.event(kind, sender)
	event.Pull.Number, event.Pull.Head.Ref, event.Pull.UpdatedAt = branch.PullNumber, branch.Name, at
	return event
}

func (r *repository) lookAtReviews(ctx context.Context, branch store.Branch) error {
	reviews, err := r.feed.Reviews(ctx, branch.PullNumber)
	if err != nil || !slices.ContainsFunc(reviews, func(review app.Remark) bool { return !review.SubmittedAt.Before(r.Since) }) {
		return err
	}
	comments, err := r.feed.ReviewComments(ctx, branch.PullNumber)
	if err != nil {
		return err
	}
	offer := func(event store.Event, remark app.Remark, at time.Time) error {
		return r.offer(ctx, remark.ID, at, event, func(event *store.Event) error { return r.checkWords(ctx, event, remark, at) })
	}
	submitted := map[int64]time.Time{}
	for _, review := range reviews {
		submitted[review.ID] = review.SubmittedAt
		event := r.pullEvent(store.Reviewed, review.Author, branch, review.SubmittedAt)
		event.Review.ID, event.Review.Body, event.Review.State = review.ID, review.Body, strings.ToLower(review.State)
		event.Review.SubmittedAt, event.Review.Commit = review.SubmittedAt, review.Commit
		if err := offer(event, review, review.SubmittedAt); err != nil {
			return err
		}
	}
	for _, comment := range comments {
		// It is dated when it was drafted, which can be days before anyone else could see it.
		at := submitted[comment.Review]
		event := r.pullEvent(store.CommentedInline, comment.Author, branch, at)
		event.Comment.ID, event.Comment.Body = comment.ID, comment.Body
		event.Comment.CreatedAt, event.Comment.Commit = comment.CreatedAt, comment.OriginalCommit
		if err := offer(event, comment, at); err != nil {
			return err
		}
	}
	return nil
}

// lookForGoneIssues asks after each issue with a live run, since a deleted or transferred one is in no list.
func (r *repository) lookForGoneIssues(ctx context.Context) error {
	runs, err := store.New(r.DB).LiveRunsOfRepository(ctx, r.ID)
	if err != nil {
		return err
	}
	for _, run := range runs {
		gone, deleted, err := r.feed.Gone(ctx, run.Issue)
		if gone {
			kind, now := store.IssueTransferred, r.App.Now()
			if deleted {
				kind = store.IssueDeleted
			}
			err = r.offer(ctx, run.Issue, now, r.issueEvent(kind, app.Actor{}, app.ChangedIssue{Number: run.Issue}, now), nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
