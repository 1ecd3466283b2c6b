package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/sources"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// Fetched is the head of a repository's default branch. Close it when done.
type Fetched struct {
	Checkout           *workspace.Checkout
	Repository, Branch string
	// Record appends to the audit log under this repository.
	Record record.Func

	revoke func()
}

// Close also revokes the tokens that fetching submodules and LFS files took.
func (f Fetched) Close() error {
	f.revoke()
	return f.Checkout.Close()
}

// Fetch checks out the default branch of OWNER/NAME, if the service would work for it. Its tokens are revoked when it returns.
func Fetch(ctx context.Context, c Config, workspaces *workspace.Store, name string) (Fetched, error) {
	var f findings
	db := f.database(ctx, c)
	if db == nil {
		last := f[len(f)-1]
		return Fetched{}, fmt.Errorf("no token is minted off the record, so this needs a current database: %s", strings.Join(strings.Fields(fmt.Sprint(last.Summary, ". ", last.Detail, " ", last.Remedy)), " "))
	}
	log := audit.Log{Redactor: c.Redactor}
	installation, found, err := findRepository(ctx, c, name, log.To(db, audit.Scope{Actor: store.Operator}))
	if err != nil {
		return Fetched{}, err
	}
	fetched := Fetched{
		Repository: found.FullName, Branch: found.DefaultBranch,
		Record: log.To(db, audit.Scope{RepositoryID: found.ID, Repository: found.FullName, Actor: store.Operator}),
	}
	repo := c.App.Repo(installation, found.ID, fetched.Record)
	defer repo.Close(ctx)
	info, err := repo.Info(ctx)
	if err != nil {
		return Fetched{}, err
	}
	head, err := repo.BranchHead(ctx, fetched.Branch)
	if errors.Is(err, app.ErrNotFound) {
		return Fetched{}, fmt.Errorf("%s has no commit on %s: push one", found.FullName, fetched.Branch)
	} else if err != nil {
		return Fetched{}, err
	}
	finder := &sources.Finder{App: c.App, Policy: c.Policy, Record: fetched.Record}
	// The service's own key, so that its first run finds the caches warm and an uninstall deletes them.
	source := finder.Of(workspace.RepositoryKey(found.ID), repo, info)
	fetched.revoke = func() {
		finder.Close(ctx)
		repo.Close(ctx)
	}
	fetched.Checkout, err = workspaces.Checkout(ctx, source, head)
	return fetched, err
}

func findRepository(ctx context.Context, c Config, name string, rec record.Func) (installation int64, _ app.Repository, _ error) {
	ctx, cancel := context.WithTimeout(ctx, 4*stepTimeout)
	defer cancel()
	owner, _, _ := strings.Cut(name, "/")
	identity, err := c.App.Identity(ctx)
	if err != nil {
		return 0, app.Repository{}, errors.Join(err, errors.New("`draftproof doctor` without a repository checks the App's settings"))
	}
	if !c.Policy.Serves(owner, identity.Owner) {
		return 0, app.Repository{}, fmt.Errorf("the policy does not serve %s: list it under `accounts`", owner)
	}
	installations, err := c.App.Installations(ctx)
	if err != nil {
		return 0, app.Repository{}, err
	}
	i := slices.IndexFunc(installations, func(i app.Installation) bool { return strings.EqualFold(i.Account, owner) })
	if i < 0 || installations[i].Suspended {
		return 0, app.Repository{}, fmt.Errorf("the App is not installed on %s, or is suspended there: change that in the account's settings", owner)
	}
	all, err := c.App.Repositories(ctx, installations[i].ID, rec)
	if err != nil {
		return 0, app.Repository{}, err
	}
	for _, repository := range all {
		if strings.EqualFold(repository.FullName, name) {
			return installations[i].ID, repository, nil
		}
	}
	return 0, app.Repository{}, fmt.Errorf("the App cannot see %s: check the name, and choose it in the installation's settings", name)
}
