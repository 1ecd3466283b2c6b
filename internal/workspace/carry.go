package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/internal/gittree"
)

// The branches of a merge. Git moves a file that is in the way to "PATH~BRANCH".
const (
	baseBranch    = "draftproof-base"
	ontoBranch    = "draftproof-onto"
	changedBranch = "draftproof-changed"
)

// Carry moves changes from c to another commit of the repository, by git's
// three-way merge with c as the base. It returns either sorted changes that apply
// to onto, or the sorted paths that conflict. The repository's attributes have no
// say, and nothing is written to the mirror. Its limits are those of [Checkout.ChangesTo].
func (c *Checkout) Carry(ctx context.Context, changes []gittree.Change, onto *Checkout) (carried []gittree.Change, conflicts []string, err error) {
	if c.key != onto.key {
		return nil, nil, fmt.Errorf("cannot carry changes from repository %s to repository %s", c.key, onto.key)
	}
	p, err := newPlan(c.Entries, changes)
	if err != nil {
		return nil, nil, err
	}
	if len(changes) == 0 || c.Tree == onto.Tree {
		return c.Stack(changes, nil), nil, nil
	}
	err = c.inScratch(func(gitDir string) (err error) {
		var tree string
		if tree, conflicts, err = c.merge(ctx, gitDir, p, onto); err == nil && conflicts == nil {
			carried, err = onto.changesToTree(ctx, gitDir, tree)
		}
		return err
	}, onto)
	if err != nil {
		return nil, nil, err
	}
	return carried, conflicts, nil
}

// merge makes up a history of three commits: the mirror has none, and git 2.39 cannot be told the base.
func (c *Checkout) merge(ctx context.Context, gitDir string, p *plan, onto *Checkout) (tree string, conflicts []string, err error) {
	var script importScript
	script.commit(baseBranch, "")
	script.setTree(c.Tree)
	script.commit(ontoBranch, "refs/heads/"+baseBranch)
	script.setTree(onto.Tree)
	script.commit(changedBranch, "refs/heads/"+baseBranch)
	script.apply(p)
	if _, err := script.run(ctx, gitDir); err != nil {
		return "", nil, err
	}

	output, err := git(ctx, gitDir, "merge-tree", "--write-tree", "-z", "--name-only", ontoBranch, changedBranch).output()
	tree, rest, _ := strings.Cut(string(output), "\x00")
	// Status 1 is for conflicts, and for some failures, which name none.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		if conflicts = conflictingPaths(rest); conflicts != nil {
			return "", conflicts, nil
		}
	}
	return tree, nil, err
}

// conflictingPaths reads "PATH\0" for each unmerged file, an empty record, and then
// "COUNT\0PATH\0…KIND\0TEXT\0" for each message. Some conflicts between renamed
// folders leave no file unmerged, and only the messages name them.
func conflictingPaths(output string) []string {
	records := strings.Split(output, "\x00")
	end := max(slices.Index(records, ""), 0)
	paths := slices.Clone(records[:end])
	for messages := records[end+1:]; end == 0 && len(messages) > 0; {
		count, err := strconv.Atoi(messages[0])
		if err != nil || count < 0 || len(messages) < count+3 {
			break
		}
		if strings.HasPrefix(messages[count+1], "CONFLICT") {
			paths = append(paths, messages[1:count+1]...)
		}
		messages = messages[count+3:]
	}
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(strings.TrimSuffix(path, "~"+ontoBranch), "~"+changedBranch)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// changesToTree is ChangesTo for a tree that is only in a scratch repository.
func (c *Checkout) changesToTree(ctx context.Context, gitDir, tree string) ([]gittree.Change, error) {
	merged, err := listCommit(ctx, gitDir, tree, c.store.limits)
	if err != nil {
		return nil, err
	}
	changes, written, err := compare(c.Entries, merged.Entries)
	if err != nil {
		return nil, err
	}
	err = readBlobs(ctx, gitDir, written, func(entry gittree.Entry, blob io.Reader) error {
		content, err := io.ReadAll(blob)
		changes = append(changes, gittree.Change{Path: entry.Path, Mode: entry.Mode, Content: content})
		return err
	})
	slices.SortFunc(changes, byPath)
	return changes, err
}
