package jobs

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/report"
	"github.com/draftproof/draftproof/internal/store"
)

// updatePullText writes the branch as it stands now, one writer at a time, so the order of these jobs does not matter.
func (w *Workers) updatePullText(ctx context.Context, job *river.Job[store.PullTextJob]) error {
	return w.transactAlone(ctx, fmt.Sprint("text ", job.Args), func(_ pgx.Tx, queries *store.Queries) error {
		branch, err := queries.GetBranch(ctx, job.Args.RepositoryID, job.Args.Branch)
		if err != nil {
			return err
		}
		scope := scopeOfBranch(branch)
		repo := w.App.Repo(branch.InstallationID, branch.RepositoryID, w.recorder(branch.InstallationID, scope))
		defer repo.Close(ctx)
		written, err := w.revisePull(ctx, repo, branch)
		if err != nil || written == "" {
			return w.givingUpOnRefusal(ctx, err, "cannot update the pull request's text", scope)
		}
		return queries.SaveBody(ctx, branch.RepositoryID, branch.Name, []byte(written))
	})
}

// revisePull returns our own version of the text, by which the next revision tells a person's edits.
func (w *Workers) revisePull(ctx context.Context, repo *app.Repo, branch store.Branch) (string, error) {
	pull, err := repo.Pull(ctx, branch.PullNumber)
	if err != nil || !pull.Open {
		return "", err
	}
	history, err := historyOf(ctx, repo, pull)
	if err != nil {
		return "", err
	}
	proved, outcome, err := w.proofOf(ctx, branch)
	if err != nil {
		return "", err
	}
	text, err := withCost(ctx, store.New(w.DB), w.reportOf(proved, outcome))
	if err != nil {
		return "", err
	}
	head := history.head()
	text.Requester, text.Buried = branch.Requester, history.buriesMarker()
	if head.Tree != outcome.Proof.Tree {
		text.Stale = head.SHA
	}
	switch {
	case head.HoldsCI:
		text.CI = string(store.CIHeld)
	case head.SHA == branch.ReleasedCommit:
		text.CI = string(store.CIReleased)
	default:
		text.CI = string(store.CIRunning)
	}
	return report.Pull(text), repo.RevisePull(ctx, pull.Number, func(now app.Pull) string { return report.Revise(now.Body, string(branch.Body), text) })
}

func scopeOfBranch(branch store.Branch) audit.Scope {
	return audit.Scope{RunID: branch.ProofRun, RepositoryID: branch.RepositoryID, Repository: branch.Repository, Issue: branch.Issue}
}
