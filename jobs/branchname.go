package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// unusedBranch names a branch that neither exists nor was an earlier run's.
func (r *run) unusedBranch(ctx context.Context) (string, error) {
	taken, err := r.repo.Branches(ctx, r.row.Issue)
	if err != nil {
		return "", err
	}
	for _, branch := range taken {
		pull, err := r.repo.OpenPull(ctx, branch)
		if err != nil && !errors.Is(err, app.ErrNotFound) {
			return "", err
		}
		// It is not the issue's latest, or this database has no record of it.
		if pull.Ours {
			return "", &app.Refusal{
				Reason: fmt.Sprintf("Pull request %d for this issue is still open.", pull.Number),
				Remedy: "Carry on there, or close it to get a fresh attempt.",
			}
		}
	}
	earlier, err := store.New(r.DB).BranchesOfIssue(ctx, r.row.RepositoryID, r.row.Issue)
	if err != nil {
		return "", err
	}
	for _, branch := range earlier {
		taken = append(taken, branch.Name)
	}
	name := app.BranchName(r.row.Issue)
	for suffix := 2; slices.Contains(taken, name); suffix++ {
		name = fmt.Sprintf("%s-%d", app.BranchName(r.row.Issue), suffix)
	}
	return name, nil
}

func (r *run) baseHead(ctx context.Context, branch string) (string, error) {
	commit, err := r.repo.BranchHead(ctx, branch)
	if errors.Is(err, app.ErrNotFound) {
		err = &app.Refusal{Reason: fmt.Sprintf("The base branch `%s` does not exist.", branch), Remedy: "Push it."}
	}
	return commit, err
}
