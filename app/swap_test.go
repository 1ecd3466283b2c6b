package app

import (
	"errors"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/gittree"
)

func TestABranchIsDeletedOnlyAtTheExpectedCommit(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	var theirs string
	f.hub.Inject(fakehub.Fault{Operation: fakehub.OperationGraphQL, Hook: func() {
		theirs, _ = f.remote.Push("maintainer", ourBranch, map[string]string{"mine.txt": "mine\n"})
	}})
	if err := f.repo.DeleteBranch(f.ctx, ourBranch, commits.Head); !errors.Is(err, ErrBranchMoved) || f.remote.Branches()[ourBranch] != theirs {
		t.Fatalf("got %v and %v", err, f.remote.Branches())
	}
	for range 2 {
		f.must(f.repo.DeleteBranch(f.ctx, ourBranch, theirs))
	}
	if len(f.remote.Branches()) != 1 || f.calls(fakehub.OperationGraphQL) != 2 {
		t.Errorf("got %v after %d mutations", f.remote.Branches(), f.calls(fakehub.OperationGraphQL))
	}
}

func TestARuleAgainstDeletingIsNamed(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	f.remote.AddRuleset(fakehub.Ruleset{Include: []string{"~ALL"}, Rules: []string{"deletion"}})
	f.wantRefusal(f.repo.DeleteBranch(f.ctx, ourBranch, commits.Head), "did not delete")
}

func TestAnUpdateThatBringsAWorkflowPointsToGitHubsButton(t *testing.T) {
	f := start(t)
	commits := f.pushed()
	moved, err := f.remote.Push("maintainer", f.base, map[string]string{".github/workflows/ci.yml": "on: push\n"})
	f.must(err)
	update := f.change(file("fix.txt", "fixed\n"))
	update.Parent, update.Merge = commits.Code, moved
	merged, err := f.repo.Commit(f.ctx, update)
	f.must(err)
	err = f.repo.MoveBranch(f.ctx, ourBranch, commits.Head, merged.Head)
	f.wantRefusal(err, "workflow")
	if !strings.Contains(err.Error(), "Update branch") {
		t.Errorf("got %v", err)
	}
}

func TestASubmodulePointerIsMovedReplacedAndDeleted(t *testing.T) {
	f := start(t)
	pointer := func(path, digit string) gittree.Change {
		return gittree.Change{Path: path, Mode: gittree.Submodule, Content: []byte(strings.Repeat(digit, 40))}
	}
	for _, changes := range [][]gittree.Change{
		{pointer("a", "1"), pointer("b", "1"), pointer("c", "1")},
		{pointer("a", "2"), file("b", "a file now\n"), {Path: "c", Deleted: true}, pointer("old.txt", "3")},
	} {
		commits, err := f.repo.Commit(f.ctx, f.change(changes...))
		f.must(err)
		f.git("update-ref", heads+f.base, commits.Code)
	}
	if got := f.git("ls-tree", f.base, "a"); got != "160000 commit "+strings.Repeat("2", 40)+"\ta" {
		t.Errorf("got %q", got)
	}
}
