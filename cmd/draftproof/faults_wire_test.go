package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// The faults between the service, GitHub and the model.
const (
	deliveredTwice = "delivery doubled"
	deliveredLate  = "delivery held back"
	undelivered    = "delivery dropped"
	replyDropped   = "reply dropped after the write"
	writeLate      = "write landing late"
	hubError       = "GitHub 5xx"
	primaryLimit   = "primary rate limit"
	secondaryLimit = "secondary rate limit"
	streamCut      = "model stream cut"
	modelError     = "model 5xx"
)

// odds are the chances that a fault strikes a delivery, request or call that it can strike.
var odds = map[string]float64{
	deliveredTwice: 0.05, deliveredLate: 0.05, undelivered: 0.03,
	replyDropped: 0.03, writeLate: 0.03, hubError: 0.01, primaryLimit: 0.001, secondaryLimit: 0.005,
	streamCut: 0.03, modelError: 0.03,
}

// wire carries all that passes between them, and spoils a seeded share of it.
type wire struct {
	campaign *campaign
	spoiling atomic.Bool
	injected *tally
	// underWay counts the deliveries and late writes that have yet to arrive.
	underWay atomic.Int64

	mu     sync.Mutex
	random *rand.Rand
	// orders are the deliveries of what the maintainer did, each with the time of its first 2xx, if any.
	orders map[string]time.Time
}

func newWire(c *campaign) *wire {
	w := &wire{campaign: c, injected: &tally{counts: map[string]int{}}, random: c.random(), orders: map[string]time.Time{}}
	c.hub.SetCourier(w.carry)
	c.hub.Spoil(w.spoilRequest)
	balancer := c.front
	c.front = http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if w.strikes(undelivered) {
			panic(http.ErrAbortHandler)
		}
		balancer.ServeHTTP(reply, r)
	})
	return w
}

func (w *wire) kinds() []string { return slices.Sorted(maps.Keys(odds)) }

func (w *wire) chance() float64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.random.Float64()
}

func (w *wire) strikes(kind string) bool {
	if !w.spoiling.Load() || w.chance() >= odds[kind] {
		return false
	}
	w.injected.add(kind)
	return true
}

// dawdle is long enough for what came later to overtake.
func (w *wire) dawdle() { time.Sleep(time.Second + time.Duration(w.chance()*float64(4*time.Second))) }

// carry delivers in the background, as GitHub does.
func (w *wire) carry(delivery fakehub.Delivery, send func() int) {
	var event struct {
		Action string
		Sender struct{ Login string }
	}
	_ = json.Unmarshal(delivery.Body, &event) // the hub's own JSON
	isOrder := event.Sender.Login == "maintainer" &&
		slices.Contains([]string{"issues.labeled", "issue_comment.created", "pull_request_review.submitted"}, delivery.Event+"."+event.Action)
	copies := 1
	if w.strikes(deliveredTwice) {
		copies++
	}
	for range copies {
		w.underWay.Add(1)
		go func() {
			defer w.underWay.Add(-1)
			if w.strikes(deliveredLate) {
				w.dawdle()
			}
			if status := send(); isOrder {
				w.noteOrder(delivery.GUID, status/100 == 2)
			}
		}()
	}
}

func (w *wire) noteOrder(guid string, acknowledged bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	at := w.orders[guid]
	if acknowledged && at.IsZero() {
		at = time.Now()
	}
	w.orders[guid] = at
}

func (w *wire) ordersSent() map[string]time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.orders)
}

// unstored lists the orders that the service does not have.
func (w *wire) unstored() []struct{ GUID string } {
	return selectAll[struct{ GUID string }](w.campaign, `SELECT unnest($1::text[]) EXCEPT SELECT guid FROM deliveries`, slices.Collect(maps.Keys(w.ordersSent())))
}

func (w *wire) spoilRequest(request fakehub.Request) *fakehub.Fault {
	switch {
	case request.Write && w.strikes(replyDropped):
		return &fakehub.Fault{AfterEffect: true}
	case request.Write && w.strikes(writeLate):
		w.underWay.Add(1)
		return &fakehub.Fault{Status: http.StatusGatewayTimeout, Late: func() {
			w.dawdle()
			time.AfterFunc(time.Second, func() { w.underWay.Add(-1) }) // the write follows on our return
		}}
	case w.strikes(hubError):
		return &fakehub.Fault{Status: http.StatusBadGateway, AfterEffect: request.Write && w.chance() < 0.5}
	case request.Write && w.strikes(secondaryLimit):
		return &fakehub.Fault{Status: http.StatusForbidden, Message: "You have exceeded a secondary rate limit.", Header: http.Header{"Retry-After": {"2"}}}
	case request.Operation != fakehub.OperationFetch && w.strikes(primaryLimit):
		return &fakehub.Fault{Status: http.StatusForbidden, Message: "API rate limit exceeded for installation.", Header: http.Header{
			"X-Ratelimit-Limit": {"5000"}, "X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {fmt.Sprint(time.Now().Unix() + 3)},
		}}
	}
	return nil
}

func (w *wire) spoilAnswer() (fault fakemodel.Fault, spoiled bool) {
	switch {
	case w.strikes(streamCut):
		clean := w.chance() < 0.5
		return fakemodel.Fault{Cut: clean, Drop: !clean}, true
	case w.strikes(modelError):
		return fakemodel.Fault{Status: http.StatusServiceUnavailable}, true
	}
	return fault, false
}

type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(kind string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[kind]++
}

func (t *tally) of(kind string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[kind]
}

func (t *tally) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(t.counts)) {
		parts = append(parts, fmt.Sprint(kind, " ", t.counts[kind]))
	}
	return strings.Join(parts, ", ")
}
