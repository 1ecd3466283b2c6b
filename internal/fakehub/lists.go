package fakehub

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The lists that a client polls.

func listIssues(c *call) reply {
	var since time.Time
	if text := c.query("since"); text != "" && since.UnmarshalText([]byte(text)) != nil {
		return unprocessable("The since parameter needs to be in ISO 8601 format: YYYY-MM-DDTHH:MM:SSZ")
	}
	state := cmp.Or(c.query("state"), "open")
	issues := slices.DeleteFunc(slices.Clone(c.repo.issues), func(i *Issue) bool {
		return i.gone || i.updatedAt.Before(since) || state != "all" && state != i.state()
	})
	if c.query("direction") != "asc" {
		slices.Reverse(issues)
	}
	return paged(c, issues, (*Issue).json)
}

// addEvent keeps what GitHub's history keeps, which has no edit of a body and no push.
func (i *Issue) addEvent(action, actor string, details object) {
	h := i.repo.hub
	event := merge(each(nil, "commit_id commit_url performed_via_github_app"), object{"event": action, "actor": h.userJSON(actor), "created_at": h.clock})
	switch action {
	case "labeled", "unlabeled":
		event["label"] = object{"name": details["label"].(object)["name"], "color": "ededed"}
	case "closed", "reopened", "ready_for_review":
	default:
		return
	}
	id := h.nextID()
	i.events = append(i.events, merge(event, object{"id": id, "node_id": nodeID("E", id), "url": i.repo.apiURL("/issues/events/", id)}))
}

func listEvents(c *call, issue *Issue) reply { return paged(c, issue.events, maps.Clone) }

func listReviews(c *call, p *pull) reply {
	return paged(c, p.reviews, storedReviewJSON)
}

func storedReviewJSON(review object) object {
	return merge(maps.Clone(review), object{"state": strings.ToUpper(review["state"].(string)), "body": cmp.Or[any](review["body"], "")})
}

func listWorkflowRuns(c *call) reply {
	runs := slices.DeleteFunc(slices.Clone(c.repo.finishedRuns), func(run object) bool {
		return c.query("head_sha") != "" && c.query("head_sha") != run["head_sha"]
	})
	slices.Reverse(runs)
	answer := paged(c, runs, func(run object) object { return merge(object{"display_title": workflowName}, run) })
	answer.body = object{"total_count": len(runs), "workflow_runs": answer.body}
	return answer
}

func (r *Repo) addActivity(actor string, p push) {
	kind := "push"
	switch {
	case p.before == zeroSHA:
		kind = "branch_creation"
	case p.after == zeroSHA:
		kind = "branch_deletion"
	case p.forced:
		kind = "force_push"
	}
	id := r.hub.nextID()
	r.activity = append(r.activity, object{
		"id": id, "node_id": nodeID("PSH", id), "ref": headsRef + p.branch, "before": p.before, "after": p.after,
		"timestamp": r.hub.clock, "activity_type": kind, "actor": r.hub.userJSON(actor),
	})
}

func listActivity(c *call) reply {
	return newestFirst(c, "after", slices.DeleteFunc(slices.Clone(c.repo.activity), func(activity object) bool {
		return c.query("ref") != "" && c.query("ref") != activity["ref"]
	}))
}

const cursorPrefix = "v1_"

// newestFirst answers with a page of a list that goes by a cursor. It reverses items in place.
func newestFirst(c *call, cursor string, items []object) reply {
	name := func(item object) string { return fmt.Sprint(cursorPrefix, item["id"]) }
	slices.Reverse(items)
	items = items[1+slices.IndexFunc(items, func(item object) bool { return name(item) == c.query(cursor) }):]
	size := int(min(cmp.Or(max(number(c.query("per_page")), 0), defaultPageSize), maxPageSize))
	answer := found(rendered(items[:min(size, len(items))], maps.Clone))
	if len(items) <= size {
		return answer
	}
	query := c.request.URL.Query()
	query.Set(cursor, name(items[size-1]))
	return answer.with("Link", fmt.Sprintf(`<%s>; rel="next"`, c.addressByID(query.Encode())))
}

// nodeText serves the query for the text of an issue, a comment, a review or a review's comment, and for its last edit.
func nodeText(c *call, in graphQLRequest) reply {
	var node struct{ ID string }
	if err := in.arguments("node", &node); err != nil {
		return badQuery(err)
	}
	for _, repo := range c.hub.reposByID {
		if !c.token.sees(repo) {
			continue
		}
		for _, issue := range repo.issues {
			if text := issue.textOf(node.ID); text != nil && !issue.gone && c.token.may(issue.permission(), "read") {
				return found(object{"data": object{"node": text}})
			}
		}
	}
	return fieldError("node", "NOT_FOUND", fmt.Sprintf("Could not resolve to a node with the global id of '%s'", node.ID))
}

func (i *Issue) textOf(node string) object {
	if node == nodeID("I", i.id) {
		renames := []object{}
		if !i.renamedAt.IsZero() {
			renames = append(renames, object{"createdAt": i.renamedAt})
		}
		return object{"title": i.title, "body": i.body, "lastEditedAt": orNull(i.editedAt), "timelineItems": object{"nodes": renames}}
	}
	for _, c := range i.comments {
		if node == nodeID("IC", c.ID) && c.Edits > 0 {
			return object{"body": c.Body, "lastEditedAt": c.updatedAt}
		} else if node == nodeID("IC", c.ID) {
			return object{"body": c.Body, "lastEditedAt": nil}
		}
	}
	if i.pull != nil {
		for _, remark := range slices.Concat(i.pull.reviews, rendered(i.pull.reviewComments, (*reviewComment).json)) {
			if node == remark["node_id"] {
				return object{"body": cmp.Or[any](remark["body"], ""), "lastEditedAt": nil}
			}
		}
	}
	return nil
}
