package workspace

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/draftproof/draftproof/internal/linux"
)

// maxGitErrorBytes bounds what is kept of git's complaints, some of which come from the remote.
const maxGitErrorBytes = 4096

// gitCommand is a run of git that no host setting, hook, prompt or attribute can influence.
type gitCommand struct {
	*exec.Cmd
	ctx      context.Context
	stderr   head
	settings int
}

func git(ctx context.Context, gitDir string, arguments ...string) *gitCommand {
	g := &gitCommand{Cmd: exec.CommandContext(ctx, "git", arguments...), ctx: ctx}
	g.Dir = gitDir
	g.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.DevNull, "LC_ALL=C", "GIT_DIR=.",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ATTR_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0",
	}
	g.Stderr = &g.stderr
	linux.InOwnGroup(g.Cmd)
	g.set("core.fsync", "none")
	return g
}

// set passes a setting in the environment, which other users cannot read.
func (g *gitCommand) set(key, value string) {
	g.Env = append(g.Env,
		fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", g.settings, key),
		fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", g.settings, value),
		fmt.Sprintf("GIT_CONFIG_COUNT=%d", g.settings+1))
	g.settings++
}

func (g *gitCommand) output() ([]byte, error) {
	output, err := g.Output()
	return output, g.explain(err)
}

// stream hands git's output to read, and stops git if read fails.
func (g *gitCommand) stream(read func(*bufio.Reader) error) error {
	stdout, err := g.StdoutPipe()
	if err != nil {
		return err
	}
	if err := g.Start(); err != nil {
		return g.explain(err)
	}
	readErr := read(bufio.NewReaderSize(stdout, 64<<10))
	if readErr != nil && !errors.Is(readErr, io.EOF) {
		_ = g.Cancel() // It fails only if git has already ended.
		_ = g.Wait()
		return readErr
	}
	// When the output ends early, git knows why.
	return errors.Join(g.explain(g.Wait()), readErr)
}

func (g *gitCommand) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case g.ctx.Err() != nil:
		return context.Cause(g.ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not installed: run `sudo apt-get install git`")
	}
	if free, _ := room(g.Dir); showsFullDisk(free, g.stderr) {
		return fmt.Errorf("git %s: %w", g.Args[1], errDiskFull)
	}
	return fmt.Errorf("git %s: %w: %s", g.Args[1], err, strings.TrimSpace(string(g.stderr)))
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxGitErrorBytes-len(*h))]...)
	return len(p), nil
}

// initBare lays out an empty repository. Unlike `git init`, it costs no process
// and gives the same ref storage under every version of git.
func initBare(dir string) error {
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "objects", "info"), 0o700),
		os.MkdirAll(filepath.Join(dir, "refs", "heads"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/unborn\n"), 0o600),
		os.WriteFile(filepath.Join(dir, "config"), []byte("[core]\n\tbare = true\n"), 0o600),
	)
}
