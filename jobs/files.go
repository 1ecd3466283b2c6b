package jobs

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/gittree"
	"github.com/draftproof/draftproof/internal/store"
)

// storeFiles keeps those contents that the run has not stored yet, and returns the changes with a digest in place of each.
// A run's row is read often, and so holds no file.
func storeFiles(ctx context.Context, queries *store.Queries, runID int64, changes []gittree.Change) ([]gittree.Change, error) {
	if len(changes) == 0 {
		return nil, nil
	}
	stored, err := queries.FileDigests(ctx, runID)
	if err != nil {
		return nil, err
	}
	named := slices.Clone(changes)
	for i, change := range changes {
		if len(change.Content) == 0 {
			continue
		}
		named[i].Content, named[i].Digest = nil, fmt.Sprintf("%x", sha256.Sum256(change.Content))
		if !slices.Contains(stored, named[i].Digest) {
			if err := queries.InsertFile(ctx, runID, named[i].Digest, change.Content); err != nil {
				return nil, err
			}
			stored = append(stored, named[i].Digest)
		}
	}
	return named, nil
}

// loadFiles undoes [storeFiles].
func loadFiles(ctx context.Context, queries *store.Queries, runID int64, changes []gittree.Change) ([]gittree.Change, error) {
	digests := digestsIn(changes)
	if len(digests) == 0 {
		return changes, nil
	}
	files, err := queries.Files(ctx, runID, digests)
	if err != nil {
		return nil, err
	}
	loaded := slices.Clone(changes)
	for i, change := range changes {
		if change.Digest == "" {
			continue
		}
		found := slices.IndexFunc(files, func(file store.FilesRow) bool { return file.Digest == change.Digest })
		if found < 0 {
			return nil, fmt.Errorf("the content of %q in run %d is missing", change.Path, runID)
		}
		loaded[i].Content, loaded[i].Digest = files[found].Content, ""
	}
	return loaded, nil
}

func digestsIn(changes []gittree.Change) []string {
	digests := []string{}
	for _, change := range changes {
		if change.Digest != "" {
			digests = append(digests, change.Digest)
		}
	}
	return digests
}

// storeEdits returns the run's column, and drops the files that it no longer names.
func storeEdits(ctx context.Context, queries *store.Queries, runID int64, edits editor.State) ([]byte, error) {
	named, err := storeFiles(ctx, queries, runID, slices.Concat(edits.Changes, edits.Scratch))
	if err != nil {
		return nil, err
	}
	if err := queries.DropFilesBut(ctx, runID, digestsIn(named)); err != nil {
		return nil, err
	}
	return json.Marshal(editor.State{Changes: named[:len(edits.Changes)], Scratch: named[len(edits.Changes):]})
}

func editsOf(ctx context.Context, queries *store.Queries, run store.Run) (edits editor.State, err error) {
	if err := decode(run.Edits, &edits); err != nil {
		return edits, err
	}
	if edits.Changes, err = loadFiles(ctx, queries, run.ID, edits.Changes); err == nil {
		edits.Scratch, err = loadFiles(ctx, queries, run.ID, edits.Scratch)
	}
	return edits, err
}

// storeOutcome returns the run's column.
func storeOutcome(ctx context.Context, queries *store.Queries, runID int64, o outcome) (_ []byte, err error) {
	if o.Changes, err = storeFiles(ctx, queries, runID, o.Changes); err != nil {
		return nil, err
	}
	return json.Marshal(o)
}
