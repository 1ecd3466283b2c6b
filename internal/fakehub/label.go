package fakehub

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Labels lists the labels that the repository was seeded with or given through the API.
func (r *Repo) Labels() []string {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	return slices.Clone(r.labels)
}

func (r *Repo) findLabel(name string) int {
	return slices.IndexFunc(r.labels, func(label string) bool { return strings.EqualFold(label, name) })
}

func getLabel(c *call) reply {
	index := c.repo.findLabel(c.args[0])
	if index < 0 {
		return notFound()
	}
	return found(c.repo.labelJSON(c.repo.labels[index]))
}

func createLabel(c *call) reply {
	var in struct{ Name, Color, Description string }
	switch {
	case !c.decode(&in):
		return badJSON()
	case in.Name == "":
		return invalidField("Label", "name", "missing_field")
	case !regexp.MustCompile(`^([0-9a-fA-F]{6})?$`).MatchString(in.Color):
		return invalidField("Label", "color", "invalid")
	case len(in.Description) > 100:
		return failure(http.StatusUnprocessableEntity, "description is too long (maximum is 100 characters)")
	case c.repo.findLabel(in.Name) >= 0:
		return invalidField("Label", "name", "already_exists")
	}
	c.repo.labels = append(c.repo.labels, in.Name)
	return created(c.repo.labelJSON(in.Name))
}

// Labels lists those that the issue or pull request has.
func (i *Issue) Labels() []string {
	i.repo.hub.mu.Lock()
	defer i.repo.hub.mu.Unlock()
	return slices.Clone(i.labels)
}

// addLabels creates those that the repository lacks, as GitHub does.
func addLabels(c *call, issue *Issue) reply {
	var in struct{ Labels []string }
	if !c.decode(&in) || len(in.Labels) == 0 {
		return badJSON()
	}
	for _, name := range in.Labels {
		if c.repo.findLabel(name) < 0 {
			c.repo.labels = append(c.repo.labels, name)
		}
		if name = c.repo.labels[c.repo.findLabel(name)]; !slices.Contains(issue.labels, name) {
			issue.labels = append(issue.labels, name)
			issue.emit("labeled", BotLogin, object{"label": c.repo.labelJSON(name)})
		}
	}
	return found(rendered(issue.labels, c.repo.labelJSON))
}
