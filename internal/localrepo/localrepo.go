// Package localrepo reads a person's own git repository. Only [Repo.Apply] writes, and only to the working tree.
package localrepo

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/draftproof/draftproof/internal/workspace"
)

// Repo is a checkout or a bare repository.
type Repo struct {
	// WorkTree is the checkout's top folder. It is empty for a bare repository.
	WorkTree string
	// dir is where git runs. gitDir is shared by all of the repository's working trees.
	dir, gitDir string
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (Repo, error) {
	r := Repo{dir: dir}
	answer, err := r.git(ctx, nil, "rev-parse", "--is-inside-work-tree", "--path-format=absolute", "--git-common-dir")
	if err != nil {
		return r, fmt.Errorf("%s must be a git repository, or a folder in one: %w", dir, err)
	}
	var inWorkTree string
	if inWorkTree, r.gitDir, _ = strings.Cut(answer, "\n"); inWorkTree == "true" {
		r.WorkTree, err = r.git(ctx, nil, "rev-parse", "--show-toplevel")
		r.dir = r.WorkTree
	}
	return r, err
}

// Source is where a workspace fetches the repository's commits.
func (r Repo) Source() workspace.Source {
	sum := sha256.Sum256([]byte(r.gitDir))
	return workspace.Source{Key: fmt.Sprintf("local-%x", sum[:12]), URL: r.gitDir, Submodule: r.submodule, LFS: r.lfs}
}

var remoteName = regexp.MustCompile(`^(?:\w+://|[^/]+:)(?:.*[/:])?([\w.-]+)/([\w.-]+?)(?:\.git)?/*$`)

// Name is OWNER/NAME as the remote `origin` has it, or else local/FOLDER.
func (r Repo) Name(ctx context.Context) string {
	origin, _ := r.git(ctx, nil, "config", "remote.origin.url")
	if parts := remoteName.FindStringSubmatch(origin); parts != nil {
		return parts[1] + "/" + parts[2]
	}
	return "local/" + strings.TrimSuffix(filepath.Base(cmp.Or(r.WorkTree, r.gitDir)), ".git")
}

// Commit returns the id of the commit that ref names.
func (r Repo) Commit(ctx context.Context, ref string) (string, error) {
	commit, err := r.git(ctx, nil, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s has no commit %q: name a branch, a tag or a commit, and commit your work first", r.dir, ref)
	}
	return commit, err
}

// HasUncommitted reports whether the working tree or the index differs from HEAD.
func (r Repo) HasUncommitted(ctx context.Context) (bool, error) {
	if r.WorkTree == "" {
		return false, nil
	}
	status, err := r.git(ctx, nil, "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty")
	return status != "", err
}

// Apply changes the working tree by all of the diff, or by none of it.
func (r Repo) Apply(ctx context.Context, diff []byte) error {
	// Once begun it must not be cut off, and no setting may "fix" the tested bytes.
	_, err := r.git(context.WithoutCancel(ctx), diff, "apply", "--whitespace=nowarn", "--no-ignore-whitespace")
	return err
}

func (r Repo) git(ctx context.Context, stdin []byte, arguments ...string) (string, error) {
	// Without these, `git status` would rewrite the index and start a daemon.
	command := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-C", r.dir}, arguments...)...)
	command.Stdin = bytes.NewReader(stdin)
	for _, variable := range os.Environ() {
		// A git hook sets these, and they would win over the folder that was named.
		if name, _, _ := strings.Cut(variable, "="); name != "GIT_DIR" && name != "GIT_WORK_TREE" && name != "GIT_INDEX_FILE" {
			command.Env = append(command.Env, variable)
		}
	}
	output, err := command.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
