package app

import (
	"errors"
	"net/http"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestGitHubsLagIsWorthAnotherTry(t *testing.T) {
	const unknownNode = "Could not resolve to a node with the global id of 'PR_1'."
	review := func(f *fixture, pull int) error { return f.repo.RequestReview(f.ctx, pull, "maintainer") }
	label := func(f *fixture, pull int) error {
		_, err := f.repo.LabelPull(f.ctx, pull, []string{"bug"})
		return err
	}
	commit := func(f *fixture, _ int) error {
		_, err := f.repo.Commit(f.ctx, f.change(file("later.txt", "later\n")))
		return err
	}
	for name, c := range map[string]struct {
		operation, message string
		call               func(*fixture, int) error
	}{
		"reviewer":      {"pulls/request-reviewers", unknownNode, review},
		"label by node": {"issues/add-labels", unknownNode, label},
		"label":         {"issues/add-labels", "Issue not found", label},
		"tree":          {"git/create-tree", "base_tree is not a valid tree oid", commit},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			f.pushed()
			pull, err := f.repo.CreateDraft(f.ctx, f.draft())
			f.must(errors.Join(err, f.repo.EnsureLabel(f.ctx, "bug")))
			f.hub.Inject(fakehub.Fault{Operation: c.operation, Status: http.StatusUnprocessableEntity, Message: c.message})
			if err := c.call(f, pull.Number); !errors.Is(err, errLag) {
				t.Fatalf("got %v, want an error that is worth another try", err)
			}
			f.must(c.call(f, pull.Number))
		})
	}
}

func TestAnUnknownHeadIsLagOnlyIfTheBranchExists(t *testing.T) {
	f := start(t)
	_, err := f.repo.CreateDraft(f.ctx, f.draft())
	f.wantRefusal(err, "head invalid")

	f.pushed()
	f.hub.Inject(fakehub.Fault{Operation: "pulls/create", Status: http.StatusUnprocessableEntity, Message: "Validation Failed: head invalid"})
	if _, err := f.repo.CreateDraft(f.ctx, f.draft()); !errors.Is(err, errLag) {
		t.Fatalf("got %v, want an error that is worth another try", err)
	}
	if _, err := f.repo.CreateDraft(f.ctx, f.draft()); err != nil || len(f.remote.Pulls()) != 1 {
		t.Errorf("got %v and %d pull requests", err, len(f.remote.Pulls()))
	}
}
