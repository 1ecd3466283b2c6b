package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/gittree"
)

// prose is twelve lines that belong to one file, of which some may be replaced.
func prose(name string, replaced map[int]string) leaf {
	var text strings.Builder
	for line := range 12 {
		fmt.Fprintf(&text, "%s\n", cmp.Or(replaced[line], fmt.Sprintf("%s %d %[1]s", name, line)))
	}
	return file(text.String())
}

// drawSide makes few and small edits, so that two sides merge about as often as they conflict.
func drawSide(t *rapid.T, base tree, side string) tree {
	files := maps.Clone(base)
	for _, path := range slices.Sorted(maps.Keys(base)) {
		old := base[path]
		switch action := rapid.IntRange(0, 9).Draw(t, "action"); {
		case action < 4 && old.mode == gittree.Regular:
			lines := strings.SplitAfter(old.content, "\n")
			lines[rapid.IntRange(0, len(lines)-1).Draw(t, "line")] = side + "\n"
			files.put(path, file(strings.Join(lines, "")))
		case action == 4:
			delete(files, path)
			files.put(anyPath.Draw(t, "moved to"), old)
		case action == 5:
			delete(files, path)
		case action == 6:
			files.put(anyPath.Draw(t, "path"), anyLeafOrPointer.Draw(t, "leaf"))
		case action == 7 && old.mode == gittree.Regular:
			files.put(path, leaf{gittree.Executable, old.content})
		}
	}
	return files
}

// merge runs `git merge` in a working copy. The tree is empty if that fails.
func (o *origin) merge(into, from string) (tree string, unmerged []string) {
	clone := &origin{t: o.t, dir: tempDir(o.t)}
	clone.git("", "clone", "--quiet", "--shared", "--template=", o.dir, ".")
	clone.git("", "switch", "--quiet", "--detach", into)
	if _, err := clone.try("", "merge", "--no-ff", "--no-edit", from); err == nil {
		return clone.git("", "rev-parse", "HEAD^{tree}"), nil
	}
	for record := range strings.SplitSeq(clone.git("", "ls-files", "--unmerged", "-z"), "\x00") {
		if _, path, ok := strings.Cut(record, "\t"); ok {
			path, _, _ = strings.Cut(path, "~")
			unmerged = append(unmerged, path)
		}
	}
	return "", slices.Compact(slices.Sorted(slices.Values(unmerged)))
}

func TestCarryAgreesWithGitMerge(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	rapid.Check(t, func(t *rapid.T) {
		o.t = t
		base := drawEdited(t, tree{}, rapid.OneOf(anyLeafOrPointer, rapid.Map(anyPath, func(name string) leaf { return prose(name, nil) })))
		base.put("text", prose("text", nil))
		ours, theirs := drawSide(t, base, "ours"), drawSide(t, base, "theirs")
		c := checkOut(t, s, o.source(), o.commit(base))
		onto := checkOut(t, s, o.source(), o.child(c.Commit, theirs))
		want, unmerged := o.merge(onto.Commit, o.child(c.Commit, ours))

		carried, conflicts, err := c.Carry(t.Context(), changesBetween(base, ours), onto)
		check(t, err)
		if want == "" {
			if carried != nil || conflicts == nil || unmerged != nil && !slices.Equal(conflicts, unmerged) {
				t.Fatalf("got %v and conflicts %q, want conflicts %q", carried, conflicts, unmerged)
			}
			return
		}
		patch, err := onto.Patch(t.Context(), carried)
		check(t, err)
		if conflicts != nil || patch.Tree != want {
			t.Fatalf("got tree %s and conflicts %q, but git gives %s", patch.Tree, conflicts, want)
		}
		wantChanges(t, carried, onto.Stack(carried, nil))
	})
}

func TestCarry(t *testing.T) {
	text := func(replaced map[int]string) leaf { return prose("text", replaced) }
	plain, top, otherTop, bottom := text(nil), text(map[int]string{0: "top"}), text(map[int]string{0: "other"}), text(map[int]string{11: "end\r"})
	both := text(map[int]string{0: "top", 11: "end\r"})
	union, converted := file("* merge=union\n"), file("* -merge text eol=lf ident filter=lfs\n")
	for name, test := range map[string]struct {
		base, ours, theirs, want tree
		conflicts                []string
	}{
		"follows a rename": {base: tree{"a": plain}, ours: tree{"a": top}, theirs: tree{"b": bottom}, want: tree{"b": both}},
		"already there":    {base: tree{"a": plain}, ours: tree{"a": top}, theirs: tree{"a": top}, want: tree{"a": top}},
		"empty base":       {base: tree{}, ours: tree{"a": top}, theirs: tree{"b": plain}, want: tree{"a": top, "b": plain}},
		"empty result":     {base: tree{"a": plain}, ours: tree{}, theirs: tree{}, want: tree{}},
		"moved submodule": {
			base: tree{"lib": pointer("2")}, ours: tree{"lib": pointer("3")}, theirs: tree{"lib": pointer("2"), "a": plain},
			want: tree{"lib": pointer("3"), "a": plain},
		},
		"attributes neither forbid a merge nor convert it": {
			base: tree{"a": plain, ".gitattributes": converted}, ours: tree{"a": top, ".gitattributes": converted},
			theirs: tree{"a": bottom, ".gitattributes": converted}, want: tree{"a": both, ".gitattributes": converted},
		},
		"attributes settle no conflict": {
			base: tree{"a": plain, ".gitattributes": union}, ours: tree{"a": top, ".gitattributes": union},
			theirs: tree{"a": otherTop, ".gitattributes": union}, conflicts: []string{"a"},
		},
		"submodule moved twice": {base: tree{"lib": pointer("2")}, ours: tree{"lib": pointer("3")}, theirs: tree{"lib": pointer("4")}, conflicts: []string{"lib"}},
		"file and folder":       {base: tree{}, ours: tree{"a": plain, "b/c": top}, theirs: tree{"a/c": bottom, "b": both}, conflicts: []string{"a", "b"}},
		"edited and deleted":    {base: tree{"new\nline": plain}, ours: tree{"new\nline": top}, theirs: tree{}, conflicts: []string{"new\nline"}},
		"new file in a folder that was split": {
			base: tree{"old/a": prose("a", nil), "old/b": prose("b", nil)}, ours: tree{"old/a": prose("a", nil), "old/b": prose("b", nil), "old/c": plain},
			theirs: tree{"x/a": prose("a", nil), "y/b": prose("b", nil)}, conflicts: []string{"old"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			o, s := newOrigin(t), newStore(t)
			c, onto := checkOut(t, s, o.source(), o.commit(test.base)), checkOut(t, s, o.source(), o.commit(test.theirs))
			mirror := onDisk(t, c.mirror.path)
			carried, conflicts, err := c.Carry(t.Context(), changesBetween(test.base, test.ours), onto)
			check(t, err)
			if !slices.Equal(conflicts, test.conflicts) {
				t.Fatalf("conflicts %q, want %q", conflicts, test.conflicts)
			}
			if conflicts == nil {
				wantChanges(t, carried, changesBetween(test.theirs, test.want))
			}
			wantTree(t, onDisk(t, c.mirror.path), mirror)
		})
	}
}

func TestCarryRefusesBadInput(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	c := checkOut(t, s, o.source(), o.commit(tree{"a": file("a")}))
	_, _, err := c.Carry(t.Context(), []gittree.Change{write("../out", "")}, c)
	wantRefusal(t, err, "unsafe")
	_, _, err = c.Carry(t.Context(), nil, checkOut(t, s, Source{Key: "2", URL: o.dir}, c.Commit))
	wantError(t, err, "to repository 2")
}
