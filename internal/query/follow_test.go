package query_test

import (
	"context"
	"iter"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestFollowingMissesNoLateCommitAndRepeatsNothing(t *testing.T) {
	db, dir := schematest.New(t), t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	keys, err := ledger.OpenKeys(dir, "")
	check(t, err)
	sealer := &ledger.Sealer{DB: db, Keys: keys, Audit: log, DataDir: dir}
	reply := func(text string) record.Action {
		return record.Action{Name: record.ModelReply, Outcome: record.Done, Content: []byte(text)}
	}
	type follower func() (query.Row, error, bool)
	pull := func(rows iter.Seq2[query.Row, error]) follower {
		next, stop := iter.Pull2(rows)
		t.Cleanup(stop)
		return next
	}
	expect := func(next follower, texts ...string) (row query.Row) {
		t.Helper()
		for _, want := range texts {
			if row, err, _ = next(); err != nil || string(row.Content) != want {
				t.Fatalf("got %q and %v, want %q", row.Content, err, want)
			}
		}
		return row
	}
	r, f := readerOf(db, query.Viewer{Login: "reader", Repositories: []int64{10}}), query.Filter{Action: "model"}

	add(t, db, shop, reply("first"))
	slow, err := db.Begin(ctx)
	check(t, err)
	add(t, slow, shop, reply("late"))
	add(t, db, other, reply("hidden"))
	add(t, db, shop, reply("second"))
	check(t, errorOf(sealer.Seal(ctx)))
	add(t, db, shop, reply("unsealed"))

	fromStart, ofRun, tail := pull(r.Follow(ctx, f, "", 99)), pull(r.Follow(ctx, query.Filter{RunID: 1, Sent: true}, "", 99)), pull(r.Tail(ctx, f, 2, 99))
	second := expect(fromStart, "first", "second")
	expect(ofRun, "first", "second")
	expect(tail, "second", "unsealed")

	check(t, slow.Commit(ctx))
	add(t, db, shop, reply("last"))
	check(t, errorOf(sealer.Seal(ctx)))
	for _, next := range []follower{fromStart, ofRun, pull(r.Follow(ctx, f, second.Cursor(), 99))} {
		expect(next, "late", "unsealed", "last")
	}
	expect(tail, "late", "last")

	if reads := all(t, readerOf(db, operator).Export(ctx, query.Filter{Action: "audit.read"}, 0)); len(reads) != 4 {
		t.Errorf("four followers made %d reads", len(reads))
	}
	cancel()
	if _, err, more := fromStart(); more {
		t.Errorf("it goes on after its context ended: %v", err)
	}
}
