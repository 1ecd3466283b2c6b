package toolchain

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const toolVersions = ".tool-versions"

// maxPinBytes is how much of a file that pins a version is read.
const maxPinBytes = 16 << 10

// nearestPin offers read the files of these names, from the project's folder up to the root, until it finds a pin in one.
func (p Project) nearestPin(names []string, read func(name, text string) (pin, bool)) (pin, bool) {
	for folder := (Project{Dir: p.Dir, tree: p.tree}); ; folder.Dir = path.Dir(folder.Dir) {
		for _, name := range names {
			if !folder.has(name) {
				continue
			}
			// PowerShell saves `node -v > .nvmrc` as UTF-16.
			content := folder.read(name)
			text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content[:min(len(content), maxPinBytes)])
			if found, ok := read(name, string(text)); ok {
				found.file = path.Join(folder.Dir, name)
				return found, true
			}
		}
		if folder.Dir == path.Dir(folder.Dir) {
			return pin{}, false
		}
	}
}

// pinLines splits a file into the words of each line that has any, without comments.
func pinLines(text string) (lines [][]string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(strings.ToLower(line)); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	return lines
}

// listedVersions reads a file of bare versions, or the line of .tool-versions for a tool. The first is the preferred one.
func listedVersions(name, text string, tool ...string) (versions []string) {
	for _, words := range pinLines(text) {
		switch {
		case name != toolVersions && !strings.Contains(strings.Join(words, ""), "="):
			versions = append(versions, words...)
		case name == toolVersions && slices.Contains(tool, words[0]):
			versions = words[1:]
		}
	}
	for i, version := range versions {
		versions[i] = strings.Trim(version, `"'`)
	}
	return versions
}

// listedPin finds the nearest of the files, or .tool-versions, that names a version, and has parse read it.
func (p Project) listedPin(files, tool []string, parse func(version string) pin) (pin, bool) {
	return p.nearestPin(append(files, toolVersions), func(name, text string) (pin, bool) {
		versions := listedVersions(name, text, tool...)
		if len(versions) == 0 {
			return pin{}, false
		}
		found := parse(versions[0])
		if near := found.near; near != nil {
			found.near = func(i Install) bool {
				return near(i) || slices.ContainsFunc(versions[1:], func(other string) bool { return within(i.number(), other) })
			}
		}
		return found, true
	})
}
