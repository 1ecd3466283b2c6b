package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

const (
	// An overlay has inode numbers of its own, so git is to go by a file's size and time alone.
	gitDirConfig = "[core]\n\trepositoryformatversion = 0\n\tbare = false\n\tcheckStat = minimal\n\ttrustctime = false\n"
	// The date is fixed so that one tree always gives one commit id.
	gitDirSignature = "Draftproof <draftproof@example.invalid> 946684800 +0000"

	// maxOldBlobBytes bounds what AddOldBlobs copies for each command.
	maxOldBlobBytes = 16 << 20
)

// GitDir makes an overlay layer with a `.git` for builds that ask git for a version or a list
// of files. It has one commit, of the tree without the hidden files, and no file's content.
// Git takes the files in replaced, which is sorted, as unchanged whatever they hold.
func (c *Checkout) GitDir(hidden []string, replaced ...string) (*Temp, error) {
	hidden = slices.Sorted(slices.Values(hidden))
	entries := slices.DeleteFunc(slices.Clone(c.Entries), func(entry gittree.Entry) bool {
		_, isHidden := slices.BinarySearch(hidden, entry.Path)
		return isHidden
	})

	var index []byte
	var indexing errgroup.Group
	indexing.Go(func() error {
		modified, err := c.modificationTimes(entries)
		if err == nil {
			index = encodeIndex(entries, modified, replaced)
		}
		return err
	})
	var objects pack
	commit := objects.add(commitObject, fmt.Appendf(nil, "tree %x\nauthor %s\ncommitter %[2]s\n\nBase\n", objects.addTree(entries, ""), gitDirSignature))
	// Git compares a link with its blob, not with the blob's id.
	links := slices.DeleteFunc(slices.Clone(entries), func(entry gittree.Entry) bool { return entry.Mode != gittree.Symlink })
	if err := errors.Join(c.addBlobs(&objects, links), indexing.Wait()); err != nil {
		return nil, err
	}

	files := objects.files()
	files["HEAD"], files["refs/heads/main"] = []byte("ref: refs/heads/main\n"), fmt.Appendf(nil, "%x\n", commit)
	files["config"], files["index"] = []byte(gitDirConfig), index
	layer, err := c.store.Temp()
	if err != nil {
		return nil, err
	}
	if err := c.writeGitFiles(layer, files); err != nil {
		return nil, errors.Join(err, layer.Close())
	}
	return layer, nil
}

// AddOldBlobs puts the base's content of the changed files into a layer that
// no sandbox has seen yet, so that `git diff` works where it lies over a [Checkout.GitDir].
func (c *Checkout) AddOldBlobs(layer *Temp, changes []gittree.Change, hidden []string) error {
	var old []gittree.Entry
	room := int64(maxOldBlobBytes)
	for _, change := range changes {
		entry, inBase := find(c.Entries, change.Path)
		if inBase && entry.Mode != gittree.Submodule && entry.Size <= room && !slices.Contains(hidden, entry.Path) {
			old, room = append(old, entry), room-entry.Size
		}
	}
	if len(old) == 0 {
		return nil
	}
	var objects pack
	if err := c.addBlobs(&objects, old); err != nil {
		return err
	}
	return c.writeGitFiles(layer, objects.files())
}

// RemoveGitDir deletes what a command did to `.git`, and to that of each submodule, from the folder that kept its writes.
func (c *Checkout) RemoveGitDir(written string) error {
	return walk(written, func(parent *os.Root, name string, info fs.FileInfo) error {
		if info.Name() != ".git" {
			return nil
		}
		if holder, _ := find(c.Entries, filepath.Dir(name)); name != ".git" && holder.Mode != gittree.Submodule {
			return nil
		}
		return parent.RemoveAll(".git")
	})
}

// modificationTimes spares git inside the sandbox from reading every file to see that none has changed.
func (c *Checkout) modificationTimes(entries []gittree.Entry) ([]time.Time, error) {
	dir, err := os.Open(c.Dir)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	times := make([]time.Time, len(entries))
	for i, entry := range entries {
		if times[i], err = linux.ModifiedAt(dir, entry.Path); err != nil {
			return nil, err
		}
	}
	return times, nil
}

func (c *Checkout) addBlobs(objects *pack, entries []gittree.Entry) error {
	for _, entry := range entries {
		content, err := c.content(entry)
		if err != nil {
			return err
		}
		objects.add(blobObject, content)
	}
	return nil
}

func (c *Checkout) writeGitFiles(layer *Temp, files map[string][]byte) error {
	return writeTree(layer.Dir, c.store.owner, func(w *treeWriter) error {
		for name, content := range files {
			if err := w.create(".git/"+name, gittree.Regular, bytes.NewReader(content)); err != nil {
				return err
			}
		}
		return nil
	})
}
