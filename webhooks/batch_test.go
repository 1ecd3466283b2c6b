package webhooks

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/store"
)

func TestDeliveriesThatShareACommitEachGetTheirOwnAnswer(t *testing.T) {
	e := newEdge(t)
	labelling := func(guid string, issue int) *http.Request {
		return delivery("issues", guid, labeledWith(`"number":7`, fmt.Sprint(`"number":`, issue)))
	}
	e.expect(labelling("earlier", 1), http.StatusAccepted, "accepted")
	e.exec(`ALTER TABLE deliveries ADD CHECK (guid <> 'poison')`)
	want := map[*http.Request]int{labelling("earlier", 1): http.StatusOK, labelling("replay", 1): http.StatusOK, labelling("poison", 2): http.StatusServiceUnavailable}
	for issue := 10; issue < 30; issue++ {
		want[labelling(fmt.Sprint("new-", issue), issue)] = http.StatusAccepted
	}

	// While every turn is held, all of them gather for one commit.
	batcher := e.Handler.(handler).batcher
	for range maxCommits {
		batcher.turn <- struct{}{}
	}
	var all sync.WaitGroup
	for request, status := range want {
		all.Go(func() {
			if got := e.send(request).Code; got != status {
				t.Errorf("%s: got %d, want %d", request.Header.Get("X-GitHub-Delivery"), got, status)
			}
		})
	}
	batcher.awaitWaiting(len(want))
	<-batcher.turn
	all.Wait()
	e.expectStored(21)
}

func TestEachContentOfABatchStaysWithItsRow(t *testing.T) {
	e := newEdge(t)
	intake := e.Handler.(handler).Intake
	var batch []*arrival
	for n := range 5 {
		guid := fmt.Sprint("guid-", n)
		a, err := intake.arrivalOf(guid, []byte(guid), store.Event{Kind: store.Installed})
		check(t, err)
		batch = append(batch, a)
	}
	intake.storeTogether(t.Context(), batch...)
	var matching int
	check(t, e.owner.QueryRow(t.Context(), `SELECT count(*) FROM audit_log JOIN audit_content ON audit_id = id
		WHERE convert_from(content, 'UTF8') = detail ->> 'delivery' AND content_hash = sha256(salt || content)`).Scan(&matching))
	if matching != len(batch) {
		t.Errorf("%d of %d rows have their own content", matching, len(batch))
	}
}

func TestADeliveryThatIsHeldUpHoldsNoOtherForLong(t *testing.T) {
	e := newEdge(t)
	// A stalled process has written the same delivery, and not committed.
	stalled, err := e.owner.Begin(t.Context())
	check(t, err)
	_, err = store.New(stalled).InsertDeliveries(t.Context(), []string{"held"}, [][]byte{{1}}, [][]byte{[]byte("{}")})
	check(t, err)

	batcher := e.Handler.(handler).batcher
	for range maxCommits {
		batcher.turn <- struct{}{}
	}
	held, free := make(chan int), make(chan int)
	go func() { held <- e.send(delivery("issues", "held", labeledWith(`"number":7`, `"number":1`))).Code }()
	go func() { free <- e.send(delivery("issues", "free", labeledWith(`"number":7`, `"number":2`))).Code }()
	batcher.awaitWaiting(2)
	<-batcher.turn
	first := <-free
	check(t, stalled.Rollback(t.Context()))
	if second := <-held; first != http.StatusAccepted || second != http.StatusAccepted {
		t.Errorf("the other got %d, and the one that was held %d", first, second)
	}
	e.expectStored(2)
}

func TestADeliveryWhoseBatchIsCutOffIsNotCalledStored(t *testing.T) {
	intake := newEdge(t).Handler.(handler).Intake
	intake.Queue = nil
	crash := func(ctx context.Context, a *arrival) {
		defer func() { _ = recover() }()
		intake.storeTogether(ctx, a)
	}
	if fresh, err := intake.keep(t.Context(), "guid", nil, store.Event{Kind: store.Installed}, crash); fresh || err == nil {
		t.Errorf("fresh: %t, with the error %v", fresh, err)
	}
}

func (b *batcher) awaitWaiting(count int) {
	for waiting := 0; waiting < count; {
		b.mu.Lock()
		waiting = len(b.waiting)
		b.mu.Unlock()
	}
}
