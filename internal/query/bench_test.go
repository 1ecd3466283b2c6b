package query_test

import (
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/audit/audittest"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/migrations/schematest"
)

const (
	slowestP95 = 100 * time.Millisecond
	samples    = 20
	// mostLiveBytes is what an export may hold, however long it is.
	mostLiveBytes = 32 << 20
)

// BenchmarkLargeRecord seeds once, then asks everything of it as each kind of viewer.
func BenchmarkLargeRecord(b *testing.B) {
	owner, db := schematest.NewWithOwner(b)
	size, began := audittest.Size(b), time.Now()
	audittest.Seed(b, owner, size)
	var tables, indexes string
	check(b, db.QueryRow(b.Context(), `SELECT pg_size_pretty(pg_table_size('audit_log')), pg_size_pretty(pg_indexes_size('audit_log'))`).Scan(&tables, &indexes))
	fmt.Printf("%d rows seeded in %s: audit_log %s, its indexes %s\n", size, time.Since(began).Round(time.Second), tables, indexes)

	var many []int64
	for id := range int64(audittest.Repositories - 100) {
		many = append(many, id+2)
	}
	for _, viewer := range []query.Viewer{
		{Login: "operator", Operator: true},
		{Login: "few", Repositories: []int64{2, 3, 40}},
		{Login: "many", Repositories: many},
	} {
		reader := readerOf(db, viewer)
		asked := questions(b, reader, int64(size/audittest.RowsPerRun))
		for _, name := range slices.Sorted(maps.Keys(asked)) {
			b.Run(viewer.Login+"/"+name, func(b *testing.B) { measure(b, asked[name]) })
		}
	}
	b.Run("append", func(b *testing.B) {
		scope := audit.Scope{RunID: 1, RepositoryID: 1, Repository: audittest.Repository(1), Issue: 1, Actor: audittest.BusyActor}
		measure(b, func() error {
			return log.Append(b.Context(), db, scope, record.Action{Name: record.FileEdit, Outcome: record.Done, Path: audittest.CommonFile, Content: []byte("+ a line")})
		})
	})
	b.Run("export", func(b *testing.B) { measureExport(b, readerOf(db, operator)) })
}

func questions(b *testing.B, r query.Reader, runs int64) map[string]func() error {
	ctx, now := b.Context(), time.Now()
	published, err := r.Runs(ctx, query.Filter{Repository: audittest.Repository(2), Until: now.AddDate(0, -6, 0)}, "published", "", 1)
	check(b, err)
	run, err := r.Run(ctx, published.Items[0].ID)
	check(b, err)
	old, err := r.Rows(ctx, query.Filter{RunID: run.ID, Sent: true}, "", 1, 0)
	check(b, err)

	asked := map[string]func() error{
		"cause":       func() error { return errorOf(r.Cause(ctx, run.CodeCommit[:10])) },
		"costs-month": func() error { return errorOf(r.Costs(ctx, now.AddDate(0, -1, 0), time.Time{})) },
		"days-30":     func() error { return errorOf(r.Days(ctx, query.Filter{Since: now.AddDate(0, 0, -30)})) },
		"days-90":     func() error { return errorOf(r.Days(ctx, query.Filter{Since: now.AddDate(0, 0, -90)})) },
		"alerts":      func() error { return errorOf(r.Alerts(ctx, "", 0)) },
		"run":         func() error { return errorOf(r.Run(ctx, run.ID)) },
		"row":         func() error { return errorOf(r.Row(ctx, old.Items[0].ID)) },
		"rows-deep":   func() error { return errorOf(r.Rows(ctx, query.Filter{}, old.Next, 0, 400)) },
		"rows-500":    func() error { return query.WriteJSONL(io.Discard, r.Latest(ctx, query.Filter{}, 500, 400)) },
		"runs-halted": func() error { return errorOf(r.Runs(ctx, query.Filter{}, "halted", "", 0)) },
		"runs-queued": func() error { return errorOf(r.Runs(ctx, query.Filter{}, "queued", "", 0)) },
		"sent-in-full": func() error {
			return query.WriteJSONL(io.Discard, r.Export(ctx, query.Filter{RunID: run.ID, Sent: true}, query.AllContent))
		},
	}
	for name, f := range map[string]query.Filter{
		"all":           {},
		"repo":          {Repository: audittest.Repository(2)},
		"repo-absent":   {Repository: "octo-org/none"},
		"issue":         {Issue: 1},
		"issue-absent":  {Issue: 2},
		"pull":          {Pull: 2},
		"pull-absent":   {Pull: 1},
		"run":           {RunID: run.ID},
		"run-absent":    {RunID: runs + 1},
		"commit":        {Commit: run.CodeCommit},
		"commit-absent": {Commit: "0000000000"},
		"actor":         {Actor: audittest.BusyActor},
		"actor-former":  {Actor: audittest.FormerActor},
		"actor-absent":  {Actor: "nobody"},
		"since":         {Since: now.AddDate(0, 0, -7)},
		"since-absent":  {Since: now.AddDate(1, 0, 0)},
		"until":         {Until: now.AddDate(0, -6, 0)},
		"until-absent":  {Until: now.AddDate(-2, 0, 0)},
		"blocked":       {Blocked: true},
		"blocked-week":  {Blocked: true, Since: now.AddDate(0, 0, -7)},
	} {
		asked["rows-"+name] = func() error { return errorOf(r.Rows(ctx, f, "", 0, 400)) }
		asked["runs-"+name] = func() error { return errorOf(r.Runs(ctx, f, "", "", 0)) }
	}
	for name, f := range map[string]query.Filter{
		"action":          {Action: "file.edit"},
		"action-rare":     {Action: "guard.halt"},
		"action-family":   {Action: "run"},
		"action-absent":   {Action: "thread.reply"},
		"action-outcome":  {Action: "file.read", Outcome: "intent"},
		"action-actor":    {Action: "file.edit", Actor: audittest.FormerActor},
		"outcome-done":    {Outcome: "done"},
		"outcome-intent":  {Outcome: "intent"},
		"outcome-failed":  {Outcome: "failed"},
		"outcome-refused": {Outcome: "refused"},
		"path-folder":     {Path: audittest.CommonFolder},
		"path-file":       {Path: audittest.CommonFile},
		"path-rare":       {Path: "src/package7/file7.go"},
		"path-former":     {Path: audittest.FormerFolder},
		"path-absent":     {Path: "src/none"},
		"path-edits":      {Path: "src/package7", Action: "file.edit"},
		"path-halts":      {Path: audittest.CommonFolder, Action: "guard.halt"},
		"path-repo":       {Path: "src/package7", Repository: audittest.Repository(2)},
		"sent":            {Sent: true},
	} {
		asked["rows-"+name] = func() error { return errorOf(r.Rows(ctx, f, "", 0, 400)) }
	}
	return asked
}

func errorOf[T any](_ T, err error) error { return err }

func measure(b *testing.B, ask func() error) {
	var times []time.Duration
	for b.Loop() {
		for range samples {
			began := time.Now()
			check(b, ask())
			times = append(times, time.Since(began))
		}
	}
	slices.Sort(times)
	p95 := times[(len(times)*95+99)/100-1]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(p95.Seconds()*1000, "p95-ms")
	if p95 >= slowestP95 {
		b.Errorf("p95 is %s, and p50 %s", p95, times[len(times)/2])
	}
}

// measureExport writes the whole record once, whatever -benchtime says.
func measureExport(b *testing.B, r query.Reader) {
	var most uint64
	var count int
	began := time.Now()
	var rate float64
	for b.Loop() {
		if count > 0 {
			continue
		}
		check(b, query.WriteJSONL(io.Discard, func(yield func(query.Row, error) bool) {
			for row, err := range r.Export(b.Context(), query.Filter{}, query.AllContent) {
				if count++; count%100_000 == 500 {
					var stats runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&stats)
					most = max(most, stats.HeapAlloc)
				}
				if !yield(row, err) {
					return
				}
			}
		}))
		rate = float64(count) / time.Since(began).Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rate, "rows/s")
	b.ReportMetric(float64(most)/(1<<20), "live-MiB")
	if count < audittest.Size(b) || most > mostLiveBytes {
		b.Errorf("exported %d rows, holding up to %d bytes", count, most)
	}
}
