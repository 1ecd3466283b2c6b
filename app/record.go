package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/draftproof/draftproof/internal/record"
)

const (
	// cleanupTimeout bounds work that must be done even though the caller has given up.
	cleanupTimeout = 15 * time.Second
	// intentLife is well within the time after which a silent process loses its work.
	intentLife = 5 * time.Second
)

// Keys in the detail of a write's result.
const (
	// Found marks a write that was seen on GitHub, and not in a reply.
	Found = "found"
	// Unclear marks a failure after which the write may have happened, or may yet.
	Unclear = "unclear"
)

var errStalled = errors.New("the process stood still after recording its intent, and may have lost the work meanwhile")

type detail = map[string]any

func afterwards(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}

// onRecord records the intent, acts only if that worked, and records the result that act filled in.
func (r *Repo) onRecord(ctx context.Context, action record.Action, act func(result detail) error) error {
	asked := time.Now()
	if err := r.note(ctx, action, record.Intent, nil); err != nil {
		return err
	}
	result, err := detail{}, errStalled
	if time.Since(asked) < r.app.intentLife {
		if err = act(result); err != nil && !isRefused(err) {
			result[Unclear] = true
		}
	}
	if recordErr := r.noteResult(ctx, action, result, err); err == nil {
		return recordErr
	}
	return err
}

// noteFound closes the record of a write that took effect although its reply was lost.
func (r *Repo) noteFound(ctx context.Context, action record.Action, result detail) error {
	result[Found] = true
	return r.noteResult(ctx, action, result, nil)
}

func (r *Repo) noteResult(ctx context.Context, action record.Action, result detail, failure error) error {
	ctx, cancel := afterwards(ctx)
	defer cancel()
	action.Content = nil
	if failure == nil {
		return r.note(ctx, action, record.Done, result)
	}
	// GitHub's words may quote ours, so they go where they can be erased.
	action.Content = []byte(explain(failure).Error())
	return r.note(ctx, action, record.Failed, result)
}

func (r *Repo) note(ctx context.Context, action record.Action, outcome record.Outcome, result detail) error {
	facts := detail{"repository_id": r.id}
	if r.fullName != "" {
		facts = detail{"submodule": r.fullName}
	}
	maps.Copy(facts, action.Detail)
	maps.Copy(facts, result)
	action.Outcome, action.Detail = outcome, facts
	if err := r.record(ctx, action); err != nil {
		return fmt.Errorf("record %s: %w", action.Name, err)
	}
	return nil
}
