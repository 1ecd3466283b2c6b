package webhooks

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/telemetry"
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
	return in.keep(ctx, guid, payload, event, in.storeAlone)
}

// Polled takes an event that polling has found, and that matters. The same event must always get the same guid.
func (in Intake) Polled(ctx context.Context, guid string, event store.Event) error {
	event.Polled = true
	_, err := in.keep(ctx, guid, nil, event, in.storeAlone)
	return err
}

// keep stores the delivery, its audit row and its job, or none of them. A trace starts here, whatever the sender's headers say.
func (in Intake) keep(ctx context.Context, guid string, payload []byte, event store.Event, commit func(context.Context, *arrival)) (fresh bool, err error) {
	traced, span := telemetry.Start(ctx, "delivery "+string(event.Kind), trace.SpanKindProducer,
		attribute.String("draftproof.delivery", guid), attribute.String("draftproof.repository", event.Repository.FullName))
	defer func() { telemetry.End(span, err) }()
	a, err := in.arrivalOf(guid, payload, event)
	if err != nil {
		return false, err
	}
	// The commit may hold other deliveries, so it is outside the trace.
	a.traceParent = telemetry.Parent(traced)
	commit(ctx, a)
	return a.fresh && a.err == nil, a.err
}
