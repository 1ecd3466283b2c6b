package fakehub

import (
	"net/url"
	"slices"
)

// Protect gives a branch a classic protection rule, which is reported but not enforced.
func (r *Repo) Protect(branch string) {
	r.configure(func() { r.classicProtection = append(r.classicProtection, branch) })
}

func getBranch(c *call) reply {
	r, name := c.repo, c.args[0]
	sha := r.git.branches()[name]
	if sha == "" {
		return notFound()
	}
	classic, self := slices.Contains(r.classicProtection, name), r.apiURL("/branches/", url.PathEscape(name))
	return found(object{
		"name": name, "commit": r.listedCommitJSON(sha), "protected": classic || len(r.rulesetsOn(name)) > 0,
		"protection": object{"enabled": classic}, "protection_url": self + "/protection",
		"_links": object{"self": self, "html": r.hub.URL + "/" + r.fullName() + "/tree/" + name},
	})
}
