package receipt

import (
	"context"
	"fmt"

	"github.com/draftproof/draftproof/internal/localrepo"
)

// CheckClone requires that a revision has the receipt's tree and, unless the clone is too shallow to tell, descends from its base.
func (r Receipt) CheckClone(ctx context.Context, clone localrepo.Repo, revision string) (commit string, baseChecked bool, err error) {
	if commit, err = clone.Commit(ctx, revision); err != nil {
		return "", false, err
	}
	tree, err := clone.Tree(ctx, commit)
	if err != nil {
		return "", false, err
	}
	if tree != r.Tree {
		return "", false, fmt.Errorf("the tree differs: %s is commit %.12s with tree %s, and the receipt is for tree %s (%s, issue %d). Check out the pull request's head, or name it with --rev",
			revision, commit, tree, r.Tree, r.Repository, r.Issue)
	}
	if descends, err := clone.Descends(ctx, commit, r.BaseCommit); descends || err != nil {
		return commit, descends, err
	}
	if shallow, err := clone.IsShallow(ctx); shallow || err != nil {
		return commit, false, err
	}
	return "", false, fmt.Errorf("%s has the receipt's tree but does not descend from its base, commit %s: the receipt is for another history", revision, r.BaseCommit)
}
