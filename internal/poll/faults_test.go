package poll

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/store"
)

// GitHub's 409 passes, and its 422 lasts.
var passingAndLasting = []int{http.StatusConflict, http.StatusUnprocessableEntity}

func TestAnUnreadablePushHoldsUpNoOther(t *testing.T) {
	f := started(t, On)
	f.draft()
	f.step()
	for _, status := range passingAndLasting {
		f.fresh()
		for n := range 2 {
			branch := fmt.Sprintf("marked-%d-%d", status, n)
			f.push("maintainer", branch)
			marked, err := f.repo.OpenPull("maintainer", branch, "Hold [skip ci]")
			f.must(err)
			f.must(f.repo.Merge("merger", marked, "merge"))
		}
		f.hub.Inject(fakehub.Fault{Operation: "repos/compare-commits-with-basehead", Status: status})
		passes := status == http.StatusConflict
		equal(t, f.tryStep() != nil, passes)
		equal(t, len(f.fresh()), 1)
		f.step()
		equal(t, len(f.fresh()) == 1, passes)
	}
}

func TestAnUnreadableDeliveryHoldsUpNoOther(t *testing.T) {
	for _, status := range passingAndLasting {
		t.Run(http.StatusText(status), func(t *testing.T) {
			f := asleep(t, Off)
			f.webhookAnswers(http.StatusBadGateway)
			f.label(f.repo)
			f.label(f.repo)
			f.hub.Inject(fakehub.Fault{Operation: getDelivery, Status: status})
			passes := status == http.StatusConflict
			equal(t, f.tryStep() != nil, passes)
			equal(t, len(f.fresh()), 1)
			f.step()
			equal(t, len(f.fresh()) == 1, passes)
		})
	}
}

func TestAFailingInstallationOpensNoOthersHistory(t *testing.T) {
	f := asleep(t, On)
	f.poller.Serves = func(string, string) bool { return true }
	stepWithFirstFailing := func() {
		f.hub.Inject(fakehub.Fault{Operation: "apps/list-repos-accessible-to-installation", Status: http.StatusConflict})
		f.step()
	}
	// The label is older than the last listing of its own installation, though not than the first one's.
	f.newRepo("other-org/first")
	second := f.newRepo("other-org/second")
	f.must(second.Remove())
	f.label(second)
	f.hub.SetLag(0)
	stepWithFirstFailing()
	f.must(second.Add())
	stepWithFirstFailing()
	equal(t, f.value(`SELECT count(*) FROM polled_repositories WHERE full_name LIKE 'other-org/%'`), "2")
	for _, event := range f.fresh() {
		equal(t, event.Kind, store.RepositoriesAdded)
	}

	// The one that failed has lost nothing.
	equal(t, f.value(`SELECT count(*) FROM poll_marks WHERE at < now() - interval '9 hours'`), "1")
}

func TestANewInstallationIsReadFromItsCreation(t *testing.T) {
	f := asleep(t, On)
	f.poller.Serves = func(string, string) bool { return true }
	f.label(f.newRepo("other-org/new"))
	f.must(f.poller.listInstallations(t.Context()))
	equal(t, f.value(`SELECT since > now() - interval '6 hours' FROM polled_repositories WHERE full_name = 'other-org/new'`), "true")
	f.expect("installation_repositories.added", "issues.labeled maintainer")
}
