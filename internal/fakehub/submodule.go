package fakehub

import (
	"strings"
)

func getRepoInstallation(c *call) reply {
	r := c.hub.reposByName[strings.ToLower(c.args[0])]
	if r == nil || !r.installed() {
		return notFound()
	}
	return found(c.hub.installationJSON(r.installation))
}

// Pin pushes a commit to an existing branch that points the submodule at path to a commit of another repository.
func (r *Repo) Pin(actor, branch, path, pinned string) error {
	return r.act(func() error {
		parent := r.git.branches()[branch]
		base, _ := r.git.commit(parent)
		author := r.hub.person(actor)
		made := commit{message: "Pin " + path + "\n", author: author, committer: author, parents: []string{parent}}
		var err error
		if made.tree, err = r.git.writeTree(base.tree, []treeEntry{{Path: path, Mode: "160000", Type: "commit", SHA: encode(pinned)}}); err != nil {
			return err
		}
		if made, err = r.git.writeCommit(made); err != nil {
			return err
		}
		push, err := r.planPush(branch, made.sha)
		if err != nil {
			return err
		}
		return r.applyPush(actor, push)
	})
}
