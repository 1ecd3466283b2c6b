package web

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/audit/audittest"
	"github.com/draftproof/draftproof/internal/browsertest"
	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
	"github.com/draftproof/draftproof/migrations/schematest"
)

// startSeeded is a server on a year of made-up work.
func startSeeded(t testing.TB, rows int) *fixture {
	owner, service := schematest.NewWithOwner(t)
	audittest.Seed(t, owner, rows)
	f := start(t)
	f.db = service
	return f.anotherProcess()
}

func TestBrowserDrawsAYearOfWork(t *testing.T) {
	f := startSeeded(t, 300*audittest.RowsPerRun)
	tab := browsertest.Open(t)
	tab.Visit(f.handler.OneTimeLink())
	tab.Follow("[rel=next]")
	same(t, "runs on the second page", tab.Count("[data-rows] > tr"), listLength)
	tab.Look("runs-year")
	tab.Visit(f.url + "/charts")
	same(t, "charts with bars and a table", tab.Count("figure:has(svg[aria-label] rect):has(tbody td)"), 4)
	tab.Look("charts-year")
}

// BenchmarkPages reports each page's p95 over HTTP on DRAFTPROOF_BENCH_ROWS rows. Run it with -benchtime 40x.
func BenchmarkPages(b *testing.B) {
	rows := audittest.Size(b)
	f := startSeeded(b, rows)
	busy := audittest.Repository(1)
	long := f.addRun(shopName, 1, store.Attempting)
	long = audit.Scope{RunID: long.RunID, RepositoryID: 1, Repository: busy}
	f.exec(`UPDATE runs SET repository_id = 1, issue = 1000000 WHERE id = $1`, long.RunID)
	intent, result := commandRows("go test ./...", "FAIL")
	for range 1250 {
		for _, action := range []record.Action{modelSays("One more try."), intent, result, {Name: record.FileEdit, Outcome: record.Done, Path: "cart.go", Content: []byte(diffAdding("\treturn 42"))}} {
			f.check(f.audit.Append(b.Context(), f.db, long, action))
		}
	}
	run := f.text(`SELECT min(id)::text FROM runs WHERE repository_id = 1 AND state = 'published'`)
	row := f.text(`SELECT min(id)::text FROM audit_log WHERE run_id = ` + run + ` AND content_hash IS NOT NULL`)

	writer := query.Viewer{Login: audittest.BusyActor}
	for id := range int64(20) {
		writer.Repositories = append(writer.Repositories, id+1)
	}
	for _, who := range []struct {
		name   string
		viewer query.Viewer
	}{{"operator", theOperator()}, {"writer", writer}} {
		for _, page := range [][2]string{
			{"runs", "/"},
			{"runs filtered", "/?state=halted&repo=" + busy},
			{"run", "/runs/" + run},
			{"run of 5000 rows", fmt.Sprint("/runs/", long.RunID)},
			{"audit", "/audit"},
			{"audit blocked", "/audit?blocked=1&since=7d"},
			{"audit path", "/audit?path=" + audittest.FormerFolder},
			{"audit person", "/audit?actor=" + audittest.FormerActor},
			{"row", "/audit/" + row},
			{"alerts", "/alerts"},
			{"charts", "/charts"},
			{"charts 90 days", "/charts?days=90"},
			{"pause", "/pause"},
		} {
			b.Run(who.name+"/"+page[0], func(b *testing.B) {
				key, err := f.handler.server.startSession(b.Context(), session{Viewer: who.viewer}, "benchmark")
				f.check(err)
				v := f.nobody()
				v.header.Set("Cookie", sessionCookie+"="+string(key))
				var took []time.Duration
				for b.Loop() {
					began := time.Now()
					v.get(page[1]).want(b, http.StatusOK)
					took = append(took, time.Since(began))
				}
				slices.Sort(took)
				b.ReportMetric(float64(took[(len(took)*95+99)/100-1].Microseconds())/1000, "p95-ms")
			})
		}
	}
}
