package fakehub

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// Delete deletes an issue for good, with its comments.
func (i *Issue) Delete(actor string) error {
	return i.act(func() error {
		if i.pull != nil {
			return errors.New("a pull request cannot be deleted")
		}
		i.emit("deleted", actor, nil)
		i.gone, i.comments = true, nil
		return nil
	})
}

// Transfer moves an issue, with its labels and comments, to the next number of
// another repository of the same owner, which hears of it as "opened".
func (i *Issue) Transfer(actor string, to *Repo) error {
	return i.act(func() error {
		if i.pull != nil || to == i.repo || to.installation != i.repo.installation || to.archived || to.deleted {
			return errors.New("only an issue can be transferred, and only to another writable repository of its owner")
		}
		moved := to.newIssue(i.author, i.title, i.body)
		moved.labels, moved.comments, moved.createdAt, moved.closedAt = i.labels, i.comments, i.createdAt, i.closedAt
		for _, c := range moved.comments {
			c.issue, c.ID = moved, to.hub.nextID()
		}
		i.emit("transferred", actor, object{"changes": object{"new_issue": moved.json(), "new_repository": to.json()}})
		moved.emit("opened", i.author, object{"changes": object{"old_issue": i.json(), "old_repository": i.repo.json()}})
		i.gone, i.movedTo, i.comments = true, moved, nil
		return nil
	})
}

// MovedTo is what Transfer has made of the issue, or nil.
func (i *Issue) MovedTo() (moved *Issue) {
	i.repo.hub.locked(func() { moved = i.movedTo })
	return moved
}

// act is a person's write to the issue.
func (i *Issue) act(f func() error) error {
	return i.repo.act(func() error {
		if i.gone {
			return fmt.Errorf("issue %d was deleted or transferred", i.Number)
		}
		return f()
	})
}

func (i *Issue) goneReply(c *call) reply {
	switch {
	case i.movedTo == nil:
		return failure(http.StatusGone, "This issue was deleted")
	case !c.token.sees(i.movedTo.repo):
		return notFound()
	}
	address := c.addressByID(c.request.URL.RawQuery)
	path := func(i *Issue) string { return fmt.Sprintf("/repositories/%d/issues/%d", i.repo.ID, i.Number) }
	return c.movedTo(strings.Replace(address, path(i), path(i.movedTo), 1))
}
