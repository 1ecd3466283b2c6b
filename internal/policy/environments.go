package policy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An Environment is an unpacked image that takes the place of the machine's system in the sandbox.
type Environment struct {
	Root string
	Path []string
	Env  map[string]string

	repositories []string // globs of OWNER/NAME, in lower case
}

var environmentName = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,59}$`)

func parseEnvironmentName(s string) (string, error) {
	if name := strings.ToLower(s); environmentName.MatchString(name) {
		return name, nil
	}
	return "", fmt.Errorf("%.60q is not the name of an environment; names are those in the operator's policy, such as php-8.3", s)
}

func environments(n *node) (map[string]Environment, error) {
	fields, err := mapping(n, `php-8.3: {root: /srv/images/php, repositories: ["octo-org/*"]}`)
	if err != nil {
		return nil, err
	}
	all := map[string]Environment{}
	for _, f := range fields {
		name, err := textAs(parseEnvironmentName)(f.key)
		if err != nil {
			return nil, err
		}
		var e Environment
		if err := e.keys().read(f.value); err != nil {
			return nil, err
		}
		switch _, taken := all[name]; {
		case taken:
			return nil, f.key.errorf("%s is named twice, as letter case does not count; rename one", name)
		case e.Root == "":
			return nil, f.key.errorf("%s has no root; add the folder of the unpacked image, as in `root: /srv/images/php`", name)
		case e.repositories == nil:
			return nil, f.key.errorf("%s does not say who may use it; add `repositories: [octo-org/api]`, or \"**\" for all", name)
		}
		all[name] = e
	}
	return all, nil
}

func (e *Environment) keys() keys {
	return keys{
		"root":         into(&e.Root, textAs(parseImageRoot)),
		"path":         e.readPath,
		"env":          into(&e.Env, imageVariables),
		"repositories": into(&e.repositories, atLeastOne(textAs(parseRepositoryGlob), `list some repositories, or write "**" for all`)),
	}
}

// readPath also takes PATH as an image's configuration spells it.
func (e *Environment) readPath(n *node) error {
	lists, err := listOf(text)(n)
	for _, list := range lists {
		for folder := range strings.SplitSeq(list, ":") {
			if folder, err = parseHostPath(folder); err != nil {
				return n.errorf("%v", err)
			}
			e.Path = append(e.Path, folder)
		}
	}
	return err
}

// imageVariables may say where the image's libraries are, but not move a cache into it, where nothing can be written.
func imageVariables(n *node) (map[string]string, error) {
	reserved := slices.DeleteFunc(strings.Fields(sandboxVariables+" CARGO_HOME"), func(name string) bool { return name == "LD_LIBRARY_PATH" })
	return variablesBut(n, reserved, "an environment's folders of programs go under path")
}

func parseImageRoot(s string) (string, error) {
	root, err := parseHostPath(s)
	if root == "/" {
		return "", fmt.Errorf("%.60q would show the whole machine to repository code; name the folder of an unpacked image", s)
	}
	return root, err
}

// environmentsFor gives those that a repository, named in lower case, may choose from.
func (p *Policy) environmentsFor(fullName string) map[string]Environment {
	offered := maps.Clone(p.environments)
	maps.DeleteFunc(offered, func(_ string, e Environment) bool {
		return !slices.ContainsFunc(e.repositories, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, fullName) })
	})
	return offered
}
