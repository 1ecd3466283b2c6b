package app

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/go-github/v66/github"
	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/record"
)

const (
	// watchLifetime ends before the first token would renew itself, which would take rows of its own.
	watchLifetime = 45 * time.Minute
	revokeAtOnce  = 10
)

var toWatch = github.InstallationPermissions{Contents: new("read"), Issues: new("read"), PullRequests: new("read"), Actions: new("read")}

// Watch polls one installation for the life of one set of tokens. Each token reads one repository,
// and they share their rows on the record. It is not safe for concurrent use.
type Watch struct {
	Usage Usage

	lister *Feed
	feeds  map[int64]*Feed
	began  time.Time
	// sharingRows is set while tokens are minted or revoked under a row that names all their repositories.
	sharingRows bool
}

// Watch puts its tokens on the record through rec. Close it when it has expired.
func (a *App) Watch(installationID int64, rec record.Func) *Watch {
	w := &Watch{feeds: map[int64]*Feed{}, began: a.Now()}
	w.lister = a.lister(installationID, rec, &w.Usage)
	return w
}

// Expired goes by the wall clock, which also runs while the machine sleeps.
func (w *Watch) Expired() bool { return w.lister.access.repo.app.Now().Sub(w.began) > watchLifetime }

// Repositories lists the installation's repositories.
func (w *Watch) Repositories(ctx context.Context) ([]Repository, error) {
	w.lister.nextRound()
	return w.lister.repositories(ctx)
}

// Feeds begins a round, and gives each of these repositories a token if it has none.
func (w *Watch) Feeds(ctx context.Context, repositoryIDs []int64) (map[int64]*Feed, error) {
	for _, feed := range w.feeds {
		feed.nextRound()
	}
	fresh := slices.DeleteFunc(slices.Clone(repositoryIDs), func(id int64) bool { return w.feeds[id] != nil })
	if len(fresh) == 0 {
		return w.feeds, nil
	}
	all := w.lister.access.repo
	return w.feeds, all.onRecord(ctx, w.action(record.TokenMint, fresh), func(result detail) error {
		w.sharingRows = true
		defer func() { w.sharingRows = false }()
		var refused []int64
		for _, id := range fresh {
			reader := &access{repo: all.app.Repo(all.installationID, id, w.recordAlone), permissions: toWatch}
			w.feeds[id] = newFeed(reader, &w.Usage)
			err := reader.do(ctx, func(session) error { return nil })
			if _, isRefusal := errors.AsType[*Refusal](err); isRefusal {
				// Its first read tries again, and gives the reason.
				refused = append(refused, id)
				result["refused"] = refused
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

// Close revokes every token, even if ctx is cancelled or the record cannot be written.
func (w *Watch) Close(ctx context.Context) {
	w.lister.access.revoke(ctx)
	if len(w.feeds) == 0 {
		return
	}
	all, action := w.lister.access.repo, w.action(record.TokenRevoke, slices.Sorted(maps.Keys(w.feeds)))
	noting, cancel := afterwards(ctx)
	defer cancel()
	_ = all.note(noting, action, record.Intent, nil)

	w.sharingRows = true
	var revoking errgroup.Group
	revoking.SetLimit(revokeAtOnce)
	for _, feed := range w.feeds {
		revoking.Go(func() error {
			feed.access.revoke(ctx)
			return nil
		})
	}
	_ = revoking.Wait()
	_ = all.noteResult(ctx, action, nil, nil)
}

// recordAlone is for what the shared rows do not cover: a failure, or a token minted out of turn.
func (w *Watch) recordAlone(ctx context.Context, action record.Action) error {
	if w.sharingRows && action.Outcome != record.Failed {
		return nil
	}
	return w.lister.access.repo.record(ctx, action)
}

func (w *Watch) action(name record.Name, repositoryIDs []int64) record.Action {
	action := (&access{repo: w.lister.access.repo, permissions: toWatch}).action(name)
	action.Detail["repository_ids"] = repositoryIDs
	return action
}
