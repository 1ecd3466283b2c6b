package webhooks

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// storeTimeout outlasts GitHub's patience, which is 30 seconds at most.
const storeTimeout = time.Minute

// Intake filters and stores events, whether GitHub delivered them or was asked for them.
type Intake struct{ Config }

var errDuplicate = errors.New("the event has come before")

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
	for _, text := range []*string{&event.Issue.Title, &event.Issue.Body, &event.Comment.Body, &event.Review.Body} {
		*text = in.Audit.Redactor.String(*text)
	}
	for i := range event.Commits {
		event.Commits[i].Message = ""
	}
	encoded, err := json.Marshal(event)
	if err != nil {
		return false, err
	}
	digest := sha256.Sum256(payload)
	if event.Polled {
		payload, digest = encoded, sha256.Sum256([]byte(guid))
	}
	// GitHub never sends it again by itself, so finish even if the connection drops.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	err = pgx.BeginFunc(ctx, in.DB, func(tx pgx.Tx) error {
		if first, err := in.isFirstSighting(ctx, tx, guid, event); !first || err != nil {
			return err
		}
		added, err := store.New(tx).InsertDelivery(ctx, guid, digest[:], encoded)
		if err != nil {
			return err
		}
		if fresh = added == 1; !fresh {
			return errDuplicate // A replay must not wait for a twin of its own.
		}
		err = in.Audit.Append(ctx, tx, event.Scope(), record.Action{
			Name: record.DeliveryReceived, Outcome: record.Done,
			Detail: map[string]any{"delivery": guid, "event": event.Kind}, Content: payload,
		})
		if err != nil {
			return err
		}
		_, err = in.Queue.InsertTx(ctx, tx, store.DeliveryJob{GUID: guid}, nil)
		return err
	})
	if errors.Is(err, errDuplicate) {
		return false, nil
	}
	return fresh, err
}
