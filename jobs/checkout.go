package jobs

import (
	"context"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/workspace"
)

// checkOut returns a commit's files, which stay until the worker lets the run go.
func (r *run) checkOut(ctx context.Context, commit string) (*workspace.Checkout, error) {
	if checkout := r.checkouts[commit]; checkout != nil {
		return checkout, nil
	}
	info, err := r.repository(ctx)
	if err != nil {
		return nil, err
	}
	source := r.sources.Of(workspace.RepositoryKey(r.row.RepositoryID), r.repo, info)
	checkout, err := r.Workshop.Store.Checkout(ctx, source, commit)
	if err == nil {
		r.checkouts[commit] = checkout
	}
	return checkout, err
}

func (r *run) closeCheckouts() {
	for _, checkout := range r.checkouts {
		_ = checkout.Close()
	}
}

// repository is looked up once for each stage, as git follows no rename and an attempt takes long.
func (r *run) repository(ctx context.Context) (_ app.Info, err error) {
	if r.info.FullName == "" {
		r.info, err = r.repo.Info(ctx)
	}
	return r.info, err
}
