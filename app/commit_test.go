package app

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/gittree"
)

func TestAHeldCommitIsSignedAndStartsNoCI(t *testing.T) {
	f := start(t)
	change := f.change(file("fix.txt", "fixed\n"))
	_, err := f.remote.Push("maintainer", f.base, map[string]string{"later.txt": "the base moved\n"})
	f.must(err)
	ciRuns := len(f.remote.CIRuns())
	requests := f.watch(http.MethodPost, "/git/commits")
	commits, err := f.repo.Commit(f.ctx, change)
	f.must(err)
	f.must(f.repo.CreateBranch(f.ctx, ourBranch, commits.Head))

	want := fmt.Sprintf("%s %s [skip ci] Hold CI until a maintainer has read the diff\n%[1]s %[3]s Round once", change.WantTree, commits.Code, change.Parent)
	if got := f.git("log", "-2", "--format=%T %P %s", commits.Head); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if !commits.Verified || !f.remote.Verified(commits.Code) || !f.remote.Verified(commits.Head) || len(f.remote.CIRuns()) != ciRuns {
		t.Errorf("got %+v and CI runs %v", commits, f.remote.CIRuns())
	}
	for _, request := range *requests {
		if len(request) != 3 {
			t.Errorf("sent more than message, tree and parents: %v", request)
		}
	}
	if got := fmt.Sprint(f.calls("git/create-blob"), f.calls("git/create-tree"), len(*requests)); got != "0 1 2" {
		t.Errorf("blob, tree and commit calls: %s", got)
	}
}

func TestAnUnsignedCommitIsReported(t *testing.T) {
	f := start(t)
	change := f.change(file("fix.txt", "fixed\n"))
	change.HoldCI = false
	f.answer("/git/commits", 201, always(`{"sha":"c0ffee","tree":{"sha":"`+change.WantTree+`"},"verification":{"verified":false}}`))
	if got, err := f.repo.Commit(f.ctx, change); err != nil || got != (Commits{Code: "c0ffee", Head: "c0ffee"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryKindOfChangeArrivesInFewCalls(t *testing.T) {
	f := start(t)
	changes := []gittree.Change{
		file("dir", "a file where a folder was\n"),
		{Path: "dir/only.txt", Deleted: true},
		{Path: "old.txt", Deleted: true},
		file("old.txt/new.txt", "\ufeffa folder where a file was\r\n"),
		{Path: "run.sh", Mode: gittree.Executable, Content: []byte("#!/bin/sh\n")},
		{Path: "link", Mode: gittree.Symlink, Content: []byte("README.md")},
		{Path: "third_party/lib", Mode: gittree.Submodule, Content: []byte(strings.Repeat("1a", 20))},
		file("空 #1.txt", ""),
		file("latin1.txt", "caf\xe9"), file("nul.txt", "a\x00b"), file("large.txt", strings.Repeat("x", maxInlineBytes+1)),
	}
	for i := range entriesPerTree {
		changes = append(changes, file(fmt.Sprintf("many/%d.txt", i), "same\n"))
	}
	_, err := f.repo.Commit(f.ctx, f.change(changes...))
	f.must(err)
	if got := fmt.Sprint(f.calls("git/create-blob"), f.calls("git/create-tree"), len(f.hub.Tokens())); got != "3 2 1" {
		t.Errorf("blob calls, tree calls and tokens: %s", got)
	}
}

func TestAnyBytesArriveUnchanged(t *testing.T) {
	f := start(t)
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\r\n", "\x00", "\xff", "\ufeff", "\u2028", "\ufffd", "\xed\xa0\x80", `\u0041`}))
	contents := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(parts []string) string { return strings.Join(parts, "") })
	var changes []gittree.Change
	for seed := range 40 {
		changes = append(changes, file(fmt.Sprint(seed), contents.Example(seed)))
	}
	_, err := f.repo.Commit(f.ctx, f.change(changes...))
	f.must(err)
}

func TestAnUntestedTreeIsNeverCommitted(t *testing.T) {
	f := start(t)
	change := f.change(file("fix.txt", "fixed\n"))
	change.Changes = []gittree.Change{file("fix.txt", "something else\n")}
	_, err := f.repo.Commit(f.ctx, change)
	f.wantRefusal(err, "was tested")
	if n := f.calls("git/create-commit"); n > 0 {
		t.Errorf("%d commits were made", n)
	}
}

func TestOnlyTheHoldCommitMayHoldACIMarker(t *testing.T) {
	f := start(t)
	change := f.change(file("fix.txt", "fixed\n"))
	for _, marker := range []string{"[skip ci]", "[CI Skip]", "[no ci]", "[skip actions]", "[actions skip]", "\n\nskip-checks: true"} {
		change.Message = "Round once " + marker
		_, err := f.repo.Commit(f.ctx, change)
		f.wantRefusal(err, "marker")
		for _, draft := range []Draft{{Branch: ourBranch, Title: marker}, {Branch: ourBranch, Body: marker}} {
			_, err = f.repo.CreateDraft(f.ctx, draft)
			f.wantRefusal(err, "marker")
		}
	}
}

func TestAnOversizedFileIsRefusedAtOnce(t *testing.T) {
	f := start(t)
	_, err := f.repo.Commit(f.ctx, Commit{Changes: []gittree.Change{{Path: "huge", Content: make([]byte, MaxFileBytes+1)}}})
	f.wantRefusal(err, "40 MiB")
}
