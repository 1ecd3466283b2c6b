package poll

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/webhooks"
)

// maxFetched keeps a look every five minutes within the App's 5,000 requests an hour. The rest wait for the next.
const maxFetched = 300

// recoverMissed compares ids, not statuses: a tunnel can answer 200 for a service that is down.
func (p *Poller) recoverMissed(ctx context.Context) error {
	began := p.App.Now()
	// The first look covers the downtime of an upgrade, and nothing on a new database.
	first, err := column[time.Time](ctx, p, `SELECT coalesce(max(received_at), $1) FROM deliveries WHERE NOT EXISTS (SELECT FROM poll_marks WHERE name = $2)`, began, deliveriesMark)
	if err != nil {
		return err
	}
	since, err := p.mark(ctx, deliveriesMark, first[0])
	if err != nil {
		return err
	}
	listed, err := p.App.Deliveries(ctx, since)
	if err != nil {
		return err
	}
	if len(listed) == app.MaxDeliveries {
		p.Log.Warn("GitHub lists more deliveries than are compared: label again what was labelled earlier", "since", listed[len(listed)-1].At)
	}
	missed, err := p.unknown(ctx, listed)
	if err != nil {
		return err
	}
	until := p.settled(began)
	for n, delivery := range missed {
		if n >= maxFetched {
			until = earlier(until, delivery.At)
		} else if failure := p.once(ctx, delivery.GUID, func() error { return p.recover(ctx, delivery) }); failure != nil {
			if until, err = earlier(until, delivery.At), errors.Join(err, failure); endsRound(ctx, failure) {
				return err
			}
		}
	}
	return errors.Join(err, p.moveMark(ctx, deliveriesMark, until))
}

// unknown picks the deliveries that may matter and were neither stored nor looked at: the unanswered first, then by age.
func (p *Poller) unknown(ctx context.Context, newestFirst []app.Delivery) ([]app.Delivery, error) {
	var guids []string
	for _, delivery := range newestFirst {
		if webhooks.KindMayMatter(delivery.Event, delivery.Action) {
			guids = append(guids, delivery.GUID)
		}
	}
	guids, err := column[string](ctx, p, `
		SELECT listed FROM unnest($1::text[]) AS listed
		WHERE NOT EXISTS (SELECT FROM deliveries WHERE guid = listed) AND NOT EXISTS (SELECT FROM looked_at WHERE name = listed)`, guids)
	wanted := map[string]bool{}
	for _, guid := range guids {
		wanted[guid] = true
	}
	var unanswered, answered []app.Delivery
	for _, delivery := range slices.Backward(newestFirst) {
		switch {
		case !wanted[delivery.GUID]:
		case delivery.Answered:
			answered = append(answered, delivery)
		default:
			unanswered = append(unanswered, delivery)
		}
		delete(wanted, delivery.GUID)
	}
	return append(unanswered, answered...), err
}

func (p *Poller) recover(ctx context.Context, delivery app.Delivery) error {
	payload, err := p.App.Payload(ctx, delivery.ID)
	if err != nil {
		return p.givingUpOnRefusal(err, "a missed delivery is lost: label or comment again", "delivery", delivery.GUID, "event", delivery.Event, "sent", delivery.At)
	}
	fresh, err := p.Intake.Recover(ctx, delivery.Event, delivery.GUID, payload, p.ago(delivery.At))
	if fresh && err == nil {
		p.Log.Info("recovered a missed delivery", "delivery", delivery.GUID, "event", delivery.Event, "sent", delivery.At)
	}
	return err
}

// settled is the time up to which GitHub's lists were complete, for a look that began then. It asks the
// clock again, in case this machine's was set forward and GitHub had not yet corrected it.
func (p *Poller) settled(began time.Time) time.Time {
	return earlier(began, p.App.Now()).Add(-settleTime).Truncate(time.Second)
}

func (p *Poller) ago(at time.Time) time.Duration { return max(0, p.App.Now().Sub(at)) }

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
