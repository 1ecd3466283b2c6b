package main

import (
	"fmt"
	"io"

	"github.com/draftproof/draftproof/internal/inert"
)

// perProject is what `try` says of each of a repository's several projects.
type perProject struct {
	Commit   string          `json:"commit"`
	Projects []projectResult `json:"projects"`
}

// projectResult has exactly one of its last three fields.
type projectResult struct {
	Name    string      `json:"name"`
	Plan    *plan       `json:"plan,omitempty"`
	Base    *baseResult `json:"base,omitempty"`
	Refused *ending     `json:"refused,omitempty"`
}

func (p perProject) print(out io.Writer) {
	for _, project := range p.Projects {
		fmt.Fprintf(out, "Project     %s\n", inert.Terminal(project.Name))
		switch {
		case project.Plan != nil:
			project.Plan.print(out)
		case project.Base != nil:
			project.Base.print(out)
		default:
			project.Refused.print(out)
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "A run sets up and tests only the projects that its change affects.")
}
