package app

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/google/go-github/v66/github"
)

const (
	// writesPerMinute is GitHub's secondary limit on creating content, and also the burst.
	writesPerMinute = 80
	// maxPacingWait is how long a write may queue before its caller is told to come back.
	maxPacingWait = 30 * time.Second
	// A limit that names no time costs minLimitWait, doubled each time it comes straight back.
	minLimitWait = time.Minute
	maxLimitWait = time.Hour
)

// Hold is a time in which an installation must make no call.
type Hold struct {
	Until  time.Time
	Length time.Duration
}

// Limits is where the processes of one service keep what they know of GitHub's rate limits.
type Limits struct {
	// Held returns an installation's latest hold, which may be over.
	Held func(ctx context.Context, installationID int64) (Hold, error)
	Hold func(ctx context.Context, installationID int64, hold Hold) error
	// BookWrite adds gap to the time that the installation's writes run ahead of an even pace, unless that would pass most.
	BookWrite func(ctx context.Context, installationID int64, gap, most time.Duration) (ahead time.Duration, booked bool, err error)
}

// Share must be called before the App is used to write.
func (a *App) Share(limits *Limits) { a.limits = limits }

// throttle keeps one installation within GitHub's rate limits. Pressing on past one risks a ban.
type throttle struct {
	app            *App
	installationID int64

	mu   sync.Mutex
	held Hold
}

// pace waits for the next write's turn.
func (t *throttle) pace(ctx context.Context) error {
	const burst = time.Minute
	ahead, booked, err := t.app.limits.BookWrite(ctx, t.installationID, time.Minute/writesPerMinute, burst+maxPacingWait)
	if err != nil {
		return err
	} else if !booked {
		return &RateLimit{Wait: minLimitWait}
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(ahead - burst):
		return nil
	}
}

// run makes an attempt unless a limit is in force, and starts the wait, for all processes, if the attempt meets one.
func (t *throttle) run(ctx context.Context, attempt func() error) (err error) {
	var shared Hold
	if t.app.limits != nil {
		if shared, err = t.app.limits.Held(ctx, t.installationID); err != nil {
			return err
		}
	}
	if wait := time.Until(t.latest(shared).Until); wait > 0 {
		return &RateLimit{Wait: wait}
	}
	err = attempt()
	if named, limited := t.limitIn(err); limited {
		err = t.hold(named)
	}
	if met := t.latest(Hold{}); t.app.limits != nil && time.Until(met.Until) > 0 {
		// If this fails, the others learn of it from GitHub.
		_ = t.app.limits.Hold(context.WithoutCancel(ctx), t.installationID, met)
	}
	return err
}

// latest takes over another process's hold if that ends later.
func (t *throttle) latest(other Hold) Hold {
	t.mu.Lock()
	defer t.mu.Unlock()
	if other.Until.After(t.held.Until) {
		t.held = other
	}
	return t.held
}

// hold stops calls for the time that GitHub named or, given zero, for a growing time of our own.
func (t *throttle) hold(wait time.Duration) *RateLimit {
	t.mu.Lock()
	defer t.mu.Unlock()
	left := time.Until(t.held.Until)
	switch {
	case wait > 0:
	case left > 0: // A call that was in flight met the same limit.
		wait = left
	case left > -max(t.held.Length, minLimitWait):
		wait = max(2*t.held.Length, minLimitWait)
	default:
		wait = minLimitWait
	}
	wait = min(max(wait, left), maxLimitWait)
	t.held = Hold{Until: time.Now().Add(wait), Length: wait}
	return &RateLimit{Wait: wait}
}

// limitIn finds a rate limit in err, and the wait that GitHub named for it.
func (t *throttle) limitIn(err error) (named time.Duration, limited bool) {
	if primary, ok := errors.AsType[*github.RateLimitError](err); ok {
		return max(t.namedWait(primary.Response.Header), primary.Rate.Reset.Sub(t.app.clock.now())), true
	}
	if secondary, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return t.namedWait(secondary.Response.Header), true
	}
	if reply, ok := errors.AsType[*github.ErrorResponse](err); ok && isLimit(reply) {
		return t.namedWait(reply.Response.Header), true
	}
	return 0, false
}

// isLimit recognises the rate limits that go-github takes for ordinary errors.
func isLimit(reply *github.ErrorResponse) bool {
	return hasStatus(reply, http.StatusTooManyRequests) ||
		(hasStatus(reply, http.StatusForbidden) && reply.Response.Header.Get("Retry-After") != "") ||
		says(reply, http.StatusForbidden, "rate limit") ||
		says(reply, http.StatusForbidden, "abuse") ||
		says(reply, http.StatusUnprocessableEntity, "too quickly")
}

// namedWait is how long a reply asks us to wait, or zero.
func (t *throttle) namedWait(header http.Header) time.Duration {
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return max(time.Duration(seconds)*time.Second, time.Second)
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return max(time.Unix(reset, 0).Sub(t.app.clock.now()), time.Second)
	}
	return 0
}
