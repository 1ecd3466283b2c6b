package app

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestOnlyPeopleWithWriteAccessCanWrite(t *testing.T) {
	f := start(t)
	for role, want := range map[string]bool{"read": false, "triage": false, "write": true, "maintain": true, "admin": true} {
		f.remote.Grant("member", role)
		if got, err := f.repo.CanWrite(f.ctx, "member"); err != nil || got != want {
			t.Errorf("%s: got %t, %v", role, got, err)
		}
	}
	f.remote.Grant("helper[bot]", "admin")
	for _, login := range []string{"outsider", "helper[bot]", "", "maintainer/permission?"} {
		if got, err := f.repo.CanWrite(f.ctx, login); err != nil || got {
			t.Errorf("%q: got %t, %v", login, got, err)
		}
	}
}

func TestIssueAndInfoAreLive(t *testing.T) {
	f := start(t)
	f.must(f.issue.Label("maintainer", "draftproof"))
	issue, err := f.repo.Issue(f.ctx, 1)
	if err != nil || !issue.Open || !slices.Equal(issue.Labels, []string{"draftproof"}) {
		t.Errorf("got %+v, %v", issue, err)
	}
	f.must(f.issue.Close("maintainer"))
	if issue, err = f.repo.Issue(f.ctx, 1); err != nil || issue.Open {
		t.Errorf("got %+v, %v", issue, err)
	}
	f.remote.Archive()
	page := f.hub.URL + "/octo-org/widgets"
	want := Info{FullName: "octo-org/widgets", Owner: "octo-org", DefaultBranch: "main", HTMLURL: page, CloneURL: page + ".git", Archived: true}
	if info, err := f.repo.Info(f.ctx); err != nil || info != want {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestCommentsArePaged(t *testing.T) {
	f := start(t)
	for i := range pageSize + 5 {
		_, err := f.issue.Comment("outsider", fmt.Sprint(i))
		f.must(err)
	}
	for range 2 {
		_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
		f.must(err)
	}
	comments, err := f.repo.Comments(f.ctx, 1)
	if err != nil || len(comments) != pageSize+6 {
		t.Fatalf("got %d comments, %v", len(comments), err)
	}
	if c := comments[pageSize]; c.Body != "100" || c.Author != "outsider" || c.Bot || c.CreatedAt.IsZero() || c.UpdatedAt.IsZero() || !comments[pageSize+5].Bot {
		t.Errorf("got %+v", comments[pageSize:])
	}
}

func TestEndlessListsAreRefused(t *testing.T) {
	f := start(t)
	f.answer("/comments", http.StatusOK, always(`[{"body":"`+strings.Repeat("x", maxThreadBytes+1)+`"}]`))
	_, err := f.repo.Comments(f.ctx, 1)
	f.wantRefusal(err, "MiB of text")

	f.intercept = func(r *http.Request) (*http.Response, error) {
		reply, err := http.DefaultTransport.RoundTrip(r)
		f.must(err)
		reply.Header.Set("Link", `<`+f.hub.URL+`/?page=2>; rel="next"`)
		return reply, nil
	}
	_, err = f.repo.Comments(f.ctx, 1)
	f.wantRefusal(err, "more than 3000")
}

func TestAStatusCommentIsEditedInPlaceOrMadeAnew(t *testing.T) {
	f := start(t)
	put := func(id int64, body string) int64 {
		id, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", id, body)
		if got := f.issue.Comments(); err != nil || len(got) != 1 || got[0].ID != id || got[0].Body != body+"\n\n<!-- run:1 -->" {
			t.Fatalf("%s: got %+v, id %d, %v", body, got, id, err)
		}
		return id
	}
	first := put(0, "Made.")
	put(first, "Edited by id.")
	put(0, "Found by marker.")
	f.must(f.issue.DeleteComment(first))
	put(first, "Made anew.")
	put(first, "Found although the id is stale.")
}

func TestAPastedOrQuotedMarkerIsNotOurComment(t *testing.T) {
	f := start(t)
	for _, author := range []string{"outsider", "helper[bot]"} {
		_, err := f.issue.Comment(author, "Mine!\n\n<!-- run:1 -->")
		f.must(err)
	}
	_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:2", 0, "The test printed `<!-- run:1 -->`.")
	f.must(err)
	_, err = f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
	got := f.issue.Comments()
	if err != nil || len(got) != 4 || slices.ContainsFunc(got, func(c fakehub.Comment) bool { return c.Edits > 0 }) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnsendableCommentsAreRefusedAtOnce(t *testing.T) {
	f := start(t)
	_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, strings.Repeat("x", MaxTextBytes))
	f.wantRefusal(err, "bytes long")
	_, err = f.repo.PutComment(f.ctx, Place{Number: 1}, "--> @octocat", 0, "Working.")
	f.wantRefusal(err, "cannot mark")
}
