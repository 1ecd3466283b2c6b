package fakehub

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

type commit struct {
	sha, tree, message string
	parents            []string
	author, committer  person
	// verified stands for GitHub's signature; the object on disk has none.
	verified bool
}

type person struct {
	Name  string    `json:"name"`
	Email string    `json:"email"`
	Date  time.Time `json:"date"`
}

func emailOf(login string) string { return login + "@users.noreply.github.com" }

// person gives the bot the address that an Enterprise Server does: with its id, at the server's own host.
func (h *Hub) person(login string) person {
	if login == BotLogin {
		return person{login, fmt.Sprintf("%d+%s@users.noreply.127.0.0.1", h.idOf("user", login), login), h.clock}
	}
	return person{login, emailOf(login), h.clock}
}

// webFlow is the committer of what GitHub itself commits.
func (h *Hub) webFlow() person { return person{"GitHub", "noreply@github.com", h.clock} }

// Verified reports whether GitHub would have signed the commit.
func (r *Repo) Verified(sha string) bool {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	return r.git.commits[sha].verified
}

func getCommit(c *call) reply {
	commit, ok := c.repo.git.commit(c.args[0])
	if !ok {
		return notFound()
	}
	return found(c.repo.commitJSON(commit))
}

func createCommit(c *call) reply {
	var in struct {
		Message, Tree, Signature string
		Parents                  []string
		Author, Committer        *person
	}
	if !c.decode(&in) {
		return badJSON()
	}
	if in.Message == "" {
		return invalidField("Commit", "message", "missing_field")
	}
	if !isSHA(in.Tree) {
		return unprocessable("Tree SHA does not exist")
	}
	if kind, _ := c.repo.git.run(nil, "cat-file", "-t", in.Tree); kind != "tree" {
		return unprocessable("Tree SHA does not exist")
	}
	for _, parent := range in.Parents {
		if _, ok := c.repo.git.commit(parent); !ok {
			return unprocessable("Parent SHA does not exist or is not a commit object")
		}
	}
	made := commit{
		tree: in.Tree, parents: in.Parents, message: in.Message,
		author:    *cmp.Or(in.Author, new(c.hub.person(BotLogin))),
		committer: *cmp.Or(in.Committer, in.Author, new(c.hub.webFlow())),
		verified:  in.Author == nil && in.Committer == nil && in.Signature == "",
	}
	made.author.Date = cmp.Or(made.author.Date, c.hub.clock)
	made.committer.Date = cmp.Or(made.committer.Date, c.hub.clock)
	made, err := c.repo.git.writeCommit(made)
	if err != nil {
		return unprocessable(err.Error())
	}
	return created(c.repo.commitJSON(made))
}

func (r *Repo) commitJSON(c commit) object {
	links := func(sha string) object {
		return object{"sha": sha, "url": r.apiURL("/git/commits/", sha), "html_url": r.webURL("/commit/", sha)}
	}
	verification := object{"verified": c.verified, "reason": "unsigned", "signature": nil, "payload": nil, "verified_at": nil}
	if c.verified {
		verification["reason"], verification["verified_at"] = "valid", c.committer.Date
	}
	return merge(links(c.sha), object{
		"node_id": nodeID("C", c.sha), "message": strings.TrimRight(c.message, "\n"),
		"author": c.author, "committer": c.committer, "parents": rendered(c.parents, links), "verification": verification,
		"tree": object{"sha": c.tree, "url": r.apiURL("/git/trees/", c.tree)},
	})
}

// writeCommit stores c and returns it with its id.
func (g *bareRepo) writeCommit(c commit) (commit, error) {
	text := fmt.Appendf(nil, "tree %s\n", c.tree)
	for _, parent := range c.parents {
		text = fmt.Appendf(text, "parent %s\n", parent)
	}
	text = fmt.Appendf(text, "author %s\ncommitter %s\n\n%s", c.author.ident(), c.committer.ident(), c.message)
	var err error
	if c.sha, err = g.run(text, "hash-object", "-t", "commit", "-w", "--stdin"); err != nil {
		return commit{}, err
	}
	g.commits[c.sha] = c
	return c, nil
}

// commit reads the commit with a full id.
func (g *bareRepo) commit(sha string) (commit, bool) {
	if c, known := g.commits[sha]; known || !isSHA(sha) {
		return c, known
	}
	text, err := g.output(nil, "cat-file", "commit", sha)
	if err != nil {
		return commit{}, false
	}
	headers, message, _ := strings.Cut(text, "\n\n")
	c := commit{sha: sha, message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		switch name, value, _ := strings.Cut(line, " "); name {
		case "tree":
			c.tree = value
		case "parent":
			c.parents = append(c.parents, value)
		case "author":
			c.author = parseIdent(value)
		case "committer":
			c.committer = parseIdent(value)
		}
	}
	g.commits[sha] = c
	return c, true
}

func (p person) ident() string {
	return fmt.Sprintf("%s <%s> %d +0000", p.Name, p.Email, p.Date.Unix())
}

func parseIdent(ident string) person {
	name, rest, _ := strings.Cut(ident, " <")
	email, when, _ := strings.Cut(rest, "> ")
	seconds, _, _ := strings.Cut(when, " ")
	return person{name, email, time.Unix(number(seconds), 0).UTC()}
}
