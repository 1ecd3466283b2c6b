package editor

import (
	"context"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/draftproof/draftproof/internal/gittree"
)

const (
	maxListed   = 200
	maxOverview = 60
	// Matching can take time exponential in these, and can't be interrupted.
	maxGlobBraces = 4
	maxGlobBytes  = 200
)

// List names what is in a folder or, given a glob, the files at any depth that match it.
func (e *Editor) List(ctx context.Context, name, glob string) (string, error) {
	at, err := e.scope(ctx, "list", name, glob)
	if err != nil {
		return "", err
	}
	entries := files(ctx, at, glob)
	if at.Mode == folder && glob == "" {
		entries = slices.Values(at.volume.children(at.Path))
	}
	return e.listing(at, entries, maxListed), ctx.Err()
}

// Overview is a short listing of the repository's top folder.
func (e *Editor) Overview() string {
	top, _ := e.locate(e.root)
	return e.listing(top, slices.Values(e.repo.children("")), maxOverview)
}

// scope checks and records where a listing or a search will look.
func (e *Editor) scope(ctx context.Context, operation, name, glob string) (place, error) {
	at, err := e.readable(ctx, name)
	if err != nil {
		return place{}, err
	}
	if len(glob) > maxGlobBytes || strings.Count(glob, "{") > maxGlobBraces || !doublestar.ValidatePattern(glob) {
		return place{}, fmt.Errorf("the glob is invalid or too long; write one like *.go or src/**/*.{ts,tsx}, in at most %d bytes", maxGlobBytes)
	}
	return at, e.recordRead(ctx, operation, at)
}

func (e *Editor) listing(dir place, entries iter.Seq[gittree.Entry], limit int) string {
	var out strings.Builder
	listed := 0
	for entry := range entries {
		if listed++; listed > limit {
			fmt.Fprintf(&out, "(only the first %d are shown; narrow the path or the glob)\n", limit)
			break
		}
		out.WriteString(e.describe(dir.with(entry)) + "\n")
	}
	if listed == 0 {
		return "No files.\n"
	}
	return out.String()
}

func (e *Editor) describe(at place) string {
	name := e.name(at)
	switch {
	case at.Mode == folder:
		name += "/"
	case at.Mode == gittree.Submodule:
		return name + " [submodule]"
	case at.Mode == gittree.Symlink && !e.isHidden(at):
		end, err := e.resolve(path.Join(at.mount, at.Path), followLink)
		if err != nil {
			return name + " [link that leads out or nowhere: do not use]"
		}
		return name + " -> " + e.name(end) + e.mark(end)
	}
	return name + e.mark(at)
}

// files yields the leaves at or under a place that match glob. It follows no link.
func files(ctx context.Context, top place, glob string) iter.Seq[gittree.Entry] {
	return func(yield func(gittree.Entry) bool) {
		var walk func(gittree.Entry) bool
		walk = func(entry gittree.Entry) bool {
			if ctx.Err() != nil {
				return false
			}
			if entry.Mode != folder {
				return !matchesGlob(glob, top, entry.Path) || yield(entry)
			}
			for _, child := range inside(top.volume, entry.Path) {
				if !walk(child) {
					return false
				}
			}
			return true
		}
		walk(top.Entry)
	}
}

// inside gives a tree's leaves at once, which it has in order already.
func inside(v volume, dir string) []gittree.Entry {
	if t, ok := v.(*tree); ok {
		return beneath(t.live, dir)
	}
	return v.children(dir)
}

// matchesGlob accepts each way that a glob may be meant: for the file's own
// name, from the folder searched, from the repository's root, or absolute.
func matchesGlob(glob string, top place, name string) bool {
	glob = strings.TrimPrefix(glob, "./")
	return glob == "" || slices.ContainsFunc(
		[]string{path.Base(name), strings.TrimPrefix(name, top.Path+"/"), name, top.mount + "/" + name},
		func(spelling string) bool { return doublestar.MatchUnvalidated(glob, spelling) },
	)
}
