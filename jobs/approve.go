package jobs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// approve opens the gate that the earlier run stopped at. Only a person's command leads here.
func (r *run) approve(ctx context.Context, a *admission, prior earlier) error {
	if prior.outcome.Request != nil && (prior.Awaits != store.DependencyApproval || !r.rules.DependencyApproval) {
		return errNotApprovable
	}
	if !slices.Contains([]store.Awaited{store.PlanApproval, store.PushApproval, store.DependencyApproval}, prior.Awaits) {
		return &app.Refusal{Reason: "Nothing is waiting for approval.", Remedy: "To let CI run on a pull request, comment `/draftproof ci`."}
	}
	if _, err := store.New(r.DB).StopSince(ctx, prior.RepositoryID, prior.Issue, prior.AskedAt); err == nil {
		return &app.Refusal{Reason: "What waited for approval has been called off.", Remedy: "To have it shown again, comment `/draftproof retry`."}
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	shown, err := r.checkApproverSaw(ctx, prior)
	if err != nil {
		return err
	}
	detail := map[string]any{"of_run": prior.ID, "what": prior.Awaits, "comment_sha256": fmt.Sprintf("%x", sha256.Sum256([]byte(shown)))}
	switch prior.Awaits {
	case store.PlanApproval:
		a.PlanApproved = true
	case store.DependencyApproval:
		a.approveDependency(prior.outcome.Request, detail)
	default:
		a.ApprovedTree, detail["tree"] = prior.outcome.Proof.Tree, prior.outcome.Proof.Tree
		if !r.row.FollowUp && !prior.purged {
			a.startAt(prior.BaseCommit)
		}
	}
	return r.record(ctx, record.Action{Name: record.RunApproved, Outcome: record.Done, Detail: detail, Content: []byte(shown)})
}

// checkApproverSaw requires that our comment stood as we wrote it when the person approved, by GitHub's own clock.
func (r *run) checkApproverSaw(ctx context.Context, prior earlier) (shown string, err error) {
	comments, err := r.repo.Comments(ctx, placeOfRun(prior.Run).Number)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(comments, func(comment app.Comment) bool { return comment.ID == prior.CommentID })
	switch {
	case !prior.ToldEnding || i >= 0 && !comments[i].UpdatedAt.Before(r.row.AskedAt):
		return "", &app.Refusal{Reason: "What needs approval was posted after that approval.", Remedy: "Read it, then comment `/draftproof approve` again."}
	case i < 0 || !slices.Equal(digestOf(comments[i].Text()), prior.CommentDigest):
		return "", &app.Refusal{Reason: "The comment that showed what needs approval has been edited or deleted.", Remedy: "Have it posted again, with any changes as guidance."}
	}
	return comments[i].Text(), nil
}

func digestOf(comment string) []byte {
	digest := sha256.Sum256([]byte(strings.TrimSpace(comment)))
	return digest[:]
}
