package fakehub

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"
)

// attempt is a delivery as the App's list has it. One made while no address was set is not listed.
type attempt struct {
	Delivery
	id int64
	at time.Time
}

func (h *Hub) listAttempt(delivery Delivery) {
	h.attempts = append(h.attempts, attempt{delivery, h.nextID(), time.Now().Add(-h.lag).UTC().Truncate(time.Second)})
}

func (a attempt) json() object {
	var payload struct{ Action *string }
	_ = json.Unmarshal(a.Body, &payload) // the hub's own JSON
	return merge(each(nil, "installation_id repository_id"), object{
		"id": a.id, "guid": a.GUID, "delivered_at": a.at, "redelivery": false, "duration": 0,
		"status": http.StatusText(a.Status), "status_code": a.Status, "event": a.Event, "action": payload.Action,
	})
}

func listDeliveries(c *call) reply {
	return newestFirst(c, "cursor", rendered(c.hub.attempts, attempt.json))
}

func getDelivery(c *call) reply {
	for _, a := range c.hub.attempts {
		if a.id == number(c.args[0]) {
			return found(merge(a.json(), object{
				"request":  object{"headers": object{"X-GitHub-Event": a.Event}, "payload": json.RawMessage(a.Body)},
				"response": each(nil, "headers payload"),
			}))
		}
	}
	return notFound()
}

// RemoveWebhook makes the App one that has none, whatever address is set.
func (h *Hub) RemoveWebhook() { h.locked(func() { h.hookless = true }) }

// getHookConfig names an address that leads nowhere until one is set, as a service learns its own only when it has started.
func getHookConfig(c *call) reply {
	if c.hub.hookless {
		return notFound()
	}
	return found(object{"url": cmp.Or(c.hub.webhookURL, c.hub.URL+"/nowhere"), "content_type": "json", "insecure_ssl": "0", "secret": "********"})
}
