package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// reconcileAfter is long past the ten seconds that GitHub gives a request, and past the retry that may have doubled it.
const reconcileAfter = time.Minute

// planReconciling books a second look before any text is written, and calls it off after a clear reply to the one who still holds the work.
// Any other write may land after its retry or its successor, and so double a comment or bring back an old text.
func (w *Workers) planReconciling(ctx context.Context, installationID int64, scope audit.Scope, action record.Action, hold func(context.Context) error) error {
	switch action.Name {
	case record.CommentCreate, record.CommentEdit, record.ThreadReply, record.PullEdit:
	default:
		return nil
	}
	job := store.ReconcileJob{
		InstallationID: installationID, Repository: store.Repository{ID: scope.RepositoryID, FullName: scope.Repository},
		Issue: scope.Issue, RunID: scope.RunID, Action: action.Name,
	}
	job.Pull, _ = action.Detail["pull"].(int)
	job.Marker, _ = action.Detail["marker"].(string)
	switch {
	case action.Outcome == record.Intent:
	case action.Detail[app.Found] != nil:
		return nil
	case hold(ctx) != nil: // The look that was booked may be long over.
	case action.Detail[app.Unclear] != nil:
		return nil
	default:
		return store.New(w.DB).CancelReconcile(ctx, job)
	}
	_, err := w.Queue.Insert(ctx, job, &river.InsertOpts{ScheduledAt: time.Now().Add(reconcileAfter)})
	return err
}

func (w *Workers) reconcile(ctx context.Context, job *river.Job[store.ReconcileJob]) error {
	doubt := job.Args
	if doubt.Action == record.PullEdit {
		branch, err := store.New(w.DB).BranchOfPull(ctx, doubt.Repository.ID, doubt.Pull)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return w.enqueueNow(ctx, store.PullTextJob{RepositoryID: branch.RepositoryID, Branch: branch.Name})
	}
	scope := audit.Scope{RunID: doubt.RunID, RepositoryID: doubt.Repository.ID, Repository: doubt.Repository.FullName, Issue: doubt.Issue}
	repo := w.App.Repo(doubt.InstallationID, doubt.Repository.ID, w.recorder(doubt.InstallationID, scope))
	defer repo.Close(ctx)
	if doubt.Action == record.ThreadReply {
		return w.givingUpOnRefusal(ctx, repo.RemoveDoubledReplies(ctx, doubt.Pull, doubt.Marker), "cannot look for doubled replies", scope)
	}
	if err := repo.RemoveDoubledComments(ctx, placeOf(doubt.Issue, doubt.Pull), doubt.Marker); err != nil || doubt.RunID == 0 {
		return w.givingUpOnRefusal(ctx, err, "cannot look for doubled comments", scope)
	}
	return w.enqueueNow(ctx, store.StatusJob{RunID: doubt.RunID, Look: true})
}
