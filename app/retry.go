package app

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/google/go-github/v66/github"
)

// Waits double from firstRetryWait: 1.4 s in all for a fault, and 6.2 s for a
// new token, which GitHub may not know everywhere for its first five seconds.
const (
	firstRetryWait = 200 * time.Millisecond
	triesAtFault   = 4
	triesAtToken   = 6
)

// retry repeats an attempt through brief faults. Longer ones are left to the caller's job queue.
func (a *App) retry(ctx context.Context, attempt func() error) error {
	tries := 0
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := attempt()
		if tries++; err != nil && tries >= triesFor(err) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(&backoff.ExponentialBackOff{InitialInterval: a.firstWait, Multiplier: 2, MaxInterval: time.Minute}))
	return explain(err)
}

func triesFor(err error) int {
	_, refused := errors.AsType[*Refusal](err)
	_, unanswered := errors.AsType[*url.Error](err)
	reply, answered := errors.AsType[*github.ErrorResponse](err)
	switch {
	case hasStatus(err, http.StatusUnauthorized):
		return triesAtToken
	case unanswered && !refused, errors.Is(err, errNoLog), errors.Is(err, errStalled), answered && reply.Response.StatusCode >= http.StatusInternalServerError:
		return triesAtFault
	default:
		return 1
	}
}
