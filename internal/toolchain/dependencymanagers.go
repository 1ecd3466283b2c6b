package toolchain

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

var errNoMember = errors.New("this folder only gathers a workspace; give the folder of one of its members as dir")

func addGoModule(p Project, d Dependency) (Addition, error) {
	host, _, _ := strings.Cut(d.Name, "/")
	switch {
	case module.CheckImportPath(d.Name) != nil || module.CheckPath(host) != nil || strings.Contains(d.Name, "...") || strings.Contains(d.Name+"/", ".git/"):
		return Addition{}, badName("golang.org/x/text/language")
	case d.Version == "" || module.CanonicalVersion(d.Version) != d.Version:
		return Addition{}, badVersion("v1.2.3")
	case !p.has("go.mod"):
		return Addition{}, errNoMember
	}
	get := []string{"go", "get", d.Name + "@" + d.Version}
	if p.has("vendor/modules.txt") {
		return Addition{Typed: [][]string{get}, Unfit: "this project vendors its modules, so the change also needs `go mod vendor`"}, nil
	}
	return Addition{
		Typed: [][]string{get}, Resolve: [][]string{get}, Install: [][]string{{"go", "mod", "download"}},
		Files: append(p.closestWith("go.work").committed("go.work", "go.work.sum"), path.Join(p.Dir, "go.mod"), path.Join(p.Dir, "go.sum")),
		Tidy: func(file string, content []byte) []byte {
			if path.Base(file) != "go.mod" {
				return content
			}
			return requireDirectly(content, d.Name)
		},
	}, nil
}

// requireDirectly drops the `// indirect` that `go get` gives a module which the base does not import.
func requireDirectly(content []byte, importPath string) []byte {
	file, err := modfile.Parse("go.mod", content, nil)
	if err != nil {
		return content
	}
	var wanted []*modfile.Require
	provider := &modfile.Require{}
	for _, old := range file.Require {
		now := &modfile.Require{Mod: old.Mod, Indirect: old.Indirect}
		if strings.HasPrefix(importPath+"/", now.Mod.Path+"/") && len(now.Mod.Path) > len(provider.Mod.Path) {
			provider = now
		}
		wanted = append(wanted, now)
	}
	provider.Indirect = false
	file.SetRequireSeparateIndirect(wanted)
	file.Cleanup()
	return modfile.Format(file.Syntax)
}

var nodeName = regexp.MustCompile(`^(@[a-z0-9][a-z0-9._-]*/)?[A-Za-z0-9][\w.-]*$`)

func addNodePackage(p Project, d Dependency) (Addition, error) {
	if err := d.check(nodeName, exactSemver, "lodash or @scope/name"); err != nil {
		return Addition{}, err
	}
	repo, spec := readNodeRepo(p), d.Name+"@"+d.Version
	root := Project{Dir: repo.root, tree: p.tree}
	a := Addition{Files: p.committed("package.json")}
	switch manager := repo.manager(); {
	case manager == "npm":
		add := []string{"npm", "install", "--save-exact", spec}
		// A package from git would be built to be packed, whatever is said of scripts.
		inert := []string{"--ignore-scripts", "--git=/bin/false"}
		a.Typed, a.Resolve = [][]string{add}, [][]string{slices.Concat(add, inert, []string{"--package-lock-only"})}
		a.Install = [][]string{slices.Concat([]string{"npm", "install", "--prefix", nodeRelative(repo.dir, repo.root)}, inert)}
		a.Files = append(a.Files, root.committed("package-lock.json", "npm-shrinkwrap.json")...)
		a.Tidy = withoutNPMMirror(p)
	case manager == "pnpm":
		add, inert := []string{"pnpm", "add", "--save-exact", spec}, []string{"--ignore-scripts"}
		if repo.members != nil && repo.dir == repo.root {
			add = append(add, "--workspace-root")
		}
		a.Typed, a.Resolve = [][]string{add}, [][]string{slices.Concat(add, inert, []string{"--lockfile-only"})}
		a.Install = [][]string{slices.Concat([]string{"pnpm", "install", "--no-frozen-lockfile"}, inert)}
		a.Files = append(a.Files, root.committed("pnpm-lock.yaml")...)
	case repo.isBerry():
		add := []string{"yarn", "add", "--exact", spec}
		a.Typed, a.Resolve = [][]string{add}, [][]string{slices.Concat(add, []string{"--mode=update-lockfile"})}
		a.Install = [][]string{{"yarn", "install", "--no-immutable", "--mode=skip-build"}}
		a.Files = append(a.Files, root.committed("yarn.lock")...)
	default:
		return Addition{Typed: [][]string{{"yarn", "add", "--exact", spec}}, Unfit: "Yarn 1 would write this machine's registry into the lockfile"}, nil
	}
	return a, nil
}

// withoutNPMMirror keeps the operator's mirror out of a lockfile that did not name it.
// npm reads the public address as that of whichever registry is configured.
func withoutNPMMirror(p Project) func(string, []byte) []byte {
	const field = `"resolved": "`
	mirror := []byte(field + strings.TrimSuffix(p.Machine.Mirrors.NPM, "/") + "/")
	return func(file string, content []byte) []byte {
		if old, _ := p.tree.Read(file); p.Machine.Mirrors.NPM == "" || bytes.Contains(old, mirror) {
			return content
		}
		return bytes.ReplaceAll(content, mirror, []byte(field+"https://registry.npmjs.org/"))
	}
}

var (
	pythonPackageName = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?(\[[A-Za-z0-9][\w.-]*(,[A-Za-z0-9][\w.-]*)*\])?$`)
	pythonRelease     = regexp.MustCompile(`^(\d+!)?\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?$`)
)

func addPythonPackage(p Project, d Dependency) (Addition, error) {
	if err := d.check(pythonPackageName, pythonRelease, "requests"); err != nil {
		return Addition{}, err
	}
	spec, install := d.Name+"=="+d.Version, slices.Concat(pythonSetup(p)...)
	switch {
	case len(install) > 0 && install[0] == "poetry":
		return Addition{Typed: [][]string{{"poetry", "add", spec}}, Unfit: "Poetry may run a package's build code to read its metadata"}, nil
	case len(install) == 0 || install[0] != "uv":
		return Addition{Entry: spec, Unfit: noEditor}, nil
	}
	add, root := []string{"uv", "add", spec}, pythonUVRoot(p)
	if mirror := strings.TrimSuffix(p.Machine.Mirrors.PyPI, "/"); mirror != "" && root.has("uv.lock") && !bytes.Contains(root.read("uv.lock"), []byte(mirror)) {
		return Addition{Typed: [][]string{add}, Unfit: "uv would write the operator's mirror into the lockfile"}, nil
	}
	return Addition{
		// An index that comes from the environment is not copied into the manifest.
		Typed: [][]string{add}, Resolve: [][]string{slices.Concat(add, []string{"--no-build", "--no-sync"})},
		Install: [][]string{append(pythonUVSync(p, root.has("uv.lock")), "--no-build", "--no-install-workspace")},
		Files:   append(p.committed("pyproject.toml"), root.committed("uv.lock")...),
	}, nil
}

var crateName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

func addCrate(p Project, d Dependency) (Addition, error) {
	if err := d.check(crateName, exactSemver, "serde"); err != nil {
		return Addition{}, err
	}
	if rustManifestIn(p.tree, p.Dir).Package.Name == "" {
		return Addition{}, errNoMember
	}
	add, fetch := []string{"cargo", "add", d.Name + "@=" + d.Version}, []string{"cargo", "fetch"}
	return Addition{
		Typed: [][]string{add}, Resolve: [][]string{add, fetch}, Install: [][]string{fetch},
		Files: append(p.committed("Cargo.toml"), p.closestWith("Cargo.lock").committed("Cargo.lock")...),
	}, nil
}
