package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/internal/telemetry"
)

// transactOnIssue orders all that adds a request or ends a run, so that none waits unless a run is live.
func (w *Workers) transactOnIssue(ctx context.Context, repositoryID int64, issue int, do func(pgx.Tx, *store.Queries) error) error {
	return w.transactAlone(ctx, fmt.Sprint("issue ", repositoryID, issue), do)
}

// ask stores the sender's request, and reports whether it has to wait for a live run.
func (d *delivery) ask(ctx context.Context, kind store.Kind) (waits bool, err error) {
	return d.askFor(ctx, kind, d.event.Sender.Login)
}

func (d *delivery) askFor(ctx context.Context, kind store.Kind, requester string) (waits bool, err error) {
	event := d.event
	request := store.InsertRequestParams{
		Delivery: d.guid, InstallationID: event.Installation.ID, RepositoryID: event.Repository.ID, Repository: event.Repository.FullName,
		Issue: d.issue, PullNumber: d.branch.PullNumber, Kind: kind, Requester: requester,
		AskedAt: cmp.Or(event.At(), d.receivedAt), Head: cmp.Or(event.WorkflowRun.HeadSHA, event.Pull.Head.SHA), BaseBranch: d.base,
		TraceParent: telemetry.Parent(ctx),
	}
	if event.Kind == store.CommentedInline {
		request.InlineComment = event.Comment.ID
	}
	err = d.transactOnIssue(ctx, request.RepositoryID, d.issue, func(tx pgx.Tx, queries *store.Queries) error {
		added, err := queries.InsertRequest(ctx, request)
		if err != nil {
			return err
		}
		queued := record.Action{Name: record.RequestQueued, Outcome: record.Done, Actor: requester, Detail: map[string]any{"delivery": d.guid, "kind": kind}}
		if added == 0 {
			queued.Outcome, queued.Detail["reason"] = record.Refused, "it has been asked for already"
			return d.Audit.Append(ctx, tx, d.scope(), queued)
		}
		switch _, err := queries.LiveRun(ctx, request.RepositoryID, d.issue); {
		case errors.Is(err, pgx.ErrNoRows):
			return d.startNext(ctx, tx, request.RepositoryID, d.issue)
		case err != nil:
			return err
		}
		waits = true
		return d.Audit.Append(ctx, tx, d.scope(), queued)
	})
	return waits, err
}

// startNext gives the issue's oldest waiting request a run, together with those right behind it that ask the same.
// The caller holds the issue, which has no live run.
func (w *Workers) startNext(ctx context.Context, tx pgx.Tx, repositoryID int64, issue int) error {
	queries := store.New(tx)
	if err := w.dropMoot(ctx, tx, repositoryID, issue); err != nil {
		return err
	}
	batch, err := queries.WaitingRequests(ctx, repositoryID, issue)
	if err != nil || len(batch) == 0 {
		return err
	}
	if other := slices.IndexFunc(batch, func(r store.Request) bool { return r.Kind != batch[0].Kind || r.PullNumber != batch[0].PullNumber }); other > 0 {
		batch = batch[:other]
	}
	// Deliveries come in any order, and a stop or an approval is judged by the run's time.
	slices.SortStableFunc(batch, func(a, b store.Request) int { return a.AskedAt.Compare(b.AskedAt) })
	run, err := queries.InsertRun(ctx, batch[len(batch)-1].ID)
	if err != nil {
		return err
	}
	var ids []int64
	for _, request := range batch {
		ids = append(ids, request.ID)
		err := w.Audit.Append(ctx, tx, scopeOf(run), record.Action{
			Name: record.RunRequested, Outcome: record.Done, Actor: request.Requester,
			Detail: map[string]any{"delivery": request.Delivery, "kind": request.Kind},
		})
		if err != nil {
			return err
		}
	}
	if err := queries.TakeRequests(ctx, run.ID, ids); err != nil {
		return err
	}
	return w.enqueue(telemetry.Within(ctx, run.TraceParent), tx, store.RunJob{}, store.StatusJob{RunID: run.ID})
}

func (w *Workers) dropMoot(ctx context.Context, tx pgx.Tx, repositoryID int64, issue int) error {
	moot, err := store.New(tx).DropMootRequests(ctx, repositoryID, issue)
	for _, request := range moot {
		scope := audit.Scope{RepositoryID: repositoryID, Repository: request.Repository, Issue: issue, Actor: request.Requester}
		err = errors.Join(err, w.Audit.Append(ctx, tx, scope, record.Action{
			Name: record.RunRequested, Outcome: record.Refused,
			Detail: map[string]any{"delivery": request.Delivery, "kind": request.Kind, "reason": "an earlier run has dealt with it"},
		}))
	}
	return err
}
