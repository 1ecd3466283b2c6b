package webhooks

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/store"
)

func TestADeliveryIsStoredWithItsAuditRowAndJob(t *testing.T) {
	e := newEdge(t)
	e.expect(delivery("issues", "guid", labeled), http.StatusAccepted, "accepted")
	e.expectStored(1)

	event := e.event("guid")
	if event.Kind != store.IssueLabeled || event.Installation.ID != 3 || event.Repository.ID != 5 || event.Issue.Body != "By a cent." ||
		event.Issue.Author.Login != "outsider" || !event.Issue.UpdatedAt.Equal(time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)) {
		t.Errorf("stored %+v", event)
	}
	if row := e.newestRow(); row.Action != "delivery.received" || row.Actor != "maintainer" ||
		row.Repository != "octo-org/shop" || row.Issue != 7 || string(row.Content) != labeled {
		t.Errorf("recorded %+v", row)
	}
	var job store.DeliveryJob
	check(t, e.owner.QueryRow(t.Context(), `SELECT args FROM river_job WHERE kind = 'delivery'`).Scan(&job))
	if job.GUID != "guid" {
		t.Errorf("queued %+v", job)
	}
}

func TestDuplicatesAreStoredOnce(t *testing.T) {
	e := newEdge(t)
	e.expect(delivery("issues", "first", labeled), http.StatusAccepted, "accepted")
	e.expect(delivery("issues", "first", labeled), http.StatusOK, "duplicate")
	e.expect(delivery("issues", "first", labeled+"\n"), http.StatusOK, "duplicate")
	e.expect(delivery("issues", "replayed", labeled), http.StatusOK, "duplicate")
	e.expectStored(1)
	e.expect(delivery("issues", "labeled-again", labeledWith("03:04:05", "03:04:06")), http.StatusAccepted, "accepted")
	e.expectStored(2)
}

func TestOfDuplicatesAtOnceOneIsAccepted(t *testing.T) {
	e := newEdge(t)
	var accepted, duplicates atomic.Int64
	var senders sync.WaitGroup
	for i := range 32 {
		senders.Go(func() {
			switch e.send(delivery("issues", strconv.Itoa(i%4), labeled)).Code {
			case http.StatusAccepted:
				accepted.Add(1)
			case http.StatusOK:
				duplicates.Add(1)
			}
		})
	}
	senders.Wait()
	if accepted.Load() != 1 || duplicates.Load() != 31 {
		t.Errorf("%d accepted and %d duplicates, want 1 and 31", accepted.Load(), duplicates.Load())
	}
	e.expectStored(1)
}

func TestAFailedWriteStoresNothingAndARedeliveryWorks(t *testing.T) {
	e := newEdge(t)
	e.exec(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'disk full'; END $$`)
	stored := 0
	for _, table := range []string{"deliveries", "audit_log", "audit_content", "river_job"} {
		// A deferred trigger fails the commit, after every statement has succeeded.
		for _, when := range []string{"IMMEDIATE", "DEFERRED"} {
			guid := table + "-" + when
			body := labeledWith("By a cent.", guid)
			e.exec("CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON " + table + " INITIALLY " + when + " FOR EACH ROW EXECUTE FUNCTION fail()")
			e.expect(delivery("issues", guid, body), http.StatusServiceUnavailable, "redeliver")
			e.expectStored(stored)

			e.exec("DROP TRIGGER fail ON " + table)
			e.expect(delivery("issues", guid, body), http.StatusAccepted, "accepted")
			stored++
			e.expectStored(stored)
		}
	}
}

func TestADeliveryIsStoredThoughItsConnectionDrops(t *testing.T) {
	e := newEdge(t)
	ctx, drop := context.WithCancel(t.Context())
	drop()
	e.expect(delivery("issues", "guid", labeled).WithContext(ctx), http.StatusAccepted, "accepted")
	e.expectStored(1)
}

func TestMalformedDeliveriesAreRejected(t *testing.T) {
	e := newEdge(t)
	for _, c := range []struct{ guid, body, answer string }{
		{"empty", "", "not the JSON"},
		{"cut", labeled[:50], "not the JSON"},
		{"wrong type", labeledWith(`"number":7`, `"number":"7"`), "not the JSON"},
		{"repository hook", labeledWith(`"installation":{"id":3},`, ""), "set the webhook on the GitHub App"},
		{"", labeled, "X-GitHub-Delivery"},
		{"\xff", labeled, "X-GitHub-Delivery"},
		{strings.Repeat("a", maxGUIDLength+1), labeled, "X-GitHub-Delivery"},
	} {
		e.expect(delivery("issues", c.guid, c.body), http.StatusBadRequest, c.answer)
	}
	e.expectNoQuery()
}

func TestTheLabelMatchesInAnyCase(t *testing.T) {
	e := newEdge(t)
	e.expect(delivery("issues", "default", labeledWith("draftproof", "DraftProof")), http.StatusAccepted, "accepted")
	e.expect(delivery("issues", "own", labeledWith("draftproof", "ÜBERARBEITEN", "shop", "other")), http.StatusAccepted, "accepted")
}

func TestAnyIssueTextIsKept(t *testing.T) {
	e := newEdge(t)
	for guid, c := range map[string]struct{ sent, want string }{
		"null":           {`null`, ""},
		"NUL":            {`"a\u0000b"`, "a\x00b"},
		"bad UTF-8":      {"\"a\xffb\"", "a\uFFFDb"},
		"lone surrogate": {`"a\ud800b"`, "a\uFFFDb"},
	} {
		body := labeledWith(`"By a cent."`, c.sent, `"Totals are off"`, c.sent, `"maintainer"`, c.sent)
		e.expect(delivery("issues", guid, body), http.StatusAccepted, "accepted")
		if issue := e.event(guid).Issue; issue.Body != c.want || issue.Title != c.want {
			t.Errorf("%s: stored %+v", guid, issue)
		}
	}
}

func form(guid, body string) *http.Request {
	r := delivery("issues", guid, body)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded; charset=utf-8")
	return r
}

func TestFormBodies(t *testing.T) {
	e, text := newEdge(t), "1 + 1 & 100% 日本"
	e.expect(form("form", "payload="+url.QueryEscape(labeledWith("By a cent.", text))), http.StatusAccepted, "accepted")
	if got := e.event("form").Issue.Body; got != text {
		t.Errorf("stored %q, want %q", got, text)
	}
	e.expect(form("no payload", labeled), http.StatusBadRequest, "not the JSON")
}

func TestAKeyPastedInAFormBodyStaysOffTheRecord(t *testing.T) {
	e, line := newEdge(t), strings.Repeat("Ab1+Cd2/", 8)
	key := "-----BEGIN RSA PRIVATE KEY-----" + strings.Repeat(`\n`+line, 4) + `\n-----END RSA PRIVATE KEY-----`
	e.expect(form("form", "payload="+url.QueryEscape(labeledWith("By a cent.", key))), http.StatusAccepted, "accepted")
	if got, want := string(e.newestRow().Content), labeledWith("By a cent.", "[redacted]"); got != want {
		t.Errorf("recorded %s, want %s", got, want)
	}
}

func BenchmarkIntake(b *testing.B) {
	// About the size of a real issue event.
	padding := `"unused":[` + strings.Repeat(`{"url":"https://github.example/api/v3/repos/octo-org/shop"},`, 200) + `{}],"label"`
	for _, c := range []struct {
		name, event, label string
		status             int
	}{
		{"stored", "issues", "draftproof", http.StatusAccepted},
		{"ignored label", "issues", "bug", http.StatusOK},
		{"ignored event", "check_run", "bug", http.StatusOK},
	} {
		b.Run(c.name, func(b *testing.B) {
			e, body := newEdge(b), labeledWith(`"label"`, padding, "draftproof", c.label)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				guid := strconv.Itoa(i)
				e.expect(delivery(c.event, guid, strings.Replace(body, "By a cent.", guid, 1)), c.status, "")
			}
		})
	}
}
