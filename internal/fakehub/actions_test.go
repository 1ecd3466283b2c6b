package fakehub

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestJobLogsAreServedElsewhereAndWithoutAToken(t *testing.T) {
	w := newWorld(t)
	w.pullWith("a", "a\n")
	succeed(w.repo.FinishCI(w.repo.Branches()["topic"], "failure", Job{"test", "failure", "FAIL\n"}))
	run := w.last("workflow_run.completed")
	equal(t, textAt(run, "workflow_run.head_branch")+" "+textAt(run, "workflow_run.pull_requests.*.number"), "topic 1")
	jobs := repoAPI + "/actions/runs/" + textAt(run, "workflow_run.id") + "/jobs"
	w.permitted("checks", "write").get(jobs).want(403)
	reader := w.permitted("actions", "read")
	job := reader.get(jobs).has("jobs.*.conclusion", "failure").text("jobs.*.id")
	address := reader.get(repoAPI + "/actions/jobs/" + job + "/logs").want(302).header.Get("Location")
	equal(t, strings.HasPrefix(address, w.hub.URL+"/"), false)

	download := func(header http.Header) answer {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
		request.Header = header
		response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
		succeed(err)
		defer response.Body.Close()
		return answer{t, response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
	}
	download(http.Header{}).want(200, "FAIL\n")
	download(http.Header{"Authorization": {"Bearer " + reader.token}}).want(400)
}
