package app

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

// RevisePull replaces the body of our open pull request with what revise makes of it, and
// leaves any other alone. After a fault, revise is called again with the body as it is then.
func (r *Repo) RevisePull(ctx context.Context, number int, revise func(Pull) string) error {
	action := record.Action{Name: record.PullEdit, Detail: detail{"pull": number}}
	sent := false
	return r.write(ctx, toTendPull, func(s session) error {
		// GitHub has no conditional edit, so a person's edit between the read and
		// the write would be lost. The wait for a turn must not fall in that gap.
		if err := r.throttle.pace(ctx); err != nil {
			return err
		}
		pull, err := r.getPull(ctx, s, number)
		if err != nil || !pull.Ours || !pull.Open {
			return err
		}
		body := revise(pull)
		if body == pull.Body {
			if sent {
				return r.noteFound(ctx, action, detail{})
			}
			return nil
		}
		if err := cmp.Or(checkAddsNoCIMarker("pull request", pull.Body, body), checkLength("pull request", body)); err != nil {
			return err
		}
		action.Content, sent = []byte(body), true
		return r.onRecord(ctx, action, func(detail) error {
			_, _, err := s.PullRequests.Edit(ctx, s.owner, s.name, number, &github.PullRequest{Body: &body})
			return err
		})
	})
}

// RequestReview asks login to review a pull request. If GitHub won't ask that person, the record says why, and it is no error.
func (r *Repo) RequestReview(ctx context.Context, number int, login string) error {
	action := record.Action{Name: record.ReviewRequest, Detail: detail{"pull": number, "reviewer": login}}
	return r.write(ctx, toTendPull, func(s session) error {
		// Asking for a review that is pending changes nothing, so repeating is harmless.
		err := r.send(ctx, action, func(detail) error {
			_, _, err := s.PullRequests.RequestReviewers(ctx, s.owner, s.name, number, github.ReviewersRequest{Reviewers: []string{login}})
			return err
		})
		if reply, ok := errors.AsType[*github.ErrorResponse](err); ok && hasStatus(reply, http.StatusUnprocessableEntity) && !isLimit(reply) && !isLag(reply) {
			return nil
		}
		return err
	})
}
