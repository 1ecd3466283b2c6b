package fakehub

import (
	"strings"
	"testing"
)

func TestMergeMethods(t *testing.T) {
	for method, want := range map[string]struct {
		distinct string
		marked   bool
	}{"merge": {"false,false,true", true}, "squash": {"true", true}, "rebase": {"true", false}} {
		t.Run(method, func(t *testing.T) {
			w := newWorld(t)
			issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
			pull := w.pullWith("a", "a\n")
			succeed(w.repo.EditPull("maintainer", pull, "Fixes #1"))
			fix := w.repo.Branches()["topic"]
			hold := w.commit(fix, "Wait [skip ci]", object{"tree": must(w.repo.Git("rev-parse", fix+"^{tree}"))})
			w.swap(w.repo, "topic", fix, hold, false)
			equal(t, textAt(w.last("pull_request.synchronize"), "sender.login"), BotLogin)
			w.push("main", "b", "b\n")

			succeed(w.repo.Merge("maintainer", pull, method))
			equal(t, must(w.repo.Git("ls-tree", "--name-only", "main")), "README.md\na\nb\nsrc")
			equal(t, textAt(w.last("push"), "commits.*.distinct"), want.distinct)
			equal(t, strings.Contains(textAt(w.last("push"), "commits.*.message"), "[skip ci]"), want.marked)
			equal(t, textAt(w.last("pull_request.closed"), "pull_request.merged"), "true")
			equal(t, w.repo.Pulls()[0].HeadSHA, hold)
			refused(t, issue.Close("maintainer"), "already closed")
			refused(t, w.repo.ReopenPull("maintainer", pull), "was merged")
		})
	}
}

func TestConflictsAndDraftsAreNotMerged(t *testing.T) {
	w := newWorld(t)
	w.push("topic", "a", "ours\n")
	main := w.push("main", "a", "theirs\n")
	w.post(repoAPI+"/pulls", object{"title": "Fix", "head": "topic", "base": "main", "draft": true}).want(201)
	refused(t, w.repo.Merge("maintainer", 1, "merge"), "draft")
	succeed(w.repo.MarkReady("maintainer", 1))
	for _, method := range []string{"merge", "squash", "rebase"} {
		refused(t, w.repo.Merge("maintainer", 1, method), "conflict")
	}
	equal(t, w.repo.Branches()["main"], main)
}

func TestCompareAndListCommits(t *testing.T) {
	w := newWorld(t)
	first, second := w.push("topic", "a", "1"), w.push("topic", "a", "2")
	moved := w.push("release/語", "b", "b")
	const base = repoAPI + "/compare/release/%E8%AA%9E..."
	page := w.get(base+second+"?per_page=1").has("status", "diverged").has("behind_by", "1").has("total_commits", "2").
		has("merge_base_commit.sha", w.base).has("base_commit.sha", moved).has("commits.*.sha", first)
	next, _, _ := strings.Cut(strings.TrimPrefix(page.header.Get("Link"), "<"), ">")
	w.get(next).has("commits.*.sha", second)
	merged := w.commit(second, "Merge", object{"parents": []string{second, moved}})
	w.get(base+merged).has("status", "ahead").has("commits.*.sha", first+","+second+","+merged)
	w.get(base + "absent").want(404)

	listed := w.get(repoAPI+"/commits?sha="+merged).has("*.author.type", "Bot,User,User,User,User")
	dates := strings.Split(listed.text("*.commit.committer.date"), ",")
	for n := range dates[1:] {
		if dates[n] <= dates[n+1] {
			t.Errorf("the commits' dates do not rise: %v", dates)
		}
	}
}

func TestDeletingABranchClosesItsPullsAndKeepsItsCommits(t *testing.T) {
	w := newWorld(t)
	pull, head := w.pullWith("a", "a\n"), w.repo.Branches()["topic"]
	w.push("stacked", "b", "b\n")
	w.post(repoAPI+"/pulls", object{"title": "More", "head": "stacked", "base": "topic"}).want(201)
	w.get(repoAPI+"/pulls?base=topic").has("*.number", "2")
	w.swap(w.repo, "topic", head, zeroSHA, false)
	w.get(repoAPI+"/pulls?state=closed").has("*.number", "2,1")
	refused(t, w.repo.ReopenPull("maintainer", pull), "deleted")

	clone := &bareRepo{program: w.hub.gitPath, dir: t.TempDir()}
	must(clone.run(nil, "init", "--bare"))
	must(clone.run(nil, "fetch", "--depth=1", strings.Replace(w.repo.webURL(), "://", "://x-access-token:"+w.token+"@", 1), head))
}

func TestTheAppCannotBringInAWorkflowChange(t *testing.T) {
	w := newWorld(t)
	w.branch("topic", w.base).want(201)
	main := w.push("main", ".github/workflows/ci.yml", "on: push\n")
	tree := object{"tree": must(w.repo.Git("rev-parse", "main^{tree}"))}
	w.swap(w.repo, "topic", w.base, main, false).want(200, "`.github/workflows/ci.yml` without `workflows` permission")
	equal(t, w.repo.Branches()["topic"], w.base)
	w.branch("smuggled", w.commit(w.base, "Copy", tree)).want(422, "`workflows` permission")
	w.branch("fresh", w.commit(main, "Fix", tree)).want(201)
}
