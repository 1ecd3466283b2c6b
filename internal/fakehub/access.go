package fakehub

import (
	"fmt"
	"net/http"
	"strings"
)

const (
	archivedMessage     = "Repository was archived so is read-only."
	inaccessibleMessage = "Resource not accessible by integration"
)

func suspended() reply { return failure(http.StatusForbidden, "This installation has been suspended") }

// withToken admits a live installation token.
func withToken(next handler) handler {
	return func(c *call) reply {
		c.token = c.hub.tokensByValue[credential(c.request)]
		switch {
		case !c.admitted && !c.token.live():
			return failure(http.StatusUnauthorized, "Bad credentials")
		case c.token.installation.suspended():
			return suspended()
		}
		return next(c)
	}
}

// inRepo finds the repository that the path begins with. All are private, so
// one outside the token's scope does not exist.
func inRepo(permission string, next handler) handler {
	return func(c *call) reply {
		name, id := c.args[0], c.args[1]
		c.args = c.args[2:]
		if c.repo = c.hub.reposByID[number(id)]; name != "" {
			c.repo = c.hub.reposByName[strings.ToLower(name)]
		}
		switch {
		case !c.token.sees(c.repo):
			return notFound()
		case name != "" && !strings.EqualFold(name, c.repo.fullName()):
			return c.movedTo(c.addressByID(c.request.URL.RawQuery))
		case c.writes() && c.repo.archived:
			return failure(http.StatusForbidden, archivedMessage)
		case permission == "metadata":
			return next(c)
		}
		return c.needing(permission, next)
	}
}

// needing goes on if the token has the permission: to read for GET, else to write.
func (c *call) needing(permission string, next handler) reply {
	level := "read"
	if c.writes() {
		level = "write"
	}
	if !c.token.may(permission, level) {
		return failure(http.StatusForbidden, inaccessibleMessage).with("X-Accepted-GitHub-Permissions", permission+"="+level)
	}
	return next(c)
}

func unlessEmpty(next handler) handler {
	return func(c *call) reply {
		if len(c.repo.git.branches()) == 0 {
			return failure(http.StatusConflict, "Git Repository is empty.")
		}
		return next(c)
	}
}

func (c *call) movedTo(address string) reply {
	status := http.StatusMovedPermanently
	if c.writes() {
		status = http.StatusTemporaryRedirect
	}
	return failure(status, "Moved Permanently").with("Location", address)
}

// addressByID is the request's address in the form /repositories/ID, with another query.
func (c *call) addressByID(query string) string {
	if c.repo == nil {
		return c.hub.URL + c.request.URL.EscapedPath() + "?" + query
	}
	if c.repo == nil {
		return c.hub.URL + c.request.URL.EscapedPath() + "?" + query
	}
	path, skip := c.request.URL.EscapedPath(), 5 // "", api, v3, repositories, ID
	if strings.HasPrefix(path, restPrefix+"/repos/") {
		skip++
	}
	base := fmt.Sprintf("%s%s/repositories/%d", c.hub.URL, restPrefix, c.repo.ID)
	address := strings.Join(append([]string{base}, strings.Split(path, "/")[skip:]...), "/")
	if query != "" {
		address += "?" + query
	}
	return address
}
