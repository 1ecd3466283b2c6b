package jobs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

var errUnseenHead = &app.Refusal{
	Reason: "The branch has changed since then.", Remedy: "Read the new commit, then comment `/draftproof ci` in the conversation.",
}

// releaseCI drops the marker commit, for a writer who has said `ci` or marked the pull request ready.
func (d *delivery) releaseCI(ctx context.Context) error {
	err := d.dropMarker(ctx)
	refusal, refused := errors.AsType[*app.Refusal](err)
	if !refused {
		return err
	}
	err = d.record(ctx, record.Action{
		Name: record.CIRelease, Outcome: record.Refused, Detail: map[string]any{"pull": d.branch.PullNumber}, Content: []byte(refusal.Reason),
	})
	if err != nil {
		return err
	}
	return d.note(ctx, "CI was not released. "+refusal.Reason, refusal.Remedy)
}

func (d *delivery) dropMarker(ctx context.Context) error {
	branch, pull, err := d.lookUpPull(ctx, d.repo, d.event.Repository.ID, d.issue, d.event.PullNumber())
	if err != nil {
		return err
	}
	if !pull.Open {
		return errNoPull
	}
	history, err := historyOf(ctx, d.repo, pull)
	if err != nil {
		return err
	}
	// Read after GitHub, so that any push of ours that the history shows is known here too.
	if err := d.waitOutPush(ctx); err != nil {
		return err
	}
	if d.branch, err = store.New(d.DB).GetBranch(ctx, branch.RepositoryID, branch.Name); err != nil {
		return err
	}
	head := history.head()
	switch {
	case head.SHA == d.branch.ReleasedCommit:
		return d.finishRelease(ctx, head)
	case !head.HoldsCI && d.event.Kind == store.PullReady:
		return nil
	case !head.HoldsCI:
		return &app.Refusal{Reason: "It is not held: the branch's last commit is not the one that holds it.", Remedy: "If it has not started, run it from GitHub."}
	case !d.saw(head):
		return errUnseenHead
	}

	code := app.Revision{SHA: head.Parents[0], Tree: head.Tree}
	err = store.New(d.DB).SaveRelease(ctx, store.SaveReleaseParams{
		RepositoryID: branch.RepositoryID, Name: branch.Name, ReleasedCommit: code.SHA, ReleasedBy: d.event.Sender.Login,
	})
	if err != nil {
		return err
	}
	if err := d.repo.MoveBranch(ctx, branch.Name, head.SHA, code.SHA); errors.Is(err, app.ErrBranchMoved) {
		return errUnseenHead
	} else if err != nil {
		return err
	}
	return d.finishRelease(ctx, code)
}

// waitOutPush puts a release off while a run is pushing. That can last, so it comes before any call to GitHub too.
func (d *delivery) waitOutPush(ctx context.Context) error {
	live, err := store.New(d.DB).LiveRun(ctx, d.event.Repository.ID, d.issue)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if live.HeadCommit != "" {
		return river.JobSnooze(250 * time.Millisecond)
	}
	return nil
}

// saw reports whether the sender can have read this head. A review names the commit that it was begun on. A plain
// comment names none, so it must be later than the commit by GitHub's clock, and than the push by ours.
func (d *delivery) saw(head app.Revision) bool {
	switch d.event.Kind {
	case store.PullReady:
		return d.event.Pull.Head.SHA == head.SHA
	case store.Reviewed, store.CommentedInline:
		return cmp.Or(d.event.Review.Commit, d.event.Comment.Commit) == head.SHA
	default:
		return d.event.At().After(head.At) && d.receivedAt.Add(-d.event.Late).After(d.branch.PushedAt)
	}
}

func (d *delivery) finishRelease(ctx context.Context, code app.Revision) error {
	proved, outcome, err := d.proofOf(ctx, d.branch)
	if err != nil {
		return err
	}
	// The check run went with the marker commit. If the tree is the same, so is the verdict.
	if outcome.Proof.Tree == code.Tree {
		err := d.postCheck(ctx, d.repo, proved, outcome, code.SHA)
		if err := d.givingUpOnRefusal(ctx, err, "cannot post the check run", d.scope()); err != nil {
			return err
		}
	}
	return d.transact(ctx, func(tx pgx.Tx, queries *store.Queries) error {
		runs, err := queries.ReleaseRun(ctx, d.branch.RepositoryID, d.branch.Name, code.SHA)
		for _, id := range runs {
			err = errors.Join(err, d.enqueue(ctx, tx, store.StatusJob{RunID: id}))
		}
		scope := d.scope()
		scope.RunID = proved.ID
		released := record.Action{Name: record.CIRelease, Outcome: record.Done, Detail: map[string]any{"pull": d.branch.PullNumber, "commit": code.SHA}}
		return errors.Join(err, d.Audit.Append(ctx, tx, scope, released),
			d.enqueue(ctx, tx, store.PullTextJob{RepositoryID: d.branch.RepositoryID, Branch: d.branch.Name}))
	})
}
