package localrepo

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// asStored has git ignore replacement refs, by which one object passes for another.
const asStored = "--no-replace-objects"

// Tree returns the id of a commit's tree.
func (r Repo) Tree(ctx context.Context, commit string) (string, error) {
	return r.git(ctx, nil, asStored, "rev-parse", "--verify", "--end-of-options", commit+"^{tree}")
}

// Descends reports whether ancestor is commit or lies in its history.
func (r Repo) Descends(ctx context.Context, commit, ancestor string) (bool, error) {
	// Unlike a look-up of the ancestor, a walk fetches nothing in a partial clone.
	history, err := r.git(ctx, nil, asStored, "rev-list", "--end-of-options", commit, "--")
	return slices.Contains(strings.Fields(history), ancestor), err
}

// Logged is a commit, with what it changes from its first parent.
type Logged struct {
	ID, Parent, Subject string
	Files               []string
}

// FirstParents lists a commit and its first parents, newest first and at most limit. One that has no parent here is left out.
func (r Repo) FirstParents(ctx context.Context, commit string, limit int) ([]Logged, error) {
	// No file's name is empty, so two NULs in a row start a commit.
	log, err := r.git(ctx, nil, asStored, "log", "-z", "--first-parent", "--diff-merges=first-parent", "--no-renames", "--name-only",
		"--no-show-signature", "--format=%x00%H %P%n%s", fmt.Sprint("--max-count=", limit), "--end-of-options", commit, "--")
	if err != nil {
		return nil, err
	}
	var commits []Logged
	for entry := range strings.SplitSeq(strings.Trim(log, "\x00"), "\x00\x00") {
		header, files, _ := strings.Cut(entry, "\x00\n")
		line, subject, _ := strings.Cut(header, "\n")
		if ids := strings.Fields(line); len(ids) > 1 {
			names := strings.FieldsFunc(files, func(c rune) bool { return c == 0 })
			commits = append(commits, Logged{ID: ids[0], Parent: ids[1], Subject: subject, Files: names})
		}
	}
	return commits, nil
}

// Diff returns the patch from one commit to another.
func (r Repo) Diff(ctx context.Context, from, to string) (string, error) {
	return r.git(ctx, nil, asStored, "diff-tree", "--patch", "--end-of-options", from, to)
}

// IsShallow reports whether the clone's history is cut short.
func (r Repo) IsShallow(ctx context.Context) (bool, error) {
	answer, err := r.git(ctx, nil, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}
