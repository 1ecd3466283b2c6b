package fakehub

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const maxBodyCharacters = 65536

// Comment is a comment as it stands.
type Comment struct {
	ID           int64
	Author, Body string
	Edits        int
	// Reactions are the App's, such as "eyes".
	Reactions []string
}

func (c Comment) clone() Comment {
	c.Reactions = slices.Clone(c.Reactions)
	return c
}

type comment struct {
	Comment
	issue                *Issue
	createdAt, updatedAt time.Time
}

// Comments lists the comments, oldest first.
func (i *Issue) Comments() []Comment {
	i.repo.hub.mu.Lock()
	defer i.repo.hub.mu.Unlock()
	var comments []Comment
	for _, c := range i.comments {
		comments = append(comments, c.clone())
	}
	return comments
}

// Comment adds a comment.
func (i *Issue) Comment(actor, body string) (id int64, err error) {
	err = i.act(func() error {
		id = i.addComment(actor, body).ID
		return nil
	})
	return id, err
}

// EditComment replaces a comment's body, acting as its author.
func (i *Issue) EditComment(id int64, body string) error {
	return i.actOnComment(id, func(c *comment) { c.edit(c.Author, body) })
}

// DeleteComment deletes a comment, acting as its author.
func (i *Issue) DeleteComment(id int64) error {
	return i.actOnComment(id, func(c *comment) {
		i.comments = slices.DeleteFunc(i.comments, func(other *comment) bool { return other == c })
		c.emit("deleted", c.Author, nil)
	})
}

func (i *Issue) actOnComment(id int64, f func(*comment)) error {
	return i.act(func() error {
		c := i.comment(id)
		if c == nil {
			return fmt.Errorf("issue %d has no comment %d", i.Number, id)
		}
		f(c)
		return nil
	})
}

func (i *Issue) comment(id int64) *comment {
	for _, c := range i.comments {
		if c.ID == id {
			return c
		}
	}
	return nil
}

func (i *Issue) addComment(author, body string) *comment {
	h := i.repo.hub
	c := &comment{Comment{ID: h.nextID(), Author: author, Body: body}, i, h.clock, h.clock}
	i.comments = append(i.comments, c)
	c.emit("created", author, nil)
	return c
}

func (c *comment) edit(actor, body string) {
	changes := object{"body": object{"from": c.Body}}
	c.Body, c.updatedAt = body, c.issue.repo.hub.clock
	c.Edits++
	c.emit("edited", actor, object{"changes": changes})
}

func (c *comment) emit(action, actor string, details object) {
	repo := c.issue.repo
	c.issue.updatedAt = repo.hub.clock
	repo.emit("issue_comment", actor, merge(object{"action": action, "issue": c.issue.json(), "comment": c.json()}, details))
}

func listComments(c *call, issue *Issue) reply {
	var since time.Time
	if text := c.query("since"); text != "" && since.UnmarshalText([]byte(text)) != nil {
		return unprocessable("The since parameter needs to be in ISO 8601 format: YYYY-MM-DDTHH:MM:SSZ")
	}
	comments := slices.DeleteFunc(slices.Clone(issue.comments), func(c *comment) bool { return c.updatedAt.Before(since) })
	return paged(c, comments, (*comment).json)
}

func createComment(c *call, issue *Issue) reply {
	return withCommentBody(c, "IssueComment", func(body string) reply { return created(issue.addComment(BotLogin, body).json()) })
}

// onComment finds the comment whose id is in the path.
func onComment(next func(*call, *comment) reply) handler {
	return func(c *call) reply {
		for _, issue := range c.repo.issues {
			if comment := issue.comment(number(c.args[0])); comment != nil {
				return c.needing(issue.permission(), func(c *call) reply { return next(c, comment) })
			}
		}
		return notFound()
	}
}

func updateComment(c *call, comment *comment) reply {
	return withCommentBody(c, "IssueComment", func(body string) reply {
		comment.edit(BotLogin, body)
		return found(comment.json())
	})
}

func withCommentBody(c *call, resource string, next func(body string) reply) reply {
	var in struct{ Body string }
	switch {
	case !c.decode(&in):
		return badJSON()
	case strings.TrimSpace(in.Body) == "":
		return invalidField(resource, "body", "missing_field")
	case utf8.RuneCountInString(in.Body) > maxBodyCharacters:
		return tooLong(resource, "body", maxBodyCharacters)
	}
	return next(in.Body)
}

func tooLong(resource, field string, limit int) reply {
	return invalid(resource, fmt.Sprintf("%s is too long (maximum is %d characters)", field, limit))
}

func (c *comment) json() object {
	repo := c.issue.repo
	var app any
	if c.Author == BotLogin {
		app = repo.hub.appJSON()
	}
	address := repo.apiURL("/issues/comments/", c.ID)
	return object{
		"id": c.ID, "node_id": nodeID("IC", c.ID), "body": c.Body, "created_at": c.createdAt, "updated_at": c.updatedAt,
		"user": repo.hub.userJSON(c.Author), "author_association": repo.association(c.Author), "performed_via_github_app": app,
		"url": address, "issue_url": c.issue.apiURL(), "html_url": fmt.Sprint(c.issue.webURL(), "#issuecomment-", c.ID),
		"reactions": reactionsJSON(address, c.Reactions),
	}
}
