package fakehub

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

func listPulls(c *call) reply {
	state, base := cmp.Or(c.query("state"), "open"), c.query("base")
	// GitHub ignores a head that lacks its owner.
	owner, head, byHead := strings.Cut(c.query("head"), ":")
	pulls := slices.DeleteFunc(c.repo.pulls(), func(p *pull) bool {
		return state != "all" && state != p.state() || base != "" && base != p.base ||
			byHead && (head != p.head || !strings.EqualFold(owner, c.repo.installation.account))
	})
	if c.query("direction") != "asc" {
		slices.Reverse(pulls)
	}
	return paged(c, pulls, (*pull).json)
}

// onPull finds the pull request whose number is in the path.
func onPull(next func(*call, *pull) reply) handler {
	return func(c *call) reply {
		p := c.repo.pull(number(c.args[0]))
		if p == nil {
			return notFound()
		}
		return next(c, p)
	}
}

func getPull(_ *call, p *pull) reply { return found(p.json()) }

func updatePull(c *call, p *pull) reply {
	// What the request leaves out stays as it is.
	in := struct{ Title, Body, State string }{p.title, p.body, p.state()}
	switch {
	case !c.decode(&in):
		return badJSON()
	case utf8.RuneCountInString(in.Title) > maxTitleCharacters:
		return tooLong("Issue", "title", maxTitleCharacters)
	case utf8.RuneCountInString(in.Body) > maxBodyCharacters:
		return tooLong("Issue", "body", maxBodyCharacters)
	case in.State == "closed" && p.open():
		p.close(BotLogin)
	case in.State == "open" && !p.open():
		if err := p.reopen(BotLogin); err != nil {
			return invalid("PullRequest", "state cannot be changed. "+err.Error())
		}
	}
	if in.Title != p.title || in.Body != p.body {
		p.edit(BotLogin, in.Title, in.Body)
	}
	return found(p.json())
}

type pullRequest struct {
	Title, Body, Head, Base string
	Draft                   bool
}

func createPull(c *call) reply {
	var in pullRequest
	if !c.decode(&in) {
		return badJSON()
	}
	if !c.token.may("contents", "read") {
		return invalid("PullRequest", "not all refs are readable (in a private repository the token also needs contents:read)")
	}
	return c.repo.openPull(BotLogin, in)
}

func (r *Repo) openPull(author string, in pullRequest) reply {
	head, branches := strings.TrimPrefix(in.Head, r.headLabel("")), r.git.branches()
	switch {
	case strings.TrimSpace(in.Title) == "":
		return invalidField("PullRequest", "title", "missing_field")
	case utf8.RuneCountInString(in.Title) > maxTitleCharacters:
		return tooLong("Issue", "title", maxTitleCharacters)
	case utf8.RuneCountInString(in.Body) > maxBodyCharacters:
		return tooLong("Issue", "body", maxBodyCharacters)
	case branches[head] == "":
		return invalidField("PullRequest", "head", "invalid")
	case branches[in.Base] == "":
		return invalidField("PullRequest", "base", "invalid")
	case in.Draft && r.noDrafts:
		return unprocessable("Draft pull requests are not supported in this repository.")
	case r.hasOpenPull(head, in.Base):
		return invalid("PullRequest", "A pull request already exists for "+r.headLabel(head)+".")
	}
	commits, err := r.git.countCommits(branches[in.Base], branches[head])
	if err != nil {
		return broken(err)
	}
	if commits == 0 {
		return invalid("PullRequest", "No commits between "+in.Base+" and "+head)
	}
	issue := r.newIssue(author, in.Title, in.Body)
	issue.pull = &pull{Issue: issue, head: head, base: in.Base, draft: in.Draft, commits: commits, lastHead: branches[head]}
	issue.emit("opened", author, nil)
	return created(issue.pull.json())
}

func (p *pull) json() object {
	r := p.repo
	address := r.apiURL("/pulls/", p.Number)
	side := func(branch, sha string) object {
		return object{"label": r.headLabel(branch), "ref": branch, "sha": sha, "repo": r.json(), "user": r.hub.accountJSON(r.installation.account)}
	}
	merging := each(nil, "merge_commit_sha merged_at merged_by")
	if p.merged() {
		merging = object{"merge_commit_sha": p.mergeCommit, "merged_at": p.closedAt, "merged_by": r.hub.userJSON(p.mergedBy)}
	}
	return merge(
		p.conversationJSON(),
		merging,
		addresses(address, "comments commits diff patch review_comment review_comments statuses"),
		each(nil, "auto_merge mergeable"),
		each(0, "additions changed_files deletions"),
		object{
			"node_id": nodeID("PR", p.id), "draft": p.draft, "commits": p.commits, "mergeable_state": "unknown", "issue_url": p.apiURL(),
			"maintainer_can_modify": false, "merged": p.merged(), "review_comments": len(p.reviewComments),
			"requested_reviewers": rendered(p.reviewers, r.hub.userJSON), "requested_teams": []object{},
			"head": side(p.head, p.headSHA()), "base": side(p.base, cmp.Or(r.git.branches()[p.base], zeroSHA)),
			"_links": each(object{"href": address}, "comments commits html issue review_comment review_comments self statuses"),
		},
	)
}
