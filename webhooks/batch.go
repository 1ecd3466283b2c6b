package webhooks

import (
	"context"
	"slices"
	"sync"
)

const (
	// maxBatch bounds a transaction, and the wait behind it.
	maxBatch = 64
	// With two commits under way, Postgres works on one while the other waits for us or the disk.
	maxCommits = 2
)

// batcher lets deliveries that arrive together share one commit. Each is answered only after that.
// There is no timer: whatever has come during one commit goes into the next.
type batcher struct {
	// turn is held by whoever is committing.
	turn    chan struct{}
	mu      sync.Mutex
	waiting []*arrival
}

func newBatcher() *batcher { return &batcher{turn: make(chan struct{}, maxCommits)} }

// add returns once the arrival has its result, which this caller or another has got from store.
func (b *batcher) add(ctx context.Context, a *arrival, store func(context.Context, ...*arrival)) {
	b.mu.Lock()
	b.waiting = append(b.waiting, a)
	b.mu.Unlock()
	for {
		select {
		case <-a.done:
			return
		case b.turn <- struct{}{}:
			if !b.commitNext(ctx, a, store) {
				<-a.done
			}
		}
	}
}

// commitNext is false if another caller has taken own.
func (b *batcher) commitNext(ctx context.Context, own *arrival, store func(context.Context, ...*arrival)) bool {
	defer func() { <-b.turn }()
	batch := b.take(own)
	if len(batch) > 0 {
		store(ctx, batch...)
	}
	return len(batch) > 0
}

// take leaves an arrival for later if it is like one in the batch, as it must see what becomes of that.
func (b *batcher) take(own *arrival) (batch []*arrival) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Contains(b.waiting, own) {
		return nil
	}
	b.waiting = slices.DeleteFunc(b.waiting, func(a *arrival) bool {
		fits := len(batch) < maxBatch && !slices.ContainsFunc(batch, a.isLike)
		if fits {
			batch = append(batch, a)
		}
		return fits
	})
	return batch
}
