package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// People force-push a base branch to purge what should never have been there.
// So nothing is published on top of a commit that the branch has lost.

var errBaseRewritten = errors.New("the base branch no longer has the commit that the run started from")

// checkBase returns [errBaseRewritten] if the base branch has lost the run's base commit.
func (r *run) checkBase(ctx context.Context) error {
	head, err := r.baseHead(ctx, r.row.BaseBranch)
	if err != nil {
		return err
	}
	if kept, err := r.repo.IsAncestor(ctx, r.row.BaseCommit, head); kept || err != nil {
		return err
	}
	return errBaseRewritten
}

// startOver has the run admitted again, which moves its edits. A branch that it has just made is taken back first.
func (r *run) startOver(ctx context.Context) error {
	if !r.row.FollowUp && r.row.HeadCommit != "" {
		// The name may be somebody else's, or they may have pushed to it.
		if err := r.repo.DeleteBranch(ctx, r.row.Branch, r.row.HeadCommit); err != nil && !errors.Is(err, app.ErrBranchMoved) {
			return err
		}
	}
	// If the run now ends, its comment must not show the old work, whose diff may quote what was purged.
	r.outcome = outcome{}
	return r.requeue(ctx)
}

func (r *run) requeue(ctx context.Context) error {
	return r.update(ctx, func(_ pgx.Tx, queries *store.Queries) (store.Run, error) { return queries.RequeueRun(ctx, r.row.ID) })
}

// withoutDiff is for an ending on a rewritten base. The edits themselves are kept for the next run.
func withoutDiff(o outcome) outcome {
	o.Patch, o.Round = workspace.Patch{}, workspace.Patch{}
	o.Reason += " The base branch was rewritten meanwhile, so the change is not shown."
	return o
}

// checkEarlierBase notes whether unpublished work was done on a commit that has been purged since, and whether that spoils it.
func (r *run) checkEarlierBase(ctx context.Context, a *admission, prior *earlier) error {
	if landed(prior.Run) {
		return nil
	}
	a.PurgedBase, prior.spoiled = prior.PurgedBase, prior.outcome.Spoiled
	if kept, err := r.repo.IsAncestor(ctx, prior.BaseCommit, a.BaseCommit); kept || prior.spoiled || err != nil {
		return err
	}
	a.PurgedBase, prior.purged = prior.BaseCommit, true
	from, onto, err := r.checkOutPurged(ctx, prior.StartCommit, a.StartCommit)
	if prior.spoiled = from == nil; prior.spoiled {
		return err
	}
	carried, conflicts, err := from.Carry(ctx, a.edits.Changes, onto)
	if prior.spoiled = len(conflicts) > 0; prior.spoiled || err != nil {
		return err
	}
	prior.spoiled, err = from.RepeatsRemoved(onto, textsOf(carried, prior.outcome))
	return err
}

// checkNothingReturns is for work that went on after a purge, since the model still remembers what it had read.
func (r *run) checkNothingReturns(ctx context.Context) error {
	if r.row.PurgedBase == "" {
		return nil
	}
	old, now, err := r.checkOutPurged(ctx, r.row.PurgedBase, r.row.StartCommit)
	if old == nil {
		return err
	}
	if repeats, err := old.RepeatsRemoved(now, textsOf(r.outcome.Changes, r.outcome)); !repeats || err != nil {
		return err
	}
	return r.dropSpoiled(r.row.BaseBranch)
}

// dropSpoiled ends the run without showing its work, and keeps later runs from going on with that.
func (r *run) dropSpoiled(base string) error {
	r.outcome = outcome{Spoiled: true}
	return errWorkSpoiled(base, "A retry leaves that work behind.")
}

// checkOutPurged gives no checkouts and no error if the purged commit is not to be had: GitHub need not serve one.
func (r *run) checkOutPurged(ctx context.Context, purged, current string) (old, now *workspace.Checkout, err error) {
	if now, err = r.checkOut(ctx, current); err != nil {
		return nil, nil, err
	}
	if old, err = r.checkOut(ctx, purged); err == nil {
		return old, now, nil
	}
	if _, limited := errors.AsType[*app.RateLimit](err); limited || outageIn(err) != nil {
		return nil, nil, err
	}
	return nil, nil, ctx.Err()
}

// textsOf is what publishing would show: the changed files and the model's words on them.
func textsOf(changes []gittree.Change, words outcome) [][]byte {
	texts := [][]byte{[]byte(words.Title), []byte(words.Summary)}
	for _, change := range changes {
		texts = append(texts, change.Content)
	}
	return texts
}

func errWorkSpoiled(base, remedy string) error {
	return &app.Refusal{
		Reason: fmt.Sprintf("`%s` was rewritten, and the work so far conflicts with that or repeats text that was removed. Nothing was pushed.", base),
		Remedy: remedy,
	}
}

const closeAndRetry = "Close the pull request, and comment `/draftproof retry` on the issue."

// checkPullsBase lets only an update work on a pull request that holds a purged commit, and only if it would replace no person's commit.
func (r *run) checkPullsBase(ctx context.Context, a *admission) error {
	queries := store.New(r.DB)
	bases, err := queries.BasesOfBranch(ctx, r.row.RepositoryID, a.Branch, a.BaseBranch)
	if err != nil {
		return err
	}
	purged, since := a.history.splitAt(bases)
	if purged == "" {
		return nil
	}
	ours, err := queries.OurCommits(ctx, r.row.RepositoryID, a.Branch)
	if err != nil {
		return err
	}
	refusal := &app.Refusal{
		Reason: fmt.Sprintf("`%s` was rewritten, and this branch still holds `%.7s`, which was removed from it. Merging would bring that commit back.", a.BaseBranch, purged),
		Remedy: "Comment `/draftproof update` first, which moves the change to the new base.",
	}
	switch {
	case hasOthersCommit(since, ours):
		refusal.Remedy = fmt.Sprintf("The branch has a person's commit, so rebase it yourself with `git rebase --onto %s %.7s`, or close the pull request for a fresh attempt.", a.BaseBranch, purged)
	case r.row.Kind == store.Update:
		a.Rebases, a.BaseCommit = true, purged
		return nil
	}
	return refusal
}

// checkRebase refuses a change that would bring back on the new base what the old one had.
func (r *run) checkRebase(ctx context.Context, a *admission, old, onto *workspace.Checkout) error {
	_, proved, err := r.proofOf(ctx, a.branch)
	if err != nil {
		return err
	}
	if repeats, err := old.RepeatsRemoved(onto, textsOf(a.edits.Changes, proved)); !repeats || err != nil {
		return err
	}
	return errWorkSpoiled(a.BaseBranch, closeAndRetry)
}

// splitAt finds the latest of the pull request's commits that is one of bases, and those that are not in its history.
func (h history) splitAt(bases []string) (latest string, since []app.Revision) {
	below := map[string]bool{}
	for _, commit := range slices.Backward(h.Commits) {
		if latest == "" && slices.Contains(bases, commit.SHA) {
			latest, below[commit.SHA] = commit.SHA, true
		}
		if !below[commit.SHA] {
			since = append(since, commit)
			continue
		}
		for _, parent := range commit.Parents {
			below[parent] = true
		}
	}
	return latest, since
}
