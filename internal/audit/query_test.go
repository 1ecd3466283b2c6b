package audit_test

import (
	"slices"
	"testing"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/migrations/schematest"
)

func TestFilters(t *testing.T) {
	db, log := schematest.New(t), audit.Log{Redactor: redact.New()}
	shop := log.To(db, audit.Scope{RunID: 1, Repository: "Octo-Org/Shop", Issue: 7, Actor: "Maintainer"})
	other := log.To(db, audit.Scope{RunID: 2, Repository: "octo-org/shop2", Issue: 8, Actor: "maintainer"})
	check(t, shop(t.Context(), record.Action{Name: record.TokenMint, Outcome: record.Intent, Content: []byte("abcdef")}))
	check(t, shop(t.Context(), record.Action{Name: record.FileEdit, Outcome: record.Done, Path: "cart/total.go"}))
	check(t, other(t.Context(), record.Action{Name: record.FileRead, Outcome: record.Done, Path: "carts/total.go", Actor: "outsider"}))
	check(t, log.Append(t.Context(), db, audit.Scope{}, record.Action{Name: record.TokenRevoke, Outcome: record.Failed}))

	all := rows(t, db, audit.Filter{ContentBytes: 3})
	if none := rows(t, db, audit.Filter{})[0].Content; string(all[0].Content) != "abc" || len(none) > 0 {
		t.Errorf("loaded %q for 3 bytes of content and %q for none", all[0].Content, none)
	}
	if string(all[0].Detail) != "{}" {
		t.Errorf("no detail is stored as %s", all[0].Detail)
	}
	for filter, want := range map[audit.Filter][]int64{
		{}:                            {1, 2, 3, 4},
		{RunID: 2}:                    {3},
		{Repository: "octo-org/SHOP"}: {1, 2},
		{Repository: "' OR true --"}:  nil,
		{Issue: 7}:                    {1, 2},
		{Actor: "MAINTAINER"}:         {1, 2},
		{Actor: "outsider"}:           {3},
		{Action: "token"}:             {1, 4},
		{Action: "Token.Mint"}:        {1},
		{Action: "tok"}:               nil,
		{Outcome: "done"}:             {2, 3},
		{Outcome: "Failed"}:           {4},
		{Path: "cart"}:                {2},
		{Path: "cart/"}:               {2},
		{Path: "./cart"}:              {2},
		{Path: "cart/total.go"}:       {2},
		{Path: "car_"}:                nil,
		{Since: all[2].At}:            {3, 4},
		{Newest: 2}:                   {3, 4},
		{RunID: 1, Newest: 1}:         {2},
		{Issue: 7, Action: "file"}:    {2},
	} {
		var got []int64
		for _, row := range rows(t, db, filter) {
			got = append(got, row.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v selects %v, want %v", filter, got, want)
		}
	}

	for _, err := range audit.Rows(t.Context(), db, audit.Filter{}) {
		check(t, err)
		break
	}
	if held := db.Stat().AcquiredConns(); held != 0 {
		t.Errorf("a reader that stopped early holds %d connections", held)
	}
}

func TestAFailedQueryIsNotAnEmptyRecord(t *testing.T) {
	var failure error
	for _, err := range audit.Rows(t.Context(), schematest.New(t), audit.Filter{Newest: -1}) {
		failure = err
	}
	if failure == nil {
		t.Error("got no error")
	}
}
