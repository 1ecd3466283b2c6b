package proof

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/internal/workspace"
	"github.com/draftproof/draftproof/runner"
)

const (
	// smallDisk tells a copy of the test binary where its own small file system is.
	smallDisk = "PROOF_TEST_SMALL_DISK"
	diskBytes = 32 << 20
	// Two bulks do not fit on it.
	bulk = 18 << 20
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onSmallDisk runs the test again in namespaces of its own, and there calls it with a small tmpfs.
func onSmallDisk(t *testing.T, test func(dir string)) {
	if dir := os.Getenv(smallDisk); dir != "" {
		test(dir)
		return
	}
	dir := t.TempDir()
	again := exec.CommandContext(t.Context(), "bwrap", "--unshare-user", "--uid", "1000", "--gid", "1000", "--die-with-parent", "--dev-bind", "/", "/",
		"--size", fmt.Sprint(diskBytes), "--tmpfs", dir, "--setenv", smallDisk, dir, os.Args[0], "-test.v", "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	if output, err := again.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("%v:\n%s", err, output)
	}
}

func repositoryOf(t *testing.T, key string, content []byte) (source workspace.Source, commit string) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "data"), content, 0o600))
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add . && git -c user.name=maintainer -c user.email=maintainer@example.com commit -qm Add && git rev-parse HEAD")
	git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := git.Output()
	must(t, err)
	return workspace.Source{Key: key, URL: dir}, strings.TrimSpace(string(output))
}

// stage is work that needs a bulk's room at one step. All else is small.
type stage struct {
	file, change          []byte
	setup, test, download string
	patch                 bool
}

func (s stage) work(ctx context.Context, sandbox *runner.Runner, store *workspace.Store, source workspace.Source, commit string) error {
	checkout, err := store.Checkout(ctx, source, commit)
	if err != nil {
		return err
	}
	defer checkout.Close()
	lab := &Lab{
		Runner: sandbox, Store: store, Checkout: checkout, Redactor: redact.New(), Record: func(context.Context, record.Action) error { return nil },
		Project: toolchain.Project{Dir: ".", Setup: [][]string{{"sh", "-c", s.setup}}, Test: []string{"sh", "-c", s.test}},
	}
	defer lab.Close()
	if s.download != "" {
		// It fetches no toolchain, so an obstacle is how it ends when there is room.
		download := &toolchain.Download{Dir: "/toolchain", Argv: []string{"sh", "-c", s.download + " && echo fetched; exit 1"}}
		err := lab.useDownload(ctx, toolchain.Need{Download: download}, "toolchain")
		if obstacle, ok := errors.AsType[*Obstacle](err); !ok || !strings.Contains(obstacle.Output, "fetched") {
			return err
		}
	}
	if err := lab.SetUp(ctx); err != nil {
		return err
	}
	changes := []gittree.Change{{Path: "new", Mode: gittree.Regular, Content: s.change}}
	if s.patch {
		_, err := checkout.Patch(ctx, changes)
		return err
	}
	base, baseErr := lab.Base(ctx)
	changed, err := lab.Test(ctx, changes)
	if err := errors.Join(baseErr, err); err != nil || base.ExitCode+changed.ExitCode == 0 {
		return err
	}
	return fmt.Errorf("the tests fail: %s%s", base.Output, changed.Output)
}

func TestAFullDiskStopsWorkAndSpoilsNothing(t *testing.T) {
	zeros, noise := make([]byte, bulk), make([]byte, bulk*3/4)
	_, _ = rand.Read(noise)
	fill, isWhole := fmt.Sprintf("head -c %d /dev/zero >", bulk), fmt.Sprintf(`[ "$(wc -c <~/bulk)" = %d ]`, bulk)
	for name, s := range map[string]stage{
		"fetch":                   {file: noise},
		"checkout":                {file: zeros},
		"set-up":                  {setup: fill + "~/bulk", test: isWhole},
		"set-up that hides it":    {setup: fill + "~/bulk 2>/dev/null; true", test: isWhole},
		"the base's tests":        {test: "[ -e ~/bulk ] || " + fill + "~/bulk; " + isWhole},
		"tests that clean up":     {test: fill + "~/bulk; status=$?; rm ~/bulk; exit $status"},
		"a layer":                 {change: zeros},
		"a patch":                 {change: zeros, patch: true},
		"a toolchain's download ": {download: fill + "bulk"},
	} {
		t.Run(strings.TrimSpace(name), func(t *testing.T) {
			onSmallDisk(t, func(dir string) {
				sandbox, err := runner.New(t.Context(), runner.Config{Dir: filepath.Join(dir, "sandbox")})
				must(t, err)
				store, err := workspace.Open(workspace.Config{Dir: filepath.Join(dir, "store")})
				must(t, err)
				other, commit := repositoryOf(t, "other", make([]byte, bulk+2<<20))
				idle, err := store.Checkout(t.Context(), other, commit)
				must(t, err)
				must(t, idle.Close())

				source, commit := repositoryOf(t, "ours", s.file)
				if err := s.work(t.Context(), sandbox, store, source, commit); !errors.Is(err, syscall.ENOSPC) {
					t.Fatalf("got %v, want a full disk", err)
				}
				// The other repository has made room, and nothing of the failure is used again.
				must(t, s.work(t.Context(), sandbox, store, source, commit))
			})
		})
	}
}

func TestACommandsWordAloneIsNoFullDisk(t *testing.T) {
	store, err := workspace.Open(workspace.Config{Dir: t.TempDir()})
	must(t, err)
	must(t, store.WatchDisk(func() ([]byte, error) { return []byte("ok: handles ENOSPC, No space left on device"), nil }))
}
