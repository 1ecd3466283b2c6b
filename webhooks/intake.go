package webhooks

import (
	"context"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

// Intake filters and stores events, whether GitHub delivered them or was asked for them.
type Intake struct{ Config }

// Recover takes a delivery from GitHub's list, as it would have been taken when it was sent, late ago.
func (in Intake) Recover(ctx context.Context, name, guid string, payload []byte, late time.Duration) (fresh bool, err error) {
	event, err := in.decode(name, payload)
	if err != nil || event.Installation.ID == 0 {
		return false, nil //nolint:nilerr // It would have been rejected then, and a second look changes nothing.
	}
	event.Late = late
	if matters, err := in.Matters(ctx, event); !matters || err != nil {
		return false, err
	}
	return in.keep(ctx, guid, payload, event)
}

// Polled takes an event that polling has found, and that matters. The same event must always get the same guid.
func (in Intake) Polled(ctx context.Context, guid string, event store.Event) error {
	event.Polled = true
	_, err := in.keep(ctx, guid, nil, event)
	return err
}

// keep stores the delivery, its audit row and its job, or none of them.
func (in Intake) keep(ctx context.Context, guid string, payload []byte, event store.Event) (fresh bool, err error) {
	a, err := in.arrivalOf(guid, payload, event)
	if err != nil {
		return false, err
	}
	in.store(ctx, a)
	return a.fresh, a.err
}
