package fakehub

import (
	"fmt"
	"strings"
)

// administrator is the sender when a repository's or an installation's settings change.
const administrator = "administrator"

// Rename changes the name, given with or without the owner, which stays.
func (r *Repo) Rename(name string) error {
	return r.act(func() error {
		owner, former := r.installation.account, r.name
		if err := r.takeName(owner, strings.TrimPrefix(name, owner+"/")); err != nil {
			return err
		}
		r.emit("repository", administrator, object{"action": "renamed", "changes": object{"repository": object{"name": object{"from": former}}}})
		return nil
	})
}

// Transfer gives the repository to another owner and installs the App there,
// which changes InstallationID. The former installation hears only that the
// repository was removed, and the new one that it was transferred.
func (r *Repo) Transfer(owner string) error {
	return r.act(func() error {
		former := r.installation.account
		if strings.EqualFold(owner, former) {
			return fmt.Errorf("%s already belongs to %s", r.fullName(), owner)
		}
		if err := r.takeName(owner, r.name); err != nil {
			return err
		}
		if r.installed() {
			r.setRemoved(true)
		}
		r.install(owner)
		from := object{"organization": merge(
			addresses(r.hub.URL+restPrefix+"/orgs/"+former, "avatar events hooks issues members public_members repos"),
			object{"login": former, "id": r.hub.idOf("user", former), "node_id": nodeID("O", former), "description": nil},
		)}
		r.emit("repository", administrator, object{"action": "transferred", "changes": object{"owner": object{"from": from}}})
		return nil
	})
}

// Archive makes the repository read-only.
func (r *Repo) Archive() {
	r.configure(func() {
		r.archived = true
		r.emit("repository", administrator, object{"action": "archived"})
	})
}

// Unarchive undoes Archive.
func (r *Repo) Unarchive() {
	r.configure(func() {
		r.archived = false
		r.emit("repository", administrator, object{"action": "unarchived"})
	})
}

// Delete makes the repository unreachable and frees its name. Dir stays, for a test to look at.
func (r *Repo) Delete() error {
	return r.hub.act(func() error {
		if r.deleted {
			return fmt.Errorf("%s is already deleted", r.fullName())
		}
		r.emit("repository", administrator, object{"action": "deleted"})
		r.deleted = true
		return nil
	})
}
