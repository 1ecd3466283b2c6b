package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/linux"
)

const (
	maxSubmodules     = 100
	maxSubmoduleDepth = 3
	maxGitmodules     = 1 << 20

	errTooLarge Absent = "a submodule that is too large, or unsafe to check out"
)

// Submodule is an entry of `.gitmodules`. All of it is untrusted.
type Submodule struct{ Name, Path, URL string }

// addSubmodules returns the paths of those that it has added.
func (l *linker) addSubmodules(ctx context.Context, p part) (map[string]bool, error) {
	present := map[string]bool{}
	var declared map[string]Submodule
	for _, entry := range p.entries {
		if entry.Mode != gittree.Submodule {
			continue
		}
		if declared == nil {
			declared = l.readGitmodules(ctx, p)
		}
		err := l.addSubmodule(ctx, p, declared[entry.Path], entry.Blob)
		if why, ok := errors.AsType[Absent](err); ok {
			l.miss(string(why), p, entry.Path)
		} else if err != nil {
			return nil, fmt.Errorf("submodule %q: %w", entry.Path, err)
		}
		present[entry.Path] = err == nil
	}
	return present, ctx.Err()
}

// readGitmodules maps paths to entries. A file that git cannot read declares none.
func (l *linker) readGitmodules(ctx context.Context, p part) map[string]Submodule {
	content, _ := readBeneath(p.dir, ".gitmodules", linux.LinksInside, maxGitmodules)
	g := git(ctx, l.checkout.mirror.path, "config", "--file=-", "--no-includes", "--null", "--list")
	g.Stdin = bytes.NewReader(bytes.TrimPrefix(content, []byte("\uFEFF")))
	output, _ := g.output()
	var names []string
	values := map[string]string{}
	for setting := range strings.SplitSeq(string(output), "\x00") {
		key, value, _ := strings.Cut(setting, "\n")
		values[key] = value
		if section, isPath := strings.CutSuffix(key, ".path"); isPath && strings.HasPrefix(section, "submodule.") {
			names = append(names, section)
		}
	}
	declared := map[string]Submodule{}
	for _, section := range names {
		at := path.Clean(values[section+".path"])
		declared[at] = Submodule{Name: strings.TrimPrefix(section, "submodule."), Path: at, URL: values[section+".url"]}
	}
	return declared
}

func (l *linker) addSubmodule(ctx context.Context, parent part, declared Submodule, commit string) error {
	switch l.tried++; {
	case declared.URL == "":
		return Absent("a submodule with no address in .gitmodules")
	case parent.source.Submodule == nil:
		return Absent("a submodule, which is not fetched here")
	case parent.depth == maxSubmoduleDepth:
		return Absent(fmt.Sprintf("a submodule nested more than %d deep", maxSubmoduleDepth))
	case l.tried > maxSubmodules:
		return Absent(fmt.Sprintf("a submodule beyond the limit of %d", maxSubmodules))
	}
	source, err := parent.source.Submodule(ctx, declared)
	if err != nil {
		return err
	}
	at := path.Join(parent.at, declared.Path)
	// A commit that was fetched from one repository does not count as another's.
	kept, err := l.checkout.kept(ctx, versionName("submodule", at, source.Key+" "+commit), func(into *slot) error {
		return l.onRecord(ctx, at, map[string]any{"kind": "submodule", "repository": source.Key, "commit": commit}, func() error {
			return l.checkout.store.unpack(ctx, source, commit, into)
		})
	})
	if _, refused := errors.AsType[*Refusal](err); refused {
		return errTooLarge
	} else if err != nil {
		return err
	}
	defer kept.leave()
	files, err := loadListing(kept)
	if err != nil {
		return err
	}
	used := l.used
	for _, entry := range files.Entries {
		if entry.Path = path.Join(at, entry.Path); used.add(entry, l.checkout.store.limits) != nil || checkPath(entry.Path) != nil {
			return errTooLarge
		}
	}
	l.used, l.keys, l.Submodules = used, append(l.keys, at, commit), append(l.Submodules, at)
	return l.add(ctx, part{source: source, at: at, dir: kept.files(), entries: files.Entries, depth: parent.depth + 1})
}

// unpack writes a commit's files and listing into a slot, and keeps none of git's objects.
func (s *Store) unpack(ctx context.Context, source Source, commit string, into *slot) error {
	mirror, err := s.newSlot()
	if err != nil {
		return err
	}
	defer mirror.discard() //nolint:errcheck // the next tidying removes it
	if err := initBare(mirror.path); err != nil {
		return err
	}
	if err := s.fetch(ctx, mirror, mirror.path, source, commit); err != nil {
		return whyNotFetched(err, source)
	}
	files, err := listCommit(ctx, mirror.path, commit, s.limits)
	if err != nil {
		return err
	}
	err = writeTree(into.files(), s.owner, func(w *treeWriter) error {
		return readBlobs(ctx, mirror.path, files.Entries, func(entry gittree.Entry, content io.Reader) error {
			return w.create(entry.Path, entry.Mode, content)
		})
	})
	if err != nil {
		return err
	}
	return files.save(into)
}

// whyNotFetched tells a final answer from a fault. Git has no other way to say which than its words.
func whyNotFetched(err error, source Source) error {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
	}
	switch {
	case says("not our ref", "unadvertised object", "couldn't find remote ref", "non-commit object"):
		return Absent("a submodule whose repository lacks the pinned commit")
	case source.Token == nil && says("could not read Username", "not found", "error: 403", "error: 301"):
		return Absent("a submodule whose repository is gone, renamed, or private without the App installed")
	}
	return err
}

// kept returns this repository's slot of that name. If there is none, one caller at a time fills it.
func (c *Checkout) kept(ctx context.Context, name string, fill func(*slot) error) (kept *slot, err error) {
	at := filepath.Join(c.store.repoDir(c.key), name)
	err = c.store.inTurn(ctx, c.key+"-"+name, func(*slot) error {
		if kept, err = c.store.share(at); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if kept, err = c.store.newLayer(); err != nil {
			return err
		}
		if err = fill(kept); err == nil {
			err = kept.keep(at)
		}
		if err != nil {
			return errors.Join(err, kept.discard())
		}
		return nil
	})
	return kept, err
}
