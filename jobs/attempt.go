package jobs

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/store"
)

// attempt does the run's work, from its last stored step, and returns the ending unless there is something to publish.
// That is stored before anything is pushed, so that a fault on GitHub never pays for the model again.
func (r *run) attempt(ctx context.Context) (store.State, error) {
	input, err := r.attemptInput(ctx)
	if err != nil {
		return "", err
	}
	record, stopShowing := r.showingProgress(ctx)
	defer stopShowing()
	steps := &journal{run: r, messages: len(input.History)}
	input.Record, input.Save = steps.recording(record), steps.save
	work := r.reprove
	if r.row.Kind.UsesModel() {
		work = r.Workshop.Run
	}
	if r.outcome.Outcome, err = work(ctx, input); err != nil {
		return "", err
	}
	r.info = app.Info{}
	if err := r.checkNothingReturns(ctx); err != nil {
		return "", err
	}
	if !r.hasNewsToPublish() {
		if len(r.outcome.Patch.Diff) > 0 && errors.Is(r.checkBase(ctx), errBaseRewritten) {
			r.outcome = withoutDiff(r.outcome)
		}
		return store.State(r.outcome.Kind), nil
	}
	return "", r.update(ctx, func(_ pgx.Tx, queries *store.Queries) (store.Run, error) {
		encoded, err := storeOutcome(ctx, queries, r.row.ID, r.outcome)
		if err != nil {
			return store.Run{}, err
		}
		return queries.StartPublishing(ctx, r.row.ID, r.outcome.verdict(), encoded)
	})
}

// hasNewsToPublish also holds for a round's replies without a change, and for a failing verdict on somebody's push.
func (r *run) hasNewsToPublish() bool {
	kind := r.outcome.Kind
	return kind == attempt.Ready || kind == attempt.NoChange && r.row.FollowUp || kind == attempt.Failing && r.row.Kind == store.Prove
}

func (r *run) attemptInput(ctx context.Context) (input attempt.Input, err error) {
	input = attempt.Input{
		Rules: r.rules, CanWait: true, Reserve: r.reserve, Inherited: r.row.Inherited, PlanApproved: r.row.PlanApproved,
		Name: fmt.Sprintf("draftproof-%d-%d", r.row.RepositoryID, r.row.Issue), FetchImage: r.fetchImage,
	}
	if input.Checkout, err = r.checkOut(ctx, r.row.BaseCommit); err != nil {
		return input, err
	}
	if r.row.FollowUp && r.row.Kind.UsesModel() {
		if input.Head, err = r.checkOut(ctx, r.row.StartCommit); err != nil {
			return input, err
		}
	}
	if input.Edits, err = editsOf(ctx, store.New(r.DB), r.row); err != nil {
		return input, err
	}
	messages, err := store.New(r.DB).Messages(ctx, r.row.ID)
	input.History = make([]llm.Message, len(messages))
	for i, message := range messages {
		err = errors.Join(err, decode(message, &input.History[i]))
	}
	err = errors.Join(err, decode(r.row.Task, &input.Task), decode(r.row.Spent, &input.Spent), decode(r.row.Dependencies, &input.Dependencies))
	return input, err
}
