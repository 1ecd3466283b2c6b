package poll

import (
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/store"
)

// listing is one comparison of the App's repositories with those that are known.
type listing struct {
	*Poller
	// unlisted loses each known repository that is accounted for.
	unlisted map[int64]known
}

// listInstallations turns what has changed in the App's access into events, and decides what is polled.
func (p *Poller) listInstallations(ctx context.Context) error {
	identity, err := p.App.Identity(ctx)
	if err != nil {
		return err
	}
	installations, err := p.App.Installations(ctx)
	if err != nil {
		return err
	}
	began := p.App.Now()
	l := listing{Poller: p, unlisted: map[int64]known{}}
	lastListed, err := p.mark(ctx, installationsMark, began)
	if err != nil {
		return err
	}
	before, err := p.knownRepositories(ctx)
	if err != nil {
		return err
	}
	for _, r := range before {
		l.unlisted[r.ID] = r
	}

	var marks []string
	watched := map[int64]bool{}
	for _, installed := range installations {
		mark, listedAt := fmt.Sprint(installationMarkPrefix, installed.ID), began
		marks = append(marks, mark)
		since, err := p.mark(ctx, mark, later(installed.CreatedAt, lastListed))
		if err != nil {
			return err
		}
		switch {
		case !p.Serves(installed.Account, identity.Owner):
			err = l.eachOf(installed.ID, func(r known) error { return p.dropRepository(ctx, r.ID) })
		case installed.Suspended:
			err = l.eachOf(installed.ID, func(r known) error { return l.suspend(ctx, r) })
		default:
			watched[installed.ID] = true
			i := p.watching(ctx, installed.ID)
			// One account's trouble must not stop the others.
			if err := i.list.take(0, func() error { return l.compare(ctx, i, since) }); err != nil && ctx.Err() == nil {
				p.Log.Warn("cannot list an installation's repositories; trying again later", "account", installed.Account, "error", err)
			}
			if i.list.failures > 0 {
				listedAt, err = since, l.eachOf(installed.ID, func(known) error { return nil })
			}
		}
		if err != nil {
			return err
		}
		if err := p.moveMark(ctx, mark, listedAt); err != nil {
			return err
		}
	}
	for _, r := range l.unlisted {
		if err := l.tell(ctx, store.RepositoriesRemoved, r, ""); err != nil {
			return err
		}
		if err := p.dropRepository(ctx, r.ID); err != nil {
			return err
		}
	}
	for id, i := range p.installations {
		if !watched[id] {
			i.watch.Close(ctx)
			delete(p.installations, id)
		}
	}
	return errors.Join(p.keepInstallationMarks(ctx, marks), p.moveMark(ctx, installationsMark, began))
}

func (p *Poller) dropRepository(ctx context.Context, id int64) error {
	return p.exec(ctx, `DELETE FROM polled_repositories WHERE id = $1`, id)
}

// watching returns the installation with tokens that are good for some minutes yet.
func (p *Poller) watching(ctx context.Context, id int64) *installation {
	i := p.installations[id]
	switch {
	case i == nil:
		i = &installation{Poller: p, id: id}
		p.installations[id] = i
	case i.watch.Expired():
		i.watch.Close(ctx)
	default:
		return i
	}
	i.watch = p.App.Watch(id, p.Audit.To(p.DB, audit.Scope{}))
	return i
}

// eachOf accounts for the known repositories of an installation that is not listed.
func (l listing) eachOf(installationID int64, do func(known) error) error {
	for id, r := range l.unlisted {
		if r.InstallationID == installationID {
			delete(l.unlisted, id)
			if err := do(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l listing) suspend(ctx context.Context, r known) error {
	if r.Suspended {
		return nil
	}
	if err := l.tell(ctx, store.Suspended, r, ""); err != nil {
		return err
	}
	r.Suspended = true
	return l.saveRepository(ctx, r)
}

// compare reads a repository that is new to the installation from since, when that was last listed.
func (l listing) compare(ctx context.Context, i *installation, since time.Time) error {
	listed, err := i.watch.Repositories(ctx)
	if err != nil {
		return err
	}
	var open []known
	done := map[int64]bool{} // A repository can show on two pages.
	for _, repository := range listed {
		if done[repository.ID] {
			continue
		}
		was := l.unlisted[repository.ID]
		is := known{Repository: repository, InstallationID: i.id, Since: was.Since}
		if was.InstallationID != i.id || was.Suspended || was.Archived && !is.Archived {
			is.Since = since
		}
		if is != was {
			if err := l.follow(ctx, was, is); err != nil {
				return err
			}
		}
		delete(l.unlisted, is.ID)
		if done[is.ID] = true; !is.Archived {
			open = append(open, is)
		}
	}
	i.cover(open)
	return nil
}

// follow tells of each difference before it saves the new state, so that a crash loses none.
func (l listing) follow(ctx context.Context, was, is known) error {
	stays := was.InstallationID == is.InstallationID
	for _, change := range []struct {
		happened bool
		kind     store.EventKind
		to       known
	}{
		{!stays && was.ID != 0, store.RepositoriesRemoved, was},
		{!stays, store.RepositoriesAdded, is},
		{stays && was.Suspended, store.Unsuspended, is},
		{stays && was.FullName != is.FullName, store.RepositoryRenamed, is},
		{stays && !was.Archived && is.Archived, store.RepositoryArchived, is},
		{stays && was.Archived && !is.Archived, store.RepositoryUnarchived, is},
	} {
		if change.happened {
			if err := l.tell(ctx, change.kind, change.to, was.FullName); err != nil {
				return err
			}
		}
	}
	return l.saveRepository(ctx, is)
}

// tell makes an event with no sender: GitHub's lists do not say who changed an installation.
func (l listing) tell(ctx context.Context, kind store.EventKind, r known, formerName string) error {
	event := r.event(kind, app.Actor{})
	switch kind {
	case store.RepositoriesAdded:
		event.RepositoriesAdded = []store.Repository{event.Repository}
	case store.RepositoriesRemoved:
		event.RepositoriesRemoved = []store.Repository{event.Repository}
	case store.RepositoryRenamed:
		event.Changes.Repository.Name.From = path.Base(formerName)
	default:
	}
	// Acting twice on one of these does no harm, while the same change can well happen twice.
	return l.Intake.Polled(ctx, fmt.Sprintf("poll-%s-%d-%d", kind, r.ID, time.Now().UnixNano()), event)
}

func (r known) event(kind store.EventKind, sender app.Actor) store.Event {
	event := store.Event{
		Kind: kind, Sender: store.Account(sender),
		Repository: store.Repository{ID: r.ID, FullName: r.FullName, DefaultBranch: r.DefaultBranch},
	}
	event.Installation.ID = r.InstallationID
	return event
}
