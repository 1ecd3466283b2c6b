package fakehub

import (
	"fmt"
	"strings"
)

type refUpdate struct {
	Name, BeforeOid, AfterOid string
	Force                     bool
}

func updateRefs(c *call, in graphQLRequest) reply {
	var input struct {
		RepositoryID     string
		RefUpdates       []refUpdate
		ClientMutationID *string
	}
	if err := in.arguments("updateRefs", &struct{ Input any }{&input}); err != nil {
		return badQuery(err)
	}
	for _, repo := range c.hub.reposByID {
		if repo.nodeID() == input.RepositoryID {
			c.repo = repo
		}
	}
	refuse := func(kind, message string) reply { return fieldError("updateRefs", kind, message) }
	switch {
	case !c.token.sees(c.repo):
		return refuse("NOT_FOUND", fmt.Sprintf("Could not resolve to a node with the global id of '%s'", input.RepositoryID))
	case !c.token.may("contents", "write"):
		return refuse("FORBIDDEN", inaccessibleMessage)
	case c.repo.archived:
		return refuse("FORBIDDEN", archivedMessage)
	}
	if err := c.repo.updateRefs(input.RefUpdates); err != nil {
		return refuse("UNPROCESSABLE", err.Error())
	}
	return found(object{"data": object{"updateRefs": object{"clientMutationId": input.ClientMutationID}}})
}

// updateRefs checks every update before it makes any.
func (r *Repo) updateRefs(updates []refUpdate) error {
	var pushes []push
	for _, update := range updates {
		branch, isBranch := strings.CutPrefix(update.Name, headsRef)
		if !isBranch {
			return fmt.Errorf("%s does not start with %s", update.Name, headsRef)
		}
		push, err := r.planPush(branch, update.AfterOid)
		switch {
		case err != nil:
			return err
		case update.BeforeOid != "" && update.BeforeOid != push.before:
			return fmt.Errorf("%s is at %s but expected %s", update.Name, push.before, update.BeforeOid)
		case push.forced && !update.Force:
			return fmt.Errorf("the update of %s is not a fast forward", update.Name)
		}
		if err := r.checkAppPush(push); err != nil {
			return err
		}
		pushes = append(pushes, push)
	}
	for _, push := range pushes {
		if err := r.applyPush(BotLogin, push); err != nil {
			return err
		}
	}
	return nil
}
