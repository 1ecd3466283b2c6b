package workspace

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

const (
	maxLFSFiles     = 2000
	maxLFSFileBytes = 512 << 20
	maxLFSBytes     = 2 << 30
	// minPointerBytes spares reading files that are too short for a pointer.
	minPointerBytes = 120
)

// lfsFile is a pointer at a path.
type lfsFile struct {
	gittree.Entry
	pointer gittree.Pointer
}

// addLFS returns the paths of the files that it has added.
func (l *linker) addLFS(ctx context.Context, p part) (map[string]bool, error) {
	wanted, err := l.chooseLFS(p)
	if err != nil || len(wanted) == 0 {
		return nil, err
	}
	added := map[string]bool{}
	show := func(from *slot, failed map[string]string) error {
		var entries []gittree.Entry
		for _, file := range wanted {
			if why := failed[file.Path]; why != "" {
				l.miss(why, p, file.Path)
				continue
			}
			file.Size, added[file.Path] = file.pointer.Size, true
			entries, l.keys = append(entries, file.Entry), append(l.keys, path.Join(p.at, file.Path), file.pointer.OID)
		}
		return l.show(p, from.files(), entries)
	}
	// A set with gaps is used but not kept, so that the next run asks again.
	errGaps := errors.New("some LFS files are missing")
	kept, err := l.checkout.kept(ctx, versionName("lfs", p.at, fmt.Sprintf("%q %#v", p.source.Key, wanted)), func(into *slot) error {
		failed, err := l.downloadLFS(ctx, p, wanted, into)
		if err != nil {
			return err
		} else if len(failed) == 0 {
			return into.measure()
		} else if err := show(into, failed); err != nil {
			return err
		}
		return errGaps
	})
	if errors.Is(err, errGaps) {
		return added, nil
	} else if err != nil {
		return nil, err
	}
	defer kept.leave()
	return added, show(kept, nil)
}

// chooseLFS finds the pointers to fetch, and notes why it leaves the others.
func (l *linker) chooseLFS(p part) (chosen []lfsFile, _ error) {
	usesLFS := slices.ContainsFunc(p.entries, func(entry gittree.Entry) bool {
		if path.Base(entry.Path) != ".gitattributes" {
			return false
		}
		attributes, _ := readBeneath(p.dir, entry.Path, linux.LinksInside, maxReadBytes)
		return bytes.Contains(attributes, []byte("filter=lfs"))
	})
	for _, entry := range p.entries {
		if entry.Mode == gittree.Symlink || entry.Size < minPointerBytes || entry.Size > gittree.MaxPointerBytes {
			continue
		}
		named := l.wantsLFS(path.Join(p.at, entry.Path))
		if !named && !usesLFS {
			continue
		}
		content, err := os.ReadFile(filepath.Join(p.dir, entry.Path))
		if err != nil {
			return nil, err
		}
		switch pointer, ok := gittree.ParsePointer(content); {
		case !ok:
		case !named:
			l.miss("in LFS, and not named under `lfs` in the repository's file", p, entry.Path)
		case p.source.LFS == nil:
			l.miss("in LFS, which is not fetched here", p, entry.Path)
		case pointer.Size > maxLFSFileBytes:
			l.miss("in LFS, and larger than "+humanize.IBytes(maxLFSFileBytes), p, entry.Path)
		case l.lfsFiles == maxLFSFiles || l.lfsBytes+pointer.Size > maxLFSBytes:
			l.miss(fmt.Sprintf("in LFS, beyond the limit of %d files and %s", maxLFSFiles, humanize.IBytes(maxLFSBytes)), p, entry.Path)
		default:
			l.lfsFiles, l.lfsBytes = l.lfsFiles+1, l.lfsBytes+pointer.Size
			chosen = append(chosen, lfsFile{entry, pointer})
		}
	}
	return chosen, nil
}

// downloadLFS writes the files into a slot, and returns why it could not, by path.
func (l *linker) downloadLFS(ctx context.Context, p part, wanted []lfsFile, into *slot) (map[string]string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTimeout, fmt.Errorf("fetching LFS files took longer than %s", fetchTimeout))
	defer cancel()
	const notThere = "in LFS, which does not have the content"
	failed, files := map[string]string{}, map[gittree.Pointer][]lfsFile{}
	var pointers []gittree.Pointer
	for _, file := range wanted {
		if files[file.pointer] == nil {
			pointers = append(pointers, file.pointer)
		}
		failed[file.Path], files[file.pointer] = notThere, append(files[file.pointer], file)
	}
	err := writeTree(into.files(), l.checkout.store.owner, func(w *treeWriter) error {
		return l.onRecord(ctx, p.at, map[string]any{"kind": "lfs", "repository": p.source.Key, "objects": len(pointers)}, func() error {
			return p.source.LFS(ctx, pointers, func(pointer gittree.Pointer, content io.Reader) error {
				sound, err := w.createChecked(files[pointer], content)
				for _, file := range files[pointer] {
					if failed[file.Path] = "in LFS, with content that does not match the pointer's size and SHA-256"; sound {
						delete(failed, file.Path)
					}
				}
				return err
			})
		})
	})
	if why, ok := errors.AsType[Absent](err); ok {
		for name := range failed {
			failed[name] = string(why)
		}
		return failed, nil
	}
	return failed, err
}

// createChecked writes the files that share a pointer, and reports whether content is what it names.
func (w *treeWriter) createChecked(files []lfsFile, content io.Reader) (bool, error) {
	first, sum := files[0], sha256.New()
	limited := &io.LimitedReader{R: content, N: first.pointer.Size + 1}
	if err := w.create(first.Path, first.Mode, io.TeeReader(limited, sum)); err != nil {
		return false, err
	}
	if limited.N != 1 || fmt.Sprintf("%x", sum.Sum(nil)) != first.pointer.OID {
		return false, nil
	}
	for _, twin := range files[1:] {
		written, err := w.root.Open(first.Path)
		if err != nil {
			return false, err
		}
		if err := errors.Join(w.create(twin.Path, twin.Mode, written), written.Close()); err != nil {
			return false, err
		}
	}
	return true, nil
}
