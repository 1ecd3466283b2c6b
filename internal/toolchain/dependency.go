package toolchain

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Bounds that let a comment show a dependency whole.
const (
	maxDependencyName    = 128
	maxDependencyVersion = 64
)

// Dependency is one exact release of a package, for the manifest in Dir.
type Dependency struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Dir     string `json:"dir"`
}

func (d Dependency) String() string { return d.Name + " " + d.Version }

// Addition says how a dependency is added. Its commands run in the dependency's folder.
type Addition struct {
	// Typed are the commands for a person. Where there are none, Entry is what to put in the manifest.
	Typed [][]string
	Entry string

	// Resolve edits the Files, and Install fetches what they then name. Neither runs a package's code.
	// They are nil where that cannot be promised, and Unfit says why.
	Resolve, Install [][]string
	Unfit            string
	// Files are the manifests and lockfiles that may change, from the repository's root.
	Files []string
	// Tidy corrects one of the Files after Resolve. Optional.
	Tidy func(file string, content []byte) []byte
}

// Addition checks a dependency for the project's package manager. The error is for whoever named it.
func (p Project) Addition(d Dependency) (Addition, error) {
	if len(d.Name) > maxDependencyName || len(d.Version) > maxDependencyVersion {
		return Addition{}, fmt.Errorf("a name may be %d bytes long, and a version %d", maxDependencyName, maxDependencyVersion)
	}
	owner := p
	owner.Dir = d.Dir
	hasManifest := p.language != nil && slices.ContainsFunc(p.language.manifests, owner.has)
	if d.Dir != p.Dir && (!hasManifest || d.Dir != path.Clean(d.Dir) || !p.Holds(d.Dir)) {
		return Addition{}, fmt.Errorf("dir must be %s, or a folder in it that has a manifest of the same kind", p.Dir)
	}
	switch p.Language {
	case "Go":
		return addGoModule(owner, d)
	case "Node":
		return addNodePackage(owner, d)
	case "Python":
		return addPythonPackage(owner, d)
	case "Rust":
		return addCrate(owner, d)
	}
	err := d.check(otherName, otherVersion, "org.example:library")
	return Addition{Entry: d.String(), Unfit: noEditor}, err
}

const noEditor = "this project has no package manager that edits its manifest"

var (
	otherName    = regexp.MustCompile(`^\w[\w.-]*([:/]\w[\w.-]*)?$`)
	otherVersion = regexp.MustCompile(`^v?\d+(\.\d+)*([.-][0-9A-Za-z]{2,})*$`)
	exactSemver  = regexp.MustCompile(`^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$`)
	// Package managers read a name like these as a file.
	archiveName = regexp.MustCompile(`(?i)\.(tgz|tar|gz|bz2|xz|zst|lz|lzma|tbz|tlz|txz|zip|whl)$`)
)

func (d Dependency) check(name, version *regexp.Regexp, someName string) error {
	switch {
	case !name.MatchString(d.Name) || archiveName.MatchString(d.Name):
		return badName(someName)
	case !version.MatchString(d.Version) || archiveName.MatchString(d.Version) || strings.HasSuffix(d.Version, "-SNAPSHOT"):
		return badVersion("1.2.3")
	}
	return nil
}

func badName(example string) error {
	return fmt.Errorf("name must be a package's name in the registry, such as %s: no flag, URL, path, git source or version", example)
}

func badVersion(example string) error {
	return fmt.Errorf("version must be one exact release, such as %s: no range, tag, branch or commit", example)
}

// committed lists those of the files in the project's folder that the base has. A repository that keeps no lockfile gets none.
func (p Project) committed(names ...string) (files []string) {
	for _, name := range names {
		if p.has(name) {
			files = append(files, path.Join(p.Dir, name))
		}
	}
	return files
}

// closestWith returns the project's folder or the closest one above that holds a file, or else the root.
func (p Project) closestWith(name string) Project {
	for p.Dir != "." && !p.has(name) {
		p.Dir = path.Dir(p.Dir)
	}
	return p
}
