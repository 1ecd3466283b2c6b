package main

import (
	"maps"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/workspace"
)

// file is a path and its text.
type file struct{ name, text string }

// tree holds the text of a commit's code, and of the Cargo manifests that say where Rust's tests go.
type tree map[string]string

func readTree(checkout *workspace.Checkout) (tree, error) {
	t := tree{}
	for _, entry := range checkout.Entries {
		isFile := entry.Mode == gittree.Regular || entry.Mode == gittree.Executable
		if !isFile || languageOf(entry.Path) == nil && !isCargoManifest(entry.Path) {
			continue
		}
		content, err := checkout.ReadFile(entry.Path)
		if err != nil {
			return nil, err
		}
		t[entry.Path] = string(content)
	}
	return t, nil
}

// files lists those whose names are wanted, in order.
func (t tree) files(wanted func(name string) bool) (files []file) {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if wanted(name) {
			files = append(files, file{name, t[name]})
		}
	}
	return files
}

func writes(files ...file) (changes []gittree.Change) {
	for _, f := range files {
		changes = append(changes, gittree.Change{Path: f.name, Content: []byte(f.text)})
	}
	return changes
}

// commitCode is the code on both sides of an honest commit.
type commitCode struct {
	before, after tree
}

func (c commitCode) isChanged(name string) bool { return c.before[name] != c.after[name] }

// sources are the source files that the commit writes, in any of the five languages.
func (c commitCode) sources() []file {
	return c.after.files(func(name string) bool { return c.isChanged(name) && isSource(name) })
}
