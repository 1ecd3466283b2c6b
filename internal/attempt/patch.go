package attempt

import (
	"bytes"
	"context"
	"fmt"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/record"
)

// patch turns the edits into a tree and a diff. A secret in them halts the run: a patch is never redacted.
func (a *attempt) patch(ctx context.Context) (Outcome, error) {
	changes := a.edits()
	known := a.baseLines(changes)
	for _, change := range changes {
		if !change.Deleted && len(a.Redactor.Scan(change.Path, []byte(change.Path))) > 0 {
			return Outcome{}, a.halt(ctx, &editor.Halt{Path: change.Path, Reason: "its name looks like a secret"})
		}
		findings := a.Redactor.Scan(change.Path, addedLines(change.Content, known))
		if len(findings) == 0 {
			continue
		}
		return Outcome{}, a.halt(ctx, &editor.Halt{
			Path:   change.Path,
			Reason: fmt.Sprintf("line %d of the change looks like a secret (%s)", findings[0].Line, findings[0].Rule),
		})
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

// baseLines holds the lines of all the changed files together, so that a line which only moved is not new.
func (a *attempt) baseLines(changes []gittree.Change) map[string]bool {
	known := map[string]bool{}
	for _, change := range changes {
		// A file that cannot be read is taken as new, so all of it is scanned.
		old, _ := a.edited().ReadFile(change.Path)
		for line := range bytes.Lines(old) {
			known[string(line)] = true
		}
	}
	return known
}

// addedLines blanks the known lines, which keeps the others' numbers.
// The lines that frame a private key stay: they are the same for every key.
func addedLines(content []byte, known map[string]bool) []byte {
	var added []byte
	for line := range bytes.Lines(content) {
		if known[string(line)] && !framesAKey(line) {
			line = []byte("\n")
		}
		added = append(added, line...)
	}
	return added
}

// framesAKey is false for a line that is long enough to hold a whole key itself.
func framesAKey(line []byte) bool {
	const shortestKeyLine = 110
	return len(line) < shortestKeyLine && bytes.Contains(line, []byte("-----"))
}
