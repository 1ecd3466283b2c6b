package poll

import (
	"errors"
	"time"

	"github.com/draftproof/draftproof/app"
)

const (
	// perRequest keeps to a third of GitHub's 900 requests a minute, which counts the free ones too.
	perRequest = 200 * time.Millisecond
	// One part in reserveShare of the hourly limit is left to the runs.
	reserveShare = 5
	maxBackoff   = 5 * time.Minute
)

// turn is when something is next due. It goes by the wall clock, so that everything is due after a sleep.
type turn struct {
	from, next time.Time
	failures   int
}

func (t *turn) due() bool {
	now := time.Now().Round(0)
	return !now.Before(t.next) || now.Before(t.from) // The clock can be set back.
}

func (t *turn) putOff(wait time.Duration) {
	t.from = time.Now().Round(0)
	t.next = t.from.Add(wait)
}

// take does the work if it is due. After a failure it waits as GitHub asks, or twice as long as the last time.
func (t *turn) take(every time.Duration, work func() error) error {
	if !t.due() {
		return nil
	}
	err := work()
	if err == nil {
		t.failures = 0
		t.putOff(every)
		return nil
	}
	wait := min(roundEvery<<min(t.failures, 10), maxBackoff)
	if limit, ok := errors.AsType[*app.RateLimit](err); ok {
		wait = limit.Wait
	}
	t.failures++
	t.putOff(wait)
	return err
}

// spare is how many requests polling may still pay for before the limit is renewed.
func spare(usage app.Usage, now time.Time) (requests int, limited bool) {
	return usage.Remaining - usage.Limit/reserveShare, usage.Limit > 0 && usage.Reset.After(now)
}

// rest is the wait after a round. If every round cost as much, they would use up half of what is spare.
func rest(round app.Usage, now time.Time) time.Duration {
	wait := time.Duration(round.Requests) * perRequest
	requests, limited := spare(round, now)
	if !limited {
		return wait
	}
	untilReset := round.Reset.Sub(now)
	if 2*round.Paid >= requests {
		return max(wait, untilReset)
	}
	return max(wait, untilReset*time.Duration(2*round.Paid)/time.Duration(requests))
}
