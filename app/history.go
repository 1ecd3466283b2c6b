package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/go-github/v66/github"
)

const (
	// MaxPullCommits is the most commits that [Repo.Compare] lists. GitHub shows no more on a pull request.
	MaxPullCommits = 250

	maxSubjects     = 20
	maxSubjectBytes = 200
)

// Revision is a commit on GitHub.
type Revision struct {
	SHA, Tree string
	Parents   []string
	// At is the committer's date, which whoever pushes can choose.
	At time.Time
	// HoldsCI reports whether it is our empty hold commit, or a rebased copy of one.
	HoldsCI bool
}

// Comparison says how a commit stands to a base branch.
type Comparison struct {
	MergeBase, BaseHead string
	// Behind reports whether the base has commits that the head lacks.
	Behind bool
	// Commits are those that the base lacks: oldest first, each after its parents, and so the head last.
	Commits []Revision
}

// Compare compares a commit with the present head of a branch. A branch that is gone is [ErrNotFound].
func (r *Repo) Compare(ctx context.Context, baseBranch, headCommit string) (Comparison, error) {
	// By id, every page is about the same base, and no tag or odd character can change what the name means.
	baseHead, err := r.BranchHead(ctx, baseBranch)
	if err != nil {
		return Comparison{}, err
	}
	comparison := Comparison{BaseHead: baseHead}
	err = r.reader.do(ctx, func(s session) error {
		whole, err := s.compare(ctx, baseHead, headCommit)
		if says(err, http.StatusNotFound, "no common ancestor") {
			return &Refusal{"The branch shares no history with its base.", "Rebase it onto the base branch, or close the pull request."}
		}
		if err != nil {
			return err
		}
		comparison.MergeBase, comparison.Behind = whole.GetMergeBaseCommit().GetSHA(), whole.GetBehindBy() > 0
		comparison.Commits, err = s.revisions(ctx, whole)
		return err
	})
	if err != nil {
		return Comparison{}, err
	}
	return comparison, nil
}

// IsAncestor reports whether commit is head or lies in its history. One that GitHub no longer has does not.
func (r *Repo) IsAncestor(ctx context.Context, commit, head string) (is bool, err error) {
	if commit == head {
		return true, nil
	}
	err = r.reader.do(ctx, func(s session) error {
		reply, _, err := s.Repositories.CompareCommits(ctx, s.owner, s.name, head, commit, &github.ListOptions{PerPage: 1})
		if is = reply.GetMergeBaseCommit().GetSHA() == commit; hasStatus(err, http.StatusNotFound) {
			return nil
		}
		return err
	})
	return is, err
}

// compare returns one reply with the commits of every page.
func (s session) compare(ctx context.Context, base, head string) (whole *github.CommitsComparison, err error) {
	var commits []*github.RepositoryCommit
	err = eachPage(func(page github.ListOptions) (reply *github.Response, err error) {
		if whole, reply, err = s.Repositories.CompareCommits(ctx, s.owner, s.name, base, head, &page); err != nil {
			return nil, err
		}
		if whole.GetTotalCommits() > MaxPullCommits {
			return nil, &Refusal{
				Reason: fmt.Sprintf("The branch has %d commits that its base lacks, and Draftproof follows %d at most.", whole.GetTotalCommits(), MaxPullCommits),
				Remedy: "Check that the pull request has the right base, or squash some of its commits.",
			}
		}
		commits = append(commits, whole.Commits...)
		return reply, nil
	})
	if err != nil {
		return nil, err
	}
	// A commit that went unlisted could be a person's, on a branch that is about to be deleted.
	if len(commits) != whole.GetTotalCommits() || !objectID.MatchString(whole.GetMergeBaseCommit().GetSHA()) {
		return nil, errors.New("GitHub's comparison of the branch with its base is incomplete")
	}
	whole.Commits = commits
	return whole, nil
}

func (s session) revisions(ctx context.Context, whole *github.CommitsComparison) (revisions []Revision, err error) {
	trees := map[string]string{whole.MergeBaseCommit.GetSHA(): whole.MergeBaseCommit.GetCommit().GetTree().GetSHA()}
	for _, c := range parentsFirst(whole.Commits) {
		revision := Revision{SHA: c.GetSHA(), Tree: c.GetCommit().GetTree().GetSHA(), At: c.GetCommit().GetCommitter().GetDate().Time}
		trees[revision.SHA] = revision.Tree
		for _, parent := range c.Parents {
			revision.Parents = append(revision.Parents, parent.GetSHA())
		}
		if subjectOf(c) == holdSubject && len(revision.Parents) == 1 {
			parent := revision.Parents[0]
			if trees[parent] == "" {
				inBase, _, err := s.Git.GetCommit(ctx, s.owner, s.name, parent)
				if err != nil {
					return nil, err
				}
				trees[parent] = inBase.GetTree().GetSHA()
			}
			revision.HoldsCI = trees[parent] == revision.Tree
		}
		revisions = append(revisions, revision)
	}
	return revisions, nil
}

// parentsFirst mends GitHub's order, which goes by dates, where a date is wrong.
func parentsFirst(commits []*github.RepositoryCommit) (ordered []*github.RepositoryCommit) {
	waiting := map[string]*github.RepositoryCommit{}
	for _, c := range commits {
		waiting[c.GetSHA()] = c
	}
	var place func(sha string)
	place = func(sha string) {
		if c, ok := waiting[sha]; ok {
			delete(waiting, sha)
			for _, parent := range c.Parents {
				place(parent.GetSHA())
			}
			ordered = append(ordered, c)
		}
	}
	for _, c := range commits {
		place(c.GetSHA())
	}
	return ordered
}

// Subjects returns the first lines of people's latest commits up to this one, newest first, without merges.
func (r *Repo) Subjects(ctx context.Context, commit string) (subjects []string, err error) {
	err = r.reader.do(ctx, func(s session) error {
		options := &github.CommitsListOptions{SHA: commit, ListOptions: github.ListOptions{PerPage: pageSize}}
		commits, _, err := s.Repositories.ListCommits(ctx, s.owner, s.name, options)
		for _, c := range commits {
			bot := c.GetAuthor().GetType() == "Bot" || strings.HasSuffix(c.GetCommit().GetAuthor().GetName(), "[bot]")
			if subject := subjectOf(c); !bot && len(c.Parents) <= 1 && subject != "" && len(subjects) < maxSubjects {
				subjects = append(subjects, clip(subject, maxSubjectBytes))
			}
		}
		return err
	})
	return subjects, err
}

func subjectOf(c *github.RepositoryCommit) string {
	subject, _, _ := strings.Cut(c.GetCommit().GetMessage(), "\n")
	return strings.TrimSpace(subject)
}
