package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/sources"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// warm checks out the default branch's head, so that the next run need not wait for that. It runs none of the repository's code.
func (w *Workers) warm(ctx context.Context, job *river.Job[store.WarmJob]) error {
	repository, installationID := job.Args.Repository, job.Args.InstallationID
	// A whole fetch may take longer than a job does, and is of no use to a worker that has had no run there.
	if !w.Workshop.Store.FetchesLittle(workspace.RepositoryKey(repository.ID)) {
		return nil
	}
	if served, err := w.serves(ctx, repository.FullName); !served {
		return err
	}
	recorder := w.recorder(installationID, audit.Scope{RepositoryID: repository.ID, Repository: repository.FullName})
	repo := w.App.Repo(installationID, repository.ID, recorder)
	defer repo.Close(ctx)
	info, err := repo.Info(ctx)
	if err != nil {
		return err
	}
	head, err := repo.BranchHead(ctx, info.DefaultBranch)
	if err != nil {
		return err
	}
	finder := sources.Finder{App: w.App, Policy: w.Policy, ModelIsRemote: w.ModelIsRemote, Record: recorder}
	checkout, err := w.Workshop.Store.Checkout(ctx, finder.Of(workspace.RepositoryKey(repository.ID), repo, info), head)
	if err != nil {
		return err
	}
	return checkout.Close()
}
