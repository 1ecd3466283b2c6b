package query_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestAMoveIsFoundByEitherPath(t *testing.T) {
	_, db := schematest.NewWithOwner(t)
	check(t, log.Append(t.Context(), db, audit.Scope{RunID: 1, RepositoryID: 1, Repository: "o/a", Actor: "ada"}, record.Action{
		Name: record.FileEdit, Outcome: record.Done, Path: "src/new/tax.go", Detail: map[string]any{"operation": "move", "from": "src/old/tax.go"},
	}))
	for path, want := range map[string][]int64{"src/old/tax.go": {1}, "src/old": {1}, "src/new": {1}, "src": {1}, ".": {1}, "src/ol": nil} {
		for _, f := range []query.Filter{{Path: path}, {Path: path, RunID: 1}, {Path: path, Actor: "ada"}, {Path: path, Action: "file.edit"}} {
			f.Repository = "o/a"
			expectIDs(t, f, all(t, readerOf(db, operator).Export(t.Context(), f, 0)), want...)
		}
	}
	stranger := query.Viewer{Login: "bob", Repositories: []int64{2}}
	expectIDs(t, stranger, all(t, readerOf(db, stranger).Export(t.Context(), query.Filter{Path: "src/old"}, 0)))
}
