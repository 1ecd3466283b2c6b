package fakehub

import (
	"fmt"
	"strings"
	"testing"
)

func TestARepositoryThatLeftIsOutOfReach(t *testing.T) {
	for name, leave := range map[string]func(*Repo) error{
		"removed":     (*Repo).Remove,
		"deleted":     (*Repo).Delete,
		"transferred": func(r *Repo) error { return r.Transfer("other-org") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			tokens := tokensPath(w.repo)
			succeed(leave(w.repo))
			w.get(repoAPI).want(404)
			w.asApp().post(tokens, object{"repository_ids": []int64{w.repo.ID}}).want(422)
		})
	}
}

func TestARepositoryComesBack(t *testing.T) {
	w := newWorld(t)
	succeed(w.repo.Remove())
	must(w.repo.OpenIssue("outsider", "Unheard", ""))
	succeed(w.repo.Add())
	equal(t, w.events(), strings.Fields("installation.created installation_repositories.removed installation_repositories.added"))
	w.repo.Suspend()
	w.repo.Unsuspend()
	w.get(repoAPI).want(200)
	succeed(w.repo.Transfer("other-org"))
	moved := w.mint(w.repo, object{})
	moved.get(moved.get(repoAPI).want(301).header.Get("Location")).has("full_name", "other-org/widgets")
}

func TestDeletedAndTransferredIssues(t *testing.T) {
	w := newWorld(t)
	other := must(w.hub.CreateRepo("octo-org/gadgets", Seed{}))
	deleted, moved := must(w.repo.OpenIssue("outsider", "Spam", "")), must(w.repo.OpenIssue("outsider", "Bug", ""))
	comment := must(deleted.Comment("outsider", "More"))
	succeed(deleted.Delete("maintainer"))
	w.post(repoAPI+"/issues/1/comments", object{"body": "Hello"}).want(410)
	w.do("PATCH", fmt.Sprint(repoAPI, "/issues/comments/", comment), object{"body": "Hello"}).want(404)
	refused(t, deleted.Label("maintainer", "bug"), "deleted")

	succeed(moved.Transfer("maintainer", other))
	w.get(w.get(repoAPI+"/issues/2").want(301).header.Get("Location")).has("title", "Bug").has("number", "1")
	w.mint(w.repo, object{"repository_ids": []int64{w.repo.ID}}).get(repoAPI + "/issues/2").want(404)
}
