package fakehub

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// attempt is a delivery as the App's list has it. One made while no address was set is not listed.
type attempt struct {
	Delivery
	id     int64
	at     time.Time
	action *string
}

func (h *Hub) listAttempt(delivery Delivery) {
	var payload struct{ Action *string }
	_ = json.Unmarshal(delivery.Body, &payload) // the hub's own JSON
	h.attempts = append(h.attempts, attempt{delivery, h.nextID(), time.Now().Add(-h.lag).UTC().Truncate(time.Second), payload.Action})
}

func (a attempt) json() object {
	return merge(each(nil, "installation_id repository_id"), object{
		"id": a.id, "guid": a.GUID, "delivered_at": a.at, "redelivery": false, "duration": 0,
		"status": http.StatusText(a.Status), "status_code": a.Status, "event": a.Event, "action": a.action,
	})
}

func listDeliveries(c *call) reply {
	// Only the cursor's item, a page and one more are rendered, as the list grows long.
	end := len(c.hub.attempts)
	if n, known := c.hub.findAttempt(strings.TrimPrefix(c.query("cursor"), cursorPrefix)); known {
		end = n + 1
	}
	return newestFirst(c, "cursor", rendered(c.hub.attempts[max(0, end-maxPageSize-2):end], attempt.json))
}

func (h *Hub) findAttempt(id string) (index int, known bool) {
	return slices.BinarySearchFunc(h.attempts, number(id), func(a attempt, id int64) int { return cmp.Compare(a.id, id) })
}

func getDelivery(c *call) reply {
	n, known := c.hub.findAttempt(c.args[0])
	if !known {
		return notFound()
	}
	a := c.hub.attempts[n]
	return found(merge(a.json(), object{
		"request":  object{"headers": object{"X-GitHub-Event": a.Event}, "payload": json.RawMessage(a.Body)},
		"response": each(nil, "headers payload"),
	}))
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
