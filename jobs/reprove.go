package jobs

import (
	"context"
	"fmt"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/store"
)

// takeTheirPush prepares the proof of a head that somebody else has pushed.
func (r *run) takeTheirPush(ctx context.Context, a *admission) error {
	proved, outcome, err := r.proofOf(ctx, a.branch)
	if err != nil {
		return err
	}
	if proved.State == store.Published && proved.ErasedAt == nil && outcome.Proof.Tree == a.history.head().Tree {
		outcome.Reason, outcome.Remedy, outcome.Spent, outcome.Changes = "", "", attempt.Spent{}, nil
		a.finished = &outcome
		return nil
	}
	return r.takePullsChanges(ctx, a)
}

func (r *run) takePullsChanges(ctx context.Context, a *admission) error {
	base, err := r.checkOut(ctx, a.BaseCommit)
	if err != nil {
		return err
	}
	head, err := r.checkOut(ctx, a.StartCommit)
	if err != nil {
		return err
	}
	a.edits.Changes, err = base.ChangesTo(head)
	return err
}

// mergeBase prepares the proof of the pull request as it is once the base's head is merged in.
func (r *run) mergeBase(ctx context.Context, a *admission) error {
	if !a.history.Behind && !a.Rebases {
		return &ending{store.NoChange, fmt.Sprintf("The branch has all of `%s` already.", a.BaseBranch), "Nothing."}
	}
	if err := r.takePullsChanges(ctx, a); err != nil {
		return err
	}
	newBase, err := r.checkOut(ctx, a.history.BaseHead)
	if err != nil {
		return err
	}
	oldBase := r.checkouts[a.BaseCommit]
	if a.edits.Changes, r.outcome.Conflicts, err = oldBase.Carry(ctx, a.edits.Changes, newBase); err != nil {
		return err
	}
	switch a.BaseCommit = newBase.Commit; {
	case len(r.outcome.Conflicts) > 0 && a.Rebases:
		// The usual advice to merge would keep the purged commit.
		return errWorkSpoiled(a.BaseBranch, closeAndRetry)
	case len(r.outcome.Conflicts) > 0:
		return &app.Refusal{
			Reason: fmt.Sprintf("The branch conflicts with `%s`.", a.BaseBranch),
			Remedy: "Merge it yourself and push, or close the pull request for a fresh attempt.",
		}
	case len(a.edits.Changes) == 0:
		return &ending{store.NoChange, fmt.Sprintf("`%s` has all of this change already.", a.BaseBranch), "Close the pull request."}
	case a.Rebases:
		return r.checkRebase(ctx, a, oldBase, newBase)
	}
	return nil
}

// reprove gives the pull request a new verdict, with no model. What the model said of it stands.
func (r *run) reprove(ctx context.Context, input attempt.Input) (attempt.Outcome, error) {
	branch, err := store.New(r.DB).GetBranch(ctx, r.row.RepositoryID, r.row.Branch)
	if err != nil {
		return attempt.Outcome{}, err
	}
	_, before, err := r.proofOf(ctx, branch)
	if err != nil {
		return attempt.Outcome{}, err
	}
	now, err := r.Workshop.Prove(ctx, attempt.Input{Checkout: input.Checkout, Rules: input.Rules, Record: input.Record, Dependencies: input.Dependencies}, input.Edits.Changes)
	now.Title, now.Summary, now.Suggestions = before.Title, before.Summary, before.Suggestions
	now.Unread = before.Unread
	return now, err
}
