package fakehub

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

func getRef(c *call) reply {
	if ref := "refs/" + c.args[0]; strings.HasPrefix(ref, "refs/tags/") {
		if sha, err := c.repo.git.run(nil, "show-ref", "--verify", "--hash", ref); err == nil {
			return found(merge(c.repo.refJSON("", sha), object{"ref": ref, "url": c.repo.apiURL("/git/", ref)}))
		}
	}
	branch, isBranch := strings.CutPrefix(c.args[0], "heads/")
	sha := c.repo.git.branches()[branch]
	if !isBranch || sha == "" {
		return notFound()
	}
	return found(c.repo.refJSON(branch, sha))
}

func listMatchingRefs(c *call) reply {
	branches := c.repo.git.branches()
	refs := []object{}
	for _, branch := range slices.Sorted(maps.Keys(branches)) {
		if strings.HasPrefix("heads/"+branch, c.args[0]) {
			refs = append(refs, c.repo.refJSON(branch, branches[branch]))
		}
	}
	return found(refs)
}

func createRef(c *call) reply {
	var in struct{ Ref, SHA string }
	if !c.decode(&in) {
		return badJSON()
	}
	branch, isBranch := strings.CutPrefix(in.Ref, headsRef)
	switch {
	case !isBranch:
		return unprocessable("Reference name must start with " + headsRef)
	case c.repo.git.branches()[branch] != "":
		return unprocessable("Reference already exists")
	case in.SHA == zeroSHA:
		return unprocessable(errNoObject.Error())
	}
	push, err := c.repo.planPush(branch, in.SHA)
	if err == nil {
		err = c.repo.checkAppPush(push)
	}
	if err == nil {
		err = c.repo.applyPush(BotLogin, push)
	}
	if err != nil {
		return unprocessable(err.Error())
	}
	return created(c.repo.refJSON(branch, in.SHA))
}

func (r *Repo) refJSON(branch, sha string) object {
	ref := headsRef + branch
	return object{
		"ref": ref, "node_id": nodeID("REF", ref), "url": r.apiURL("/git/", (&url.URL{Path: ref}).EscapedPath()),
		"object": object{"type": "commit", "sha": sha, "url": r.apiURL("/git/commits/", sha)},
	}
}
