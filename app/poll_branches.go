package app

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"
)

// Push is a move of a branch, by a push or a merge. A side on which the branch did not exist is all zeros.
type Push struct {
	ID                 int64
	Ref, Before, After string
	Actor              Actor
	At                 time.Time `json:"timestamp"`
}

// Pushes lists the moves of all branches since a time, oldest first.
func (f *Feed) Pushes(ctx context.Context, since time.Time) (pushes []Push, err error) {
	err = f.eachPush(ctx, url.Values{}, func(push Push) bool {
		if push.At.Before(since) {
			return false
		}
		pushes = append(pushes, push)
		return true
	})
	slices.Reverse(pushes)
	return pushes, err
}

// HeadAt is the commit that a branch pointed to at a time. It is empty if that is not known, as after a push in that very second.
func (f *Feed) HeadAt(ctx context.Context, branch string, at time.Time) (head string, err error) {
	err = f.eachPush(ctx, url.Values{"ref": {heads + branch}}, func(push Push) bool {
		if push.At.Before(at) {
			head = push.After
		}
		return push.At.After(at)
	})
	return head, err
}

// eachPush goes back in time for as long as visit asks for more.
func (f *Feed) eachPush(ctx context.Context, query url.Values, visit func(Push) (more bool)) error {
	for range maxFeedPages {
		page, after, err := fetch[[]Push](ctx, f, pageAddress("activity", query, 1))
		if err != nil {
			return err
		}
		for _, push := range page {
			if !visit(push) {
				return nil
			}
		}
		if after == "" {
			break
		}
		query.Set("after", after)
	}
	return nil
}

// Pushed is a commit that a push brought.
type Pushed struct {
	SHA    string
	Commit struct{ Message string }
}

// Brought lists the commits that a push added to its branch: the newest [MaxPullCommits] of them, oldest first.
func (f *Feed) Brought(ctx context.Context, push Push) ([]Pushed, error) {
	address := fmt.Sprintf("compare/%s...%s", url.PathEscape(push.Before), url.PathEscape(push.After))
	comparison, _, err := fetch[struct{ Commits []Pushed }](ctx, f, address)
	return comparison.Commits, err
}

// WorkflowRun is the latest attempt of one.
type WorkflowRun struct {
	ID             int64
	Attempt        int `json:"run_attempt"`
	Conclusion     string
	Actor          Actor
	UpdatedAt      time.Time          `json:"updated_at"`
	HeadBranch     string             `json:"head_branch"`
	HeadRepository struct{ ID int64 } `json:"head_repository"`
}

// FinishedCI lists the workflow runs on a commit that have ended.
func (f *Feed) FinishedCI(ctx context.Context, commit string) ([]WorkflowRun, error) {
	type page struct {
		Runs []WorkflowRun `json:"workflow_runs"`
	}
	return everyPage(ctx, f, "actions/runs", url.Values{"head_sha": {commit}, "status": {"completed"}}, func(p page) []WorkflowRun { return p.Runs })
}
