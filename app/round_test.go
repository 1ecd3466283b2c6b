package app

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

// opened puts a held change into a draft pull request.
func (f *fixture) opened() (int, Commits) {
	f.Helper()
	commits := f.pushed()
	pull, err := f.repo.CreateDraft(f.ctx, f.draft())
	f.must(err)
	return pull.Number, commits
}

// reviewed starts a thread for each body, and returns all of the pull request's.
func (f *fixture) reviewed(pull int, bodies ...string) []fakehub.Thread {
	f.Helper()
	var comments []fakehub.Inline
	for _, body := range bodies {
		comments = append(comments, fakehub.Inline{Path: "fix.txt", Line: 1, Body: body})
	}
	f.must(f.remote.Review("maintainer", pull, "changes_requested", "Nearly.", comments...))
	return f.remote.Threads(pull)
}

type write struct {
	name                   record.Name
	operation, permissions string
	act                    func() error
}

// laterWrites are the writes that follow a draft. The last one closes it.
func (f *fixture) laterWrites(pull int) []write {
	f.Helper()
	thread, at := f.reviewed(pull, "Rename this.")[0].ID, Place{Number: pull, Pull: true}
	onIssue, err := f.issue.Comment("maintainer", "/draftproof help")
	f.must(err)
	onPull, err := f.remote.Conversation(pull).Comment("maintainer", "/draftproof update")
	f.must(err)
	const pulls = "map[metadata:read pull_requests:write]"
	return []write{
		{record.Reaction, "reactions/create-for-issue-comment", "map[issues:write metadata:read]", func() error {
			return f.repo.Acknowledge(f.ctx, Place{Number: f.issue.Number}, onIssue, false)
		}},
		{record.Reaction, "reactions/create-for-issue-comment", pulls, func() error { return f.repo.Acknowledge(f.ctx, at, onPull, false) }},
		{record.Reaction, "reactions/create-for-pull-request-review-comment", pulls, func() error { return f.repo.Acknowledge(f.ctx, at, thread, true) }},
		{record.CommentCreate, "issues/create-comment", pulls, func() error {
			_, err := f.repo.PutComment(f.ctx, at, "run:2", 0, "Working.")
			return err
		}},
		{record.PullEdit, "pulls/update", pulls, func() error { return f.repo.RevisePull(f.ctx, pull, func(Pull) string { return "Revised." }) }},
		{record.ReviewRequest, "pulls/request-reviewers", pulls, func() error { return f.repo.RequestReview(f.ctx, pull, "maintainer") }},
		{record.ThreadReply, "pulls/create-reply-for-review-comment", pulls, func() error {
			return f.repo.Reply(f.ctx, pull, "run:2", map[int64]string{thread: "Renamed."})
		}},
		{record.BranchDelete, fakehub.OperationGraphQL, "map[contents:write metadata:read]", func() error {
			return f.repo.DeleteBranch(f.ctx, ourBranch, f.remote.Branches()[ourBranch])
		}},
	}
}

// secondRound calls each method that a first run does not.
func (f *fixture) secondRound(pull int) {
	f.Helper()
	ok := func(_ any, err error) { f.Helper(); f.must(err) }
	writes, head := f.laterWrites(pull), f.remote.Branches()[ourBranch]
	ok(f.repo.Pull(f.ctx, pull))
	ok(f.repo.HasPullsInto(f.ctx, ourBranch))
	ok(f.repo.Threads(f.ctx, pull))
	ok(f.repo.Compare(f.ctx, f.base, head))
	ok(f.repo.Subjects(f.ctx, head))
	if jobs, err := f.repo.FailedJobs(f.ctx, f.failCI(head, failedJob("test", "FAIL"))); err != nil || len(jobs) != 1 || jobs[0].Log != "FAIL" {
		f.Fatalf("got %+v, %v", jobs, err)
	}
	for _, w := range writes {
		f.must(w.act())
	}
}

func (f *fixture) writesSent() int {
	return len(slices.DeleteFunc(f.hub.Requests(), func(r fakehub.Request) bool { return !r.Write }))
}

func TestLaterWritesAreRecordedPacedAndNarrow(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	for _, w := range f.laterWrites(pull) {
		before, done := f.writesSent(), len(f.recorded(w.name, record.Done))
		f.refuse = func(a record.Action) bool { return a.Name == w.name }
		if err := w.act(); !errors.Is(err, errNoRecord) || f.writesSent() != before {
			t.Fatalf("%s with no record: got %v and %d writes", w.operation, err, f.writesSent()-before)
		}
		f.refuse = nil
		f.allowWrites(0)
		if _, limited := errors.AsType[*RateLimit](w.act()); !limited || f.writesSent() != before {
			t.Fatalf("%s did not wait for its turn", w.operation)
		}
		f.allowWrites(math.MaxInt)
		f.must(w.act())
		tokens := f.hub.Tokens()
		if token := tokens[len(tokens)-1]; fmt.Sprint(token.Permissions) != w.permissions || !token.Revoked {
			t.Errorf("%s used %v; revoked: %t", w.operation, token.Permissions, token.Revoked)
		}
		if f.writesSent() != before+1 || len(f.recorded(w.name, record.Done)) != done+1 {
			t.Errorf("%s: %d writes, recorded as %v", w.operation, f.writesSent()-before, f.recorded(w.name, record.Done))
		}
	}
}

func TestALostReplyMakesNoLaterWriteTwice(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	for _, w := range f.laterWrites(pull) {
		done := len(f.recorded(w.name, record.Done))
		f.hub.Inject(fakehub.Fault{Operation: w.operation, Times: 1, Status: http.StatusGatewayTimeout, AfterEffect: true})
		f.must(w.act())
		if got := f.recorded(w.name, record.Done); len(got) != done+1 || len(f.recorded(w.name, record.Failed)) == 0 {
			t.Errorf("%s is recorded as %v", w.operation, got)
		}
	}
	conversation, thread, state := f.remote.Conversation(pull).Comments(), f.remote.Threads(pull)[0].Comments, f.remote.Pulls()[0]
	got := fmt.Sprintln(f.issue.Comments()[0].Reactions, conversation[0].Reactions, thread[0].Reactions,
		len(conversation), len(thread), state.Body, state.Reviewers, f.calls("pulls/update"), len(f.remote.Branches()))
	if want := "[eyes] [eyes] [eyes] 2 2 Revised. [maintainer] 1 1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASecondRoundSurvivesRenames(t *testing.T) {
	f := start(t)
	pull, _ := f.opened()
	renames := 0
	f.intercept = func(r *http.Request) (*http.Response, error) {
		if strings.HasPrefix(r.URL.Path, "/api/v3/repos/") {
			renames++
			f.must(f.remote.Rename(fmt.Sprint("widgets-", renames)))
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	f.secondRound(pull)
	if branches := f.remote.Branches(); len(branches) != 1 {
		t.Errorf("got %v", branches)
	}
}
