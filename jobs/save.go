package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// journal stores an attempt's steps, so that any worker can go on from the last.
type journal struct {
	*run
	messages int
	// reply is the record of a model's answer. It commits with that message, so an answer on the record is never asked for again.
	reply *record.Action
}

func (j *journal) recording(next record.Func) record.Func {
	return func(ctx context.Context, action record.Action) error {
		if action.Name == record.ModelReply && action.Outcome == record.Done {
			j.reply = &action
			return nil
		}
		return next(ctx, action)
	}
}

func (j *journal) save(ctx context.Context, step attempt.Step) error {
	message, messageErr := encode(step.Message)
	spent, spentErr := encode(&step.Spent)
	dependencies, dependenciesErr := encode(step.Dependencies)
	if err := errors.Join(messageErr, spentErr, dependenciesErr); err != nil {
		return err
	}
	reply := j.reply
	j.reply = nil
	err := insist(ctx, func() error {
		return j.write(ctx, func(tx pgx.Tx, queries *store.Queries) error {
			if message != nil {
				// It is there already if a commit's reply was lost.
				if added, err := queries.AppendMessage(ctx, j.row.ID, j.messages, message); err != nil || added == 0 {
					return err
				}
			}
			if reply != nil {
				if err := errors.Join(j.Audit.Append(ctx, tx, scopeOf(j.row), *reply), j.stopWaiting(ctx, tx)); err != nil {
					return err
				}
			}
			if dependencies != nil {
				if err := queries.SaveDependencies(ctx, j.row.ID, dependencies); err != nil {
					return err
				}
			}
			progress := store.SaveProgressParams{ID: j.row.ID, Spent: spent, Answered: reply != nil}
			if step.Edits != nil {
				var err error
				if progress.Edits, err = storeEdits(ctx, queries, j.row.ID, *step.Edits); err != nil {
					return err
				}
			}
			return queries.SaveProgress(ctx, progress)
		})
	})
	switch {
	case err != nil && reply != nil:
		// It was paid for, and goes on the record although this worker cannot use it.
		reply.Detail["kept"] = false
		return errors.Join(err, j.record(ctx, *reply))
	case err != nil:
		return err
	case reply != nil:
		j.row.WaitsFor, j.row.WaitingSince, j.row.Tries = "", nil, 1
	}
	if message != nil {
		j.messages++
	}
	return nil
}

// insist repeats a write through a restart of the database, for as long as the lease could last.
func insist(ctx context.Context, write func() error) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := write()
		if err != nil && !store.IsDown(err) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(200*time.Millisecond)), backoff.WithMaxElapsedTime(leaseTime))
	return err
}
