package fakehub

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const deliveryTimeout = 10 * time.Second

// Delivery is one attempt to deliver a webhook.
type Delivery struct {
	GUID, Event string
	Body        []byte
	// Status is 0 if no address was set or nothing answered.
	Status int
}

// SetWebhookURL says where webhooks go. Whatever causes one, a person's action
// or a request, returns after the receiver has answered. As on GitHub, a failed
// delivery is not its error and is not repeated.
func (h *Hub) SetWebhookURL(url string) { h.locked(func() { h.webhookURL = url }) }

// SetCourier hands each new webhook to carry, which may call send later, from anywhere and more than once.
func (h *Hub) SetCourier(carry func(delivery Delivery, send func() (status int))) {
	h.locked(func() { h.courier = carry })
}

// Deliveries lists the finished attempts, oldest first.
func (h *Hub) Deliveries() []Delivery {
	h.mu.Lock()
	defer h.mu.Unlock()
	deliveries := slices.Clone(h.deliveries)
	for n := range deliveries {
		deliveries[n].Body = bytes.Clone(deliveries[n].Body)
	}
	return deliveries
}

// Redeliver sends a webhook again, with the same GUID and body.
func (h *Hub) Redeliver(guid string) error {
	for _, delivery := range h.Deliveries() {
		if delivery.GUID == guid {
			h.deliver([]Delivery{delivery})
			return nil
		}
	}
	return fmt.Errorf("no delivery has the GUID %q", guid)
}

// emit queues an event of the repository, unless the App may no longer hear of it.
func (r *Repo) emit(event, sender string, payload object) {
	if !r.installed() || r.installation.suspended() {
		return
	}
	r.hub.queue(event, merge(object{
		"repository":   r.json(),
		"sender":       r.hub.userJSON(sender),
		"installation": object{"id": r.InstallationID, "node_id": nodeID("IN", r.InstallationID)},
	}, payload))
}

func (h *Hub) queue(event string, payload object) {
	id := make([]byte, 16)
	rand.Read(id)
	guid := fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	h.outbox = append(h.outbox, Delivery{GUID: guid, Event: event, Body: encode(payload)})
}

// deliver sends the webhooks at the same time. The caller must not hold the lock.
func (h *Hub) deliver(deliveries []Delivery) {
	var url string
	h.locked(func() {
		if !h.hookless {
			url = h.webhookURL
		}
	})
	if url != "" {
		var sending sync.WaitGroup
		for n := range deliveries {
			sending.Go(func() { deliveries[n].Status = h.post(url, deliveries[n]) })
		}
		sending.Wait()
	}
	h.change(func() {
		h.deliveries = append(h.deliveries, deliveries...)
		for _, delivery := range deliveries {
			if url != "" {
				h.listAttempt(delivery)
			}
		}
	})
}

func (h *Hub) post(url string, delivery Delivery) (status int) {
	ctx, cancel := context.WithTimeout(context.Background(), deliveryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(delivery.Body))
	if err != nil {
		return 0
	}
	signature := hmac.New(sha256.New, []byte(h.WebhookSecret))
	signature.Write(delivery.Body)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "GitHub-Hookshot/local")
	request.Header.Set("X-GitHub-Event", delivery.Event)
	request.Header.Set("X-GitHub-Delivery", delivery.GUID)
	request.Header.Set("X-GitHub-Hook-Installation-Target-Type", "integration")
	request.Header.Set("X-GitHub-Hook-Installation-Target-ID", strconv.Itoa(appID))
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", signature.Sum(nil)))
	response, err := h.webhooks.RoundTrip(request) // no proxy, and no redirect is followed
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}
