package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/store"
)

// createLabel gives a repository the label that starts a run, so that nobody has to spell it.
func (w *Workers) createLabel(ctx context.Context, job *river.Job[store.LabelJob]) error {
	if served, err := w.serves(ctx, job.Args.Repository); !served {
		return err
	}
	scope := audit.Scope{RepositoryID: job.Args.RepositoryID, Repository: job.Args.Repository}
	repo := w.App.Repo(job.Args.InstallationID, job.Args.RepositoryID, w.recorder(job.Args.InstallationID, scope))
	defer repo.Close(ctx)
	err := repo.EnsureLabel(ctx, w.Policy.For(job.Args.Repository).Label)
	return w.givingUpOnRefusal(ctx, err, "cannot create the label", scope)
}
