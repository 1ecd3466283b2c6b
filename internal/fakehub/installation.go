package fakehub

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// installation is the App on one account.
type installation struct {
	id          int64
	account     string
	createdAt   time.Time
	suspendedAt time.Time
	deleted     bool
	selection   string // "all" repositories, or "selected" once one was removed
}

func (i *installation) suspended() bool { return !i.suspendedAt.IsZero() }

// install puts the repository under its owner's installation, which is made if there is none.
func (r *Repo) install(account string) {
	h := r.hub
	index := slices.IndexFunc(h.installations, func(i *installation) bool { return strings.EqualFold(i.account, account) && !i.deleted })
	if index >= 0 {
		r.installation, r.InstallationID = h.installations[index], h.installations[index].id
		r.setRemoved(false)
		return
	}
	i := &installation{id: h.nextID(), account: account, createdAt: h.clock, selection: "all"}
	h.installations = append(h.installations, i)
	r.installation, r.InstallationID, r.removed = i, i.id, false
	h.announce(i, "installation", object{"action": "created", "repositories": h.repositoriesOf(i)})
}

// Suspend suspends the App on the repository's owner: no more API access or webhooks.
func (r *Repo) Suspend() {
	r.configure(func() {
		r.installation.suspendedAt = r.hub.clock
		r.hub.announce(r.installation, "installation", object{"action": "suspend"})
	})
}

// Unsuspend lifts a suspension. The webhooks of the time between are lost.
func (r *Repo) Unsuspend() {
	r.configure(func() {
		r.installation.suspendedAt = time.Time{}
		r.hub.announce(r.installation, "installation", object{"action": "unsuspend"})
	})
}

// Uninstall removes the App from the repository's owner, which ends its tokens.
func (r *Repo) Uninstall() error {
	return r.hub.act(func() error {
		if r.installation.deleted {
			return errors.New("the App is already uninstalled")
		}
		r.installation.deleted = true
		r.hub.announce(r.installation, "installation", object{"action": "deleted", "repositories": r.hub.repositoriesOf(r.installation)})
		return nil
	})
}

// Remove takes the repository out of the installation, and so out of every token's reach.
func (r *Repo) Remove() error {
	return r.hub.act(func() error {
		if !r.installed() {
			return fmt.Errorf("the App is not installed on %s", r.fullName())
		}
		r.installation.selection = "selected"
		r.setRemoved(true)
		return nil
	})
}

// Add undoes Remove. After Uninstall it installs the App anew, which changes InstallationID.
func (r *Repo) Add() error {
	return r.hub.act(func() error {
		if r.installed() || r.deleted {
			return fmt.Errorf("%s is in the installation already, or was deleted", r.fullName())
		}
		r.install(r.installation.account)
		return nil
	})
}

func (r *Repo) installed() bool { return !r.removed && !r.deleted && !r.installation.deleted }

func (r *Repo) setRemoved(removed bool) {
	r.removed = removed
	if r.installation.suspended() {
		return
	}
	action := "added"
	if removed {
		action = "removed"
	}
	r.hub.announce(r.installation, "installation_repositories", merge(each([]object{}, "repositories_added repositories_removed"), object{
		"action": action, "repositories_" + action: []object{r.briefJSON()}, "repository_selection": r.installation.selection, "requester": nil,
	}))
}

func (h *Hub) repositoriesOf(i *installation) []object {
	repositories := []object{}
	for _, id := range slices.Sorted(maps.Keys(h.reposByID)) {
		if r := h.reposByID[id]; r.installation == i && !r.removed && !r.deleted {
			repositories = append(repositories, r.briefJSON())
		}
	}
	return repositories
}

func (r *Repo) briefJSON() object {
	return object{"id": r.ID, "node_id": r.nodeID(), "name": r.name, "full_name": r.fullName(), "private": true}
}

// announce queues an event of the installation itself.
func (h *Hub) announce(i *installation, event string, payload object) {
	h.queue(event, merge(payload, object{"sender": h.userJSON(administrator), "installation": h.installationJSON(i)}))
}

func (h *Hub) installationJSON(i *installation) object {
	account := h.accountJSON(i.account)
	var suspendedBy any
	if i.suspended() {
		suspendedBy = h.userJSON(administrator)
	}
	return object{
		"id": i.id, "app_id": appID, "app_slug": AppSlug, "account": account,
		"target_id": account["id"], "target_type": account["type"],
		"repository_selection": i.selection, "single_file_name": nil,
		"permissions": appPermissions(), "events": appEvents(),
		"access_tokens_url": fmt.Sprintf("%s%s/app/installations/%d/access_tokens", h.URL, restPrefix, i.id),
		"repositories_url":  h.URL + restPrefix + "/installation/repositories",
		"html_url":          fmt.Sprintf("%s/organizations/%s/settings/installations/%d", h.URL, i.account, i.id),
		"created_at":        i.createdAt, "updated_at": h.clock,
		"suspended_at": orNull(i.suspendedAt), "suspended_by": suspendedBy,
	}
}

func listInstallations(c *call) reply {
	live := slices.DeleteFunc(slices.Clone(c.hub.installations), func(i *installation) bool { return i.deleted })
	return paged(c, live, c.hub.installationJSON)
}

func listInstalledRepos(c *call) reply {
	var seen []*Repo
	for _, id := range slices.Sorted(maps.Keys(c.hub.reposByID)) {
		if r := c.hub.reposByID[id]; c.token.sees(r) {
			seen = append(seen, r)
		}
	}
	answer := paged(c, seen, (*Repo).json)
	answer.body = object{"total_count": len(seen), "repositories": answer.body}
	return answer
}
