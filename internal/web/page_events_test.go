package web

import (
	"bufio"
	"html"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

// liveView reads a timeline's events as a browser does.
type liveView struct {
	t      *testing.T
	lines  *bufio.Reader
	lastID string
	read   strings.Builder
}

func (v *visitor) watchEvents(t *testing.T, address string) *liveView {
	reply := v.open(get, address, "", "")
	t.Cleanup(func() { reply.Body.Close() })
	same(t, "the stream's status", reply.StatusCode, http.StatusOK)
	return &liveView{t: t, lines: bufio.NewReader(reply.Body)}
}

// until reads up to a line that has text, or for "" to the stream's end.
func (l *liveView) until(text string) string {
	l.t.Helper()
	for {
		line, err := l.lines.ReadString('\n')
		l.read.WriteString(line)
		if id, ok := strings.CutPrefix(line, "id: "); ok {
			l.lastID = strings.TrimSpace(id)
		}
		if text == "" && err == io.EOF || text != "" && strings.Contains(line, text) {
			return l.read.String()
		} else if err != nil {
			l.t.Fatalf("waiting for %q: %v after\n%s", text, err, l.read.String())
		}
	}
}

func TestATimelineResumesInTheMiddleOfACommand(t *testing.T) {
	f := start(t)
	run, operator := f.addRun(shopName, 1, store.Attempting), f.operator()
	add := f.liveRecorder(run)
	intent, result := commandRows("make check", "it failed")
	add(modelSays("on the page"))
	page := operator.get(runPath(run)).want(t, http.StatusOK, "on the page")
	events := html.UnescapeString(regexp.MustCompile(`data-events="([^"]+)"`).FindStringSubmatch(page.body)[1])

	add(modelSays("in the first stream"), intent)
	first := operator.watchEvents(t, events)
	seen := first.until("Running make check")
	same(t, "the first stream repeats the page", strings.Contains(seen, "on the page"), false)
	same(t, "the first stream has its step", strings.Contains(seen, "in the first stream"), true)

	add(result, modelSays(markup))
	operator.header.Set("Last-Event-ID", first.lastID)
	second := operator.watchEvents(t, events)
	seen = second.until("it failed")
	same(t, "the second stream repeats the first", strings.Contains(seen, "in the first stream"), false)
	same(t, "the result names its command", strings.Contains(seen, "<code>make check</code>"), true)

	add(f.publish(run, ""), record.Action{Name: record.CommentEdit, Outcome: record.Done})
	seen = second.until("")
	same(t, "the last comment is shown", strings.Contains(seen, "Updated its comment"), true)
	same(t, "end events", strings.Count(seen, "\nevent: end\n"), 1)
	same(t, "reads on the record, for a page and two streams", f.text(`SELECT count(*)::text FROM audit_log WHERE action = 'audit.read'`), "3")
}

func TestATimelineEndsWithAccessOrTheService(t *testing.T) {
	f := start(t)
	f.handler.server.watchEvery = 10 * time.Millisecond
	events := runPath(f.addRun(shopName, 1, store.Attempting)) + "/events"
	writer := f.person("maintainer")
	writers, operators := writer.watchEvents(t, events), f.operator().watchEvents(t, events)

	f.shop.Grant("maintainer", "read")
	f.ageSessions()
	same(t, "the run is said to have ended", strings.Contains(writers.until(""), "event: end"), false)
	writer.get(events).want(t, http.StatusNotFound)

	f.handler.Close()
	same(t, "the run is said to have ended", strings.Contains(operators.until(""), "event: end"), false)
}

func TestALongTimelineComesInParts(t *testing.T) {
	f := start(t)
	run, operator := f.addRun(shopName, 1, store.Published), f.operator()
	f.addRow(run, modelSays("the first step"+strings.Repeat(".", stepBytes)+"its last words"))
	f.exec(`INSERT INTO audit_log (run_id, repository_id, repository, actor, action, outcome, path, detail)
		SELECT $1, $2, $3, '', 'file.read', 'done', 'a.go', '{}' FROM generate_series(1, $4::integer)`, run.RunID, run.RepositoryID, shopName, timelineRows)

	latest := operator.get(runPath(run)).want(t, http.StatusOK, "Earlier steps")
	latest.wantNone(t, "the latest part", "the first step")
	earlier := operator.get(runPath(run)+regexp.MustCompile(`\?cursor=\d+`).FindString(latest.body)).want(t, http.StatusOK, "the first step")
	earlier.wantNone(t, "a step", "its last words")
	operator.get(regexp.MustCompile(`"(/audit/\d+)">See all`).FindStringSubmatch(earlier.body)[1]).want(t, http.StatusOK, "its last words")
}

func TestATimelineMissesNoRowThatCommitsOrIsSealedLate(t *testing.T) {
	f := start(t)
	run, operator := f.addRun(shopName, 1, store.Attempting), f.operator()
	add := f.liveRecorder(run)
	add(modelSays("sealed early"))
	slow, err := f.db.Begin(t.Context())
	f.check(err)
	defer slow.Rollback(t.Context()) //nolint:errcheck // It only matters if the test fails before the commit.
	f.check(f.audit.Append(t.Context(), slow, run, modelSays("committed late")))
	f.addRow(run, modelSays("not yet sealed"))
	page := operator.get(runPath(run)).want(t, http.StatusOK, "not yet sealed")
	f.check(slow.Commit(t.Context()))
	add(modelSays("after the page"))

	view := operator.watchEvents(t, html.UnescapeString(regexp.MustCompile(`data-events="([^"]+)"`).FindStringSubmatch(page.body)[1]))
	same(t, "the late row is shown", strings.Contains(view.until("after the page"), "committed late"), true)

	ending := f.publish(run, "")
	f.addRow(run, ending)
	view = operator.watchEvents(t, runPath(run)+"/events?after="+view.lastID)
	time.Sleep(lastWords + time.Second) // a sealer that is slower than the stream's patience
	add()
	seen := view.until("")
	same(t, "the ending is shown", strings.Contains(seen, "Ended as"), true)
	same(t, "end events", strings.Count(seen, "\nevent: end\n"), 1)
}
