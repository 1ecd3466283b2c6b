package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/record"
)

const heads = "refs/heads/"

var (
	ownBranch = regexp.MustCompile(`^draftproof(/[\pL\pN_-]+(\.[\pL\pN_-]+)*)+$`)
	objectID  = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
)

// BranchName is the name of an issue's first branch. Later ones add a hyphen and a suffix.
func BranchName(issue int) string { return fmt.Sprintf("draftproof/issue-%d", issue) }

// checkOwnBranch is the only limit on where we push: GitHub cannot narrow a token to a branch.
func checkOwnBranch(branch string, commits ...string) error {
	if !ownBranch.MatchString(branch) {
		return &Refusal{fmt.Sprintf("Draftproof writes only to its own branches, and %q is not one.", branch), bugRemedy}
	}
	for _, commit := range commits {
		// To GitHub, all zeros means "delete the branch".
		if !objectID.MatchString(commit) || strings.Trim(commit, "0") == "" {
			return &Refusal{fmt.Sprintf("%q is not a commit id.", commit), bugRemedy}
		}
	}
	return nil
}

// BranchHead returns the commit that a branch points to, or [ErrNotFound].
func (r *Repo) BranchHead(ctx context.Context, branch string) (sha string, err error) {
	err = r.reader.do(ctx, func(s session) (err error) {
		sha, err = s.head(ctx, branch)
		return err
	})
	if err == nil && sha == "" {
		return "", fmt.Errorf("branch %q: %w", branch, ErrNotFound)
	}
	return sha, err
}

// IsOwnBranch reports whether a branch is in the namespace that the App writes to and tidies.
func IsOwnBranch(branch string) bool { return ownBranch.MatchString(branch) }

// IsTag reports whether the repository has a tag of that name.
func (r *Repo) IsTag(ctx context.Context, name string) (is bool, err error) {
	err = r.reader.do(ctx, func(s session) error {
		_, _, err := s.Git.GetRef(ctx, s.owner, s.name, "refs/tags/"+name)
		if is = err == nil; hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
	return is, err
}

// head is empty if there is no such branch.
func (s session) head(ctx context.Context, branch string) (string, error) {
	ref, _, err := s.Git.GetRef(ctx, s.owner, s.name, heads+branch)
	if hasStatus(err, http.StatusNotFound) {
		return "", nil
	}
	if err == nil && !objectID.MatchString(ref.GetObject().GetSHA()) {
		return "", errors.New("GitHub's reply names no commit for the branch")
	}
	return ref.GetObject().GetSHA(), err
}

// Branches lists the branches of all attempts at an issue.
func (r *Repo) Branches(ctx context.Context, issue int) (names []string, err error) {
	first := BranchName(issue)
	err = r.reader.do(ctx, func(s session) error {
		// This list comes whole, and by plain prefix: issue-1 also finds issue-12.
		refs, _, err := s.Git.ListMatchingRefs(ctx, s.owner, s.name, &github.ReferenceListOptions{Ref: heads + first})
		for _, ref := range refs {
			if name := strings.TrimPrefix(ref.GetRef(), heads); name == first || strings.HasPrefix(name, first+"-") {
				names = append(names, name)
			}
		}
		return err
	})
	return names, err
}

// CreateBranch makes a branch at sha. It never overwrites: a branch at another commit is [ErrBranchTaken].
func (r *Repo) CreateBranch(ctx context.Context, branch, sha string) error {
	if err := checkOwnBranch(branch, sha); err != nil {
		return err
	}
	action := record.Action{Name: record.BranchCreate, Detail: detail{"branch": branch, "commit": sha}}
	return r.write(ctx, toPush, func(s session) error {
		refused := r.send(ctx, action, func(detail) error {
			_, _, err := s.Git.CreateRef(ctx, s.owner, s.name, &github.Reference{Ref: new(heads + branch), Object: &github.GitObject{SHA: &sha}})
			return err
		})
		if !hasStatus(refused, http.StatusUnprocessableEntity) {
			return refused
		}
		switch head, err := s.head(ctx, branch); {
		case err != nil:
			return err
		case head == sha:
			return r.noteFound(ctx, action, detail{})
		case head != "":
			return ErrBranchTaken
		default:
			return refused
		}
	})
}
