package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
)

const sandboxID = 61234

func TestMain(m *testing.M) {
	// Set before the command line is parsed, so that it can override them.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "20"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// tester is what testing.T, testing.B and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func wantError(t tester, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one with %q", err, text)
	}
}

func wantRefusal(t tester, err error, text string) {
	t.Helper()
	wantError(t, err, text)
	if _, ok := errors.AsType[*Refusal](err); !ok {
		t.Fatalf("%v is not a refusal", err)
	}
}

// tempDir makes a folder that the sandbox's user can pass through, unlike t.TempDir.
func tempDir(t tester) string {
	dir, err := os.MkdirTemp("", "workspace-")
	check(t, err)
	t.Cleanup(func() { check(t, removeTree(dir)) })
	check(t, os.Chmod(dir, passOnly))
	return dir
}

func openStore(t tester, dir string) *Store {
	t.Helper()
	s, err := Open(Config{Dir: dir, UID: sandboxID, GID: sandboxID})
	check(t, err)
	return s
}

func newStore(t tester) *Store { return openStore(t, filepath.Join(tempDir(t), "the \"store\": [1]")) }

type leaf struct {
	mode    gittree.Mode
	content string
}

type tree map[string]leaf

func file(content string) leaf { return leaf{gittree.Regular, content} }
func link(target string) leaf  { return leaf{gittree.Symlink, target} }

// submodule is one that stays as it is, and how any looks on disk.
var submodule = leaf{gittree.Submodule, ""}

// pointer is a submodule at the commit whose id repeats digit.
func pointer(digit string) leaf { return leaf{gittree.Submodule, strings.Repeat(digit, 40)} }

func write(path, content string) gittree.Change {
	return gittree.Change{Path: path, Mode: gittree.Regular, Content: []byte(content)}
}

func remove(path string) gittree.Change { return gittree.Change{Path: path, Deleted: true} }

// origin is a repository to fetch from, made with plain git.
type origin struct {
	t     tester
	dir   string
	blobs map[string]string
}

func newOrigin(t tester) *origin {
	o := &origin{t: t, dir: tempDir(t), blobs: map[string]string{}}
	o.git("", "init", "--quiet", "--bare", "--template=")
	return o
}

func (o *origin) source() Source { return Source{Key: "1", URL: o.dir} }

func (o *origin) git(input string, arguments ...string) string {
	o.t.Helper()
	output, err := o.try(input, arguments...)
	check(o.t, err)
	return output
}

func (o *origin) try(input string, arguments ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"}, arguments...)...) //nolint:noctx // It ends by itself.
	cmd.Dir, cmd.Env, cmd.Stdin = o.dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}, strings.NewReader(input)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %v: %w: %s", arguments, err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}

func (o *origin) blob(content string) string {
	if o.blobs[content] == "" {
		o.blobs[content] = o.git(content, "hash-object", "-w", "--stdin")
	}
	return o.blobs[content]
}

// tree leaves the files in the index too.
func (o *origin) tree(files tree) string {
	var index strings.Builder
	for _, path := range slices.Sorted(maps.Keys(files)) {
		id := cmp.Or(files[path].content, pointer("1").content)
		if files[path].mode != gittree.Submodule {
			id = o.blob(files[path].content)
		}
		fmt.Fprintf(&index, "%s %s\t%s\x00", files[path].mode, id, path)
	}
	check(o.t, os.RemoveAll(filepath.Join(o.dir, "index")))
	o.git(index.String(), "update-index", "-z", "--index-info")
	return o.git("", "write-tree")
}

func (o *origin) commitTree(id string) string { return o.git("", "commit-tree", "-m", "Change", id) }
func (o *origin) commit(files tree) string    { return o.commitTree(o.tree(files)) }

func (o *origin) child(parent string, files tree) string {
	return o.git("", "commit-tree", "-m", "Change", "-p", parent, o.tree(files))
}

func checkOut(t interface {
	tester
	Context() context.Context
}, s *Store, src Source, commit string,
) *Checkout {
	t.Helper()
	c, err := s.Checkout(t.Context(), src, commit)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func checkoutOf(t testing.TB, files tree) *Checkout {
	t.Helper()
	o := newOrigin(t)
	return checkOut(t, newStore(t), o.source(), o.commit(files))
}

// onDisk reads a folder as a tree. An empty folder reads as a submodule.
func onDisk(t tester, dir string) tree {
	found := tree{}
	check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == dir {
			return err
		}
		name := strings.TrimPrefix(path, dir+"/")
		var content []byte
		switch mode := info.Mode(); {
		case mode == fs.ModeDir|0o755:
			if len(children(path)) == 0 {
				found[name] = submodule
			}
		case mode&fs.ModeSymlink != 0:
			var target string
			target, err = os.Readlink(path)
			found[name] = link(target)
		case mode.IsRegular():
			content, err = os.ReadFile(path)
			found[name] = leaf{gittree.Mode(fmt.Sprintf("100%o", mode.Perm())), string(content)}
		default:
			found[name] = leaf{mode: gittree.Mode(mode.String())}
		}
		return err
	}))
	return found
}

func wantTree(t tester, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}
