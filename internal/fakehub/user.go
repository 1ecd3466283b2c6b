package fakehub

import (
	"maps"
	"net/http"
	"slices"
	"time"
)

// asUser admits a person's live token.
func asUser(next func(c *call, login string) reply) handler {
	return func(c *call) reply {
		for _, t := range c.hub.oauth.tokens {
			if t.Value == credential(c.request) && !t.Revoked {
				return next(c, t.Login)
			}
		}
		return failure(http.StatusUnauthorized, "Bad credentials")
	}
}

func getUser(c *call, login string) reply {
	return found(merge(c.hub.userJSON(login),
		object{"user_view_type": "public"},
		each(nil, "name company blog location email hireable bio"),
		each(0, "public_repos public_gists followers following"),
		each(time.Unix(0, 0).UTC(), "created_at updated_at")))
}

func listUserInstallations(c *call, login string) reply {
	reached := slices.DeleteFunc(slices.Clone(c.hub.installations), func(i *installation) bool { return len(c.hub.reachedBy(login, i.id)) == 0 })
	return pagedUnder("installations", c, reached, c.hub.installationJSON)
}

func listUserRepositories(c *call, login string) reply {
	reached := c.hub.reachedBy(login, number(c.args[0]))
	if len(reached) == 0 {
		return notFound()
	} else if reached[0].installation.suspended() {
		return suspended()
	}
	return pagedUnder("repositories", c, reached, func(r *Repo) object {
		_, permission := r.access(login)
		return merge(r.json(), object{"permissions": object{"pull": true, "push": permission != "read", "admin": permission == "admin"}})
	})
}

// reachedBy lists the repositories of an installation in which login has any role.
func (h *Hub) reachedBy(login string, installationID int64) (reached []*Repo) {
	for _, id := range slices.Sorted(maps.Keys(h.reposByID)) {
		r := h.reposByID[id]
		if role, _ := r.access(login); role != "" && r.installed() && r.installation.id == installationID {
			reached = append(reached, r)
		}
	}
	return reached
}

// pagedUnder is paged for the lists that come in an object, with their length.
func pagedUnder[T any](name string, c *call, items []T, render func(T) object) reply {
	page := paged(c, items, render)
	page.body = object{"total_count": len(items), name: page.body}
	return page
}
