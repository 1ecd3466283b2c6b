package webhooks

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestAPushOfTheLargestSizeStillRaisesItsAlert(t *testing.T) {
	e := newEdge(t)
	push := `{"ref":"refs/heads/main","installation":{"id":3},"repository":{"id":5,"full_name":"octo-org/shop"},"commits":[` +
		`{"id":"a","message":"Vendor","added":["` + strings.Repeat("a", maxDelivery-1000) + `"]},{"id":"b","message":"HOLD"}]}`
	h := e.Handler.(handler)
	h.HoldsCI = func(message string) bool { return message == "HOLD" }
	e.Handler = h
	e.expect(delivery("push", "large", push), http.StatusAccepted, "accepted")
	if commits := e.event("large").Commits; len(commits) != 1 || commits[0].ID != "b" {
		t.Errorf("kept the commits %v", commits)
	}
	if left, _ := os.ReadDir(h.SpoolDir); len(left) != 0 || h.spool.room != maxSpooled {
		t.Errorf("%v is left, and room for %d bytes", left, h.spool.room)
	}
}

func TestBadlySignedRequestsCostLittleMemoryAndLogAndKeepNoDeliveryOut(t *testing.T) {
	e, log := newEdge(t), new(bytes.Buffer)
	h := e.Handler.(handler)
	h.Log = slog.New(slog.NewTextHandler(log, nil))
	e.Handler = h
	forged := func(body string) *http.Request {
		r := delivery("push", "forged", "")
		r.Body, r.ContentLength = io.NopCloser(struct{ io.Reader }{strings.NewReader(body)}), -1
		return r
	}
	large := forged(strings.Repeat(" ", maxDelivery))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	e.expect(large, http.StatusUnauthorized, "is wrong")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("it allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	for range 1000 {
		e.expect(forged("{}"), http.StatusUnauthorized, "is wrong")
	}
	if lines := strings.Count(log.String(), "\n"); lines < loggedBurst || lines > 2*loggedBurst {
		t.Errorf("logged %d lines", lines)
	}
	e.expect(delivery("issues", "genuine", labeled), http.StatusAccepted, "accepted")
}

func TestAFullSpoolDropsTheOldestBody(t *testing.T) {
	s, body := &spool{dir: t.TempDir(), room: 5 * maxInMemory}, bytes.Repeat([]byte("abc"), maxInMemory)
	var held [4]*heldBody
	for i := range held {
		held[i] = &heldBody{spool: s}
		defer held[i].release()
		_, _ = held[i].Write(body)
	}
	for i, b := range held {
		got, err := b.all(int64(len(body)))
		if dropped := i < 2; dropped != errors.Is(err, errCrowdedOut) || !dropped && !bytes.Equal(got, body) {
			t.Errorf("body %d: %d bytes, %v", i, len(got), err)
		}
	}
}

func TestADeliveryThatCannotBeSpooledIsNotAcknowledged(t *testing.T) {
	e := newEdge(t)
	e.Handler.(handler).spool.dir = os.DevNull
	e.expect(delivery("issues", "long", labeled+strings.Repeat(" ", maxInMemory)), http.StatusServiceUnavailable, "redeliver")
	e.expect(delivery("issues", "short", labeled), http.StatusAccepted, "accepted")
}
