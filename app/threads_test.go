package app

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

func TestThreadsArePagedWithRepliesAndResolution(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	if got, err := f.repo.Threads(f.ctx, pull); err != nil || len(got) > 0 || f.calls(fakehub.OperationGraphQL) > 0 {
		t.Errorf("got %v, %v after %d queries", got, err, f.calls(fakehub.OperationGraphQL))
	}
	made := f.reviewed(pull, slices.Repeat([]string{"Rename this."}, pageSize+1)...)
	f.must(f.remote.ReplyInThread("outsider", made[0].ID, "Agreed."))
	f.must(f.remote.ResolveThread(made[1].ID))
	f.must(f.remote.ResolveThread(made[pageSize].ID))

	threads, err := f.repo.Threads(f.ctx, pull)
	if err != nil || len(threads) != len(made) {
		t.Fatalf("got %d threads, %v", len(threads), err)
	}
	for i, thread := range threads {
		if thread.ID != made[i].ID || thread.Resolved != (i == 1 || i == pageSize) || thread.Path != "fix.txt" || thread.Line != 1 || thread.Outdated {
			t.Errorf("thread %d is %+v", i, thread)
		}
	}
	if c := threads[0].Comments; len(c) != 2 || c[0].Body != "Rename this." || c[1].Author != "outsider" || !c[1].CreatedAt.After(c[0].CreatedAt) {
		t.Errorf("got %+v", c)
	}
}

func TestWhereAThreadStands(t *testing.T) {
	f := start(t)
	f.answer("/comments", http.StatusOK, always(`[
		{"id":1,"path":"a.go","diff_hunk":"@@ -1 +1 @@","side":"RIGHT","start_line":7,"line":9,"original_start_line":3,"original_line":5},
		{"id":2,"side":"LEFT","start_line":null,"line":null,"original_start_line":3,"original_line":5},
		{"id":3,"subject_type":"file","line":1},
		{"id":5000000005,"in_reply_to_id":4,"line":2},
		{"id":5000000006,"in_reply_to_id":4,"line":2},
		{"id":5000000007,"in_reply_to_id":5000000005,"line":2}]`))
	f.answer("/graphql", http.StatusOK, always(`{"data":{"repository":{"pullRequest":{"reviewThreads":
		{"nodes":[{"isResolved":true,"comments":{"nodes":[{"fullDatabaseId":"5000000005"}]}}]}}}}}`))
	want := []Thread{
		{ID: 1, Path: "a.go", Hunk: "@@ -1 +1 @@", StartLine: 7, Line: 9, Comments: []Comment{{ID: 1}}},
		{ID: 2, StartLine: 3, Line: 5, Outdated: true, OnRemovedLine: true, Comments: []Comment{{ID: 2}}},
		{ID: 3, Comments: []Comment{{ID: 3}}},
		{ID: 5000000005, Line: 2, Resolved: true, Comments: []Comment{{ID: 5000000005}, {ID: 5000000006}, {ID: 5000000007}}},
	}
	if got, err := f.repo.Threads(f.ctx, 2); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestThreadsThatCannotBeReadWholeAreAnError(t *testing.T) {
	f := start(t)
	f.answer("/comments", http.StatusOK, always(`[{"id":1}]`))
	threadsGiven := func(part, reply string) error {
		f.answer(part, http.StatusOK, always(reply))
		_, err := f.repo.Threads(f.ctx, 2)
		return err
	}
	if err := threadsGiven("/graphql", `{"data":{"repository":null}}`); !errors.Is(err, errNoAnswer) {
		t.Errorf("got %v", err)
	}
	f.wantRefusal(threadsGiven("/graphql", `{"data":null,"errors":[{"type":"FORBIDDEN","message":"Resource not accessible by integration"}]}`), "lacks a permission")
	f.wantRefusal(threadsGiven("/graphql", `{"data":{"repository":{"pullRequest":{"reviewThreads":{"pageInfo":{"hasNextPage":true}}}}}}`), "more than 3000")
	f.wantRefusal(threadsGiven("/comments", `[{"diff_hunk":"`+strings.Repeat("x", maxThreadBytes+1)+`"}]`), "MiB of text")
}

func TestEachThreadGetsOneReplyForEachMarker(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	made := f.reviewed(pull, "One.", "Two.", "Three.", "Four.")
	f.must(f.remote.ReplyInThread("outsider", made[0].ID, "Pasted.\n\n<!-- run:2 -->"))
	const gone = 404404
	replies := map[int64]string{made[0].ID: "First.", made[1].ID: "Second.", made[2].ID: "Third.", gone: "Nobody."}
	tokens := len(f.hub.Tokens())
	for _, marker := range []string{"run:2", "run:2", "run:3"} {
		f.must(f.repo.Reply(f.ctx, pull, marker, replies))
	}
	f.must(f.repo.Reply(f.ctx, pull, "run:4", nil))
	if n := len(f.hub.Tokens()) - tokens; n != 3 {
		t.Errorf("%d tokens were minted", n)
	}
	threads, err := f.repo.Threads(f.ctx, pull)
	f.must(err)
	var got []string
	for _, thread := range threads {
		got = append(got, fmt.Sprint(len(thread.Comments), " ", thread.Comments[len(thread.Comments)-1].Text()))
	}
	if want := []string{"4 First.", "3 Second.", "3 Third.", "1 Four."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAThreadDeletedAtTheLastMomentIsSkipped(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	made := f.reviewed(pull, "One.", "Two.")
	f.hub.Inject(fakehub.Fault{Operation: "pulls/create-reply-for-review-comment", Status: http.StatusNotFound})
	f.must(f.repo.Reply(f.ctx, pull, "run:2", map[int64]string{made[0].ID: "First.", made[1].ID: "Second."}))
	if done := f.recorded(record.ThreadReply, record.Done); len(done) != 1 || len(f.remote.Threads(pull)[1].Comments) != 2 {
		t.Errorf("recorded %v", done)
	}
}

func TestUnsendableRepliesAreRefusedAtOnce(t *testing.T) {
	f := start(t)
	f.wantRefusal(f.repo.Reply(f.ctx, 2, "-->", map[int64]string{1: "Fine."}), "cannot mark")
	f.wantRefusal(f.repo.Reply(f.ctx, 2, "run:2", map[int64]string{1: "Fine.", 2: strings.Repeat("x", MaxTextBytes)}), "bytes long")
	if requests := f.hub.Requests(); len(requests) > 0 {
		t.Errorf("sent %v", requests)
	}
}
