package workspace

import (
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
)

func TestPatchIgnoresAttributesAndIgnoreRules(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	c := checkOut(t, s, o.source(), o.commit(awkwardFiles))
	mirror := onDisk(t, c.mirror.path)

	patch, err := c.Patch(t.Context(), []gittree.Change{
		write("windows.txt", "\ufeffone\r\n2\r\n"), write("debug.log", "new\n"), write("main.c", awkwardFiles["main.c"].content),
		remove("blob.odd"), write("moved/blob.odd", awkwardFiles["blob.odd"].content),
		{Path: "bin/tool", Content: []byte("#!/bin/sh\ntrue\n")},
	})
	check(t, err)
	want := []FileStat{
		{Path: "bin/tool", Added: 1},
		{Path: "debug.log", Added: 1},
		{Path: "moved/blob.odd", From: "blob.odd", Binary: true},
		{Path: "windows.txt", Added: 1, Removed: 1},
	}
	if !slices.Equal(patch.Files, want) {
		t.Errorf("got %v, want %v", patch.Files, want)
	}
	if diff := string(patch.Diff); !strings.HasPrefix(diff, "diff --git") || !strings.Contains(diff, "-two\r\n+2\r\n") || strings.Contains(diff, "new mode") {
		t.Errorf("diff:\n%s", diff)
	}
	wantTree(t, onDisk(t, c.mirror.path), mirror)
}

func TestPatchQuotesNoLineFromOutsideItsHunks(t *testing.T) {
	const above = "KEY = secret\n 1\n 2\n 3\n"
	patch, err := checkoutOf(t, tree{"a": file(above + " 4\n")}).Patch(t.Context(), []gittree.Change{write("a", above+" 5\n")})
	if check(t, err); !strings.HasSuffix(string(patch.Diff), "\n@@ -2,4 +2,4 @@\n  1\n  2\n  3\n- 4\n+ 5\n") {
		t.Errorf("diff:\n%s", patch.Diff)
	}
}

func TestPatchOfNothingAndOfEverything(t *testing.T) {
	c := checkoutOf(t, tree{"a/b": file("b\n")})
	if patch, err := c.Patch(t.Context(), nil); err != nil || patch.Tree != c.Tree || patch.Diff != nil || patch.Files != nil {
		t.Errorf("no changes: got %v, %v", patch, err)
	}
	const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
	if patch, err := c.Patch(t.Context(), []gittree.Change{remove("a/b")}); err != nil || patch.Tree != emptyTree {
		t.Errorf("all deleted: got %v, %v", patch, err)
	}
}

func TestDiffAppliesWhenAFolderReplacesAMovedLink(t *testing.T) {
	o := newOrigin(t)
	base, edited := tree{"docs": link("manual")}, tree{"old-docs": link("manual"), "docs/index": file("new\n")}
	patch, err := checkOut(t, newStore(t), o.source(), o.commit(base)).Patch(t.Context(), changesBetween(base, edited))
	check(t, err)
	o.git(string(patch.Diff), "apply", "--cached")
	if applied := o.git("", "write-tree"); applied != patch.Tree {
		t.Errorf("the diff gives tree %s, want %s", applied, patch.Tree)
	}
}

func TestOversizedDiffIsRefused(t *testing.T) {
	_, err := checkoutOf(t, tree{}).Patch(t.Context(), []gittree.Change{write("large", strings.Repeat("x", maxDiffBytes))})
	wantRefusal(t, err, "diff is larger")
}

func TestImpossibleChangesAreRefused(t *testing.T) {
	c := checkoutOf(t, awkwardFiles)
	for _, bad := range []struct {
		want    string
		changes []gittree.Change
	}{
		{"unsafe", []gittree.Change{write("../out", "")}},
		{"unsafe", []gittree.Change{write("/out", "")}},
		{"unsafe", []gittree.Change{write("sub/.GIT/config", "")}},
		{"changed twice", []gittree.Change{write("new", ""), remove("new")}},
		{"submodule", []gittree.Change{{Path: "deps/lib", Content: []byte("text")}}},
		{"not a folder", []gittree.Change{write("deps/lib/file", "")}},
		{"not a folder", []gittree.Change{write("latest/file", "")}},
		{"is a folder", []gittree.Change{write("bin", "")}},
		{"is a folder", []gittree.Change{{Path: "new", Mode: gittree.Symlink, Content: []byte("bin")}, write("new/file", "")}},
		{"commit id", []gittree.Change{{Path: "new", Mode: gittree.Submodule, Content: []byte(pointer("2").content + " other\nD")}}},
		{"mode", []gittree.Change{{Path: "new", Mode: folderMode}}},
	} {
		_, err := c.Patch(t.Context(), bad.changes)
		wantRefusal(t, err, bad.want)
		_, err = c.Layer(bad.changes, nil)
		wantRefusal(t, err, bad.want)
	}
}
