package toolchain

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// MaxProjects bounds the projects that are detected in one repository.
const MaxProjects = 50

// DetectAll recognises every project that has a test command, the one that [Detect] picks first.
// A manifest inside another project of its language counts only if that one's tests leave it out,
// so a workspace stays one project. If none has a test command, it returns what Detect does.
func DetectAll(tree Tree, machine Machine) []Project {
	largest := Detect(tree, "", machine)
	var found []Project
	if largest.Test != nil {
		found = append(found, largest)
	}
	for _, l := range languages {
		for _, dir := range l.folders(tree) {
			if len(found) == MaxProjects {
				return found
			}
			sources := l.sourcesIn(tree, dir)
			if len(sources) == 0 || slices.ContainsFunc(found, func(p Project) bool {
				return p.language == l && (p.Dir == dir || p.Holds(sources[0]) && slices.ContainsFunc(sources[:min(len(sources), maxSampled)], p.Sorter().Reaches))
			}) {
				continue
			}
			// Python's manifests also serve scripts and documentation, and its test command is only a guess.
			if l.name == "Python" && !slices.ContainsFunc(sources, func(file string) bool { return l.role(file, nil) == TestFile }) {
				continue
			}
			if project := detectAs(tree, l, dir, machine); project.Test != nil {
				found = append(found, project)
			}
		}
	}
	if found == nil {
		return []Project{largest}
	}
	return found
}

// maxSampled is how many of a folder's sources are tried against the tests of the project around it.
const maxSampled = 3

// folders lists where the language's manifests are, outermost first, without examples and tests' own.
func (l *language) folders(tree Tree) (folders []string) {
	for _, file := range tree.Files {
		if slices.Contains(l.manifests, path.Base(file)) && !isAside(file) && !isIn(file, notProjects...) {
			folders = append(folders, path.Dir(file))
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a, b)) })
	return slices.Compact(folders)
}

var notProjects = strings.Fields("test tests __tests__ sample samples template templates")

func depth(dir string) int {
	if dir == "." {
		return 0
	}
	return 1 + strings.Count(dir, "/")
}

func (l *language) sourcesIn(tree Tree, dir string) (sources []string) {
	for _, file := range filesBelow(tree, dir) {
		if slices.Contains(l.extensions, path.Ext(file)) && !isAside(file) {
			sources = append(sources, file)
		}
	}
	return sources
}

func filesBelow(tree Tree, dir string) []string {
	if dir == "." {
		return tree.Files
	}
	// "0" is the character after "/".
	from, _ := slices.BinarySearch(tree.Files, dir+"/")
	to, _ := slices.BinarySearch(tree.Files, dir+"0")
	return tree.Files[from:to]
}

// DetectListed is [Detect] for a folder that may hold several languages' manifests.
// The language is the one named, or else the one whose program the test command starts.
func DetectListed(tree Tree, dir, name string, test []string, machine Machine) Project {
	for _, l := range languages {
		if (strings.EqualFold(l.name, name) || name == "" && l.name == LanguageOf(test)) && l.isAt(tree, dir) {
			return detectAs(tree, l, dir, machine)
		}
	}
	return Detect(tree, dir, machine)
}

// Bare is the repository's root as no project: it has the machine's programs and nothing to set up.
func Bare(tree Tree, machine Machine) Project { return detectAs(tree, nil, ".", machine) }

func (l *language) isAt(tree Tree, dir string) bool {
	return slices.ContainsFunc(l.manifests, Project{Dir: dir, tree: tree}.has)
}

var programs = map[string][]string{
	"Go":     {"go", "gofmt"},
	"Node":   {"node", "npm", "npx", "pnpm", "yarn", "jest", "vitest", "mocha", "tsc"},
	"Python": {"python", "python3", "pytest", "pip", "uv", "poetry"},
	"Rust":   {"cargo", "rustc"},
	"JVM":    {"mvn", "mvnw", "gradle", "gradlew", "java"},
}

// LanguageOf names the language of the first program that it knows in a command, even inside a shell's line.
func LanguageOf(argv []string) string {
	for word := range strings.FieldsSeq(strings.Join(argv, " ")) {
		for name, known := range programs {
			if slices.Contains(known, path.Base(word)) {
				return name
			}
		}
	}
	return ""
}

// Speaks reports whether a file is source code or a manifest in the project's language.
func (p Project) Speaks(file string) bool {
	l := p.language
	return l != nil && !isFixture(file) && (slices.Contains(l.extensions, path.Ext(file)) || slices.Contains(l.manifests, path.Base(file)))
}

// Owners returns the indexes of the projects that a file belongs to. Where folders overlap, code goes to the projects
// of its language, and any other file to the innermost; of several there, to those whose code is nearest to it.
func Owners(projects []Project, file string) []int {
	var holders []int
	for i, p := range projects {
		if p.Holds(file) {
			holders = append(holders, i)
		}
	}
	where := func(all []int, keep func(Project) bool) []int {
		return slices.DeleteFunc(slices.Clone(all), func(i int) bool { return !keep(projects[i]) })
	}
	deepest := func(all []int) (most int) {
		for _, i := range all {
			most = max(most, depth(projects[i].Dir))
		}
		return most
	}
	inner := deepest(holders)
	if speakers := where(holders, func(p Project) bool { return p.Speaks(file) }); len(speakers) > 0 {
		return where(holders, func(p Project) bool {
			if p.language == nil {
				return depth(p.Dir) == inner
			}
			return p.Speaks(file) && (depth(p.Dir) == deepest(speakers) || p.Sorter().strict && p.Sorter().Reaches(file))
		})
	}
	holders = where(holders, func(p Project) bool { return depth(p.Dir) == inner })
	for folder := path.Dir(file); len(holders) > 1 && depth(folder) > inner; folder = path.Dir(folder) {
		near := func(p Project) bool { return slices.ContainsFunc(filesBelow(p.tree, folder), p.Speaks) }
		if len(where(holders, near)) > 0 {
			return where(holders, func(p Project) bool { return p.language == nil || near(p) })
		}
	}
	return holders
}
