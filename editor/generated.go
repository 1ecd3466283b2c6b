package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/draftproof/draftproof/internal/gittree"
)

// Adopt takes a generator's outputs byte for byte: all of them or, unless the error [Stops] the run, none.
// A file that the tools may not change is an error but no halt, since a command wrote it.
func (e *Editor) Adopt(ctx context.Context, outputs []gittree.Change) error {
	if e.locked != nil {
		return e.locked
	}
	trial := &tree{disk: e.repo.disk, base: e.repo.base, live: slices.Clone(e.repo.live), changes: maps.Clone(e.repo.changes), lines: map[string]int{}}
	// Deletions first, so that a name which only changes its case is free.
	outputs = slices.Concat(
		slices.DeleteFunc(slices.Clone(outputs), func(c gittree.Change) bool { return !c.Deleted }),
		slices.DeleteFunc(slices.Clone(outputs), func(c gittree.Change) bool { return c.Deleted }))
	for _, output := range outputs {
		if err := e.checkOutput(trial, output); err != nil {
			return fmt.Errorf("%s can't be changed: %w", printable(output.Path), err)
		}
		trial.apply(output)
		if len(trial.changes)+len(e.scratch.changes) > MaxChangedFiles {
			return errNoRoom
		}
	}
	if trial.changedBytes()+e.scratch.changedBytes() > MaxChangedBytes {
		return errNoRoom
	}
	if err := e.repo.checkLines(outputs...); err != nil {
		return err
	}

	for _, output := range outputs {
		oldName, newName := output.Path, output.Path
		var before []byte
		if old := e.repo.stat(output.Path); isFile(old) {
			before, _ = e.repo.read(old, nil) // checkOutput has read it
		} else {
			oldName = "/dev/null"
		}
		if output.Deleted {
			newName = "/dev/null"
		}
		if err := e.record(ctx, editAction("generate", output.Path, e.diff(oldName, newName, before, output.Content))); err != nil {
			return err
		}
		e.repo.apply(output)
		e.version++
	}
	return nil
}

func (e *Editor) checkOutput(files *tree, output gittree.Change) error {
	if reason := e.objection(output); reason != "" {
		return errors.New(reason)
	}
	if err := checkEncoding(output.Path); err != nil {
		return err
	}
	switch old := files.stat(output.Path); {
	case len(output.Content) > MaxFileBytes:
		return errTooLarge
	case old.Mode == "":
		return files.checkNew(output.Path, "")
	case !isFile(old):
		return errors.New("it is a folder or a symbolic link")
	default:
		content, err := files.read(old, nil)
		if err == nil && isLFSPointer(content) {
			return errors.New("it is stored in Git LFS")
		}
		return err
	}
}
