package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/workspace"
)

// followInstallation acts on what happens to an installation and its repositories.
func (d *delivery) followInstallation(ctx context.Context) error {
	event, queries := d.event, store.New(d.DB)
	if event.Kind == store.Installed || event.Kind == store.RepositoriesAdded {
		return d.welcomeBack(ctx)
	}
	repositories := []int64{event.Repository.ID}
	if event.Repository.ID == 0 {
		// These events need not list their repositories.
		var err error
		if repositories, err = queries.RepositoriesOfInstallation(ctx, event.Installation.ID); err != nil {
			return err
		}
	}
	var err error
	for _, id := range repositories {
		err = errors.Join(err, d.followRepository(ctx, id))
	}
	return err
}

func (d *delivery) followRepository(ctx context.Context, id int64) error {
	event, queries := d.event, store.New(d.DB)
	switch event.Kind {
	case store.Uninstalled:
		return d.forget(ctx, id, "The App was uninstalled.")
	case store.RepositoryDeleted:
		return d.forget(ctx, id, "The repository was deleted.")
	case store.RepositoriesRemoved:
		if !slices.ContainsFunc(event.RepositoriesRemoved, func(r store.Repository) bool { return r.ID == id }) {
			return nil
		}
		if shutOut, err := d.isShutOut(ctx, id); !shutOut {
			return err
		}
		return d.forget(ctx, id, "The App was removed from the repository.")
	case store.Suspended:
		return d.stopIfShutOut(ctx, id, "The App's installation was suspended.")
	case store.RepositoryArchived:
		return d.stopIfShutOut(ctx, id, "The repository was archived.")
	case store.RepositoryTransferred:
		// The new owner may not be served, or be served under other rules.
		err := errors.Join(queries.MoveRepository(ctx, id, event.Installation.ID, event.Repository.FullName), d.stopAll(ctx, id, "The repository was transferred."))
		if served, servesErr := d.serves(ctx, event.Repository.FullName); !served || err != nil {
			return errors.Join(err, servesErr)
		}
		return d.catchUp(ctx, id)
	case store.RepositoryRenamed:
		return errors.Join(queries.MoveRepository(ctx, id, event.Installation.ID, event.Repository.FullName), d.reportChangedRules(ctx))
	case store.Unsuspended, store.RepositoryUnarchived:
		return d.catchUp(ctx, id)
	default:
	}
	return nil
}

// welcomeBack gives these repositories the label, and takes up what was left if the App had lost them.
func (d *delivery) welcomeBack(ctx context.Context) error {
	for _, repository := range slices.Concat(d.event.Repositories, d.event.RepositoriesAdded) {
		if served, err := d.serves(ctx, repository.FullName); !served {
			return err
		}
		err := store.New(d.DB).MoveRepository(ctx, repository.ID, d.event.Installation.ID, repository.FullName)
		label := store.LabelJob{InstallationID: d.event.Installation.ID, RepositoryID: repository.ID, Repository: repository.FullName}
		if err := errors.Join(err, d.enqueueNow(ctx, label), d.catchUp(ctx, repository.ID)); err != nil {
			return err
		}
	}
	return nil
}

func (d *delivery) stopIfShutOut(ctx context.Context, repositoryID int64, reason string) error {
	if runs, err := store.New(d.DB).LiveRunsOfRepository(ctx, repositoryID); err != nil || len(runs) == 0 {
		return err
	}
	if shutOut, err := d.isShutOut(ctx, repositoryID); !shutOut {
		return err
	}
	return d.stopAll(ctx, repositoryID, reason)
}

// isShutOut looks, as the delivery may have been overtaken by the one that lets us back in.
func (d *delivery) isShutOut(ctx context.Context, repositoryID int64) (bool, error) {
	repo := d.App.Repo(d.event.Installation.ID, repositoryID, d.record)
	defer repo.Close(ctx)
	info, err := repo.Info(ctx)
	if _, refused := errors.AsType[*app.Refusal](err); refused {
		return true, nil
	}
	return info.Archived, err
}

// stopAll ends the runs of the installation that has lost the repository. In a transfer, that is not the one that is told.
func (d *delivery) stopAll(ctx context.Context, repositoryID int64, reason string) error {
	runs, err := store.New(d.DB).LiveRunsOfRepository(ctx, repositoryID)
	for _, run := range runs {
		if ofThisOne := run.InstallationID == d.event.Installation.ID; ofThisOne != (d.event.Kind == store.RepositoryTransferred) {
			_, stopErr := d.stopWork(ctx, repositoryID, run.Issue, halt{before: forever, reason: reason, remedy: "The work so far is kept.", silently: true})
			err = errors.Join(err, stopErr)
		}
	}
	return err
}

// forget deletes the code that the App no longer has access to.
func (d *delivery) forget(ctx context.Context, repositoryID int64, reason string) error {
	return errors.Join(
		d.stopAll(ctx, repositoryID, reason),
		store.New(d.DB).AbandonBranches(ctx, repositoryID, d.event.Installation.ID),
		d.Workshop.Store.Remove(ctx, workspace.RepositoryKey(repositoryID)))
}

// catchUp edits the comments that were left saying "working".
func (d *delivery) catchUp(ctx context.Context, repositoryID int64) error {
	runs, err := store.New(d.DB).RunsCutOff(ctx, repositoryID, d.event.Installation.ID)
	for _, id := range runs {
		err = errors.Join(err, d.enqueueNow(ctx, store.StatusJob{RunID: id}))
	}
	return err
}

// reportChangedRules tells the operator of a rename that takes a repository out from under its entry in the policy.
func (d *delivery) reportChangedRules(ctx context.Context) error {
	now := d.event.Repository.FullName
	before := path.Join(path.Dir(now), d.event.Changes.Repository.Name.From)
	if reflect.DeepEqual(d.Policy.For(before), d.Policy.For(now)) {
		return nil
	}
	return d.alert(ctx, fmt.Sprintf(
		"%s renamed %s to %s, and the policy has other rules for that name. Check `repositories` in the policy.", cmp.Or(d.event.Sender.Login, "Somebody"), before, now))
}
