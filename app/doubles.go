package app

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// RemoveDoubledComments deletes all but the first of our comments with this marker.
// GitHub has no idempotency key, so a request that was on its way can land after its retry.
func (r *Repo) RemoveDoubledComments(ctx context.Context, at Place, marker string) error {
	return r.removeDoubles(ctx, at, marker, func(s session) (comments []Comment, err error) {
		err = s.eachComment(ctx, at.Number, func(c Comment) error {
			comments = append(comments, c)
			return nil
		})
		if err != nil {
			return nil, err
		}
		return r.doubles(ctx, comments, marker)
	}, func(s session, id int64) (*github.Response, error) {
		return s.Issues.DeleteComment(ctx, s.owner, s.name, id)
	})
}

// RemoveDoubledReplies does the same in each review thread.
func (r *Repo) RemoveDoubledReplies(ctx context.Context, pull int, marker string) error {
	return r.removeDoubles(ctx, Place{Number: pull, Pull: true}, marker, func(s session) (all []Comment, err error) {
		threads, err := s.threads(ctx, pull)
		if err != nil {
			return nil, err
		}
		for _, thread := range threads {
			doubles, err := r.doubles(ctx, thread.Comments, marker)
			if err != nil {
				return nil, err
			}
			all = append(all, doubles...)
		}
		return all, nil
	}, func(s session, id int64) (*github.Response, error) {
		return s.PullRequests.DeleteComment(ctx, s.owner, s.name, id)
	})
}

func (r *Repo) doubles(ctx context.Context, comments []Comment, marker string) ([]Comment, error) {
	me, err := r.app.whoAmI(ctx)
	ours := slices.DeleteFunc(comments, func(c Comment) bool { return !c.isMarked(me, marker) })
	if err != nil || len(ours) == 0 {
		return nil, err
	}
	return ours[1:], nil
}

// removeDoubles mints a token that can write only if there is something to delete.
func (r *Repo) removeDoubles(ctx context.Context, at Place, marker string, find func(session) ([]Comment, error), remove func(session, int64) (*github.Response, error)) error {
	var doubles []Comment
	err := r.reader.do(ctx, func(s session) (err error) {
		doubles, err = find(s)
		return err
	})
	if err != nil || len(doubles) == 0 {
		return err
	}
	return r.write(ctx, at.permissions(), func(s session) error {
		for ; len(doubles) > 0; doubles = doubles[1:] {
			err := r.send(ctx, at.action(record.CommentDelete, detail{"marker": marker, "comment_id": doubles[0].ID}), func(detail) error {
				_, err := remove(s, doubles[0].ID)
				return err
			})
			if err != nil && !hasStatus(err, http.StatusNotFound) {
				return err
			}
		}
		return nil
	})
}
