package workspace

import (
	"bufio"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A listing that is accepted can be written out: each path is inside, outside .git, once, and below no file or link.
func FuzzTreeListing(f *testing.F) {
	f.Add("040000 tree a -\tsrc\x00100644 blob b 3\tsrc/a\x00120000 blob c 2\tlink\x00160000 commit d -\tsub\x00")
	f.Add("120000 blob c 2\ta\x00040000 tree a -\ta\x00100644 blob b 3\ta/b\x00")
	f.Add("040000 tree a -\t.GIT\x00100644 blob b 3\t../a\x00")
	f.Fuzz(func(t *testing.T, listing string) {
		entries, _ := readEntries(bufio.NewReader(strings.NewReader(listing)), limits{entries: 20, bytes: 1000, pathBytes: 1000})
		for i, entry := range entries {
			if i >= 20 || !filepath.IsLocal(entry.Path) || path.Clean(entry.Path) != entry.Path || slices.Contains(strings.Split(strings.ToLower(entry.Path), "/"), ".git") {
				t.Fatalf("accepted %q", entry.Path)
			}
			for j, other := range entries {
				if i != j && strings.HasPrefix(other.Path+"/", entry.Path+"/") {
					t.Fatalf("accepted both %q and %q", entry.Path, other.Path)
				}
			}
		}
	})
}
