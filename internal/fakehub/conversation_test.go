package fakehub

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestCommentsArePagedAndFiltered(t *testing.T) {
	w := newWorld(t)
	issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
	for n := range 101 {
		must(issue.Comment("outsider", fmt.Sprint(n)))
	}
	const path = repoAPI + "/issues/1/comments"
	equal(t, strings.Count(w.get(path).want(200).text("*.body"), ",")+1, 30)
	first := w.get(path + "?per_page=500").want(200)
	next := regexp.MustCompile(`<([^>]*/repositories/[^>]*)>; rel="next"`).FindStringSubmatch(first.header.Get("Link"))[1]
	last := w.get(next).want(200).has("*.body", "100")
	equal(t, strings.Contains(last.header.Get("Link"), "next"), false)
	w.get(path+"?page=9223372036854775807").want(200).has("*.body", "")

	succeed(issue.EditComment(issue.Comments()[3].ID, "edited"))
	recent := w.get(path+"?since="+last.text("*.created_at")).want(200).has("*.body", "edited,100")
	equal(t, recent.header.Get("Link"), "")
	w.get(path + "?since=yesterday").want(422)
}

func TestAppComments(t *testing.T) {
	w := newWorld(t)
	issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
	const path = repoAPI + "/issues/1/comments"
	id := w.post(path, object{"body": strings.Repeat("語", 65536)}).want(201).
		has("user.login", BotLogin).has("user.type", "Bot").has("performed_via_github_app.slug", AppSlug).text("id")
	edit := func(body string) answer { return w.do("PATCH", repoAPI+"/issues/comments/"+id, object{"body": body}) }
	w.post(path, object{"body": strings.Repeat("x", 65537)}).want(422, "too long")
	edit(strings.Repeat("x", 65537)).want(422, "too long")
	edit("Done").want(200)
	equal(t, issue.Comments(), []Comment{{number(id), BotLogin, "Done", 1, nil}})

	succeed(issue.DeleteComment(number(id)))
	edit("Again").want(404)
	w.post(repoAPI+"/issues/2/comments", object{"body": "Lost"}).want(404)
}

func TestPullRequestRefusals(t *testing.T) {
	w := newWorld(t)
	w.branch("fix", w.commit(w.base, "Fix", nil)).want(201)
	w.branch("same", w.base).want(201)
	open := func(c client, change object) answer {
		return c.post(repoAPI+"/pulls", merge(object{"title": "Fix", "head": "fix", "base": "main", "draft": true}, change))
	}
	open(w.client, object{"head": "absent"}).want(422).has("errors.*.field", "head")
	open(w.client, object{"base": "absent"}).want(422).has("errors.*.field", "base")
	open(w.client, object{"head": "same"}).want(422, "No commits between main and same")
	open(w.client, object{"body": strings.Repeat("x", 65537)}).want(422, "body is too long")
	open(w.client, object{"title": strings.Repeat("x", 257)}).want(422, "title is too long")
	open(w.permitted("pull_requests", "write"), nil).want(422, "not all refs are readable")
	w.repo.DisallowDrafts()
	open(w.client, nil).want(422, "Draft pull requests are not supported").has("errors", "<nil>")
	equal(t, len(w.repo.Pulls()), 0)

	open(w.client, object{"draft": false, "head": "octo-org:fix"}).want(201)
	open(w.client, object{"draft": false}).want(422, "A pull request already exists for octo-org:fix.")
}

func TestPullRequestFollowsItsBranchWhileOpen(t *testing.T) {
	w := newWorld(t)
	must(w.repo.OpenIssue("outsider", "Bug", ""))
	w.branch("fix", w.commit(w.base, "Fix", nil)).want(201)
	w.post(repoAPI+"/pulls", object{"title": "Fix", "body": "Why", "head": "fix", "base": "main", "draft": true}).want(201).has("number", "2")
	head := must(w.repo.Push("maintainer", "fix", map[string]string{"a": "a"}))
	w.get(repoAPI+"/pulls/2").want(200).has("head.sha", head).has("draft", "true").has("user.login", BotLogin)
	w.get(repoAPI + "/pulls/1").want(404)

	succeed(w.repo.MarkReady("maintainer", 2))
	succeed(w.repo.ClosePull("maintainer", 2))
	must(w.repo.Push("maintainer", "fix", map[string]string{"a": "b"}))
	equal(t, w.repo.Pulls(), []Pull{{2, "Fix", "Why", "fix", "main", head, false, false, false, w.hub.URL + "/octo-org/widgets/pull/2", nil}})

	equal(t, must(w.repo.OpenPull("maintainer", "fix", "Again")), 3)
	for query, numbers := range map[string]string{
		"": "3", "state=closed": "2", "state=all&head=Octo-Org:fix": "3,2", "head=octo-org:other": "", "head=other": "3", "base=other": "",
	} {
		w.get(repoAPI+"/pulls?"+query).want(200).has("*.number", numbers)
	}
}

func TestCheckRuns(t *testing.T) {
	w := newWorld(t)
	create := func(change object) answer {
		return w.post(repoAPI+"/check-runs", merge(object{"name": "Proof", "head_sha": w.base, "conclusion": "success"}, change))
	}
	create(object{"head_sha": w.tree}).want(422, "No commit found")
	create(object{"conclusion": "fine"}).want(422)
	create(object{"output": object{"title": "T", "summary": strings.Repeat("x", 65536)}}).want(422, "too long")
	create(object{"external_id": "a", "output": object{"title": "T", "summary": "S", "text": "X"}}).want(201)
	equal(t, w.repo.Checks(), []Check{{w.base, "Proof", "completed", "success", "T", "S", "X", "a", nil}})
	create(object{"output": object{"title": "T", "summary": "S", "annotations": []object{{"path": "a.go"}}}}).want(422)

	create(object{"external_id": "b"}).want(201)
	create(object{"external_id": "c", "name": "Other"}).want(201)
	create(object{"external_id": "d", "head_sha": w.commit(w.base, "Next", nil)}).want(201)
	list := repoAPI + "/commits/" + w.base + "/check-runs"
	w.get(list).want(200).has("check_runs.*.external_id", "c,b")
	w.get(list+"?filter=all&check_name=Proof").want(200).has("check_runs.*.external_id", "b,a").has("total_count", "2")
}
