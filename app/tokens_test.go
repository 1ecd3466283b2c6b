package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

func TestEachStepHasItsOwnLeastToken(t *testing.T) {
	f := start(t)
	f.intercept = func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/access_tokens") && f.liveTokens() > 1 {
			t.Error("a write token outlived its step")
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	f.everything()
	var got []string
	for _, token := range f.hub.Tokens() {
		if !slices.Equal(token.RepositoryIDs, []int64{f.remote.ID}) || !token.Revoked {
			t.Errorf("a token for %v covers %v; revoked: %t", token.Permissions, token.RepositoryIDs, token.Revoked)
		}
		got = append(got, fmt.Sprint(token.Permissions))
	}
	want := []string{
		"map[contents:read issues:read metadata:read pull_requests:read]",
		"map[issues:write metadata:read]",
		"map[contents:write metadata:read]",
		"map[contents:write metadata:read]",
		"map[contents:read metadata:read pull_requests:write]",
		"map[checks:write metadata:read]",
		"map[issues:write metadata:read]",
		"map[contents:write metadata:read]",
	}
	var onRecord []string
	for _, action := range f.recorded(record.TokenMint, record.Intent) {
		onRecord = append(onRecord, fmt.Sprint(action.Detail["permissions"]))
	}
	if !slices.Equal(got, want) || !slices.Equal(onRecord, want) {
		t.Errorf("minted %q\nrecorded %q\nwant %q", got, onRecord, want)
	}
}

func TestAWriteTokenIsRevokedWhateverHappens(t *testing.T) {
	for name, arrange := range map[string]func(*fixture, context.CancelFunc){
		"cancelled": func(f *fixture, cancel context.CancelFunc) {
			f.hub.Inject(fakehub.Fault{Operation: "git/create-tree", Times: 1, Status: http.StatusBadGateway, Hook: cancel})
		},
		"rate limited": func(f *fixture, _ context.CancelFunc) {
			f.hub.Inject(fakehub.Fault{Operation: "git/create-tree", Times: 1, Status: http.StatusTooManyRequests})
		},
		"record fails after minting": func(f *fixture, _ context.CancelFunc) {
			f.refuse = func(record.Action) bool { return len(f.hub.Tokens()) > 0 }
		},
		"revoking fails at first": func(f *fixture, _ context.CancelFunc) {
			f.hub.Inject(fakehub.Fault{Operation: "git/create-tree", Times: 1, Status: http.StatusUnprocessableEntity})
			f.hub.Inject(fakehub.Fault{Operation: "apps/revoke-installation-access-token", Times: 2, Status: http.StatusBadGateway})
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			ctx, cancel := context.WithCancel(f.ctx)
			defer cancel()
			arrange(f, cancel)
			_, err := f.repo.Commit(ctx, f.change(file("fix.txt", "fixed\n")))
			if err == nil || len(f.hub.Tokens()) != 1 || f.liveTokens() != 0 {
				t.Errorf("got %v, with %d of %d tokens alive", err, f.liveTokens(), len(f.hub.Tokens()))
			}
		})
	}
}

func TestATokenForOtherRepositoriesIsNotUsed(t *testing.T) {
	f := start(t)
	f.answer("/access_tokens", http.StatusCreated, always(`{"token":"ghs_wide","expires_at":"2999-01-01T00:00:00Z","repository_selection":"all"}`))
	if _, err := f.repo.GitToken(f.ctx); err == nil || !strings.Contains(err.Error(), "not limited") {
		t.Errorf("got %v", err)
	}
}

func TestARunOutlastsItsToken(t *testing.T) {
	f := start(t)
	var tokens []string
	for _, timePasses := range []func(){
		func() {},
		f.hub.ExpireTokens,
		func() { f.app.clock.offset.Store(int64(55 * time.Minute)) },
	} {
		timePasses()
		token, err := f.repo.GitToken(f.ctx)
		if err != nil || slices.Contains(tokens, token) {
			t.Fatalf("after %d tokens: an old one, or %v", len(tokens), err)
		}
		tokens = append(tokens, token)
	}
	f.repo.Close(f.ctx)
	if failed := f.recorded(record.TokenRevoke, record.Failed); len(failed) > 0 || !f.hub.Tokens()[1].Revoked {
		t.Errorf("a replaced token was left alive, or revoking failed: %v", failed)
	}
}

func TestAFreshTokenIsGivenTimeToSpread(t *testing.T) {
	f := start(t)
	f.hub.Inject(fakehub.Fault{Operation: "issues/get", Times: triesAtToken - 1, Status: http.StatusUnauthorized})
	if _, err := f.repo.Issue(f.ctx, 1); err != nil || len(f.hub.Tokens()) != 1 {
		t.Errorf("got %v with %d tokens", err, len(f.hub.Tokens()))
	}
}

func TestConcurrentReadsShareOneToken(t *testing.T) {
	f := start(t)
	var group sync.WaitGroup
	errs := make([]error, 8)
	for i := range errs {
		group.Go(func() { _, errs[i] = f.repo.Issue(f.ctx, 1) })
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil || len(f.hub.Tokens()) != 1 {
		t.Errorf("got %v with %d tokens", err, len(f.hub.Tokens()))
	}
}

func TestNoRecordNoRequest(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	id, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
	f.must(err)
	second := func(_ any, err error) error { return err }
	for name, act := range map[record.Name]func() error{
		record.TokenMint:     func() error { return second(f.repo.Info(f.ctx)) },
		record.CommentCreate: func() error { return second(f.repo.PutComment(f.ctx, Place{Number: 1}, "run:2", 0, "Working.")) },
		record.CommentEdit:   func() error { return second(f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", id, "Done.")) },
		record.CommitCreate:  func() error { return second(f.repo.Commit(f.ctx, f.change(file("a.bin", "\xff")))) },
		record.BranchCreate:  func() error { return f.repo.CreateBranch(f.ctx, ourBranch+"-2", commits.Code) },
		record.BranchMove:    func() error { return f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code) },
		record.PullCreate:    func() error { return second(f.repo.CreateDraft(f.ctx, f.draft())) },
		record.CheckCreate:   func() error { return f.repo.CreateCheck(f.ctx, check(commits.Head)) },
	} {
		f.refuse = func(a record.Action) bool { return a.Name == name && a.Outcome == record.Intent }
		before := len(f.hub.Requests())
		if err := act(); !errors.Is(err, errNoRecord) {
			t.Errorf("%s: got %v", name, err)
		}
		for _, r := range f.hub.Requests()[before:] {
			if name == record.TokenMint || (r.Method != http.MethodGet && !strings.HasPrefix(r.Operation, "apps/")) {
				t.Errorf("%s: sent %s %s", name, r.Method, r.Path)
			}
		}
	}
}

func TestTheRecordHoldsEachIntentWithItsContent(t *testing.T) {
	f := start(t)
	f.everything()
	for name, content := range map[record.Name]string{
		record.TokenMint: "", record.TokenRevoke: "", record.BranchCreate: "", record.BranchMove: "",
		record.CommentCreate: "Working.", record.CommentEdit: "Done.", record.CommitCreate: "Round once",
		record.PullCreate: "Round once\n\nTotals are now rounded once.", record.CheckCreate: "All tests pass.",
	} {
		intents, done := f.recorded(name, record.Intent), f.recorded(name, record.Done)
		if len(intents) == 0 || len(intents) != len(done) || !strings.Contains(string(intents[0].Content), content) {
			t.Errorf("%s: intents %v, done %v", name, intents, done)
		}
	}
}
