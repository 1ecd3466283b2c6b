package toolchain

import (
	"path"
	"regexp"
	"slices"

	"golang.org/x/mod/modfile"
)

// Uses returns a test for the files of the repository's other packages that the project's manifests
// depend on, directly or not. A package that set-up installs as a copy is left out: no edit reaches it.
func (p Project) Uses() func(file string) bool {
	l := p.language
	if l == nil {
		return func(string) bool { return false }
	}
	folders := []string{p.Dir}
	if l.name == "Node" {
		if repo := readNodeRepo(p); repo.root == p.Dir {
			folders = repo.packages()
		}
	}
	own := len(folders)
	for i := 0; i < len(folders); i++ {
		for _, folder := range localDependencies(Project{Dir: folders[i], tree: p.tree, language: l}) {
			if !slices.Contains(folders, folder) && l.isAt(p.tree, folder) {
				folders = append(folders, folder)
			}
		}
	}
	used := folders[own:]
	return func(file string) bool {
		folder := path.Dir(file)
		for folder != "." && !l.isAt(p.tree, folder) {
			folder = path.Dir(folder)
		}
		return slices.Contains(used, folder) && (p.Speaks(file) || !IsCode(file))
	}
}

// localPath finds folders in any manifest: go.mod's `=> ../lib`, `path = "lib"`, pip's `-e ../lib`, Gradle's `includeBuild("../lib")`.
var localPath = regexp.MustCompile(`\bpath\s*=\s*["']([^"']+)|(?:^|[\s"'(>:])(\.\.?(?:/[\w@./-]*)?)`)

// localDependencies may name folders that hold no package.
func localDependencies(p Project) (folders []string) {
	switch p.language.name {
	case "Node":
		return nodeLocalDependencies(p)
	case "Go":
		folders = goWorkspaceDependencies(p)
	case "Rust":
		folders = rustWorkspaceDependencies(p)
	}
	for _, manifest := range p.language.manifests {
		if p.has(manifest) {
			for _, match := range localPath.FindAllSubmatch(p.read(manifest), -1) {
				folders = append(folders, path.Join(p.Dir, string(match[1])+string(match[2])))
			}
		}
	}
	return folders
}

var nodeLocalVersion = regexp.MustCompile(`^(?:(?:file|link|portal):(.+)|(\.\.?/.*))`)

func nodeLocalDependencies(p Project) (folders []string) {
	repo := readNodeRepo(p)
	needed := repo.dependencies(p.Dir)
	for _, version := range needed {
		if match := nodeLocalVersion.FindStringSubmatch(version); match != nil {
			folders = append(folders, path.Join(p.Dir, match[1]+match[2]))
		}
	}
	for _, member := range repo.members {
		if _, uses := needed[repo.manifest(member).Get("name").String()]; uses {
			folders = append(folders, member)
		}
	}
	return slices.DeleteFunc(folders, repo.isCopied)
}

// goWorkspaceDependencies are all the modules of a go.work above, as each may import another without requiring it.
func goWorkspaceDependencies(p Project) (folders []string) {
	for above := p; above.Dir != "."; {
		above.Dir = path.Dir(above.Dir)
		if work, err := modfile.ParseWork("go.work", above.read("go.work"), nil); err == nil {
			for _, use := range work.Use {
				folders = append(folders, path.Join(above.Dir, use.Path))
			}
		}
	}
	if !slices.Contains(folders, p.Dir) {
		return nil
	}
	return folders
}

var rustInherits = regexp.MustCompile(`\bworkspace\s*=\s*true`)

// rustWorkspaceDependencies are those by path that a member may inherit from the manifests above it.
func rustWorkspaceDependencies(p Project) (folders []string) {
	if !rustInherits.Match(p.read("Cargo.toml")) {
		return nil
	}
	for above := p; above.Dir != "."; {
		above.Dir = path.Dir(above.Dir)
		for _, key := range rustPathKey.FindAllSubmatch(above.read("Cargo.toml"), -1) {
			folders = append(folders, path.Join(above.Dir, string(key[1])))
		}
	}
	return folders
}
