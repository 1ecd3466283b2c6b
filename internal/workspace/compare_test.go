package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/gittree"
)

var anyLeafOrPointer = rapid.OneOf(anyLeaf, anyLeaf, rapid.SampledFrom([]leaf{pointer("2"), pointer("3")}))

// drawSuccessor also changes existing paths, which random ones seldom hit.
func drawSuccessor(t *rapid.T, base tree) tree {
	files := drawEdited(t, base, anyLeafOrPointer)
	for _, path := range slices.Sorted(maps.Keys(base)) {
		if rapid.IntRange(0, 3).Draw(t, "replace") == 3 {
			files.put(path, anyLeafOrPointer.Draw(t, "leaf"))
		}
	}
	return files
}

func wantChanges(t tester, got, want []gittree.Change) {
	t.Helper()
	if want = slices.SortedFunc(slices.Values(want), byPath); !slices.EqualFunc(got, want, gittree.Change.Equal) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func TestChangesToGivesTheOtherTreeInGitAndInTheSandbox(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	rapid.Check(t, func(t *rapid.T) {
		o.t = t
		base := drawSuccessor(t, tree{})
		head := drawSuccessor(t, base)
		c := checkOut(t, s, o.source(), o.commit(base))
		other := checkOut(t, s, o.source(), o.child(c.Commit, head))

		changes, err := c.ChangesTo(other)
		check(t, err)
		wantChanges(t, changes, changesBetween(base, head))
		patch, err := c.Patch(t.Context(), changes)
		check(t, err)
		o.tree(base)
		o.git(string(patch.Diff), "apply", "--cached", "--allow-empty")
		if applied := o.git("", "write-tree"); patch.Tree != other.Tree || applied != other.Tree {
			t.Fatalf("tree %s, and %s from the diff, want %s", patch.Tree, applied, other.Tree)
		}

		want := onDisk(t, other.Dir)
		var hidden []string
		for _, change := range changes {
			if !strings.Contains(change.Path, "/") && rapid.IntRange(0, 3).Draw(t, "hide") == 3 {
				hidden = append(hidden, change.Path)
				delete(want, change.Path)
			}
		}
		layer, err := c.Layer(changes, hidden)
		check(t, err)
		defer layer.Close()
		wantTree(t, throughOverlay(t, s, c.Dir, layer.Dir), want)
		check(t, c.AddOldBlobs(layer, changes, hidden))
	})
}

func TestStackEqualsOneChangeToTheLastTree(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	rapid.Check(t, func(t *rapid.T) {
		o.t = t
		base := drawSuccessor(t, tree{})
		middle := drawSuccessor(t, base)
		last := drawSuccessor(t, middle)
		for _, path := range slices.Sorted(maps.Keys(base)) {
			if rapid.Bool().Draw(t, "revert") {
				last.put(path, base[path])
			}
		}
		c := checkOut(t, s, o.source(), o.commit(base))

		sum := c.Stack(changesBetween(base, middle), changesBetween(middle, last))
		wantChanges(t, sum, changesBetween(base, last))
		patch, err := c.Patch(t.Context(), sum)
		check(t, err)
		if want := o.tree(last); patch.Tree != want {
			t.Fatalf("tree %s, but git gives %s", patch.Tree, want)
		}
	})
}

func TestStackGivesAChangeWithoutModeTheOneBeforeIt(t *testing.T) {
	c := checkoutOf(t, tree{"kept": {gittree.Executable, "1"}, "again": {gittree.Executable, "1"}, "same": file("1")})
	bare := func(path, content string) gittree.Change { return gittree.Change{Path: path, Content: []byte(content)} }
	script := func(path, content string) gittree.Change {
		return gittree.Change{Path: path, Mode: gittree.Executable, Content: []byte(content)}
	}
	sum := c.Stack(
		[]gittree.Change{script("new", "1"), remove("again"), bare("same", "2")},
		[]gittree.Change{bare("new", "2"), bare("again", "2"), bare("kept", "2"), bare("same", "1")})
	wantChanges(t, sum, []gittree.Change{script("new", "2"), write("again", "2"), script("kept", "2")})
}

func TestChangesToRefusesWhatChangesCannotExpress(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	c := checkOut(t, s, o.source(), o.commit(tree{}))
	withEmptyFolder := o.git("040000 tree "+c.Tree+"\tempty\n", "mktree")
	_, err := c.ChangesTo(checkOut(t, s, o.source(), o.commitTree(withEmptyFolder)))
	wantRefusal(t, err, "empty folder")
}

// No file is on disk, so the refusal comes before any is read.
func TestChangesToRefusesLargeChanges(t *testing.T) {
	many := &Checkout{Tree: "many"}
	for i := range maxChangedFiles + 1 {
		many.Entries = append(many.Entries, gittree.Entry{Path: fmt.Sprintf("%06d", i), Mode: gittree.Regular})
	}
	large := &Checkout{Tree: "large", Entries: []gittree.Entry{{Path: "a", Mode: gittree.Regular, Size: maxChangedBytes + 1}}}
	empty := checkoutOf(t, tree{})
	_, err := empty.ChangesTo(many)
	wantRefusal(t, err, "10,000 files")
	_, err = many.ChangesTo(empty)
	wantRefusal(t, err, "10,000 files")
	_, err = empty.ChangesTo(large)
	wantRefusal(t, err, "64 MiB")
}
