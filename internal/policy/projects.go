package policy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

const maxProjects = 50

// A ListedProject is one of a repository's several projects.
type ListedProject struct {
	Project

	// Language, in lower case, tells apart the projects that share a folder. It may be empty.
	Language string
	// DependsOn are globs, from the repository's root, of files outside the project that it uses.
	DependsOn []string
}

// Uses returns a test for the files that DependsOn names.
func (p ListedProject) Uses() func(path string) bool {
	compiled := compileGlobs(p.DependsOn)
	return func(path string) bool { return compiled.match(Fold(path)) }
}

// UnmatchedDependency returns the first of DependsOn that matches none of the files, or nothing.
// A typo there would leave the project untested by the changes that break it.
func (p ListedProject) UnmatchedDependency(files []gittree.Entry) string {
	for _, written := range p.DependsOn {
		compiled := globs{compileGlob(written)}
		if !slices.ContainsFunc(files, func(file gittree.Entry) bool { return compiled.match(Fold(file.Path)) }) {
			return written
		}
	}
	return ""
}

func (r *Repo) readProjects(n *node) (err error) {
	if count := len(n.list()); count == 0 || count > maxProjects {
		return n.errorf("projects has %d items; list from 1 to %d, or remove the key to have them detected", count, maxProjects)
	}
	r.Projects, err = listOf(listedProject)(n)
	return err
}

func listedProject(n *node) (p ListedProject, err error) {
	own := p.keys()
	own["language"] = into(&p.Language, textAs(parseLanguage))
	own["depends_on"] = into(&p.DependsOn, pathGlobs)
	if n.text != "" {
		return p, n.errorf("a project is written with keys, as in {dir: %.60s}", n.text)
	}
	if err := own.read(n); err != nil {
		return p, err
	}
	if p.Dir == "" {
		return p, n.errorf("this project has no dir; name its folder, or write `dir: .` for the root")
	}
	return p, p.finish(n)
}

func parseLanguage(s string) (string, error) {
	known := []string{"go", "node", "python", "rust", "jvm"}
	if name := strings.ToLower(s); slices.Contains(known, name) {
		return name, nil
	}
	return "", fmt.Errorf("%.60q is not one of %s; name one, or leave language out", s, strings.Join(known, ", "))
}

// finishProjects gives each project the file's env and environment. Any other key of a project would be unclear beside the list.
func (r *Repo) finishProjects(root *node) error {
	if r.Projects == nil {
		return nil
	}
	perProject := r.Project.keys()
	for _, f := range root.fields {
		if key := f.key.text; key != "env" && key != "environment" && perProject[key] != nil && !f.value.null {
			return f.key.errorf("%q cannot stand beside projects; move it into each project that needs it", key)
		}
	}
	for i, p := range r.Projects {
		r.Projects[i].Environment = cmp.Or(p.Environment, r.Environment)
		if len(r.Env) > 0 {
			r.Projects[i].Env = maps.Clone(r.Env)
			maps.Copy(r.Projects[i].Env, p.Env)
		}
	}
	return nil
}
