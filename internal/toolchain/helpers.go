package toolchain

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
)

// MayHelpTests picks out the edited files that are sorted as source, but that only tests are seen to use.
// They could be either: a product may ship such a file for its users. It finds none before [Sorter.Given].
func (s Sorter) MayHelpTests(edits []Edit) map[string]bool {
	found := map[string]bool{}
	if s.ran == nil {
		return found
	}
	var data []string
	for _, edit := range edits {
		switch {
		case s.Role(edit.Path, edit.New) != Source:
		case SourceKind(edit.Path, edit.New) != "":
			found[edit.Path] = s.mayBeHelper(edit.Path)
		case !slices.Contains(Manifests(), path.Base(edit.Path)) && !strings.Contains(edit.Path, "src/main/") && len(data) < maxDataFiles:
			data = append(data, edit.Path)
		}
	}
	mentions := s.mentionsOf(data, edits)
	for _, file := range data {
		// The most exact name that any code uses decides.
		for _, name := range s.namesOf(file) {
			if by := mentions[name]; by != 0 {
				found[file] = by == byTests
				break
			}
		}
	}
	return found
}

var namesHelper = regexp.MustCompile(`(?i)(^|[/_.-])(tests?|testing|testutils?|testhelpers?|testkit|testsupport|spec|fixtures|__fixtures__)($|[/_.-])`)

// mayBeHelper reports whether code that no other source imports is named for tests, or lies in a folder of theirs with no test of its own.
func (s Sorter) mayBeHelper(file string) bool {
	folder, extension := path.Dir(file), path.Ext(file)
	switch {
	case extension == ".rs" || strings.Contains(file, "src/main/"):
		return false
	case extension == ".go":
		return namesHelper.MatchString(file) && !s.productImportsGo(goPackage(s.project, folder))
	case namesHelper.MatchString(file):
		return !s.productImports(testLikePart(file))
	case folder == s.project.Dir || isIn(file, "src", "lib"):
		return false
	}
	amongTests := false
	for test := range s.ran.files {
		if path.Dir(test) == folder && strings.Contains(path.Base(test), stemOf(file)) {
			return false
		}
		amongTests = amongTests || path.Dir(test) == folder && !s.ran.examples[test]
	}
	return amongTests && !s.productImports(folder)
}

// maxDataFiles bounds the search of all the code for their names.
const maxDataFiles = 200

// namesOf lists what code may call a data file by: its name, then each folder around it that holds none of the product's code.
func (s Sorter) namesOf(file string) []string {
	names := []string{path.Base(file)}
	for folder := path.Dir(file); folder != "." && folder != s.project.Dir; folder = path.Dir(folder) {
		if slices.ContainsFunc(filesBelow(s.project.tree, folder), func(other string) bool { return IsCode(other) && !isAside(other) }) {
			break
		}
		names = append(names, path.Base(folder))
	}
	return names
}

// mentioners says which kinds of code use a name.
type mentioners int

const (
	byTests mentioners = 1 << iota
	byProduct
)

// mentionsOf finds the names of data files in the code's strings, as it is on the base and as it is edited.
func (s Sorter) mentionsOf(data []string, edits []Edit) map[string]mentioners {
	mentions := map[string]mentioners{}
	for _, file := range data {
		for _, name := range s.namesOf(file) {
			mentions[name] = 0
		}
	}
	if len(mentions) == 0 {
		return nil
	}
	read := func(file string, content []byte) {
		var by mentioners
		for name := range mentions {
			if !holdsPathPart(content, name) {
				continue
			}
			if by == 0 {
				by = byProduct
				if s.Role(file, content) != Source {
					by = byTests
				}
			}
			mentions[name] |= by
		}
	}
	for _, file := range s.project.tree.Files {
		if IsCode(file) && !isIn(file, "vendor", "node_modules") {
			content, _ := s.project.tree.Read(file)
			read(file, content)
		}
	}
	for _, edit := range edits {
		if IsCode(edit.Path) {
			read(edit.Path, edit.New)
		}
	}
	return mentions
}

// holdsPathPart reports whether a name stands in code as a whole part of a path: in a string, or after `go:embed`.
func holdsPathPart(code []byte, name string) bool {
	for from := 0; ; {
		at := bytes.Index(code[from:], []byte(name))
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(name)
		line := code[bytes.LastIndexByte(code[:start], '\n')+1 : start]
		if bytes.HasPrefix(line, []byte("//go:embed")) ||
			start > 0 && end < len(code) && strings.IndexByte("/\"'`", code[start-1]) >= 0 && strings.IndexByte("/\"'`", code[end]) >= 0 {
			return true
		}
		from = end
	}
}
