package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

const pullClosed = "The pull request was merged or closed, so nothing was pushed."

var errNoPull = &app.Refusal{
	Reason: "Draftproof has no open pull request here.",
	Remedy: "If a plan or a diff waits for you, comment `/draftproof approve`. For a new attempt, comment `/draftproof retry` on the issue.",
}

// lookUpPull looks up our pull request of that number or, given 0, the issue's latest. It is zero if there is none.
func (w *Workers) lookUpPull(ctx context.Context, repo *app.Repo, repositoryID int64, issue, number int) (store.Branch, app.Pull, error) {
	branches, err := store.New(w.DB).BranchesOfIssue(ctx, repositoryID, issue)
	if err == nil && len(branches) > 0 {
		err = w.adoptPull(ctx, repo, &branches[0])
	}
	i := slices.IndexFunc(branches, func(b store.Branch) bool { return b.PullNumber != 0 && (number == 0 || number == b.PullNumber) })
	if err != nil || i < 0 {
		return store.Branch{}, app.Pull{}, err
	}
	pull, err := repo.Pull(ctx, branches[i].PullNumber)
	return branches[i], pull, err
}

// adoptPull takes up a pull request that an ended run opened without hearing of it.
func (w *Workers) adoptPull(ctx context.Context, repo *app.Repo, branch *store.Branch) error {
	if branch.PullNumber != 0 || branch.Tidied {
		return nil
	}
	if run, err := store.New(w.DB).GetRun(ctx, branch.ProofRun); err != nil || run.EndedAt == nil {
		return err
	}
	pull, err := repo.OpenPull(ctx, branch.Name)
	if errors.Is(err, app.ErrNotFound) || err == nil && !pull.Ours {
		return nil
	} else if err != nil {
		return err
	}
	branch.PullNumber, branch.State = pull.Number, store.Open
	return w.transact(ctx, func(_ pgx.Tx, queries *store.Queries) error {
		_, err := savePull(ctx, queries, branch.ProofRun, pull.HTMLURL, store.OpenBranchPullParams{
			RepositoryID: branch.RepositoryID, Name: branch.Name, PullNumber: pull.Number, Requester: branch.Requester, Body: []byte(pull.Body),
		})
		return err
	})
}

// savePull notes a pull request on its branch, and on the run that opened it.
func savePull(ctx context.Context, queries *store.Queries, runID int64, url string, opened store.OpenBranchPullParams) (store.Run, error) {
	if err := queries.OpenBranchPull(ctx, opened); err != nil {
		return store.Run{}, err
	}
	return queries.SavePull(ctx, runID, opened.PullNumber, url)
}

// proofOf is the run whose verdict a branch's pull request shows.
func (w *Workers) proofOf(ctx context.Context, branch store.Branch) (store.Run, outcome, error) {
	run, err := store.New(w.DB).GetRun(ctx, branch.ProofRun)
	if err != nil {
		return run, outcome{}, err
	}
	proved, err := outcomeOf(run)
	return run, proved, err
}

// history is a pull request's commits as they stand. It has at least one.
type history struct{ app.Comparison }

// historyOf asks for the branch's head, as a pull request's own lags behind a push.
func historyOf(ctx context.Context, repo *app.Repo, pull app.Pull) (history, error) {
	head, err := repo.BranchHead(ctx, pull.Branch)
	if errors.Is(err, app.ErrNotFound) {
		return history{}, &app.Refusal{Reason: fmt.Sprintf("The branch `%s` is gone.", pull.Branch), Remedy: "Restore it, or label the issue again."}
	} else if err != nil {
		return history{}, err
	}
	comparison, err := repo.Compare(ctx, pull.Base, head)
	if err == nil && len(comparison.Commits) == 0 {
		err = &app.Refusal{Reason: "The pull request has no commit that its base lacks.", Remedy: "Close it, and label the issue again."}
	}
	return history{comparison}, err
}

func (h history) head() app.Revision { return h.Commits[len(h.Commits)-1] }

// parent is what our next commit follows: each push replaces the marker of the one before.
func (h history) parent() string {
	if head := h.head(); head.HoldsCI {
		return head.Parents[0]
	}
	return h.head().SHA
}

func (h history) buriesMarker() bool {
	return slices.ContainsFunc(h.Commits[:len(h.Commits)-1], func(commit app.Revision) bool { return commit.HoldsCI })
}

func (h history) has(commit string) bool {
	return slices.ContainsFunc(h.Commits, func(revision app.Revision) bool { return revision.SHA == commit })
}
