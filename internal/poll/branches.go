package poll

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/store"
)

// lookAtPushes reads those to our branches and to their bases. A repository that we never pushed to has neither.
func (r *repository) lookAtPushes(ctx context.Context) error {
	bases, err := column[string](ctx, r.Poller, `SELECT DISTINCT base_branch FROM branches WHERE repository_id = $1`, r.ID)
	if err != nil || len(bases) == 0 {
		return err
	}
	pushes, err := r.feed.Pushes(ctx, r.Since)
	if err != nil {
		return err
	}
	for _, push := range pushes {
		name, isBranch := strings.CutPrefix(push.Ref, "refs/heads/")
		var failure error
		switch {
		case !isBranch || strings.Trim(push.Before, "0") == "" || strings.Trim(push.After, "0") == "":
		case name == r.DefaultBranch || slices.Contains(bases, name):
			failure = r.once(ctx, fmt.Sprintf("push-%d-%d", r.ID, push.ID), func() error { return r.lookForMarker(ctx, push) })
		default:
			failure = r.lookAtOurBranch(ctx, name, push)
		}
		if err = errors.Join(err, failure); endsRound(ctx, failure) {
			break
		}
	}
	return err
}

func (r *repository) lookAtOurBranch(ctx context.Context, name string, push app.Push) error {
	branch, err := store.New(r.DB).GetBranch(ctx, r.ID, name)
	if errors.Is(err, pgx.ErrNoRows) || err == nil && (branch.PullNumber == 0 || branch.State == store.Merged) {
		return nil
	} else if err != nil {
		return err
	}
	event := r.pullEvent(store.PullPushed, push.Actor, branch, push.At)
	event.Pull.Head.SHA = push.After
	return r.offer(ctx, push.ID, push.At, event, nil)
}

func (r *repository) lookForMarker(ctx context.Context, push app.Push) error {
	if err := r.checkReserve(); err != nil {
		return err
	}
	commits, err := r.feed.Brought(ctx, push)
	// After a force push the two sides may have nothing in common.
	if errors.Is(err, app.ErrNotFound) {
		return nil
	} else if err != nil {
		return r.givingUpOnRefusal(err, "a push is not checked for the marker that holds CI", "repository", r.FullName, "commit", push.After)
	}
	event := r.event(store.Pushed, push.Actor)
	event.Ref = push.Ref
	for _, pushed := range commits {
		if r.Intake.HoldsCI(pushed.Commit.Message) {
			event.Commits = append(event.Commits, store.Commit{ID: pushed.SHA})
		}
	}
	return r.offer(ctx, push.ID, push.At, event, nil)
}

// Only a failure on our own latest commit is repaired, and none can come while CI is held.
const commitsUnderCI = `
	SELECT latest.code_commit FROM branches, LATERAL (
		SELECT code_commit, ci FROM runs WHERE runs.repository_id = branches.repository_id AND branch = branches.name AND head_commit <> ''
		ORDER BY id DESC LIMIT 1) AS latest
	WHERE branches.repository_id = $1 AND branches.state = 'open' AND NOT tidied AND latest.ci <> 'held'`

func (r *repository) lookAtCI(ctx context.Context) error {
	commits, err := column[string](ctx, r.Poller, commitsUnderCI, r.ID)
	if err != nil {
		return err
	}
	for _, commit := range commits {
		runs, err := r.feed.FinishedCI(ctx, commit)
		if err != nil {
			return err
		}
		for _, run := range runs {
			event := r.event(store.CIFinished, run.Actor)
			ci := &event.WorkflowRun
			ci.ID, ci.Attempt, ci.Conclusion = run.ID, run.Attempt, run.Conclusion
			ci.HeadBranch, ci.HeadSHA, ci.HeadRepository.ID = run.HeadBranch, commit, run.HeadRepository.ID
			if err := r.offer(ctx, fmt.Sprint(run.ID, "-", run.Attempt), run.UpdatedAt, event, nil); err != nil {
				return err
			}
		}
	}
	return nil
}
