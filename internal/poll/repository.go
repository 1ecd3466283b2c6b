package poll

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	// maxRepositories keeps an installation within GitHub's 2,000 new tokens an hour, with room for the runs.
	maxRepositories = 1000
	// A quiet repository's mark moves no more often than this, because a new time is a new address, which is paid for.
	maxMarkAge = time.Hour
)

// installation has a rate limit, and so a pace, of its own.
type installation struct {
	*Poller
	id           int64
	watch        *app.Watch
	list, round  turn
	repositories []*repository
	// next is where a round that was cut short goes on, so that no repository is always left out.
	next    int
	tooMany bool
}

type repository struct {
	*installation
	known
	feed  *app.Feed
	retry turn
}

var errReserve = errors.New("the rest of GitHub's hourly limit is left to the runs")

// cover sets the repositories to poll.
func (i *installation) cover(open []known) {
	if len(open) > maxRepositories && !i.tooMany {
		i.Log.Error("an installation has too many repositories to poll them all: install the App on fewer, or give it a webhook",
			"installation", i.id, "repositories", len(open), "polled", maxRepositories)
	}
	i.tooMany = len(open) > maxRepositories
	retries := map[int64]turn{}
	for _, r := range i.repositories {
		retries[r.ID] = r.retry
	}
	i.repositories = nil
	for _, k := range open[:min(len(open), maxRepositories)] {
		i.repositories = append(i.repositories, &repository{installation: i, known: k, retry: retries[k.ID]})
	}
}

// poll makes a round of the repositories, if one is due.
func (i *installation) poll(ctx context.Context) (err error) {
	if !i.round.due() || i.list.failures > 0 || i.watch.Expired() {
		return nil
	}
	usage := &i.watch.Usage
	usage.Requests, usage.Paid = 0, 0
	defer func() { i.round.putOff(rest(*usage, i.App.Now())) }()

	var ids []int64
	for _, r := range i.repositories {
		ids = append(ids, r.ID)
	}
	feeds, err := i.watch.Feeds(ctx, ids)
	if err != nil {
		return err
	}
	for range i.repositories {
		i.next = (i.next + 1) % len(i.repositories)
		r := i.repositories[i.next]
		r.feed = feeds[r.ID]
		failure := r.retry.take(0, func() error { return r.poll(ctx) })
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", r.FullName, failure))
		}
		if endsRound(ctx, failure) {
			break
		}
	}
	return err
}

func endsRound(ctx context.Context, err error) bool {
	_, limited := errors.AsType[*app.RateLimit](err)
	return limited || errors.Is(err, errReserve) || ctx.Err() != nil
}

func (i *installation) checkReserve() error {
	if requests, limited := spare(i.watch.Usage, i.App.Now()); limited && requests <= 0 {
		return errReserve
	}
	return nil
}

// poll reads all that has happened since the repository's mark, and moves that once nothing has failed.
func (r *repository) poll(ctx context.Context) error {
	if err := r.checkReserve(); err != nil {
		return err
	}
	began := r.App.Now()
	changed, err := r.feed.Changed(ctx, r.Since)
	if err != nil {
		return err
	}
	settled := r.settled(began)
	for _, issue := range changed {
		look := func() error { return r.lookAt(ctx, issue) }
		var failure error
		if issue.UpdatedAt.Before(settled) {
			// A backlog that is cut short goes on where it stopped.
			failure = r.once(ctx, fmt.Sprintf("changed-%d-%d-%d", r.ID, issue.Number, issue.UpdatedAt.Unix()), look)
		} else {
			failure = look()
		}
		if err = errors.Join(err, failure); endsRound(ctx, failure) {
			return err
		}
	}
	if err := errors.Join(err, r.lookForGoneIssues(ctx), r.lookAtPushes(ctx), r.lookAtCI(ctx)); err != nil {
		return err
	}
	hasSettled := slices.ContainsFunc(changed, func(issue app.ChangedIssue) bool { return issue.UpdatedAt.Before(settled) })
	if !hasSettled && settled.Sub(r.Since) < maxMarkAge {
		return nil
	}
	r.Since = settled
	return r.exec(ctx, `UPDATE polled_repositories SET since = $2 WHERE id = $1 AND since < $2`, r.ID, settled)
}

// offer hands an event to the intake, once, unless it is history. Only if it matters does complete get to ask GitHub for the rest.
func (r *repository) offer(ctx context.Context, id any, at time.Time, event store.Event, complete func(*store.Event) error) error {
	if at.Before(r.Since) {
		return nil
	}
	guid := fmt.Sprintf("poll-%s-%d-%v", event.Kind, r.ID, id)
	return r.once(ctx, guid, func() error {
		event.Late = r.ago(at)
		if matters, err := r.Intake.Matters(ctx, event); !matters || err != nil {
			return err
		}
		if complete != nil {
			if err := complete(&event); err != nil {
				return err
			}
		}
		event.Late = r.ago(at)
		return r.Intake.Polled(ctx, guid, event)
	})
}
