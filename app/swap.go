package app

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/draftproof/draftproof/internal/record"
)

// MoveBranch moves a branch to a commit, but only from the expected one, so that
// nobody's push is lost. A branch that is elsewhere or gone is [ErrBranchMoved].
func (r *Repo) MoveBranch(ctx context.Context, branch, from, to string) error {
	if err := checkOwnBranch(branch, from, to); err != nil {
		return err
	}
	action := record.Action{Name: record.BranchMove, Detail: detail{"branch": branch, "from": from, "to": to}}
	return r.swap(ctx, action, branch, from, to, func(words string) *Refusal {
		if strings.Contains(words, "`workflows`") {
			return &Refusal{"The move would bring in a change to a workflow, and the App has no permission to make one.", updateRemedy}
		}
		return &Refusal{
			Reason: "GitHub did not move the branch: " + words,
			Remedy: "Check that no ruleset or branch protection forbids force pushes to draftproof/ branches.",
		}
	})
}

// DeleteBranch deletes a branch if it is still at the commit from; one that is
// elsewhere is [ErrBranchMoved]. A branch that is gone already is no error.
func (r *Repo) DeleteBranch(ctx context.Context, branch, from string) error {
	if err := checkOwnBranch(branch, from); err != nil {
		return err
	}
	// Many repositories delete merged branches themselves. Looking first spares those a write.
	switch _, err := r.BranchHead(ctx, branch); {
	case errors.Is(err, ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	action := record.Action{Name: record.BranchDelete, Detail: detail{"branch": branch, "from": from}}
	return r.swap(ctx, action, branch, from, "", func(words string) *Refusal {
		return &Refusal{
			Reason: "GitHub did not delete the branch: " + words,
			Remedy: "Check that no ruleset or branch protection forbids deleting draftproof/ branches.",
		}
	})
}

// swap deletes the branch if to is empty. It uses GraphQL because REST cannot name the commit that a ref must still be at.
func (r *Repo) swap(ctx context.Context, action record.Action, branch, from, to string, refuse func(words string) *Refusal) error {
	const mutation = "mutation($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }"
	update := map[string]any{"name": heads + branch, "beforeOid": from, "afterOid": cmp.Or(to, strings.Repeat("0", len(from))), "force": true}
	return r.write(ctx, toPush, func(s session) error {
		refused := r.send(ctx, action, func(detail) error {
			input := map[string]any{"repositoryId": s.token.repository.GetNodeID(), "refUpdates": []any{update}}
			var answer struct{ UpdateRefs *struct{} }
			err := r.graphQL(ctx, s, mutation, map[string]any{"input": input}, &answer, refuse)
			if err == nil && answer.UpdateRefs == nil {
				return errNoAnswer
			}
			return err
		})
		if _, ok := errors.AsType[*Refusal](refused); !ok && !errors.Is(refused, errNoAnswer) {
			return refused
		}
		switch head, err := s.head(ctx, branch); {
		case err != nil:
			return err
		case head == to:
			return r.noteFound(ctx, action, detail{})
		case head != from:
			return ErrBranchMoved
		default:
			return refused
		}
	})
}
