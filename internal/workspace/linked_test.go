package workspace

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

// links serves every submodule from one origin, and LFS objects from a map.
type links struct {
	*origin
	store     *Store
	objects   map[string]string
	fetches   int
	recordErr error
}

func newLinks(t *testing.T) *links {
	return &links{origin: newOrigin(t), store: newStore(t), objects: map[string]string{}}
}

func (l *links) source(key string) Source {
	return Source{
		Key: key, URL: l.dir,
		Submodule: func(_ context.Context, declared Submodule) (Source, error) {
			if declared.URL == "forbidden" {
				return Source{}, Absent("not allowed")
			}
			return l.source(declared.URL), nil
		},
		LFS: func(_ context.Context, pointers []gittree.Pointer, use func(gittree.Pointer, io.Reader) error) (err error) {
			for _, p := range pointers {
				if content, ok := l.objects[p.OID]; ok {
					err = errors.Join(err, use(p, strings.NewReader(content)))
				}
			}
			return err
		},
	}
}

// stored makes the pointer to content, for which the server has served.
func (l *links) stored(content, served string) leaf {
	oid := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	if served != "" {
		l.objects[oid] = served
	}
	return file(fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", oid, len(content)))
}

func (l *links) link(key string, files tree) (*Checkout, Linked, error) {
	c, err := l.store.Checkout(context.Background(), l.source(key), l.commit(files))
	check(l.t, err)
	linked, err := c.Link(context.Background(), func(path string) bool { return strings.HasSuffix(path, ".bin") }, func(_ context.Context, a record.Action) error {
		if a.Outcome == record.Intent {
			l.fetches++
		}
		return l.recordErr
	})
	l.t.Cleanup(func() { check(l.t, errors.Join(linked.Close(), c.Close())) })
	return c, linked, err
}

func (l *links) pin(files tree) leaf { return leaf{gittree.Submodule, l.commit(files)} }

func gitmodules(pathsAndURLs ...string) leaf {
	text := "\uFEFF"
	for i := 0; i < len(pathsAndURLs); i += 2 {
		text += fmt.Sprintf("[submodule \"a.%d\"]\r\n\tpath = %s\r\n\tURL = %s\r\n", i, pathsAndURLs[i], pathsAndURLs[i+1])
	}
	return file(text)
}

func wantMissing(t *testing.T, missing []Missing, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(missing), part) || len(missing) != len(parts) {
			t.Errorf("want %q among %d reasons, got %v", part, len(parts), missing)
		}
	}
}

func TestSubmodulesArePresentOrNamed(t *testing.T) {
	l := newLinks(t)
	nested := l.pin(tree{"x": file("too deep")})
	for range maxSubmoduleDepth {
		nested = l.pin(tree{".gitmodules": gitmodules("in", "inner"), "in": nested, "a": file("a"), "to": link("a"), "m.bin": l.stored("model", "model")})
	}
	c, linked, err := l.link("1", tree{
		".gitmodules": gitmodules("lib/", "lib", "secret", "forbidden", "lost", "lib"),
		"lib":         nested, "secret": nested, "lost": pointer("2"), "stray": nested,
	})
	check(t, errors.Join(err, linked.Hide([]string{"lib/in/a"})))
	got := onDisk(t, linked.Dir)
	if _, shown := got["lib/in/a"]; shown || got["lib/in/in/a"] != file("a") || got["lib/to"] != link("a") || got["lib/m.bin"] != file("model") {
		t.Errorf("got %v", got)
	}
	wantMissing(t, linked.Missing(c, []gittree.Change{{Path: "lib", Mode: gittree.Submodule}}),
		"[lib/in/in/in] 1 a submodule nested", "[secret] 1 not allowed", "[lost] 1 a submodule whose repository lacks",
		"[stray] 1 a submodule with no address", "[lib] 1 a submodule that this pull request")
}

func TestSubmodulesAreKeptForOneRepositoryAndOneSource(t *testing.T) {
	l := newLinks(t)
	pinned := l.pin(tree{"a": file("a")})
	for i, c := range []struct {
		key, url string
		fetches  int
	}{{"1", "lib", 1}, {"1", "lib", 1}, {"2", "lib", 2}, {"1", "other", 3}, {"1", "forbidden", 3}} {
		_, linked, err := l.link(c.key, tree{".gitmodules": gitmodules("lib", c.url), "lib": pinned})
		if check(t, err); l.fetches != c.fetches || (linked.Dir == "") != (c.url == "forbidden") {
			t.Errorf("step %d: %d fetches, and the layer %q", i, l.fetches, linked.Dir)
		}
	}
}

func TestSubmodulesShareOneTreesLimits(t *testing.T) {
	l := newLinks(t)
	l.store.limits.bytes = 100_000
	large := l.pin(tree{"a": file(strings.Repeat("a", 60_000))})
	c, linked, err := l.link("1", tree{".gitmodules": gitmodules("a", "lib", "b", "lib"), "a": large, "b": large})
	check(t, err)
	wantMissing(t, linked.Missing(c, nil), "[b] 1 a submodule that is too large")
}

func TestNothingIsFetchedOffTheRecord(t *testing.T) {
	l := newLinks(t)
	l.recordErr = errors.New("the record is down")
	_, _, err := l.link("1", tree{".gitmodules": gitmodules("lib", "lib"), "lib": l.pin(tree{"a": file("a")})})
	wantError(t, err, "the record is down")
	_, _, err = l.link("1", tree{"a.bin": l.stored("a", "a")})
	wantError(t, err, "the record is down")
}

func TestLFSFilesAreCheckedOrNamed(t *testing.T) {
	l := newLinks(t)
	good := l.stored("good", "good")
	files := tree{
		".gitattributes": file("* filter=lfs\n"), "a/good.bin": good, "twin.bin": good, "art.psd": good,
		"forged.bin": l.stored("real", "fake"), "long.bin": l.stored("short", "short and more"), "gone.bin": l.stored("gone", ""),
		"huge.bin": file(strings.Replace(good.content, "size 4", "size 999999999999", 1)),
	}
	c, linked, err := l.link("1", files)
	check(t, err)
	wantTree(t, onDisk(t, linked.Dir), tree{"a/good.bin": file("good"), "twin.bin": file("good")})
	wantMissing(t, linked.Missing(c, []gittree.Change{write("new.bin", good.content)}),
		"[art.psd] 1 in LFS, and not named", "[forged.bin long.bin] 2 in LFS, with content", "[gone.bin] 1 in LFS, which does not have",
		"[huge.bin] 1 in LFS, and larger", "[new.bin] 1 LFS pointers")
	if content, _ := os.ReadFile(filepath.Join(c.Dir, "twin.bin")); string(content) != good.content {
		t.Errorf("the checkout's pointer became %q", content)
	}

	l.stored("gone", "gone")
	_, again, err := l.link("1", files)
	if check(t, err); onDisk(t, again.Dir)["gone.bin"] != file("gone") || again.Key == linked.Key {
		t.Error("a gap was kept")
	}
}
