package editor

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Linked are files that the tools can read but never change: those of submodules, and LFS content.
type Linked struct {
	// Dir holds Entries, by their paths in the repository.
	Dir     string
	Entries []gittree.Entry
	// Submodules are the folders that Entries fill.
	Submodules []string
}

// link shows the files in place of the entries that point to them. Where the
// tree no longer has such an entry, its own files stand.
func (t *tree) link(linked Linked) (err error) {
	if linked.Dir == "" {
		return nil
	}
	if t.linkedDisk, err = os.OpenRoot(linked.Dir); err != nil {
		return fmt.Errorf("open the submodules and LFS files: %w", err)
	}
	t.linked, t.submodules = map[string]bool{}, map[string]bool{}
	for _, folder := range linked.Submodules {
		if lookUp(t.base, folder).Mode == gittree.Submodule {
			t.submodules[folder] = true
		}
	}
	var merged []gittree.Entry
	for _, entry := range linked.Entries {
		if t.submoduleOf(entry.Path) != "" || lookUp(t.base, entry.Path).Blob == entry.Blob {
			t.linked[entry.Path], merged = true, append(merged, entry)
		}
	}
	for _, entry := range t.base {
		if !t.linked[entry.Path] && !t.submodules[entry.Path] {
			merged = append(merged, entry)
		}
	}
	slices.SortFunc(merged, func(a, b gittree.Entry) int { return strings.Compare(a.Path, b.Path) })
	t.base, t.live = merged, slices.Clone(merged)
	return nil
}

// submoduleOf returns the present submodule that is or holds name, if any.
func (t *tree) submoduleOf(name string) string {
	for ; len(t.submodules) > 0 && name != "." && name != ""; name = path.Dir(name) {
		if t.submodules[name] {
			return name
		}
	}
	return ""
}

// readOnly says, as a noun, what keeps a path of the repository from being changed here, if anything.
func (t *tree) readOnly(name string) string {
	if folder := t.submoduleOf(name); folder != "" {
		return "part of the submodule " + printable(folder) + ", which belongs to another repository"
	}
	if t.linked[name] {
		return "a Git LFS file, which is stored elsewhere"
	}
	return ""
}

func (t *tree) diskOf(name string) *os.Root {
	if t.linked[name] {
		return t.linkedDisk
	}
	return t.disk
}

// checkOwn gives a tool error, never a halt: the model could not have known another repository's rules.
func (e *Editor) checkOwn(at place) error {
	if at.volume != e.repo {
		return nil
	}
	if what := e.repo.readOnly(at.Path); what != "" {
		return fmt.Errorf("%s is %s; it can be read but not changed here", e.name(at), what)
	}
	return nil
}
