package fakehub

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// quota is the hourly limit on reads, which all installations share here.
type quota struct {
	limit, remaining int
	reset            time.Time
}

// SetRateLimit limits the reads made with installation tokens. As on an Enterprise Server, there is no limit until then.
func (h *Hub) SetRateLimit(limit, remaining int, reset time.Time) {
	h.locked(func() { h.quota = quota{limit, remaining, reset} })
}

// conditional gives a read its ETag, which as on GitHub holds for one token only, and charges for it unless that matches.
func (c *call) conditional(answer reply) reply {
	if c.writes() || c.token == nil || answer.status != http.StatusOK || answer.body == nil {
		return answer
	}
	header, q := http.Header{}, &c.hub.quota
	maps.Copy(header, answer.header)
	header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256(append(encode(answer.body), c.token.Value...))))
	switch {
	case c.request.Header.Get("If-None-Match") == header.Get("ETag"):
		answer = reply{status: http.StatusNotModified}
	case q.limit > 0 && q.remaining == 0:
		answer = failure(http.StatusForbidden, "API rate limit exceeded for installation.")
	default:
		q.remaining--
	}
	if q.limit > 0 {
		header.Set("X-RateLimit-Limit", strconv.Itoa(q.limit))
		header.Set("X-RateLimit-Remaining", strconv.Itoa(q.remaining))
		header.Set("X-RateLimit-Reset", strconv.FormatInt(q.reset.Unix(), 10))
	}
	answer.header = header
	return answer
}
