package fakehub

import (
	"fmt"
	"testing"
)

func TestThreadsFollowTheHead(t *testing.T) {
	w := newWorld(t)
	pull := w.pullWith("README.md", "one\ntwo\nthree\nfour\n")
	succeed(w.repo.Review("maintainer", pull, "changes_requested", "",
		Inline{Path: "README.md", Line: 1, Body: "a"},
		Inline{Path: "README.md", StartLine: 3, Line: 4, Body: "b"},
		Inline{Path: "README.md", Line: 1, OnRemovedLine: true, Body: "c"}))
	w.get(repoAPI+"/pulls/1/comments").has("*.line", "1,4,1").has("*.side", "RIGHT,RIGHT,LEFT").want(200, `"@@ -1 +1,4 @@\n-hello\n+one"`)
	w.push("topic", "README.md", "1\ntwo\nnew\nthree\nfour\nfive\n")
	w.get(repoAPI+"/pulls/1/comments").has("*.line", "<nil>,5,1").has("*.start_line", "<nil>,4,<nil>").has("*.original_line", "1,4,1")

	refused(t, w.repo.Review("maintainer", pull, "commented", "", Inline{Path: "src/a.go", Line: 1}), "does not change")
	refused(t, w.repo.Review("maintainer", pull, "commented", "", Inline{Path: "README.md", Line: 7}), "no line 7")
	refused(t, w.repo.Review(BotLogin, pull, "approved", ""), "author")
}

func TestRepliesAndReactions(t *testing.T) {
	w := newWorld(t)
	pull := w.pullWith("a", "a\n")
	succeed(w.repo.Review("maintainer", pull, "commented", "", Inline{Path: "a", Line: 1, Body: "Why?"}))
	thread, body, eyes := w.repo.Threads(pull)[0].ID, object{"body": "Because"}, object{"content": "eyes"}
	replies := func(id any) string { return fmt.Sprint(repoAPI, "/pulls/1/comments/", id, "/replies") }
	reply := w.post(replies(thread), body).want(201).has("in_reply_to_id", fmt.Sprint(thread)).text("id")
	equal(t, textAt(w.last("pull_request_review_comment.created"), "sender.login"), BotLogin)
	w.post(replies(reply), body).want(422)
	w.post(replies(7), body).want(404)

	comment := must(w.repo.Conversation(pull).Comment("maintainer", "Hello"))
	for _, path := range []string{fmt.Sprint("/pulls/comments/", thread), fmt.Sprint("/issues/comments/", comment)} {
		path = repoAPI + path + "/reactions"
		w.permitted("issues", "write").post(path, eyes).want(403)
		w.permitted("pull_requests", "write").post(path, eyes).want(201)
		w.post(path, eyes).want(200)
		w.post(path, object{"content": "shrug"}).want(422)
	}
	equal(t, w.repo.Threads(pull), []Thread{{thread, "a", 1, []Comment{{thread, "maintainer", "Why?", 0, []string{"eyes"}}, {number(reply), BotLogin, "Because", 0, nil}}}})
	equal(t, w.repo.Conversation(pull).Comments()[0].Reactions, []string{"eyes"})
}

func TestResolvedThreadsArePagedAndAreNoWrite(t *testing.T) {
	w := newWorld(t)
	pull, inline := w.pullWith("a", "a\n"), Inline{Path: "a", Line: 1, Body: "Why?"}
	succeed(w.repo.Review("maintainer", pull, "commented", "", inline, inline, inline))
	third := w.repo.Threads(pull)[2].ID
	succeed(w.repo.ResolveThread(third))
	before := len(w.hub.Requests())
	ask := func(c client, after any) answer {
		return c.post("/api/graphql", object{"variables": object{"owner": "octo-org", "number": pull, "after": after}, "query": `
			query reviewThreads($owner: String!, $number: Int!, $after: String) { repository(owner: $owner, name: "widgets") { pullRequest(number: $number) {
			reviewThreads(first: 2, after: $after) { pageInfo { hasNextPage endCursor } nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } } } } } }`})
	}
	const at = "data.repository.pullRequest.reviewThreads."
	cursor := ask(w.client, nil).has(at+"nodes.*.isResolved", "false,false").has(at+"pageInfo.hasNextPage", "true").text(at + "pageInfo.endCursor")
	ask(w.client, cursor).has(at+"nodes.*.isResolved", "true").has(at+"pageInfo.hasNextPage", "false").want(200, fmt.Sprintf(`"%d"`, third))
	ask(w.permitted("contents", "write"), nil).has("errors.*.type", "FORBIDDEN")
	w.swap(w.repo, "new", zeroSHA, w.base, false)
	w.do("PATCH", repoAPI+"/pulls/1", object{"body": "Better"}).want(200).has("title", "Fix").has("body", "Better")
	var writes []bool
	for _, request := range w.hub.Requests()[before:] {
		writes = append(writes, request.Write)
	}
	equal(t, writes, []bool{false, false, false, false, true, true})
}

func TestOnlyCollaboratorsAreAskedToReview(t *testing.T) {
	w := newWorld(t)
	pull := w.pullWith("a", "a\n")
	w.repo.Grant("maintainer", "write")
	ask := func(login string) answer {
		return w.post(repoAPI+"/pulls/1/requested_reviewers", object{"reviewers": []string{login}})
	}
	ask("outsider").want(422, "collaborators")
	ask(BotLogin).want(422, "author")
	ask("maintainer").want(201)
	equal(t, w.repo.Pulls()[0].Reviewers, []string{"maintainer"})
	succeed(w.repo.Review("maintainer", pull, "approved", ""))
	equal(t, len(w.repo.Pulls()[0].Reviewers), 0)
}
