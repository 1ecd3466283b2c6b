package app

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

func TestALostReplyMakesNothingTwice(t *testing.T) {
	for _, status := range []int{0, http.StatusGatewayTimeout} {
		t.Run(fmt.Sprint("status ", status), func(t *testing.T) {
			f := start(t)
			for _, operation := range []string{
				"issues/create-comment", "issues/update-comment", "git/create-blob", "git/create-tree",
				"git/create-commit", "git/create-ref", "pulls/create", "checks/create",
			} {
				f.hub.Inject(fakehub.Fault{Operation: operation, Times: 1, Status: status, AfterEffect: true})
			}
			f.everything()
			got := []int{len(f.issue.Comments()), len(f.remote.Branches()) - 1, len(f.remote.Pulls()), len(f.remote.Checks())}
			if fmt.Sprint(got) != "[1 1 1 1]" {
				t.Errorf("comments, branches, pull requests and checks: %v", got)
			}
			for _, name := range []record.Name{record.CommentCreate, record.BranchCreate, record.PullCreate, record.CheckCreate} {
				if done := f.recorded(name, record.Done); len(done) != 1 || done[0].Detail["found"] != true {
					t.Errorf("%s is recorded as %v", name, done)
				}
			}
		})
	}
}

func TestALongOutageIsLeftToTheCaller(t *testing.T) {
	f := start(t)
	f.hub.Inject(fakehub.Fault{Operation: "issues/get", Times: 100, Status: http.StatusServiceUnavailable})
	_, err := f.repo.Issue(f.ctx, 1)
	if _, refused := errors.AsType[*Refusal](err); err == nil || refused || f.calls("issues/get") != triesAtFault {
		t.Errorf("got %v after %d tries", err, f.calls("issues/get"))
	}
}

func TestDeadEndsAreRefusals(t *testing.T) {
	fault := func(status int, message string) func(*fixture) {
		return func(f *fixture) {
			f.hub.Inject(fakehub.Fault{Operation: "issues/create-comment", Times: 1, Status: status, Message: message})
		}
	}
	for phrase, arrange := range map[string]func(*fixture){
		"archived":           func(f *fixture) { f.remote.Archive() },
		"suspended":          func(f *fixture) { f.remote.Suspend() },
		"gone":               func(f *fixture) { f.must(f.remote.Uninstall()) },
		"issue is gone":      fault(http.StatusGone, "This issue was deleted"),
		"lacks a permission": fault(http.StatusForbidden, "Resource not accessible by integration"),
		"issue is locked":    fault(http.StatusForbidden, "Unable to create comment because issue is locked."),
		"gave no token": func(f *fixture) {
			f.hub.Inject(fakehub.Fault{Operation: "apps/create-installation-access-token", Times: 1, Status: http.StatusUnprocessableEntity})
		},
	} {
		t.Run(phrase, func(t *testing.T) {
			f := start(t)
			arrange(f)
			_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
			f.wantRefusal(err, phrase)
		})
	}
}

func (f *fixture) wantWait(err error, least, most time.Duration) {
	f.Helper()
	if limit, ok := errors.AsType[*RateLimit](err); !ok || limit.Wait < least || limit.Wait > most {
		f.Fatalf("got %v, want a wait from %s to %s", err, least, most)
	}
}

func TestEachFormOfRateLimitStopsTheInstallation(t *testing.T) {
	const secondary = "You have exceeded a secondary rate limit."
	spent := http.Header{
		"X-Ratelimit-Remaining": {"0"},
		"X-Ratelimit-Reset":     {strconv.FormatInt(time.Now().Add(30*time.Minute).Unix(), 10)},
	}
	for name, c := range map[string]struct {
		fault       fakehub.Fault
		least, most time.Duration
	}{
		"bare 429":        {fakehub.Fault{Status: 429}, time.Minute, time.Minute},
		"bare 403":        {fakehub.Fault{Status: 403, Message: secondary}, time.Minute, time.Minute},
		"422 too quickly": {fakehub.Fault{Status: 422, Message: "was submitted too quickly"}, time.Minute, time.Minute},
		"retry-after":     {fakehub.Fault{Status: 403, Header: http.Header{"Retry-After": {"300"}}}, 5 * time.Minute, 5 * time.Minute},
		"primary 403":     {fakehub.Fault{Status: 403, Header: spent}, 15 * time.Minute, 31 * time.Minute},
		"primary 429":     {fakehub.Fault{Status: 429, Header: spent}, 15 * time.Minute, 31 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			// Rules are the hard case: there, any other 403 means "unreadable" and passes.
			c.fault.Operation, c.fault.Times = "repos/get-branch-rules", 1
			f.hub.Inject(c.fault)
			f.wantWait(f.repo.CheckRules(f.ctx, f.base, ourBranch), c.least, c.most)

			before := len(f.hub.Requests())
			_, err := f.app.Repo(f.remote.InstallationID, f.remote.ID, f.record).Info(f.ctx)
			f.wantWait(err, 1, c.most)
			if n := len(f.hub.Requests()) - before; n > 0 {
				t.Errorf("%d requests were sent during the wait", n)
			}
		})
	}
}

func TestARepeatedRateLimitBacksOffAndTheWriteFinishes(t *testing.T) {
	f := start(t)
	f.hub.Inject(fakehub.Fault{Operation: "issues/create-comment", Times: 4, Status: http.StatusTooManyRequests})
	for _, step := range []struct{ wait, thenCalm time.Duration }{
		{time.Minute, 0}, {2 * time.Minute, 0}, {4 * time.Minute, time.Hour}, {time.Minute, 0},
	} {
		_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
		f.wantWait(err, step.wait, step.wait)
		f.repo.throttle.held.Until = time.Now().Add(-step.thenCalm)
	}
	if _, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working."); err != nil || len(f.issue.Comments()) != 1 {
		t.Errorf("got %v and %d comments", err, len(f.issue.Comments()))
	}
}

func TestGraphQLsRateLimitIsARateLimit(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	f.answer("/graphql", http.StatusOK, always(`{"errors":[{"type":"RATE_LIMITED","message":"API rate limit exceeded"}]}`))
	f.wantWait(f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code), time.Minute, time.Minute)
}

func TestEveryWriteIsPacedPerInstallation(t *testing.T) {
	f := start(t)
	// A comment and its edit, a blob, a tree, two commits, a branch and its move, a pull request and a check.
	const writes = 10
	f.allowWrites(writes)
	f.everything()
	_, err := f.app.Repo(f.remote.InstallationID, f.remote.ID, f.record).PutComment(f.ctx, Place{Number: 1}, "run:2", 0, "Working.")
	f.wantWait(err, time.Minute, time.Minute)
	f.must(f.app.Repo(f.remote.InstallationID+1, f.remote.ID, f.record).throttle.pace(f.ctx))
}

func TestAnUnclearMoveIsJudgedByTheBranch(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	f.answer("/graphql", http.StatusOK, always(`{"errors":[{"message":"Something went wrong while executing your query."}]}`))
	if err := f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code); !errors.Is(err, errNoAnswer) {
		t.Errorf("got %v, want an error that is worth another try", err)
	}
	f.git("branch", "--force", ourBranch, commits.Code)
	f.must(f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, commits.Code))
}

func TestAProcessThatStoodStillAfterItsIntentSendsNothing(t *testing.T) {
	f := start(t)
	f.refuse = func(a record.Action) bool {
		if a.Name == record.CommentCreate {
			f.app.intentLife = 0
		}
		return false
	}
	if _, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working."); !errors.Is(err, errStalled) || f.writesSent() != 0 {
		t.Errorf("got %v and %d writes", err, f.writesSent())
	}
}
