package main

import "github.com/draftproof/draftproof/internal/store"

// withhold keeps back the deliveries of what people do in act, and returns a function that sends them.
func (w *world) withhold(act func()) (deliver func()) {
	before := len(w.hub.Deliveries())
	w.hub.SetWebhookURL("")
	act()
	w.hub.SetWebhookURL("http://" + w.address + webhookPath)
	withheld := w.hub.Deliveries()[before:]
	return func() {
		for _, delivery := range withheld {
			w.must(w.hub.Redeliver(delivery.GUID))
		}
	}
}

// deliveriesDone waits until every event has been acted on, though a run may be at work.
func (w *world) deliveriesDone() {
	w.t.Helper()
	w.until("every delivery is acted on", func() bool {
		return w.value(`SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND kind = $1`, store.DeliveryJob{}.Kind()) == "0"
	})
}
