package poll

import (
	"net/http"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
)

const getDelivery = "apps/get-webhook-delivery"

func TestMissedDeliveriesAreHandledOnce(t *testing.T) {
	f := started(t, Auto)
	f.webhookAnswers(http.StatusBadGateway)
	want := f.everything()
	f.expect(want...)

	fetched := f.calls(getDelivery, http.StatusOK)
	f.restart(Auto)
	f.webhookAnswers(0)
	for _, delivery := range f.hub.Deliveries()[1:] {
		f.must(f.hub.Redeliver(delivery.GUID))
	}
	f.expect()
	equal(t, f.calls(getDelivery, http.StatusOK), fetched)
}

func TestOnlyWhatMayMatterAndIsUnknownIsFetched(t *testing.T) {
	f := started(t, Off)
	f.webhookAnswers(0)
	issue := f.label(f.repo)
	f.must(issue.Edit("reporter", "Other", "words"))
	f.say(issue, "outsider", "Me too.")
	f.expect("issues.labeled maintainer")
	f.expect()
	equal(t, f.calls(getDelivery, http.StatusOK), 1)
}

func TestADeliveryThatAProxySwallowedIsFoundWithItsTextOfThen(t *testing.T) {
	f := asleep(t, Off)
	f.webhookAnswers(http.StatusOK)
	issue := f.label(f.repo)
	for range 110 {
		f.must(issue.Edit("reporter", "Other", "words"))
	}
	f.hub.Inject(fakehub.Fault{Operation: getDelivery, Status: http.StatusConflict})
	if f.tryStep() == nil {
		t.Error("the fault was not reported")
	}
	event := f.expect("issues.labeled maintainer")[0]
	equal(t, event.Issue.Body, "By a cent.")
	equal(t, event.Late > 4*time.Hour, true)
}

func TestANewDatabaseReplaysNoDelivery(t *testing.T) {
	f := start(t, Off)
	f.hub.SetLag(time.Hour)
	f.webhookAnswers(http.StatusBadGateway)
	f.label(f.repo)
	f.expect()
}

func TestALongBacklogIsTakenInParts(t *testing.T) {
	f := asleep(t, Off)
	f.webhookAnswers(http.StatusBadGateway)
	issue := f.open(f.repo)
	for range maxFetched {
		f.say(issue, "outsider", "Me too.")
	}
	f.label(f.repo)
	f.expect()
	f.expect("issues.labeled maintainer")
}
