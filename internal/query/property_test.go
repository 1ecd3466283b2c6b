package query_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/migrations/schematest"
)

// However a page is found, it is what sifting the whole record gives.
func TestPagesAreExactlyWhatMatchesAndIsVisible(t *testing.T) {
	owner, db := schematest.NewWithOwner(t)
	// Times repeat, and disagree with ids.
	_, err := owner.Exec(t.Context(), `
		SELECT setseed(0.5);
		CREATE FUNCTION pg_temp.any_of(VARIADIC choices text[]) RETURNS text LANGUAGE sql RETURN choices[1 + floor(random() * cardinality(choices))];
		INSERT INTO audit_log (at, run_id, repository_id, repository, issue, actor, action, outcome, path, detail)
		SELECT to_timestamp(floor(random() * 100)), nullif(floor(random() * 3), 0), nullif(repo, 0), CASE WHEN repo > 0 THEN 'o/' || chr(96 + repo) ELSE '' END,
			nullif(floor(random() * 3), 0), pg_temp.any_of('a', 'b', ''), pg_temp.any_of('model.request', 'model.reply', 'guard.halt', 'run.stop', 'file.edit'),
			pg_temp.any_of('intent', 'done', 'failed', 'refused'), pg_temp.any_of('', 'a', 'a/b', 'a.b', 'ab/c'),
			pg_temp.any_of('{}', '{"from": "a/b"}', '{"from": "ab/c"}', '{"from": "c"}')::jsonb
		FROM (SELECT floor(random() ^ 2 * 9)::integer AS repo FROM generate_series(1, 300)) AS repos`)
	check(t, err)
	everything := all(t, readerOf(db, operator).Export(t.Context(), query.Filter{}, 0))
	if len(everything) != 300 {
		t.Fatalf("an operator sees %d rows", len(everything))
	}
	slices.SortFunc(everything, func(a, b query.Row) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.ID, b.ID)) })

	rapid.Check(t, func(rt *rapid.T) {
		viewer := query.Viewer{Operator: rapid.Bool().Draw(rt, "operator"), Repositories: rapid.SliceOfN(rapid.Int64Range(0, 9), 0, 8).Draw(rt, "repositories")}
		f := filters.Draw(rt, "filter")
		visible := func(row query.Row) bool {
			return viewer.Operator || row.RepositoryID != 0 && slices.Contains(viewer.Repositories, row.RepositoryID)
		}
		want := idsOf(slices.DeleteFunc(slices.Clone(everything), func(row query.Row) bool { return !visible(row) || !matches(f, row) }))
		r, limit := readerOf(db, viewer), rapid.IntRange(3, 60).Draw(rt, "limit")

		var paged []int64
		for cursor, more := "", true; more; more = cursor != "" {
			page, err := r.Rows(t.Context(), f, cursor, limit, 0)
			check(rt, err)
			paged, cursor = append(paged, idsOf(page.Items)...), page.Next
		}
		slices.Reverse(paged)
		if exported := idsOf(all(rt, r.Export(t.Context(), f, 0))); !slices.Equal(paged, want) || !slices.Equal(exported, want) {
			rt.Fatalf("paged %v\nexported %v\nwant %v", paged, exported, want)
		}
		row := rapid.SampledFrom(everything).Draw(rt, "row")
		if _, err := r.Row(t.Context(), row.ID); errors.Is(err, query.ErrNotFound) == visible(row) {
			rt.Fatalf("row %d: %v", row.ID, err)
		}
	})
}

var filters = rapid.Custom(func(t *rapid.T) (f query.Filter) {
	oneOf := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "value") }
	for _, set := range rapid.SliceOfN(rapid.SampledFrom([]func(){
		func() { f.Repository = oneOf("o/a", "o/c", "o/z") },
		func() { f.Issue = rapid.IntRange(1, 3).Draw(t, "issue") },
		func() { f.RunID = rapid.Int64Range(1, 3).Draw(t, "run") },
		func() { f.Actor = oneOf("a", "b", "c") },
		func() { f.Action = oneOf("model", "model.reply", "run", "file") },
		func() { f.Outcome = oneOf("intent", "done", "failed", "refused") },
		func() { f.Path = oneOf("a", "a/b", "ab", "c") },
		func() { f.Since = time.Unix(rapid.Int64Range(0, 50).Draw(t, "since"), 0) },
		func() { f.Until = time.Unix(rapid.Int64Range(50, 100).Draw(t, "until"), 0) },
		func() { f.Blocked = true },
		func() { f.Sent = true },
	}), 0, 3).Draw(t, "fields") {
		set()
	}
	return f
})

func matches(f query.Filter, row query.Row) bool {
	var move struct{ From string }
	isMove := row.Action == "file.edit" && json.Unmarshal(row.Detail, &move) == nil
	return !slices.Contains([]bool{
		f.Repository == "" || f.Repository == row.Repository,
		f.Issue == 0 || f.Issue == row.Issue,
		f.RunID == 0 || f.RunID == row.RunID,
		f.Actor == "" || f.Actor == row.Actor,
		f.Action == "" || strings.HasPrefix(row.Action+".", f.Action+"."),
		f.Outcome == "" || f.Outcome == row.Outcome,
		f.Path == "" || strings.HasPrefix(row.Path+"/", f.Path+"/") || isMove && strings.HasPrefix(move.From+"/", f.Path+"/"),
		!row.At.Before(f.Since),
		f.Until.IsZero() || row.At.Before(f.Until),
		!f.Blocked || row.Outcome == "refused" && row.Action != "run.stop",
		!f.Sent || row.Action == "model.request" && row.Outcome == "intent" || row.Action == "model.reply" && row.Outcome == "done",
	}, false)
}
