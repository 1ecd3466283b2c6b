package localrepo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Range is the commits that Head has and Base lacks. Base is in Head's history, as a pull request's merge base is.
type Range struct {
	Base, Head string
	Commits    int
	// Chosen says in a person's words which commits these are.
	Chosen string
}

// Range reads a range as git spells it. Both A..B and A...B start at the merge base, and a missing end is HEAD.
// REV^! is that one commit. A lone revision is the base of HEAD, unless HEAD has nothing that it lacks:
// then it is the head, and its base is chosen as for no range at all.
func (r Repo) Range(ctx context.Context, spelled string) (Range, error) {
	base, head, isRange := strings.Cut(spelled, "...")
	if !isRange {
		base, head, isRange = strings.Cut(spelled, "..")
	}
	switch single, isSingle := strings.CutSuffix(spelled, "^!"); {
	case spelled == "":
		return r.ownCommits(ctx, "HEAD")
	case strings.HasPrefix(spelled, "/") || strings.HasPrefix(spelled, "./") || strings.HasPrefix(spelled, "../"):
		return Range{}, fmt.Errorf("%q is a path, not a range: name the repository with -C", spelled)
	case isRange && (base+head == "" || strings.Contains(base+" "+head, "..") || strings.HasPrefix(head, ".")):
		return Range{}, fmt.Errorf("%q is not a range: write BASE..HEAD, such as main..HEAD", spelled)
	case isRange:
		base, head = cmp.Or(base, "HEAD"), cmp.Or(head, "HEAD")
		found, err := r.between(ctx, base, head)
		if err == nil && found.Commits == 0 {
			err = fmt.Errorf("%s is empty, since %s has no commit that %s lacks: commit your work, and write the older end first", spelled, head, base)
		}
		return found, err
	case isSingle:
		return r.lastCommit(ctx, single)
	}
	found, err := r.between(ctx, spelled, "HEAD")
	if err == nil && found.Commits == 0 {
		return r.ownCommits(ctx, spelled)
	}
	return found, err
}

// ownCommits takes what head adds to the branch that it would be merged into, or else its last commit.
func (r Repo) ownCommits(ctx context.Context, head string) (Range, error) {
	branch, upstream := r.fullName(ctx, head), r.fullName(ctx, head+"@{upstream}")
	tracked := []string{upstream}
	choices := [][]string{tracked, r.defaultBranches(ctx)}
	if merges, _ := r.git(ctx, nil, "config", "branch."+shortName(branch)+".merge"); merges == branch {
		// The upstream is only where the branch is pushed, and a pull request would hold the pushed commits too.
		slices.Reverse(choices)
	}
	for _, refs := range choices {
		var ranges []Range
		for _, ref := range refs {
			if ref == "" || ref == branch {
				continue
			}
			found, err := r.between(ctx, ref, head)
			if errors.Is(err, errUnrelated) {
				continue
			} else if err != nil {
				return Range{}, err
			}
			found.Chosen += map[bool]string{true: ", its upstream", false: ", the default branch"}[ref == upstream]
			ranges = append(ranges, found)
		}
		// The local and the remote default branch may differ, and the work began from the nearer.
		slices.SortStableFunc(ranges, func(a, b Range) int { return a.Commits - b.Commits })
		if len(ranges) > 0 && ranges[0].Commits > 0 {
			return ranges[0], nil
		}
	}
	last, err := r.lastCommit(ctx, head)
	last.Chosen += ", which is ahead of no upstream or default branch"
	return last, err
}

// defaultBranches gives the full names of the default branch at origin and here. One that does not exist is empty.
func (r Repo) defaultBranches(ctx context.Context) []string {
	const remote = "refs/remotes/origin/"
	for _, name := range []string{strings.TrimPrefix(r.fullName(ctx, remote+"HEAD"), remote), "main", "master", "trunk"} {
		if refs := []string{r.fullName(ctx, remote+name), r.fullName(ctx, "refs/heads/"+name)}; refs[0]+refs[1] != "" {
			return refs
		}
	}
	return nil
}

// fullName is empty unless rev names a ref.
func (r Repo) fullName(ctx context.Context, rev string) string {
	name, err := r.git(ctx, nil, "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", rev)
	if err != nil {
		return ""
	}
	return name
}

func shortName(ref string) string {
	return strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/")
}

var errUnrelated = errors.New("they have no commit in common")

func (r Repo) between(ctx context.Context, base, head string) (found Range, err error) {
	found.Chosen = fmt.Sprintf("%s since it left %s", head, shortName(base))
	if found.Base, err = r.Commit(ctx, base); err == nil {
		found.Head, err = r.Commit(ctx, head)
	}
	if err != nil {
		return Range{}, r.orShallow(ctx, err, err)
	}
	found.Base, err = r.git(ctx, nil, asStored, "merge-base", found.Base, found.Head)
	// Git exits with 1 and says nothing if there is none.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		noBase := fmt.Errorf("%s cannot be compared with %s", head, shortName(base))
		return Range{}, r.orShallow(ctx, noBase, fmt.Errorf("%w: %w", noBase, errUnrelated))
	} else if err != nil {
		return Range{}, err
	}
	count, err := r.git(ctx, nil, asStored, "rev-list", "--count", found.Base+".."+found.Head, "--")
	if err == nil {
		found.Commits, err = strconv.Atoi(count)
	}
	return found, err
}

func (r Repo) lastCommit(ctx context.Context, head string) (Range, error) {
	id, err := r.Commit(ctx, head)
	if err != nil {
		return Range{}, r.orShallow(ctx, err, err)
	}
	if _, err := r.Commit(ctx, id+"^"); err != nil {
		noParent := fmt.Errorf("%s has no parent to compare it with", head)
		return Range{}, r.orShallow(ctx, noParent, fmt.Errorf("%w: a repository's first commit cannot be proved", noParent))
	}
	found, err := r.between(ctx, id+"^", id)
	found.Chosen = "the last commit of " + head
	return found, err
}

// orShallow blames missing history for a problem if the clone is shallow, and otherwise returns inFull.
func (r Repo) orShallow(ctx context.Context, problem, inFull error) error {
	if shallow, _ := r.IsShallow(ctx); shallow {
		return fmt.Errorf("%w. The clone is shallow: fetch its history with `git fetch --unshallow`, or with `fetch-depth: 0` in GitHub Actions", problem)
	}
	return inFull
}
