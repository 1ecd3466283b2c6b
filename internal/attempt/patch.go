package attempt

import (
	"context"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/record"
)

// patch turns the edits into a tree and a diff. A secret in them halts the run: a patch is never redacted.
func (a *attempt) patch(ctx context.Context) (Outcome, error) {
	changes := a.edits()
	if halt := a.secretIn(changes); halt != nil {
		return Outcome{}, a.halt(ctx, halt)
	}
	outcome := Outcome{BaseTree: a.edited().Tree, Changes: changes}
	var err error
	if outcome.Patch, err = a.Checkout.Patch(ctx, a.whole(changes)); err == nil && a.Head != nil {
		outcome.Round, err = a.Head.Patch(ctx, changes)
	}
	return outcome, err
}

// halt puts a halt on the record and returns it.
func (a *attempt) halt(ctx context.Context, halt *editor.Halt) error {
	err := a.Record(ctx, record.Action{
		Name: record.GuardHalt, Outcome: record.Refused, Path: halt.Path, Detail: map[string]any{"reason": halt.Reason},
	})
	if err != nil {
		return err
	}
	return halt
}
