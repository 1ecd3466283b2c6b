package fakehub

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Inline is a review's comment on a file that the pull request changes.
type Inline struct {
	Path string
	// Line is 0 for a comment on the whole file.
	Line int
	Body string
	// StartLine is the first of several lines.
	StartLine int
	// OnRemovedLine counts the lines in the file as it was before the pull request.
	OnRemovedLine bool
}

// Review submits a review whose state is changes_requested, commented or
// approved. Its webhook and one for each comment are sent at the same time.
func (r *Repo) Review(actor string, pullNumber int, state, body string, comments ...Inline) error {
	return r.actOnPull(pullNumber, func(p *pull) error {
		switch {
		case !slices.Contains([]string{"changes_requested", "commented", "approved"}, state):
			return fmt.Errorf("a review is changes_requested, commented or approved, not %q", state)
		case state != "commented" && strings.EqualFold(actor, p.author):
			return errors.New("the author of a pull request can only comment on it")
		}
		var threads []*thread
		for _, inline := range comments {
			t, err := p.newThread(inline)
			if err != nil {
				return err
			}
			threads = append(threads, t)
		}
		p.reviewers = slices.DeleteFunc(p.reviewers, func(login string) bool { return strings.EqualFold(login, actor) })
		review := p.submitReview(actor, state, body)
		for _, t := range threads {
			t.addComment(review, actor, t.Body)
		}
		return nil
	})
}

func (p *pull) submitReview(actor, state, body string) (id int64) {
	r := p.repo
	id, p.updatedAt = r.hub.nextID(), r.hub.clock
	page, address := fmt.Sprint(p.webURL(), "#pullrequestreview-", id), r.apiURL("/pulls/", p.Number)
	review := object{
		"id": id, "node_id": nodeID("PRR", id), "state": state, "body": orNull(body), "commit_id": p.headSHA(),
		"user": r.hub.userJSON(actor), "author_association": r.association(actor), "submitted_at": r.hub.clock,
		"html_url": page, "pull_request_url": address,
		"_links": object{"html": object{"href": page}, "pull_request": object{"href": address}},
	}
	p.reviews = append(p.reviews, review)
	r.emit("pull_request_review", actor, object{"action": "submitted", "pull_request": p.json(), "review": review})
	return id
}

func requestReviewers(c *call, p *pull) reply {
	var in struct{ Reviewers []string }
	if !c.decode(&in) {
		return badJSON()
	}
	for _, login := range in.Reviewers {
		if strings.EqualFold(login, p.author) {
			return unprocessable("Review cannot be requested from pull request author.")
		}
		if role, _ := c.repo.access(login); role == "" {
			return unprocessable("Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the " + c.repo.fullName() + " repository.")
		}
	}
	for _, login := range in.Reviewers {
		if !slices.Contains(p.reviewers, login) {
			p.reviewers = append(p.reviewers, login)
		}
	}
	return created(p.json())
}
