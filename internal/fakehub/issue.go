package fakehub

import (
	"fmt"
	"slices"
	"time"
)

// Issue is an issue, or the conversation of a pull request. Its methods do not
// check the actor's role: judging that is left to the App.
type Issue struct {
	Number int

	repo                           *Repo
	id                             int64
	author, title, body            string
	labels                         []string
	createdAt, updatedAt, closedAt time.Time
	editedAt, renamedAt            time.Time
	events                         []object
	comments                       []*comment
	pull                           *pull
	gone                           bool // deleted or transferred
	movedTo                        *Issue
}

// OpenIssue opens an issue. With labels, as from a template, the webhooks
// "opened" and each "labeled" are sent at the same time, all from the author.
func (r *Repo) OpenIssue(author, title, body string, labels ...string) (issue *Issue, err error) {
	err = r.act(func() error {
		issue = r.newIssue(author, title, body)
		issue.labels = slices.Clone(labels)
		issue.emit("opened", author, nil)
		for _, label := range labels {
			issue.emit("labeled", author, object{"label": r.labelJSON(label)})
		}
		return nil
	})
	return issue, err
}

func (r *Repo) newIssue(author, title, body string) *Issue {
	issue := &Issue{
		Number: len(r.issues) + 1, repo: r, id: r.hub.nextID(),
		author: author, title: title, body: body, createdAt: r.hub.clock, updatedAt: r.hub.clock,
	}
	r.issues = append(r.issues, issue)
	return issue
}

// Label adds a label that the issue does not have.
func (i *Issue) Label(actor, label string) error {
	return i.act(func() error {
		if slices.Contains(i.labels, label) {
			return fmt.Errorf("issue %d already has the label %q; remove it first", i.Number, label)
		}
		i.labels = append(i.labels, label)
		i.emit("labeled", actor, object{"label": i.repo.labelJSON(label)})
		return nil
	})
}

// Unlabel removes a label that the issue has.
func (i *Issue) Unlabel(actor, label string) error {
	return i.act(func() error {
		index := slices.Index(i.labels, label)
		if index < 0 {
			return fmt.Errorf("issue %d has no label %q", i.Number, label)
		}
		i.labels = slices.Delete(i.labels, index, index+1)
		i.emit("unlabeled", actor, object{"label": i.repo.labelJSON(label)})
		return nil
	})
}

// Edit replaces the title and the body.
func (i *Issue) Edit(actor, title, body string) error {
	return i.act(func() error {
		i.edit(actor, title, body)
		return nil
	})
}

func (i *Issue) edit(actor, title, body string) {
	changes := object{}
	if title != i.title {
		changes["title"] = object{"from": i.title}
		i.renamedAt = i.repo.hub.clock
	}
	if body != i.body {
		changes["body"] = object{"from": i.body}
		i.editedAt = i.repo.hub.clock
	}
	i.title, i.body = title, body
	i.emit("edited", actor, object{"changes": changes})
}

// Close closes an open issue.
func (i *Issue) Close(actor string) error {
	return i.act(func() error {
		if !i.open() {
			return fmt.Errorf("issue %d is already closed", i.Number)
		}
		i.close(actor)
		return nil
	})
}

func (i *Issue) close(actor string) {
	if i.pull != nil {
		i.pull.lastHead = i.pull.headSHA()
	}
	i.closedAt = i.repo.hub.clock
	i.emit("closed", actor, nil)
}

func (i *Issue) open() bool { return i.closedAt.IsZero() }

func (i *Issue) state() string {
	if i.open() {
		return "open"
	}
	return "closed"
}

// emit marks the issue as updated and queues its webhook.
func (i *Issue) emit(action, actor string, details object) {
	i.updatedAt = i.repo.hub.clock
	i.addEvent(action, actor, details)
	if i.pull != nil {
		i.repo.emit("pull_request", actor, merge(object{"action": action, "number": i.Number, "pull_request": i.pull.json()}, details))
		return
	}
	i.repo.emit("issues", actor, merge(object{"action": action, "issue": i.json()}, details))
}

func (r *Repo) issue(number int64) *Issue {
	if number < 1 || number > int64(len(r.issues)) {
		return nil
	}
	return r.issues[number-1]
}
