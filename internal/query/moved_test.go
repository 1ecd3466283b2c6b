package query_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestOldRowsDoNotSayWhereAnIssueWent(t *testing.T) {
	db := schematest.New(t)
	type facts = map[string]any
	row := func(name record.Name, detail facts, content string) record.Action {
		return record.Action{Name: name, Outcome: record.Done, Detail: detail, Content: []byte(content)}
	}
	add(t, db, shop,
		row(record.DeliveryReceived, facts{"event": "issues.transferred"}, `{"new_repository": "octo-org/merger"}`),
		row(record.CommentEdit, facts{"repository_id": 987654, "issue": 4321}, "a note in merger"),
		row(record.CommentEdit, facts{"repository_id": shop.RepositoryID}, "a note at home"))

	for _, viewer := range []query.Viewer{operator, {Login: "maintainer", Repositories: []int64{shop.RepositoryID}}} {
		reader := readerOf(db, viewer)
		var shown strings.Builder
		check(t, query.WriteJSONL(&shown, reader.Export(t.Context(), query.Filter{}, query.AllContent)))
		for id := range int64(3) {
			one, err := reader.Row(t.Context(), id+1)
			check(t, err)
			shown.Write(append(one.Detail, one.Content...))
		}
		for text, want := range map[string]bool{
			"octo-org/merger": viewer.Operator, "in merger": viewer.Operator, "987654": viewer.Operator, `"issue":4321`: viewer.Operator, "issues.transferred": true, "at home": true,
		} {
			if strings.Contains(shown.String(), text) != want {
				t.Errorf("%s: %q is shown: %t", viewer.Login, text, !want)
			}
		}
	}
}
