package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"
	"pgregory.net/rapid"
)

// looseCommit makes a commit that is on no branch, with the tree of the commit like.
func (f *fixture) looseCommit(message, like string, parents ...string) string {
	f.Helper()
	args := []string{"-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com", "commit-tree", "-m", message, like + "^{tree}"}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	return f.git(args...)
}

func TestCompareFollowsABranchAndItsBase(t *testing.T) {
	f := start(t)
	fork := f.remote.Branches()[f.base]
	if got, err := f.repo.Compare(f.ctx, f.base, fork); err != nil || got.Behind || got.MergeBase != fork || len(got.Commits) > 0 {
		t.Errorf("got %+v, %v", got, err)
	}
	ours := f.pushed()
	theirs, err := f.remote.Push("maintainer", ourBranch, map[string]string{"mine.txt": "mine\n"})
	f.must(err)
	moved, err := f.remote.Push("maintainer", f.base, map[string]string{"later.txt": "later\n"})
	f.must(err)

	got, err := f.repo.Compare(f.ctx, f.base, theirs)
	if err != nil || got.MergeBase != fork || got.BaseHead != moved || !got.Behind || len(got.Commits) != 3 {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i, sha := range []string{ours.Code, ours.Head, theirs} {
		c := got.Commits[i]
		if fmt.Sprint(c.SHA, " ", c.Tree, " ", c.Parents, " ", c.At.Unix()) != f.git("log", "-1", "--format=%H %T [%P] %ct", sha) || c.HoldsCI != (sha == ours.Head) {
			t.Errorf("commit %d is %+v", i, c)
		}
	}

	update := f.change(file("fix.txt", "fixed\n"), file("mine.txt", "mine\n"))
	update.Parent, update.Merge = theirs, moved
	merged, err := f.repo.Commit(f.ctx, update)
	f.must(err)
	f.must(f.repo.MoveBranch(f.ctx, ourBranch, theirs, merged.Head))
	got, err = f.repo.Compare(f.ctx, f.base, merged.Head)
	if err != nil || got.MergeBase != moved || got.Behind || len(got.Commits) != 5 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if merge, hold := got.Commits[3], got.Commits[4]; !slices.Equal(merge.Parents, []string{theirs, moved}) || !hold.HoldsCI || !merged.Verified {
		t.Errorf("got %+v and %+v", merge, hold)
	}
}

func TestOnlyAnEmptyCommitWithOurMessageHoldsCI(t *testing.T) {
	f := start(t)
	fork, ours := f.remote.Branches()[f.base], f.pushed()
	moved, err := f.remote.Push("maintainer", f.base, map[string]string{"later.txt": "later\n"})
	f.must(err)
	onFork := f.looseCommit(holdMessage, fork, fork)
	for name, c := range map[string]struct {
		head string
		want int
	}{
		"a rebased copy":        {f.looseCommit(holdMessage, ours.Code, ours.Code), 1},
		"on the merge base":     {onFork, 1},
		"on an older base":      {f.looseCommit("Merge", moved, onFork, moved), 1},
		"amended with a change": {f.looseCommit(holdMessage, moved, ours.Code), 0},
		"a merge":               {f.looseCommit(holdMessage, ours.Code, ours.Code, moved), 0},
		"a person's empty one":  {f.looseCommit("[skip ci] Wait", ours.Code, ours.Code), 0},
		"one that quotes it":    {f.looseCommit("Wait\n\n"+holdMessage, ours.Code, ours.Code), 0},
	} {
		got, err := f.repo.Compare(f.ctx, f.base, c.head)
		if holds := slices.DeleteFunc(got.Commits, func(r Revision) bool { return !r.HoldsCI }); err != nil || len(holds) != c.want {
			t.Errorf("%s: got %+v, %v", name, holds, err)
		}
	}
}

func TestALongBranchIsPagedUpToALimit(t *testing.T) {
	f := start(t)
	chain := []string{f.remote.Branches()[f.base]}
	for i := range MaxPullCommits + 1 {
		chain = append(chain, f.looseCommit(fmt.Sprint(i), chain[0], chain[i]))
	}
	got, err := f.repo.Compare(f.ctx, f.base, chain[MaxPullCommits])
	if err != nil || !slices.EqualFunc(got.Commits, chain[1:MaxPullCommits+1], func(r Revision, sha string) bool { return r.SHA == sha }) {
		t.Errorf("got %d commits, %v", len(got.Commits), err)
	}
	_, err = f.repo.Compare(f.ctx, f.base, chain[MaxPullCommits+1])
	f.wantRefusal(err, "250 at most")
}

func TestAComparisonThatCannotBeMadeIsAnError(t *testing.T) {
	f := start(t)
	head := f.remote.Branches()[f.base]
	if _, err := f.repo.Compare(f.ctx, "gone", head); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	f.answer("/compare/", http.StatusNotFound, always(`{"message":"No common ancestor between main and topic."}`))
	_, err := f.repo.Compare(f.ctx, f.base, head)
	f.wantRefusal(err, "no history")
	for _, reply := range []string{`{}`, `{"total_commits":1,"commits":[],"merge_base_commit":{"sha":"` + head + `"}}`} {
		f.answer("/compare/", http.StatusOK, always(reply))
		if got, err := f.repo.Compare(f.ctx, f.base, head); err == nil || !strings.Contains(err.Error(), "incomplete") {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestParentsComeFirstWhateverTheDates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var commits []*github.RepositoryCommit
		for i := range rapid.IntRange(1, 8).Draw(t, "commits") {
			c := &github.RepositoryCommit{SHA: new(fmt.Sprint(i))}
			for _, parent := range rapid.SliceOfN(rapid.IntRange(-1, i-1), 1, 2).Draw(t, "parents") {
				c.Parents = append(c.Parents, &github.Commit{SHA: new(fmt.Sprint(parent))})
			}
			commits = append(commits, c)
		}
		if !slices.Equal(parentsFirst(commits), commits) {
			t.Fatal("a sound order was changed")
		}
		placed := map[string]bool{"-1": true}
		for _, c := range parentsFirst(rapid.Permutation(commits).Draw(t, "order")) {
			if placed[c.GetSHA()] || slices.ContainsFunc(c.Parents, func(p *github.Commit) bool { return !placed[p.GetSHA()] }) {
				t.Fatalf("%s came twice, or before a parent", c.GetSHA())
			}
			placed[c.GetSHA()] = true
		}
		if len(placed) != len(commits)+1 {
			t.Fatal("a commit was lost")
		}
	})
}

func TestSubjectsArePeoplesOwn(t *testing.T) {
	f := start(t)
	commit := func(message, name string, account any, parents int) map[string]any {
		return map[string]any{
			"commit": map[string]any{"message": message, "author": map[string]any{"name": name}},
			"author": account, "parents": make([]struct{}, parents),
		}
	}
	list, err := json.Marshal(append([]any{
		commit("fix: round once\r\n\r\nWhy.", "maintainer", nil, 1),
		commit("Merge branch 'main'", "maintainer", nil, 2),
		commit("Bump x", "updater[bot]", nil, 1),
		commit("Bump y", "Updater", map[string]any{"type": "Bot"}, 1),
		commit("", "maintainer", nil, 1),
		commit("x"+strings.Repeat("é", maxSubjectBytes), "maintainer", nil, 0),
	}, slices.Repeat([]any{commit("docs: older", "maintainer", nil, 1)}, maxSubjects)...))
	f.must(err)
	f.answer("/commits", http.StatusOK, always(string(list)))
	got, err := f.repo.Subjects(f.ctx, f.remote.Branches()[f.base])
	if want := []string{"fix: round once", "x" + strings.Repeat("é", maxSubjectBytes/2-1), "docs: older"}; err != nil || len(got) != maxSubjects || !slices.Equal(got[:3], want) {
		t.Errorf("got %q, %v", got, err)
	}
}
