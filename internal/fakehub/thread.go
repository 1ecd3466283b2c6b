package fakehub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Thread is a review's comment with its replies.
type Thread struct {
	// ID is that of the first comment.
	ID   int64
	Path string
	// Line is where the thread was started.
	Line     int
	Comments []Comment
}

type thread struct {
	Inline
	pull         *pull
	id           int64
	commit, hunk string // the head and the diff when it was started
	resolved     bool
}

type reviewComment struct {
	Comment
	thread    *thread
	review    int64
	createdAt time.Time
}

// Threads lists a pull request's review threads, oldest first.
func (r *Repo) Threads(pullNumber int) []Thread {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	p := r.pull(int64(pullNumber))
	if p == nil {
		return nil
	}
	var threads []Thread
	for _, t := range p.threads() {
		listed := Thread{ID: t.id, Path: t.Path, Line: t.Line}
		for _, c := range p.reviewComments {
			if c.thread == t {
				listed.Comments = append(listed.Comments, c.clone())
			}
		}
		threads = append(threads, listed)
	}
	return threads
}

// ReplyInThread adds a comment to a thread. As on GitHub, every reply comes
// in a review of its own, which is "commented" and has no body.
func (r *Repo) ReplyInThread(actor string, threadID int64, body string) error {
	return r.actOnThread(threadID, func(t *thread) { t.reply(actor, body) })
}

// ResolveThread marks a thread as resolved, which only GraphQL shows.
func (r *Repo) ResolveThread(threadID int64) error {
	return r.actOnThread(threadID, func(t *thread) { t.resolved = true })
}

func (r *Repo) actOnThread(id int64, f func(*thread)) error {
	return r.act(func() error {
		c := r.reviewComment(id)
		if c == nil || !c.first() {
			return fmt.Errorf("%s has no review thread %d", r.fullName(), id)
		}
		f(c.thread)
		return nil
	})
}

func (r *Repo) reviewComment(id int64) *reviewComment {
	for _, p := range r.pulls() {
		for _, c := range p.reviewComments {
			if c.ID == id {
				return c
			}
		}
	}
	return nil
}

func (p *pull) threads() []*thread {
	var threads []*thread
	for _, c := range p.reviewComments {
		if c.first() {
			threads = append(threads, c.thread)
		}
	}
	return threads
}

func (c *reviewComment) first() bool { return c.ID == c.thread.id }

func (t *thread) reply(actor, body string) *reviewComment {
	return t.addComment(t.pull.submitReview(actor, "commented", ""), actor, body)
}

func (t *thread) addComment(review int64, author, body string) *reviewComment {
	p, h := t.pull, t.pull.repo.hub
	c := &reviewComment{Comment{ID: h.nextID(), Author: author, Body: body}, t, review, h.clock}
	t.id = cmp.Or(t.id, c.ID)
	p.reviewComments = append(p.reviewComments, c)
	comment := merge(each(nil, "line position"), c.json())
	p.repo.emit("pull_request_review_comment", author, object{"action": "created", "comment": comment, "pull_request": p.json()})
	return c
}

func listReviewComments(c *call, p *pull) reply {
	comments := slices.Clone(p.reviewComments)
	// GitHub ignores a direction that comes without a sort.
	if c.query("sort") != "" && c.query("direction") == "desc" {
		slices.Reverse(comments)
	}
	return paged(c, comments, (*reviewComment).json)
}

func createReply(c *call, p *pull) reply {
	const resource = "PullRequestReviewComment"
	parent := c.repo.reviewComment(number(c.args[1]))
	switch {
	case parent == nil || parent.thread.pull != p:
		return failure(http.StatusNotFound, "Parent comment not found")
	case !parent.first():
		return invalidField(resource, "in_reply_to", "invalid")
	}
	return withCommentBody(c, resource, func(body string) reply { return created(parent.thread.reply(BotLogin, body).json()) })
}

func (c *reviewComment) json() object {
	p, r := c.thread.pull, c.thread.pull.repo
	address, page, pullAddress := r.apiURL("/pulls/comments/", c.ID), fmt.Sprint(p.webURL(), "#discussion_r", c.ID), r.apiURL("/pulls/", p.Number)
	comment := merge(c.thread.placeJSON(), object{
		"id": c.ID, "node_id": nodeID("PRRC", c.ID), "pull_request_review_id": c.review, "body": c.Body,
		"user": r.hub.userJSON(c.Author), "author_association": r.association(c.Author),
		"created_at": c.createdAt, "updated_at": c.createdAt, "reactions": reactionsJSON(address, c.Reactions),
		"url": address, "html_url": page, "pull_request_url": pullAddress,
		"_links": object{"self": object{"href": address}, "html": object{"href": page}, "pull_request": object{"href": pullAddress}},
	})
	if !c.first() {
		comment["in_reply_to_id"] = c.thread.id
	}
	return comment
}
