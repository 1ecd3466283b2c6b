package fakehub

import "time"

func (h *Hub) locked(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

// change runs f under the lock and wakes the waiters. The webhooks that f
// queued go out after the lock is released, so a receiver may call back.
func (h *Hub) change(f func()) {
	var outbox []Delivery
	var courier func(Delivery, func() int)
	h.locked(func() {
		f()
		outbox, h.outbox, courier = h.outbox, nil, h.courier
		close(h.changed)
		h.changed = make(chan struct{})
	})
	if courier != nil {
		for _, delivery := range outbox {
			courier(delivery, func() int {
				attempt := []Delivery{delivery}
				h.deliver(attempt)
				return attempt[0].Status
			})
		}
	} else if len(outbox) > 0 {
		h.deliver(outbox)
	}
}

// act is a change made by a person, which takes at least a second of the hub's time.
func (h *Hub) act(f func() error) (err error) {
	h.change(func() {
		h.tick()
		err = f()
	})
	return err
}

// tick moves on the clock of timestamps, which GitHub gives in whole seconds,
// so that their order is the order of events. Expiry follows the real clock.
func (h *Hub) tick() {
	h.clock = h.clock.Add(time.Second)
	if now := time.Now().Add(-h.lag).UTC().Truncate(time.Second); now.After(h.clock) {
		h.clock = now
	}
}

// SetLag dates what happens from now on that long ago, but never before what has happened already.
func (h *Hub) SetLag(lag time.Duration) { h.locked(func() { h.lag = lag }) }

func (h *Hub) nextID() int64 {
	h.lastID++
	return h.lastID
}
