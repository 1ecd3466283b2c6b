package agent

import (
	"encoding/json"
	"fmt"
	"strings"
)

const maxProjectsBytes = 8 << 10

// Project is one of a repository's several.
type Project struct {
	Dir  string
	Test []string
	// Unusable says that it is known not to run here.
	Unusable bool
}

func projectsLayout(projects []Project) string {
	if len(projects) == 0 {
		return ""
	}
	var out strings.Builder
	for _, project := range projects {
		argv, _ := json.Marshal(project.Test) // strings always encode
		switch {
		case project.Unusable:
			argv = []byte("cannot run here")
		case project.Test == nil:
			argv = []byte("no tests")
		}
		fmt.Fprintf(&out, "%q: %s\n", project.Dir, argv)
	}
	return "Projects, by dir, with their test commands. A project's dependencies are installed when you first run something in its dir. " +
		"finish tests those that your edits affect.\n" + shorten(out.String(), maxProjectsBytes)
}
