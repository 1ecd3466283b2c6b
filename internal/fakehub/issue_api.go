package fakehub

import "net/url"

// permission is what a token needs to reach the issue and its comments.
func (i *Issue) permission() string {
	if i.pull != nil {
		return "pull_requests"
	}
	return "issues"
}

// onIssue finds the issue whose number is in the path.
func onIssue(next func(*call, *Issue) reply) handler {
	return func(c *call) reply {
		issue := c.repo.issue(number(c.args[0]))
		if issue == nil {
			return notFound()
		}
		if issue.gone {
			return c.needing("issues", issue.goneReply)
		}
		return c.needing(issue.permission(), func(c *call) reply { return next(c, issue) })
	}
}

func getIssue(c *call, issue *Issue) reply { return c.withHTML(issue.json()) }

func (i *Issue) apiURL() string { return i.repo.apiURL("/issues/", i.Number) }

func (i *Issue) webURL() string {
	if i.pull != nil {
		return i.repo.webURL("/pull/", i.Number)
	}
	return i.repo.webURL("/issues/", i.Number)
}

// conversationJSON has the fields that issues and pull requests share.
func (i *Issue) conversationJSON() object {
	return merge(each(nil, "assignee milestone active_lock_reason"), object{
		"id": i.id, "node_id": nodeID("I", i.id), "number": i.Number, "title": i.title, "body": orNull(i.body),
		"state": i.state(), "locked": false, "labels": rendered(i.labels, i.repo.labelJSON), "assignees": []object{}, "comments": len(i.comments),
		"user": i.repo.hub.userJSON(i.author), "author_association": i.repo.association(i.author),
		"created_at": i.createdAt, "updated_at": i.updatedAt, "closed_at": orNull(i.closedAt), "html_url": i.webURL(),
	})
}

func (i *Issue) json() object {
	issue := merge(i.conversationJSON(), addresses(i.apiURL(), "comments events labels"),
		object{"repository_url": i.repo.apiURL(), "reactions": reactionsJSON(i.apiURL(), nil)})
	if i.pull != nil {
		issue["pull_request"] = merge(addresses(i.repo.apiURL("/pulls/", i.Number), "diff patch"), object{"html_url": i.webURL()})
	}
	return issue
}

func (r *Repo) labelJSON(name string) object {
	id := r.hub.idOf("label", name)
	return merge(each(nil, "description archived_at archived_by"), object{
		"id": id, "node_id": nodeID("LA", id), "name": name, "color": "ededed", "default": false,
		"url": r.apiURL("/labels/", url.PathEscape(name)),
	})
}
