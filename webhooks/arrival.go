package webhooks

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/telemetry"
)

const (
	// storeTimeout outlasts GitHub's patience, which is 30 seconds at most.
	storeTimeout = time.Minute
	// sharedTimeout is how long deliveries wait for one among them that is held up. It is half of github.com's patience.
	sharedTimeout = 5 * time.Second
)

var (
	errDuplicate = errors.New("the event has come before")
	errNotStored = errors.New("its batch was cut off")
)

// arrival is an event that is ready to be stored. Making it takes no lock and no connection.
type arrival struct {
	guid, likeness string
	event          store.Event
	digest         [sha256.Size]byte
	encoded        []byte
	row            audit.Row
	traceParent    string

	// The result, once done is closed. Fresh says nothing unless err is nil.
	done  chan struct{}
	fresh bool
	err   error
}

func (in Intake) arrivalOf(guid string, payload []byte, event store.Event) (a *arrival, err error) {
	for _, text := range []*string{&event.Issue.Title, &event.Issue.Body, &event.Comment.Body, &event.Review.Body} {
		*text = in.Audit.Redactor.String(*text)
	}
	for i := range event.Commits {
		event.Commits[i].Message = ""
	}
	// Whoever reads this repository's record may have no access to the one that an issue has moved to.
	event.Changes.NewRepository = store.Repository{ID: event.Changes.NewRepository.ID}
	a = &arrival{guid: guid, likeness: in.Audit.Text(likeness(event)), event: event, digest: sha256.Sum256(payload), done: make(chan struct{}), err: errNotStored}
	if a.encoded, err = json.Marshal(event); err != nil {
		return nil, err
	}
	if event.Polled {
		payload, a.digest = a.encoded, sha256.Sum256([]byte(guid))
	}
	if event.Kind == store.IssueTransferred {
		event.Changes = store.Event{}.Changes
		if payload, err = json.Marshal(event); err != nil {
			return nil, err
		}
	}
	a.row, err = in.Audit.Row(event.Scope(), record.Action{
		Name: record.DeliveryReceived, Outcome: record.Done,
		Detail: map[string]any{"delivery": guid, "event": event.Kind}, Content: payload,
	})
	return a, err
}

func (a *arrival) job() river.InsertManyParams {
	job := river.InsertManyParams{Args: store.DeliveryJob{GUID: a.guid}}
	if a.traceParent != "" {
		job.InsertOpts = &river.InsertOpts{Metadata: fmt.Appendf(nil, "{%q:%q}", telemetry.ParentKey, a.traceParent)}
	}
	return job
}

func (a *arrival) isLike(other *arrival) bool {
	return a.guid == other.guid || a.likeness != "" && a.likeness == other.likeness
}

// storeTogether gives all the arrivals the result of one commit.
func (in Intake) storeTogether(ctx context.Context, batch ...*arrival) {
	defer func() {
		for _, a := range batch {
			close(a.done)
		}
	}()
	err := in.commit(ctx, sharedTimeout, batch...)
	for _, a := range batch {
		a.err = err
	}
}

func (in Intake) storeAlone(ctx context.Context, a *arrival) {
	if a.err = in.commit(ctx, storeTimeout, a); errors.Is(a.err, errDuplicate) {
		a.fresh, a.err = false, nil
	}
}

func (in Intake) commit(ctx context.Context, timeout time.Duration, batch ...*arrival) error {
	// GitHub never sends it again by itself, so finish even if the connection drops.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	return pgx.BeginFunc(ctx, in.DB, func(tx pgx.Tx) error { return in.insert(ctx, tx, batch) })
}

// insert adds each new delivery with its audit row and its job.
func (in Intake) insert(ctx context.Context, tx pgx.Tx, batch []*arrival) error {
	if err := markFirstSightings(ctx, tx, batch); err != nil {
		return err
	}
	var guids []string
	var digests, events [][]byte
	var rows []audit.Row
	var jobs []river.InsertManyParams
	for _, a := range batch {
		if a.fresh {
			guids, digests, events = append(guids, a.guid), append(digests, a.digest[:]), append(events, a.encoded)
			rows, jobs = append(rows, a.row), append(jobs, a.job())
		}
	}
	if len(guids) == 0 {
		return nil
	}
	added, err := store.New(tx).InsertDeliveries(ctx, guids, digests, events)
	if err != nil {
		return err
	}
	if added != int64(len(guids)) {
		return errDuplicate // A replay must not wait for a twin of its own.
	}
	if err := audit.Insert(ctx, tx, rows...); err != nil {
		return err
	}
	_, err = in.Queue.InsertManyFastTx(ctx, tx, jobs)
	return err
}
