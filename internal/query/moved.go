package query

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// withoutDestination leaves out where an issue was transferred to. Earlier versions recorded that under the old
// repository: in the delivery's payload, and in the rows of the token and the comment that followed the issue.
func (v Viewer) withoutDestination(row Row) Row {
	if v.Operator {
		return row
	}
	actedOn := gjson.GetBytes(row.Detail, "repository_id").Int()
	switch {
	case actedOn != 0 && actedOn != row.RepositoryID && !slices.Contains(v.Repositories, actedOn):
		row.Detail, row.ContentSize = json.RawMessage(`{}`), 0
	case row.Action == string(record.DeliveryReceived) && gjson.GetBytes(row.Detail, "event").Str == string(store.IssueTransferred):
		row.ContentSize = 0
	}
	return row
}
