package app

import (
	"net/http"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

func appending(text string) func(Pull) string {
	return func(pull Pull) string { return pull.Body + text }
}

func TestAPullRequestIsLive(t *testing.T) {
	f := start(t)
	number, commits := f.opened()
	pull, err := f.repo.Pull(f.ctx, number)
	if listed, _ := f.repo.OpenPull(f.ctx, ourBranch); err != nil || pull != listed || pull.HeadSHA != commits.Head || pull.Merged {
		t.Errorf("got %+v, %v; listed as %+v", pull, err, listed)
	}
	if has, err := f.repo.HasPullsInto(f.ctx, ourBranch); err != nil || has {
		t.Errorf("got %t, %v", has, err)
	}
	f.must(f.remote.MarkReady("maintainer", number))
	f.must(f.remote.Merge("maintainer", number, "squash"))
	if pull, err = f.repo.Pull(f.ctx, number); err != nil || !pull.Merged || pull.Open || !pull.Ours {
		t.Errorf("got %+v, %v", pull, err)
	}
	if has, err := f.repo.HasPullsInto(f.ctx, f.base); err != nil || has {
		t.Errorf("a merged pull request counts: %t, %v", has, err)
	}
	for commit, want := range map[string]bool{commits.Code: false, commits.Head: true, f.base: true} {
		if message := f.git("log", "-1", "--format=%B", commit); CarriesHold(message) != want {
			t.Errorf("%q: want %t", message, want)
		}
	}
	if CarriesHold("Release 2.0 [skip ci]") {
		t.Error("a person's own marker counts as ours")
	}
}

func TestARevisionStartsFromTheLatestText(t *testing.T) {
	f := start(t)
	number, _ := f.opened()
	f.hub.Inject(fakehub.Fault{Operation: "pulls/update", Times: 1, Status: http.StatusBadGateway, Hook: func() {
		_ = f.remote.EditPull("maintainer", number, "Mine.")
	}})
	bodies := f.watch(http.MethodPatch, "/pulls/2")
	f.must(f.repo.RevisePull(f.ctx, number, appending(" Ours.")))
	if got := f.remote.Pulls()[0].Body; got != "Mine. Ours." || len((*bodies)[1]) != 1 {
		t.Errorf("got %q after %v", got, *bodies)
	}
}

func TestOnlyOurOpenPullRequestIsRevised(t *testing.T) {
	f := start(t)
	ours, commits := f.opened()
	f.git("branch", "draftproof/theirs", commits.Code)
	theirs, err := f.remote.OpenPull("maintainer", "draftproof/theirs", "Mine")
	f.must(err)
	f.must(f.repo.RevisePull(f.ctx, ours, appending("")))
	f.must(f.repo.RevisePull(f.ctx, theirs, appending("Ours.")))
	f.must(f.remote.ClosePull("maintainer", ours))
	f.must(f.repo.RevisePull(f.ctx, ours, appending("Ours.")))
	if n := f.calls("pulls/update"); n > 0 {
		t.Errorf("%d edits were sent", n)
	}
}

func TestARevisionKeepsAPersonsCIMarkerAndAddsNone(t *testing.T) {
	f := start(t)
	number, _ := f.opened()
	f.wantRefusal(f.repo.RevisePull(f.ctx, number, appending("[skip ci]")), "marker")
	f.must(f.remote.EditPull("maintainer", number, "[skip ci]"))
	f.wantRefusal(f.repo.RevisePull(f.ctx, number, appending("[no ci]")), "marker")
	f.wantRefusal(f.repo.RevisePull(f.ctx, number, appending(strings.Repeat("x", MaxTextBytes))), "bytes long")
	f.must(f.repo.RevisePull(f.ctx, number, appending(" Ours.")))
	if got := f.remote.Pulls()[0].Body; got != "[skip ci] Ours." {
		t.Errorf("got %q", got)
	}
}

func TestAReviewerWhoCannotBeAskedIsOnlyRecorded(t *testing.T) {
	f := start(t)
	number, _ := f.opened()
	f.must(f.repo.RequestReview(f.ctx, number, "outsider"))
	if failed := f.recorded(record.ReviewRequest, record.Failed); len(failed) != 1 || !strings.Contains(string(failed[0].Content), "collaborator") {
		t.Errorf("recorded %v", failed)
	}
	f.hub.Inject(fakehub.Fault{Operation: "pulls/request-reviewers", Status: http.StatusUnprocessableEntity, Message: "was submitted too quickly"})
	f.wantWait(f.repo.RequestReview(f.ctx, number, "maintainer"), minLimitWait, minLimitWait)
}
