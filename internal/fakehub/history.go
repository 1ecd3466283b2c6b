package fakehub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const maxUnpagedComparison = 250

// resolve finds the commit that a branch's name or a full id stands for.
func (r *Repo) resolve(name string) (commit, bool) {
	branches := r.git.branches()
	name = strings.TrimPrefix(name, r.headLabel(""))
	return r.git.commit(cmp.Or(branches[name], branches[strings.TrimPrefix(strings.TrimPrefix(name, "refs/"), "heads/")], name))
}

// history lists the commits that rev-list selects, parents before their children.
func (g *bareRepo) history(selection ...string) ([]string, error) {
	listed, err := g.run(nil, slices.Concat([]string{"rev-list", "--date-order", "--reverse"}, selection, []string{"--"})...)
	return strings.Fields(listed), err
}

// commitsIn is history with each commit read.
func (g *bareRepo) commitsIn(selection ...string) ([]commit, error) {
	listed, err := g.history(selection...)
	commits := make([]commit, len(listed))
	for n, sha := range listed {
		commits[n], _ = g.commit(sha)
	}
	return commits, err
}

func listCommits(c *call) reply {
	head, exists := c.repo.resolve(cmp.Or(c.query("sha"), c.repo.defaultBranch))
	if !exists {
		return notFound()
	}
	commits, err := c.repo.git.history(head.sha)
	if err != nil {
		return broken(err)
	}
	slices.Reverse(commits)
	return paged(c, commits, c.repo.listedCommitJSON)
}

// compare leaves out the changed files.
func compare(c *call) reply {
	r := c.repo
	baseName, headName, _ := strings.Cut(c.args[0], "...")
	base, hasBase := r.resolve(baseName)
	head, hasHead := r.resolve(headName)
	if !hasBase || !hasHead {
		return notFound()
	}
	mergeBase, err := r.git.run(nil, "merge-base", base.sha, head.sha)
	if err != nil {
		return failure(http.StatusNotFound, fmt.Sprintf("No common ancestor between %s and %s.", baseName, headName))
	}
	ahead, err := r.git.history(base.sha + ".." + head.sha)
	if err != nil {
		return broken(err)
	}
	behind, err := r.git.countCommits(head.sha, base.sha)
	if err != nil {
		return broken(err)
	}
	var answer reply
	if c.query("page") != "" || c.query("per_page") != "" {
		answer = paged(c, ahead, r.listedCommitJSON)
	} else {
		answer = found(rendered(ahead[max(0, len(ahead)-maxUnpagedComparison):], r.listedCommitJSON))
	}
	span := "/compare/" + base.sha + "..." + head.sha
	answer.body = merge(addresses(r.apiURL(span), "diff patch permalink"), object{
		"html_url": r.webURL(span), "base_commit": r.listedCommitJSON(base.sha), "merge_base_commit": r.listedCommitJSON(mergeBase),
		"status": standing(len(ahead) > 0, behind > 0), "ahead_by": len(ahead), "behind_by": behind, "total_commits": len(ahead), "commits": answer.body,
	})
	return answer
}

func standing(ahead, behind bool) string {
	switch {
	case ahead && behind:
		return "diverged"
	case ahead:
		return "ahead"
	case behind:
		return "behind"
	}
	return "identical"
}

// listedCommitJSON wraps git's commit in GitHub's, which knows the accounts.
func (r *Repo) listedCommitJSON(sha string) object {
	c, _ := r.git.commit(sha)
	inner := r.commitJSON(c)
	listed := merge(addresses(r.apiURL("/commits/", sha), "comments"), object{
		"sha": sha, "node_id": inner["node_id"], "html_url": inner["html_url"], "parents": inner["parents"], "commit": inner,
		"author": r.hub.accountOf(c.author), "committer": r.hub.accountOf(c.committer),
	})
	for _, outer := range []string{"sha", "node_id", "html_url", "parents"} {
		delete(inner, outer)
	}
	inner["comment_count"] = 0
	return listed
}

// accountOf is null for an address that belongs to no account.
func (h *Hub) accountOf(p person) any {
	if p.Email == h.webFlow().Email {
		return h.userJSON("web-flow")
	}
	if p.Email == h.person(BotLogin).Email {
		return h.userJSON(BotLogin)
	}
	if login, known := strings.CutSuffix(p.Email, emailOf("")); known {
		return h.userJSON(login)
	}
	return nil
}
