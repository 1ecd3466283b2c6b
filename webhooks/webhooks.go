// Package webhooks is the edge where GitHub's deliveries arrive. It answers 2xx
// only when a delivery is of no use, or is stored together with the job that acts on it.
package webhooks

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"
	"github.com/tidwall/gjson"
	"golang.org/x/time/rate"

	"github.com/draftproof/draftproof/internal/audit"
)

const (
	maxGUIDLength = 100
	// Anybody can cause a rejection, so only loggedBurst are logged at once, and then one every loggedInterval.
	loggedBurst    = 10
	loggedInterval = 10 * time.Second
)

var answers = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "draftproof_deliveries_total", Help: "Deliveries by the status of their answer.",
}, []string{"code"})

// Config is what the edge needs.
type Config struct {
	Secret string
	// SpoolDir is where a long body waits, in a file without a name, until its signature is known.
	SpoolDir string
	// Label gives the label that starts a run in the repository OWNER/NAME.
	Label func(repository string) string
	// HoldsCI recognises the message of the commit that holds CI.
	HoldsCI func(message string) bool
	DB      *pgxpool.Pool
	Queue   *river.Client[pgx.Tx]
	Audit   audit.Log
	Log     *slog.Logger
}

type handler struct {
	Intake
	spool    *spool
	batcher  *batcher
	logged   *rate.Limiter
	unlogged *atomic.Int64
}

// New returns the handler for POST /webhooks/github.
func New(config Config) (http.Handler, error) {
	if config.Secret == "" {
		return nil, errors.New("the webhook secret is empty, which would let anyone sign a delivery")
	}
	// Prometheus sees no increase in a series that begins at 1.
	for _, status := range []int{http.StatusAccepted, http.StatusUnauthorized, http.StatusServiceUnavailable} {
		answers.WithLabelValues(strconv.Itoa(status))
	}
	return handler{
		Intake: Intake{config}, spool: &spool{dir: config.SpoolDir, room: maxSpooled}, batcher: newBatcher(),
		logged: rate.NewLimiter(rate.Every(loggedInterval), loggedBurst), unlogged: new(atomic.Int64),
	}, nil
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
		h.logRejection(r, rejected)
		status, answer = rejected.status, rejected.message
	} else if err != nil {
		h.Log.Error("delivery not stored", "error", err, "delivery", r.Header.Get("X-GitHub-Delivery"))
		status, answer = http.StatusServiceUnavailable, "the delivery could not be stored: redeliver it later"
	}
	answers.WithLabelValues(strconv.Itoa(status)).Inc()
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(answer + "\n"))
}

// storeWithOthers tries again alone if their commit fails, so that none suffers for another.
func (h handler) storeWithOthers(ctx context.Context, a *arrival) {
	if h.batcher.add(ctx, a, h.storeTogether); a.err != nil {
		h.storeAlone(ctx, a)
	}
}

func (h handler) logRejection(r *http.Request, rejected *rejection) {
	if !h.logged.Allow() {
		h.unlogged.Add(1)
		return
	}
	h.Log.Warn("delivery rejected", "reason", rejected.message, "from", r.RemoteAddr, "others_not_logged", h.unlogged.Swap(0))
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
	// GitHub puts the action first, so most deliveries need no decoding.
	if action := gjson.GetBytes(payload, "action"); action.Str != "" && !KindMayMatter(name, action.Str) {
		return http.StatusOK, "ignored", nil
	}
	event, err := h.decode(name, payload)
	if err != nil {
		return 0, "", err
	}
	if matters, err := h.Matters(r.Context(), event); !matters || err != nil {
		return http.StatusOK, "ignored", err
	}
	if event.Installation.ID == 0 {
		return 0, "", &rejection{http.StatusBadRequest, "the payload has no installation: set the webhook on the GitHub App, not on a repository"}
	}
	if guid == "" || len(guid) > maxGUIDLength || guid != h.Audit.Text(guid) {
		return 0, "", &rejection{http.StatusBadRequest, "the X-GitHub-Delivery header is missing or is no GUID"}
	}
	if fresh, err := h.keep(r.Context(), guid, payload, event, h.storeWithOthers); !fresh {
		return http.StatusOK, "duplicate", err
	}
	return http.StatusAccepted, "accepted", nil
}
