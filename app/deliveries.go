package app

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/google/go-github/v66/github"
)

// MaxDeliveries is the most that [App.Deliveries] lists.
const MaxDeliveries = 100 * pageSize

// Delivery is one attempt of GitHub's to deliver a webhook. A redelivery has the same GUID and another ID.
type Delivery struct {
	ID                  int64
	GUID, Event, Action string
	At                  time.Time
	// Answered means that something answered with 2xx, which may have been a proxy.
	Answered bool
}

// Now is the time by GitHub's clock, to within a second.
func (a *App) Now() time.Time { return a.clock.now().Round(0) }

// HasWebhook reports whether the App has an address for deliveries. GitHub does not say whether that is switched on.
func (a *App) HasWebhook(ctx context.Context) (bool, error) {
	hook, err := a.Hook(ctx)
	return hook.URL != "", err
}

// Deliveries lists the attempts since a time, newest first. GitHub keeps them for three days, and Enterprise Server for seven.
func (a *App) Deliveries(ctx context.Context, since time.Time) (deliveries []Delivery, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		deliveries = nil
		page := &github.ListCursorOptions{PerPage: pageSize}
		for range MaxDeliveries / pageSize {
			listed, reply, err := client.Apps.ListHookDeliveries(ctx, page)
			if err != nil {
				return err
			}
			before := len(deliveries)
			for _, d := range listed {
				if at := d.GetDeliveredAt().Time; !at.Before(since) {
					deliveries = append(deliveries, Delivery{d.GetID(), d.GetGUID(), d.GetEvent(), d.GetAction(), at, d.GetStatusCode()/100 == 2})
				}
			}
			if page.Cursor = reply.Cursor; page.Cursor == "" || len(deliveries)-before < len(listed) {
				break
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return deliveries, nil
}

// Payload is the JSON that a delivery carried, or nil if GitHub no longer has it.
func (a *App) Payload(ctx context.Context, deliveryID int64) (payload json.RawMessage, err error) {
	err = a.asItself(ctx, func(client *github.Client) error {
		delivery, _, err := client.Apps.GetHookDelivery(ctx, deliveryID)
		if hasStatus(err, http.StatusNotFound) {
			return nil
		}
		if raw := delivery.GetRequest().GetRawPayload(); err == nil {
			payload = raw
		}
		return err
	})
	return payload, err
}
