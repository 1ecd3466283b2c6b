package app

import (
	"context"
	"fmt"
	"time"

	"github.com/google/go-github/v66/github"
)

// maxThreadBytes bounds the memory that one conversation, or one pull request's review threads, can take.
const maxThreadBytes = 16 << 20

// Issue is an issue's present state. Its text is left out: a run works from the text as it was labelled.
type Issue struct {
	Open   bool
	Labels []string
}

// Comment is a comment on an issue, on a pull request or in a review thread.
type Comment struct {
	ID                   int64
	Author               string
	Bot                  bool
	Body                 string
	CreatedAt, UpdatedAt time.Time
}

// Issue looks an issue up.
func (r *Repo) Issue(ctx context.Context, number int) (issue Issue, err error) {
	err = r.reader.do(ctx, func(s session) error {
		reply, _, err := s.Issues.Get(ctx, s.owner, s.name, number)
		if err != nil {
			return err
		}
		issue.Open = reply.GetState() == "open"
		for _, label := range reply.Labels {
			issue.Labels = append(issue.Labels, label.GetName())
		}
		return nil
	})
	return issue, err
}

// Comments returns the whole conversation of an issue or a pull request, oldest first.
func (r *Repo) Comments(ctx context.Context, number int) ([]Comment, error) {
	var comments []Comment
	err := r.reader.do(ctx, func(s session) error {
		comments = nil
		size := 0
		return s.eachComment(ctx, number, func(comment Comment) error {
			comments = append(comments, comment)
			size += len(comment.Body)
			return checkCommentBytes(size)
		})
	})
	if err != nil {
		return nil, err
	}
	return comments, nil
}

func checkCommentBytes(size int) error {
	if size <= maxThreadBytes {
		return nil
	}
	return &Refusal{
		Reason: fmt.Sprintf("The comments hold more than %d MiB of text.", maxThreadBytes>>20),
		Remedy: "Open a fresh issue and label that one.",
	}
}

func (s session) eachComment(ctx context.Context, number int, visit func(Comment) error) error {
	return eachPage(func(page github.ListOptions) (*github.Response, error) {
		comments, reply, err := s.Issues.ListComments(ctx, s.owner, s.name, number, &github.IssueListCommentsOptions{ListOptions: page})
		if err != nil {
			return nil, err
		}
		for _, c := range comments {
			if err := visit(commentOf(c)); err != nil {
				return nil, err
			}
		}
		return reply, nil
	})
}

// anyComment is what go-github's comments on issues and in review threads have in common.
type anyComment interface {
	GetID() int64
	GetUser() *github.User
	GetBody() string
	GetCreatedAt() github.Timestamp
	GetUpdatedAt() github.Timestamp
}

func commentOf(c anyComment) Comment {
	return Comment{
		ID: c.GetID(), Author: c.GetUser().GetLogin(), Bot: c.GetUser().GetType() == "Bot",
		Body: c.GetBody(), CreatedAt: c.GetCreatedAt().Time, UpdatedAt: c.GetUpdatedAt().Time,
	}
}
