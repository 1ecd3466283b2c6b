package workspace

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
)

// asSandbox runs a program as the user who owns the layers.
func asSandbox(program string, arguments ...string) ([]byte, error) {
	cmd := exec.Command(program, arguments...) //nolint:noctx // It ends by itself.
	cmd.Dir = "/"
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: sandboxID, Gid: sandboxID}}
	}
	return cmd.CombinedOutput()
}

// throughOverlay returns what the sandbox's user sees of the layers, given lowest first.
func throughOverlay(t tester, s *Store, layers ...string) tree {
	seen, err := s.Temp()
	check(t, err)
	defer seen.Close()
	arguments := []string{"--unshare-user", "--ro-bind", "/", "/", "--tmpfs", "/mnt", "--bind", seen.Dir, "/mnt/seen"}
	for _, layer := range layers {
		arguments = append(arguments, "--overlay-src", layer)
	}
	arguments = append(arguments, "--ro-overlay", "/mnt/tree", "cp", "-R", "--preserve=mode", "/mnt/tree/.", "/mnt/seen")
	if output, err := asSandbox("bwrap", arguments...); err != nil {
		t.Fatalf("bwrap: %v: %s", err, output)
	}
	return onDisk(t, seen.Dir)
}

func TestLayerMasksEmptiedFoldersAndHiddenFiles(t *testing.T) {
	c := checkoutOf(t, tree{"old/deep/a": file("a"), "old/b": file("b"), "src/c": file("c"), "src/d": file("d"), "src/.env": file("KEY=1")})
	layer, err := c.Layer([]gittree.Change{remove("old/deep/a"), remove("old/b"), remove("src/c"), write("new/e", "e")}, []string{"src/.env", "absent/.env"})
	check(t, err)
	defer layer.Close()
	wantTree(t, throughOverlay(t, c.store, c.Dir, layer.Dir), tree{"src/d": file("d"), "new/e": file("e")})
}

func TestChangedHiddenFilesStayOutOfTheLayer(t *testing.T) {
	c := checkoutOf(t, tree{"src/.env": file("KEY=1"), "src/a": file("a"), "keys/old": file("old")})
	changes := []gittree.Change{write("src/.env", "KEY=2"), write("new/.env", "KEY=3"), remove("keys/old"), write("keys", "KEY=4")}
	layer, err := c.Layer(changes, []string{"src/.env", "new/.env", "keys"})
	check(t, err)
	defer layer.Close()
	wantTree(t, throughOverlay(t, c.store, c.Dir, layer.Dir), tree{"src/a": file("a")})
	if !changes[0].Equal(write("src/.env", "KEY=2")) {
		t.Errorf("the caller's change became %v", changes[0])
	}
}

func TestSubmoduleThatReplacesAFolderIsEmpty(t *testing.T) {
	base := tree{"deps/lib/a": file("a"), "deps/lib/deep/b": file("b")}
	c := checkoutOf(t, base)
	layer, err := c.Layer(changesBetween(base, tree{"deps/lib": pointer("2")}), nil)
	check(t, err)
	defer layer.Close()
	wantTree(t, throughOverlay(t, c.store, c.Dir, layer.Dir), tree{"deps/lib": submodule})
}

func TestChangedFileIsDatedAfterTheOneItCovers(t *testing.T) {
	c := checkoutOf(t, tree{"limit.py": file("LIMIT = 1")})
	layer, err := c.Layer([]gittree.Change{write("limit.py", "LIMIT = 2")}, nil)
	check(t, err)
	defer layer.Close()
	before, after := lastUsed(filepath.Join(c.Dir, "limit.py")), lastUsed(filepath.Join(layer.Dir, "limit.py"))
	if after.Unix() <= before.Unix() {
		t.Errorf("the edit is dated %v and the original %v", after, before)
	}
}

func TestTempReadsOnlyRegularFiles(t *testing.T) {
	temp, err := newStore(t).Temp()
	check(t, err)
	defer temp.Close()
	in := func(name string) string { return filepath.Join(temp.Dir, name) }
	check(t, errors.Join(
		os.Mkdir(in("folder"), 0o755), os.WriteFile(in("folder/report"), []byte("12345"), 0o644), os.WriteFile(in("../outside"), nil, 0o644),
		os.Symlink("folder/report", in("link")), os.Symlink("folder", in("via")), syscall.Mkfifo(in("fifo"), 0o644),
	))

	if content, err := temp.ReadFile("folder/report", 5); err != nil || string(content) != "12345" {
		t.Errorf("got %q, %v", content, err)
	}
	if _, err := temp.ReadFile("absent", 5); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
	for name, want := range map[string]string{
		"folder/report": "larger than", "link": "symbolic link", "via/report": "symbolic link",
		"fifo": "not a regular file", "folder": "not a regular file", "../outside": "outside the tree",
	} {
		_, err := temp.ReadFile(name, 4)
		wantError(t, err, want)
	}
}

func TestTempCloseRemovesLockedFoldersAndFollowsNoLink(t *testing.T) {
	temp, err := newStore(t).Temp()
	check(t, err)
	outside := tempDir(t)
	check(t, os.WriteFile(filepath.Join(outside, "precious"), nil, 0o644))
	script := `cd "$1" && mkdir -p mod/pkg && touch mod/pkg/file && ln -s "$2" mod/link && chmod 0 mod/pkg && chmod 555 mod .`
	if output, err := asSandbox("sh", "-c", script, "sh", temp.Dir, outside); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	check(t, temp.Close())
	check(t, temp.Close())
	if _, err := os.Lstat(temp.Dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder is still there: %v", err)
	}
	if len(children(outside)) != 1 {
		t.Error("removal followed the link")
	}
}
