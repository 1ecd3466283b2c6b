package jobs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	// checkBranchEvery is how soon a branch is tidied if the delivery that said so was missed.
	checkBranchEvery = 6 * time.Hour
	// orphanAge is how long a person has to use a branch that got no pull request.
	orphanAge        = 14 * 24 * time.Hour
	branchesPerSweep = 2
)

// sweepBranches queues a look at those that have not had one for a while.
func (w *Workers) sweepBranches(ctx context.Context) error {
	return w.transact(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		due, err := queries.TakeBranchesToCheck(ctx, checkBranchEvery, branchesPerSweep)
		for _, branch := range due {
			err = errors.Join(err, w.enqueue(ctx, tx, store.TidyJob{RepositoryID: branch.RepositoryID, Branch: branch.Name}))
		}
		return err
	})
}

// tidying is one look at one branch.
type tidying struct {
	*Workers
	branch store.Branch
	repo   *app.Repo
	pull   app.Pull
}

func (w *Workers) tidyBranch(ctx context.Context, job *river.Job[store.TidyJob]) error {
	branch, err := store.New(w.DB).GetBranch(ctx, job.Args.RepositoryID, job.Args.Branch)
	if err != nil {
		return err
	}
	if served, err := w.serves(ctx, branch.Repository); !served {
		return err
	}
	t := tidying{Workers: w, branch: branch}
	t.repo = w.App.Repo(branch.InstallationID, branch.RepositoryID, t.record)
	defer t.repo.Close(ctx)
	return w.givingUpOnRefusal(ctx, t.tidy(ctx), "cannot tidy a branch", scopeOfBranch(branch))
}

func (t *tidying) record(ctx context.Context, action record.Action) error {
	return t.recorder(t.branch.InstallationID, scopeOfBranch(t.branch))(ctx, action)
}

func (t *tidying) tidy(ctx context.Context) error {
	if err := t.followState(ctx); err != nil {
		return err
	}
	if t.pull.Open || t.branch.State == store.NoPull && time.Since(t.branch.PushedAt) < orphanAge {
		return nil
	}
	if inUse, err := t.isInUse(ctx); inUse || err != nil {
		return err
	}
	if err := t.deleteIfOurs(ctx); err != nil {
		return err
	}
	return t.save(ctx, true)
}

func (t *tidying) followState(ctx context.Context) (err error) {
	if err := t.adoptPull(ctx, t.repo, &t.branch); err != nil || t.branch.PullNumber == 0 {
		return err
	}
	if t.pull, err = t.repo.Pull(ctx, t.branch.PullNumber); err != nil {
		return err
	}
	before := t.branch.State
	switch {
	case t.pull.Open:
		t.branch.State = store.Open
		return t.save(ctx, false)
	case t.pull.Merged:
		t.branch.State = store.Merged
	default:
		t.branch.State = store.Closed
	}
	if t.branch.State == before {
		return nil
	}
	closed := record.Action{Name: record.PullClosed, Outcome: record.Done, Detail: map[string]any{"pull": t.pull.Number, "merged": t.pull.Merged}}
	if err := t.record(ctx, closed); err != nil {
		return err
	}
	return t.save(ctx, false)
}

func (t *tidying) save(ctx context.Context, tidied bool) error {
	return store.New(t.DB).SaveBranchState(ctx, store.SaveBranchStateParams{
		RepositoryID: t.branch.RepositoryID, Name: t.branch.Name, State: t.branch.State, Tidied: tidied,
	})
}

// isInUse is true while a person's pull request comes from the branch or goes into it: deleting would close that.
func (t *tidying) isInUse(ctx context.Context) (bool, error) {
	live, err := store.New(t.DB).LiveRun(ctx, t.branch.RepositoryID, t.branch.Issue)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return true, err
	}
	if live.Branch == t.branch.Name {
		return true, river.JobSnooze(time.Second)
	}
	if _, err := t.repo.OpenPull(ctx, t.branch.Name); !errors.Is(err, app.ErrNotFound) {
		return true, err
	}
	return t.repo.HasPullsInto(ctx, t.branch.Name)
}

func (t *tidying) deleteIfOurs(ctx context.Context) error {
	head, err := t.repo.BranchHead(ctx, t.branch.Name)
	if errors.Is(err, app.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if theirs, err := t.holdsUnmergedWork(ctx, head); err != nil {
		return err
	} else if theirs {
		return t.record(ctx, record.Action{
			Name: record.BranchDelete, Outcome: record.Refused,
			Detail: map[string]any{"branch": t.branch.Name, "reason": "it holds somebody else's unmerged commit"},
		})
	}
	return t.repo.DeleteBranch(ctx, t.branch.Name, head)
}

func (t *tidying) holdsUnmergedWork(ctx context.Context, head string) (bool, error) {
	if t.pull.Merged && head == t.pull.HeadSHA {
		return false, nil
	}
	ours, err := store.New(t.DB).OurCommits(ctx, t.branch.RepositoryID, t.branch.Name)
	if err != nil {
		return true, err
	}
	if hasOthersCommit([]app.Revision{{SHA: head}}, ours) {
		return true, nil
	}
	comparison, err := t.repo.Compare(ctx, cmp.Or(t.pull.Base, t.branch.BaseBranch), head)
	return hasOthersCommit(comparison.Commits, ours), err
}

// hasOthersCommit knows our commits by id: an author's name can be forged, and survives an amendment.
func hasOthersCommit(commits []app.Revision, ours []store.OurCommitsRow) bool {
	return slices.ContainsFunc(commits, func(commit app.Revision) bool {
		return !slices.ContainsFunc(ours, func(pushed store.OurCommitsRow) bool {
			return commit.SHA == pushed.CodeCommit || commit.SHA == pushed.HeadCommit
		})
	})
}
