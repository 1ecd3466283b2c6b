package localrepo

import (
	"context"
	"slices"
	"strings"
)

// asStored has git ignore replacement refs, by which one object passes for another.
const asStored = "--no-replace-objects"

// Tree returns the id of a commit's tree.
func (r Repo) Tree(ctx context.Context, commit string) (string, error) {
	return r.git(ctx, nil, asStored, "rev-parse", "--verify", "--end-of-options", commit+"^{tree}")
}

// Descends reports whether ancestor is commit or lies in its history.
func (r Repo) Descends(ctx context.Context, commit, ancestor string) (bool, error) {
	// Unlike a look-up of the ancestor, a walk fetches nothing in a partial clone.
	history, err := r.git(ctx, nil, asStored, "rev-list", "--end-of-options", commit, "--")
	return slices.Contains(strings.Fields(history), ancestor), err
}

// IsShallow reports whether the clone's history is cut short.
func (r Repo) IsShallow(ctx context.Context) (bool, error) {
	answer, err := r.git(ctx, nil, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}
