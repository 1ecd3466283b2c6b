package jobs

import (
	"context"
	"sync"
	"time"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// maxProgressWrites, with a wait that doubles, covers four hours if the first wait is a minute.
const maxProgressWrites = 8

// progress follows the commands that plain code runs, and decides when the status comment should mention them.
type progress struct {
	mu sync.Mutex
	// step is the latest command of a stretch of them, which began at since. It is zero between stretches.
	step    store.Step
	since   time.Time
	running int

	// after is how long a stretch must last to be shown, and the first of the waits between writes.
	after     time.Duration
	shown     bool
	writes    int
	notBefore time.Time
}

func (p *progress) observe(action record.Action, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	purpose, _ := action.Detail["for"].(string)
	switch {
	case action.Name == record.ModelRequest && p.running == 0:
		p.step, p.since = store.Step{}, time.Time{}
	case action.Name != record.CommandRun || purpose == "model":
	case action.Outcome == record.Intent:
		p.running++
		p.step.For = purpose
		p.step.Dir, _ = action.Detail["dir"].(string)
		if p.since.IsZero() {
			p.since = now
		}
	default:
		p.running--
	}
}

// due returns the step to show, if it is time for a write. A zero step takes the last one away.
func (p *progress) due(now time.Time) (store.Step, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.since.IsZero() || now.Sub(p.since) < p.after {
		wasShown := p.shown
		p.shown = false
		return store.Step{}, wasShown
	}
	if p.writes == maxProgressWrites || now.Before(p.notBefore) {
		return store.Step{}, false
	}
	p.shown, p.notBefore = true, now.Add(p.after<<p.writes)
	p.writes++
	step := p.step
	step.After = now.Sub(p.since)
	return step, true
}

// showingProgress returns the run's record, which keeps the status comment up to date until stop is called.
func (r *run) showingProgress(ctx context.Context) (_ record.Func, stop func()) {
	const looksPerWait = 4
	p, id := &progress{after: r.ProgressAfter}, r.row.ID
	ctx, cancel := context.WithCancel(ctx)
	var looking sync.WaitGroup
	looking.Go(func() {
		every(ctx, p.after/looksPerWait, func() {
			if step, ok := p.due(time.Now()); ok {
				// A note that is lost costs the run nothing.
				_, _ = r.Queue.Insert(ctx, store.StatusJob{RunID: id, Step: step}, nil)
			}
		})
	})
	recorder := func(ctx context.Context, action record.Action) error {
		p.observe(action, time.Now())
		return r.record(ctx, action)
	}
	return recorder, func() {
		cancel()
		looking.Wait()
	}
}
