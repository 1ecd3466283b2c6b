package app

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/draftproof/draftproof/internal/record"
)

// cleanupTimeout bounds work that must be done even though the caller has given up.
const cleanupTimeout = 15 * time.Second

type detail = map[string]any

func afterwards(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}

// onRecord records the intent, acts only if that worked, and records the result that act filled in.
func (r *Repo) onRecord(ctx context.Context, action record.Action, act func(result detail) error) error {
	if err := r.note(ctx, action, record.Intent, nil); err != nil {
		return err
	}
	result := detail{}
	err := act(result)
	if recordErr := r.noteResult(ctx, action, result, err); err == nil {
		return recordErr
	}
	return err
}

// noteFound closes the record of a write that took effect although its reply was lost.
func (r *Repo) noteFound(ctx context.Context, action record.Action, result detail) error {
	result["found"] = true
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
