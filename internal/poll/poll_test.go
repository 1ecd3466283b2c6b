package poll

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestTurningPollingOnReplaysNothing(t *testing.T) {
	f := start(t, On)
	f.hub.SetLag(time.Hour)
	old := f.label(f.repo)
	f.say(old, "maintainer", "/draftproof retry")
	f.expect("installation_repositories.added")

	// Nor does a later change bring up an issue's past.
	f.hub.SetLag(0)
	f.say(old, "outsider", "Any news?")
	f.expect()
}

func TestATimeWithPollingOffIsHistory(t *testing.T) {
	f := asleep(t, On)
	f.restart(Off)
	f.label(f.repo)
	f.expect()
	f.restart(On)
	f.expect("installation_repositories.added")
}

func TestNothingIsMissedInASleep(t *testing.T) {
	f := asleep(t, On)
	want := []string{"installation_repositories.added", "issues.labeled maintainer", "issues.labeled maintainer"}
	f.label(f.newRepo("octo-org/new"))
	for range 100 {
		f.open(f.repo)
	}
	f.label(f.repo)
	f.hub.ExpireTokens()
	f.expect(want...)

	// The mark has moved past it all.
	looks := f.calls("issues/list-events", http.StatusOK) + f.calls("issues/list-events", http.StatusNotModified)
	f.expect()
	equal(t, f.calls("issues/list-events", http.StatusOK)+f.calls("issues/list-events", http.StatusNotModified), looks)
	equal(t, f.value(`SELECT bool_and(since > now() - interval '1 hour') FROM polled_repositories`), "true")
}

func TestAFaultLosesNothing(t *testing.T) {
	f := asleep(t, On)
	for _, operation := range []string{"issues/list-for-repo", "issues/list-events", fakehub.OperationGraphQL} {
		f.exec(`UPDATE polled_repositories SET since = now() - interval '10 hours'`)
		f.label(f.repo)
		f.hub.Inject(fakehub.Fault{Operation: operation, Status: http.StatusConflict})
		if f.tryStep() == nil {
			t.Errorf("the fault in %s was not reported", operation)
		}
		f.expect("issues.labeled maintainer")
	}

	f.hub.Inject(fakehub.Fault{Operation: "apps/list-repos-accessible-to-installation", Status: http.StatusConflict})
	f.expect()
	f.expect()
}

func TestOneProcessPollsAndAnotherTakesOver(t *testing.T) {
	f := started(t, On)
	before := len(f.hub.Requests())
	f.must(f.newPoller(On).step(t.Context()))
	if len(f.hub.Requests()) != before {
		t.Fatal("a second process has called GitHub")
	}

	f.label(f.repo)
	f.restart(On)
	f.expect("issues.labeled maintainer")

	f.exec(fmt.Sprintf(`SELECT pg_terminate_backend(%d, 60000)`, f.poller.lock.PgConn().PID()))
	f.label(f.repo)
	f.expect("issues.labeled maintainer")
}

func TestAutoPollsOnlyWithoutAWebhook(t *testing.T) {
	f := started(t, Auto)
	equal(t, len(f.hub.Tokens()), 0)
	f.hub.RemoveWebhook()
	f.expect("installation_repositories.added")
}

func TestQuietRoundsAreFreeAndTokensShareTheirRows(t *testing.T) {
	f := start(t, On)
	for n := range 4 {
		f.newRepo(fmt.Sprint("octo-org/r", n))
	}
	f.newRepo("stranger/theirs")
	f.step()
	paid := f.calls("issues/list-for-repo", http.StatusOK)
	for range 3 {
		f.step()
	}
	equal(t, f.calls("issues/list-for-repo", http.StatusOK), paid)
	equal(t, f.calls("", http.StatusNotModified), 3*(5+1))

	f.poller.stepDown(t.Context())
	equal(t, f.value(`SELECT count(*) FROM audit_log WHERE action LIKE 'token.%'`), "8")
	equal(t, f.value(`SELECT count(*) FROM audit_log WHERE jsonb_array_length(detail->'repository_ids') = 5`), "4")
	equal(t, len(f.hub.Tokens()), 5+1)
	for _, token := range f.hub.Tokens() {
		equal(t, token.Revoked, true)
		for permission, level := range token.Permissions {
			if level != "read" || len(token.RepositoryIDs) != 1 && permission != "metadata" {
				t.Errorf("a token for %v may %s %s", token.RepositoryIDs, level, permission)
			}
		}
	}
}

func TestNoTokenIsMintedOffTheRecord(t *testing.T) {
	f := start(t, On)
	_, err := f.owner.Exec(t.Context(), `ALTER TABLE audit_log ADD CHECK (NOT detail ? 'repository_ids')`)
	f.must(err)
	if f.tryStep() == nil {
		t.Error("the round went on")
	}
	equal(t, len(f.hub.Tokens()), 1)
}

func TestABacklogLeavesTheReserveAndGoesOnWhereItStopped(t *testing.T) {
	f := asleep(t, On)
	for range 30 {
		f.open(f.repo)
	}
	f.label(f.repo)
	f.hub.SetRateLimit(100, 40, time.Now().Add(time.Hour))
	if err := f.tryStep(); !errors.Is(err, errReserve) {
		t.Fatalf("got %v", err)
	}
	equal(t, f.poller.installations[f.repo.InstallationID].watch.Usage.Remaining, 20)

	f.hub.SetRateLimit(100, 40, time.Now().Add(time.Hour))
	f.restart(On)
	f.expect("issues.labeled maintainer")
	equal(t, f.calls("issues/list-events", http.StatusOK), 31)
}

func TestThePaceNeverEatsIntoTheReserve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := time.Unix(0, 0)
		usage := app.Usage{Limit: 5000, Remaining: rapid.IntRange(1100, 5000).Draw(t, "remaining"), Reset: now.Add(time.Hour)}
		usage.Paid = rapid.IntRange(0, 100).Draw(t, "paid")
		usage.Requests = usage.Paid + rapid.IntRange(0, 2000).Draw(t, "free")
		for now.Before(usage.Reset) {
			if usage.Remaining -= usage.Paid; usage.Remaining < 1000 {
				t.Fatalf("%d requests are left at %s", usage.Remaining, now)
			}
			wait := max(rest(usage, now), roundEvery)
			if float64(usage.Requests)/wait.Minutes() > 301 {
				t.Fatalf("%d requests every %s", usage.Requests, wait)
			}
			now = now.Add(wait)
		}
	})
}
