package query_test

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

var (
	shop  = audit.Scope{RunID: 1, RepositoryID: 10, Repository: "Octo-Org/Shop", Issue: 7, Actor: "Maintainer"}
	other = audit.Scope{RunID: 2, RepositoryID: 20, Repository: "octo-org/shop2", Issue: 8, Actor: "maintainer"}
)

func add(t *testing.T, db audit.DB, scope audit.Scope, actions ...record.Action) {
	t.Helper()
	for _, action := range actions {
		check(t, log.Append(t.Context(), db, scope, action))
	}
}

func TestFilters(t *testing.T) {
	db := schematest.New(t)
	// Random letters do not compress, so this is too long for an index entry.
	long := "cart/"
	for range 200 {
		long += rand.Text()
	}
	renamed := shop
	renamed.Repository = "octo-org/store"
	add(t, db, shop, record.Action{Name: record.TokenMint, Outcome: record.Intent}, record.Action{Name: record.FileEdit, Outcome: record.Done, Path: "cart/total.go"})
	add(t, db, other, record.Action{Name: record.FileRead, Outcome: record.Done, Path: "cart.go", Actor: "outsider"})
	add(t, db, audit.Scope{}, record.Action{Name: record.TokenRevoke, Outcome: record.Failed})
	add(t, db, renamed, record.Action{Name: record.GuardHalt, Outcome: record.Refused, Path: long})

	r := readerOf(db, operator)
	rows := all(t, r.Export(t.Context(), query.Filter{}, 0))
	for f, want := range map[query.Filter][]int64{
		{}:                            {1, 2, 3, 4, 5},
		{RunID: 2}:                    {3},
		{Repository: "octo-org/SHOP"}: {1, 2, 5},
		{Repository: "' OR true --"}:  nil,
		{Issue: 7}:                    {1, 2, 5},
		{Actor: "@MAINTAINER"}:        {1, 2, 5},
		{Action: "token"}:             {1, 4},
		{Action: "Token.Mint"}:        {1},
		{Action: "tok"}:               nil,
		{Outcome: "Failed"}:           {4},
		{Path: "./cart/"}:             {2, 5},
		{Path: "cart/total.go"}:       {2},
		{Path: "car_"}:                nil,
		{Path: "."}:                   {2, 3, 5},
		{Since: rows[2].At}:           {3, 4, 5},
		{Until: rows[2].At}:           {1, 2},
		{Issue: 7, Action: "file"}:    {2},
	} {
		expectIDs(t, f, all(t, r.Export(t.Context(), f, 0)), want...)
	}
	expectIDs(t, "the latest two", all(t, r.Latest(t.Context(), query.Filter{}, 2, 0)), 4, 5)
}

func TestBlockedIsWhatWasRefusedAndNotWhatWasDropped(t *testing.T) {
	db := schematest.New(t)
	ended := func(outcome record.Outcome, state string) record.Action {
		return record.Action{Name: record.RunEnded, Outcome: outcome, Detail: map[string]any{"state": state}}
	}
	add(t, db, shop, ended(record.Refused, "refused"), ended(record.Failed, "over-budget"))
	for _, name := range []record.Name{record.GuardHalt, record.PermissionCheck, record.EgressRefused, record.CIRelease, record.RequestQueued, record.RunRequested, record.RunStop} {
		add(t, db, shop, record.Action{Name: name, Outcome: record.Refused})
	}
	add(t, db, shop, ended(record.Failed, "errored"), record.Action{Name: record.PermissionCheck, Outcome: record.Done})
	expectIDs(t, "blocked", all(t, readerOf(db, operator).Export(t.Context(), query.Filter{Blocked: true}, 0)), 1, 2, 3, 4, 5, 6)
}

func TestContentIsHandedOutOnlyOnTheRecord(t *testing.T) {
	owner, db := schematest.NewWithOwner(t)
	ctx, r := t.Context(), readerOf(db, query.Viewer{Login: "reader", Repositories: []int64{10}})
	text := record.Action{Name: record.ModelReply, Outcome: record.Done, Content: []byte("abcdef")}
	add(t, db, shop, text, text)
	_, err := owner.Exec(ctx, `DELETE FROM audit_content WHERE audit_id = 2`)
	check(t, err)
	expectReads := func(want int) {
		t.Helper()
		if got := all(t, readerOf(db, operator).Export(ctx, query.Filter{Action: "audit.read", Actor: "reader"}, 0)); len(got) != want {
			t.Fatalf("%d reads are on the record, want %d", len(got), want)
		}
	}

	rows := all(t, r.Export(ctx, query.Filter{}, 0))
	if rows[0].Content != nil || rows[0].ContentSize != 6 || rows[0].Erased || !rows[1].Erased {
		t.Errorf("without content, got %+v", rows)
	}
	expectReads(0)
	if got := all(t, r.Export(ctx, query.Filter{}, 3))[0].Content; string(got) != "abc" {
		t.Errorf("3 bytes are %q", got)
	}
	expectReads(1)
	once := r.Once()
	check(t, errors.Join(errorOf(once.Row(ctx, 1)), errorOf(once.Rows(ctx, query.Filter{}, "", 0, 3))))
	expectReads(2)

	_, err = owner.Exec(ctx, `ALTER TABLE audit_log ADD CHECK (action <> 'audit.read') NOT VALID`)
	check(t, err)
	row, rowErr := r.Row(ctx, 1)
	page, pageErr := r.Rows(ctx, query.Filter{}, "", 0, 3)
	if rowErr == nil || pageErr == nil || row.Content != nil || len(page.Items) > 0 {
		t.Errorf("with no way to record the read, got %+v and %+v", row, page)
	}
}

func TestLongStreams(t *testing.T) {
	db := schematest.New(t)
	_, err := db.Exec(t.Context(), `
		INSERT INTO audit_log (repository_id, repository, actor, action, outcome, path, detail)
		SELECT 1 + n % 3, '', '', 'file.read', 'done', 'src/' || n % 2, '{}' FROM generate_series(1, 6000) AS n ORDER BY n`)
	check(t, err)
	r := readerOf(db, query.Viewer{Repositories: []int64{1, 2, 3}})
	for count, from := range map[int]int64{0: 1, 1000: 5001, 1001: 5000, 2000: 4001, 6000: 1, 7000: 1} {
		rows := all(t, r.Latest(t.Context(), query.Filter{Path: "src"}, count, 0))
		for i, row := range rows {
			if row.ID != from+int64(i) || len(rows) != int(6001-from) {
				t.Fatalf("the latest %d are %d rows, with %d in place %d", count, len(rows), row.ID, i)
			}
		}
	}
	for _, err := range r.Export(t.Context(), query.Filter{}, 0) {
		check(t, err)
		if held := db.Stat().AcquiredConns(); held != 0 {
			t.Errorf("a slow reader holds %d connections", held)
		}
		break
	}
}

func TestBadInputNamesItsField(t *testing.T) {
	ctx, r := t.Context(), readerOf(schematest.New(t), operator)
	for want, err := range map[string]error{
		"cursor: ":  errorOf(r.Rows(ctx, query.Filter{}, "99", 0, 0)),
		"cursor: i": errorOf(r.Runs(ctx, query.Filter{}, "", "x", 0)),
		"limit: ":   errorOf(r.Alerts(ctx, "", query.MaxLimit+1)),
		"actor: ":   errorOf(r.Rows(ctx, query.Filter{Actor: "a\x00"}, "", 0, 0)),
		"issue: ":   errorOf(r.Rows(ctx, query.Filter{Issue: 1 << 40}, "", 0, 0)),
		"state: ":   errorOf(r.Runs(ctx, query.Filter{}, "lost", "", 0)),
		"path: ":    errorOf(r.Runs(ctx, query.Filter{Path: "src"}, "", "", 0)),
		"commit: ":  errorOf(r.Cause(ctx, "")),
	} {
		if _, ok := errors.AsType[*query.InputError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
