package jobs

import (
	"context"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// decideCI says how a push keeps CI from running unread code. Where the marker cannot, the run ends until a person has approved this very tree.
func (r *run) decideCI(ctx context.Context) (store.CI, error) {
	switch {
	case r.rules.CI == policy.RunCI, r.row.ApprovedTree == r.outcome.Proof.Tree:
		return store.CIRunning, nil
	case r.row.Kind == store.Update && r.row.StartCommit == r.row.ParentCommit:
		// The head is not held, so CI has been free to run all that the merge brings together.
		return store.CIHeld, nil
	}
	// Some workflows run as the pushed commit has them, and some as the base or the default branch has them now.
	info, err := r.repository(ctx)
	if err != nil {
		return "", err
	}
	commits := []string{r.row.StartCommit}
	for _, branch := range slices.Compact([]string{r.row.BaseBranch, info.DefaultBranch}) {
		head, err := r.baseHead(ctx, branch)
		if err != nil {
			return "", err
		}
		commits = append(commits, head)
	}
	var reasons []string
	for _, commit := range slices.Compact(commits) {
		checkout, err := r.checkOut(ctx, commit)
		if err != nil {
			return "", err
		}
		reasons = append(reasons, unheldCI(checkout)...)
	}
	if len(reasons) == 0 {
		return store.CIHeld, nil
	}
	if r.row.Kind == store.Update {
		return "", &app.Refusal{
			Reason: "CI cannot be held any more, so a push would start it on code that nobody has released: " + reasons[0] + ".",
			Remedy: "Read the diff, comment `/draftproof ci`, and then `/draftproof update`.",
		}
	}
	r.outcome.Unheld = slices.Compact(slices.Sorted(slices.Values(reasons)))
	return "", &ending{store.Asked, "A push would start CI, with its secrets, on code that nobody has reviewed.", ""}
}

func unheldCI(checkout *workspace.Checkout) (reasons []string) {
	files := map[string][]byte{}
	for _, entry := range checkout.Entries {
		if entry.Mode == gittree.Submodule || !policy.IsCIFile(entry.Path) {
			continue
		}
		content, err := checkout.ReadFile(entry.Path)
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("`%s` cannot be read", entry.Path))
		}
		files[entry.Path] = content
	}
	return append(reasons, policy.UnheldCI(files)...)
}
