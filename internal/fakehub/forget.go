package fakehub

import (
	"maps"
	"slices"
)

// ForgetHistory drops the requests, the deliveries and the revoked tokens so far, which would slow a long test down.
func (h *Hub) ForgetHistory() {
	h.locked(func() {
		h.requests, h.deliveries, h.attempts = nil, nil, nil
		h.tokens = slices.DeleteFunc(h.tokens, func(t *token) bool { return t.Revoked })
		maps.DeleteFunc(h.tokensByValue, func(_ string, t *token) bool { return t.Revoked })
	})
}
