// Package webhooks is the edge where GitHub's deliveries arrive. It answers 2xx
// only when a delivery is of no use, or is stored together with the job that acts on it.
package webhooks

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

const (
	maxGUIDLength = 100
	// storeTimeout outlasts GitHub's patience, which is 30 seconds at most.
	storeTimeout = time.Minute
)

// Config is what the edge needs.
type Config struct {
	Secret string
	// Label gives the label that starts a run in the repository OWNER/NAME.
	Label func(repository string) string
	// HoldsCI recognises the message of the commit that holds CI.
	HoldsCI func(message string) bool
	DB      *pgxpool.Pool
	Queue   *river.Client[pgx.Tx]
	Audit   audit.Log
	Log     *slog.Logger
}

type handler struct{ Config }

// New returns the handler for POST /webhooks/github.
func New(config Config) (http.Handler, error) {
	if config.Secret == "" {
		return nil, errors.New("the webhook secret is empty, which would let anyone sign a delivery")
	}
	return handler{config}, nil
}

// rejection is a delivery's fault, worded for the App's "Recent deliveries" page.
type rejection struct {
	status  int
	message string
}

func (r *rejection) Error() string { return r.message }

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, answer, err := h.receive(r)
	if rejected, ok := errors.AsType[*rejection](err); ok {
		h.Log.Warn("delivery rejected", "reason", rejected.message, "from", r.RemoteAddr)
		status, answer = rejected.status, rejected.message
	} else if err != nil {
		h.Log.Error("delivery not stored", "error", err, "delivery", r.Header.Get("X-GitHub-Delivery"))
		status, answer = http.StatusServiceUnavailable, "the delivery could not be stored: redeliver it later"
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(answer + "\n"))
}

func (h handler) receive(r *http.Request) (status int, answer string, err error) {
	name, guid := r.Header.Get("X-GitHub-Event"), r.Header.Get("X-GitHub-Delivery")
	body, err := h.signedBody(r, mayMatter(name))
	if err != nil {
		return 0, "", err
	}
	if !mayMatter(name) {
		return http.StatusOK, "ignored", nil
	}
	payload := payloadOf(r.Header.Get("Content-Type"), body)
	event, err := h.decode(name, payload)
	if err != nil {
		return 0, "", err
	}
	if matters, err := h.matters(r.Context(), event); !matters || err != nil {
		return http.StatusOK, "ignored", err
	}
	if event.Installation.ID == 0 {
		return 0, "", &rejection{http.StatusBadRequest, "the payload has no installation: set the webhook on the GitHub App, not on a repository"}
	}
	if guid == "" || len(guid) > maxGUIDLength || guid != h.Audit.Text(guid) {
		return 0, "", &rejection{http.StatusBadRequest, "the X-GitHub-Delivery header is missing or is no GUID"}
	}
	fresh, err := h.keep(r.Context(), guid, payload, event)
	if !fresh {
		return http.StatusOK, "duplicate", err
	}
	return http.StatusAccepted, "accepted", err
}

// keep stores the delivery, its audit row and its job, or none of them.
func (h handler) keep(ctx context.Context, guid string, payload []byte, event store.Event) (fresh bool, err error) {
	for _, text := range []*string{&event.Issue.Title, &event.Issue.Body, &event.Comment.Body, &event.Review.Body} {
		*text = h.Audit.Redactor.String(*text)
	}
	for i := range event.Commits {
		event.Commits[i].Message = ""
	}
	encoded, err := json.Marshal(event)
	if err != nil {
		return false, err
	}
	digest := sha256.Sum256(payload)
	// GitHub never sends it again by itself, so finish even if the connection drops.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	err = pgx.BeginFunc(ctx, h.DB, func(tx pgx.Tx) error {
		added, err := store.New(tx).InsertDelivery(ctx, guid, digest[:], encoded)
		if fresh = added == 1; err != nil || !fresh {
			return err
		}
		err = h.Audit.Append(ctx, tx, event.Scope(), record.Action{
			Name: record.DeliveryReceived, Outcome: record.Done,
			Detail: map[string]any{"delivery": guid, "event": event.Kind}, Content: payload,
		})
		if err != nil {
			return err
		}
		_, err = h.Queue.InsertTx(ctx, tx, store.DeliveryJob{GUID: guid}, nil)
		return err
	})
	return fresh, err
}
