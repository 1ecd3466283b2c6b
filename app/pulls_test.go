package app

import (
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestOneDraftIsOpenedEvenIfItWasClosedSince(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	first, err := f.repo.CreateDraft(f.ctx, f.draft())
	f.must(err)
	made := f.remote.Pulls()[0]
	want := Pull{
		Number: made.Number, HTMLURL: made.HTMLURL, HeadSHA: commits.Head, Branch: ourBranch, Base: f.base, Body: f.draft().Body,
		Open: true, Draft: true, Ours: true,
	}
	if first != want || !made.Draft {
		t.Fatalf("got %+v, want %+v; GitHub has %+v", first, want, made)
	}
	if open, err := f.repo.OpenPull(f.ctx, ourBranch); err != nil || open != first {
		t.Errorf("got %+v, %v", open, err)
	}
	f.must(f.remote.ClosePull("maintainer", first.Number))
	if again, err := f.repo.CreateDraft(f.ctx, f.draft()); err != nil || again.Number != first.Number || again.Open || len(f.remote.Pulls()) != 1 {
		t.Errorf("got %+v, %v", again, err)
	}
	if _, err := f.repo.OpenPull(f.ctx, ourBranch); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestAReusedBranchNameGetsANewDraft(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	old, err := f.repo.CreateDraft(f.ctx, f.draft())
	f.must(err)
	f.must(f.remote.ClosePull("maintainer", old.Number))
	f.git("branch", "-D", ourBranch)
	f.must(f.repo.CreateBranch(f.ctx, ourBranch, commits.Code))
	if pull, err := f.repo.CreateDraft(f.ctx, f.draft()); err != nil || pull.Number == old.Number || !pull.Open {
		t.Errorf("got %+v, %v", pull, err)
	}
}

func TestTwoWorkersOpenOneDraft(t *testing.T) {
	f := start(t)
	f.pushed()
	var theirs Pull
	f.hub.Inject(fakehub.Fault{Operation: "pulls/create", Times: 1, Hook: func() { theirs, _ = f.repo.CreateDraft(f.ctx, f.draft()) }})
	if ours, err := f.repo.CreateDraft(f.ctx, f.draft()); err != nil || ours != theirs || len(f.remote.Pulls()) != 1 {
		t.Errorf("got %+v and %+v, %v", ours, theirs, err)
	}
}

func TestSomeoneElsesPullRequestIsNotOurs(t *testing.T) {
	f := start(t)
	me, err := f.app.Identity(f.ctx)
	f.must(err)
	f.answer("/pulls", http.StatusOK, always(fmt.Sprintf(`[
		{"number":7,"state":"open","user":{"login":"maintainer"},"head":{"ref":%[1]q,"repo":{"id":%[2]d}}},
		{"number":8,"state":"open","user":{"login":%[3]q},"head":{"ref":%[1]q,"repo":{"id":%[2]d0}}}]`,
		ourBranch, f.remote.ID, me.BotLogin)))
	if pull, err := f.repo.OpenPull(f.ctx, ourBranch); err != nil || pull.Number != 7 || pull.Ours {
		t.Errorf("got %+v, %v", pull, err)
	}
}

func TestWithoutDraftsNoPullRequestIsOpened(t *testing.T) {
	f := start(t)
	f.pushed()
	f.remote.DisallowDrafts()
	if _, err := f.repo.CreateDraft(f.ctx, f.draft()); !errors.Is(err, ErrNoDrafts) || len(f.remote.Pulls()) > 0 {
		t.Errorf("got %v and %v", err, f.remote.Pulls())
	}
}

func TestOneCompletedCheckPerCommitAndID(t *testing.T) {
	f := start(t)
	c := check(f.remote.Branches()[f.base])
	for _, id := range []string{"run-1", "run-2", "run-1"} {
		c.ExternalID = id
		f.must(f.repo.CreateCheck(f.ctx, c))
	}
	got := f.remote.Checks()
	if len(got) != 2 || got[0].Name != "Draftproof" || got[0].Status != "completed" || got[0].Conclusion != "success" || got[0].Summary != c.Summary {
		t.Errorf("got %+v", got)
	}
}
