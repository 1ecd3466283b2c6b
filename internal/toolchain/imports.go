package toolchain

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// relativeImport serves the languages that have no parser, such as Vue and Ruby.
var relativeImport = regexp.MustCompile(`(?:\bfrom|\bimport|\brequire(?:_relative)?)\s*\(?\s*["']((?:\.\.?|[@~])/[^"']+)`)

// imports reports whether a file imports a module, or one inside a folder.
func imports(file string, content []byte, unit string) bool {
	// Most files are spared a parse.
	name := path.Base(unit)
	if path.Ext(file) != ".py" && !bytes.Contains(content, []byte("/"+name)) || !hasWord(string(content), name) {
		return false
	}
	return slices.ContainsFunc(importsOf(file, content), func(imported string) bool { return leadsInto(imported, unit) })
}

// importsOf returns the paths that a file imports. One that starts with "*/" is below a folder that is not known.
func importsOf(file string, content []byte) (paths []string) {
	found := outline.Imports(file, content)
	if !outline.Knows(file) {
		for _, specifier := range captures(relativeImport, string(content)) {
			found = append(found, outline.Import{Module: specifier})
		}
	}
	for _, imported := range found {
		switch first, rest, _ := strings.Cut(imported.Module, "/"); {
		case path.Ext(file) == ".py":
			from, module := "*", strings.TrimLeft(imported.Module, ".")
			if dots := len(imported.Module) - len(module); dots > 0 {
				from = path.Join(file, strings.Repeat("../", dots))
			}
			paths = append(paths, path.Join(from, strings.ReplaceAll(module+"/"+imported.Name, ".", "/")))
		case first == ".", first == "..":
			paths = append(paths, path.Join(path.Dir(file), imported.Module))
		case first == "@", first == "~":
			paths = append(paths, "*/"+rest)
		}
	}
	return paths
}

func leadsInto(imported, unit string) bool {
	if slices.Contains(codeExtensions, path.Ext(imported)) {
		imported = strings.TrimSuffix(imported, path.Ext(imported))
	}
	for ; imported != "." && imported != "*" && imported != "/"; imported = path.Dir(imported) {
		rest, isLoose := strings.CutPrefix(imported, "*/")
		if rest == unit || isLoose && strings.HasSuffix("/"+unit, "/src/"+rest) || isLoose && strings.Contains(rest, "/") && strings.HasSuffix(unit, "/"+rest) {
			return true
		}
	}
	return false
}

// StillImported returns a file that the edits delete, with one that goes on importing it.
// It knows JavaScript and Python, where no compiler would say so.
func (p Project) StillImported(edits []Edit) (deleted, importer string) {
	edited, remaining := map[string][]byte{}, []string(nil)
	for _, edit := range edits {
		if edited[edit.Path] = edit.New; edit.New != nil && edit.Old == nil {
			remaining = append(remaining, edit.Path)
		}
	}
	isGone := func(file string) bool { content, isEdited := edited[file]; return isEdited && content == nil }
	unitOf := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	for _, edit := range edits {
		isPython := path.Ext(edit.Path) == ".py"
		if edit.New != nil || !isPython && !slices.Contains(nodeExtensions, path.Ext(edit.Path)) {
			continue
		}
		unit, files := unitOf(edit.Path), slices.DeleteFunc(slices.Concat(p.tree.Files, remaining), isGone)
		// A module may have become a folder, or changed its extension.
		if slices.ContainsFunc(files, func(file string) bool { return unitOf(file) == unit || strings.HasPrefix(file, unit+"/") }) {
			continue
		}
		for _, file := range files {
			if !IsCode(file) || isAside(file) || (path.Ext(file) == ".py") != isPython {
				continue
			}
			content, isEdited := edited[file]
			if !isEdited {
				content, _ = p.tree.Read(file)
			}
			if imports(file, content, unit) {
				return edit.Path, file
			}
		}
	}
	return "", ""
}
