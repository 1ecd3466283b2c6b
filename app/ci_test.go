package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/record"
)

const logOperation = "actions/download-job-logs-for-workflow-run"

func failedJob(name, log string) fakehub.Job {
	return fakehub.Job{Name: name, Conclusion: "failure", Log: log}
}

// failCI returns the id of the workflow run, as its webhook gives it.
func (f *fixture) failCI(sha string, jobs ...fakehub.Job) int64 {
	f.Helper()
	f.must(f.remote.FinishCI(sha, "failure", jobs...))
	var event struct {
		Run struct{ ID int64 } `json:"workflow_run"`
	}
	for _, delivery := range f.hub.Deliveries() {
		if delivery.Event == "workflow_run" {
			f.must(json.Unmarshal(delivery.Body, &event))
		}
	}
	return event.Run.ID
}

func isDownload(r *http.Request) bool { return !strings.HasPrefix(r.URL.Path, "/api/") }

func TestFailedJobsComeWithTheirLogsAndTheTokenStaysHome(t *testing.T) {
	f := start(t)
	jobs := slices.Repeat([]fakehub.Job{{Name: "passes", Conclusion: "success"}}, pageSize-2)
	jobs = append(jobs, fakehub.Job{Name: "cut short", Conclusion: "cancelled"}, fakehub.Job{Name: "slow", Conclusion: "timed_out", Log: "waiting"})
	want := []FailedJob{{"slow", "waiting"}}
	for i := range maxFailedJobs {
		jobs, want = append(jobs, failedJob(fmt.Sprint("test ", i), fmt.Sprint("FAIL ", i))), append(want, FailedJob{fmt.Sprint("test ", i), fmt.Sprint("FAIL ", i)})
	}
	f.intercept = func(r *http.Request) (*http.Response, error) {
		if _, bounded := r.Context().Deadline(); isDownload(r) && (len(r.Header) != 1 || !bounded) {
			t.Errorf("a download has %d headers; deadline: %t", len(r.Header), bounded)
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	got, err := f.repo.FailedJobs(f.ctx, f.failCI(f.remote.Branches()[f.base], jobs...))
	if err != nil || !slices.Equal(got, want[:maxFailedJobs]) {
		t.Errorf("got %q, %v", got, err)
	}
	const least = "map[actions:read metadata:read]"
	tokens, recorded := f.hub.Tokens(), f.recorded(record.TokenMint, record.Intent)[0].Detail["permissions"]
	if len(tokens) != 1 || fmt.Sprint(tokens[0].Permissions) != least || fmt.Sprint(recorded) != least || !tokens[0].Revoked {
		t.Errorf("%d tokens, the first for %v, recorded as %v", len(tokens), tokens[0].Permissions, recorded)
	}
}

func TestALogThatCannotBeHadIsASentence(t *testing.T) {
	f := start(t)
	run := f.failCI(f.remote.Branches()[f.base], failedJob("lint", "unused"), failedJob("test", "FAIL"))
	for _, fault := range []fakehub.Fault{
		{Status: http.StatusGone},
		{Status: http.StatusFound},
		{Status: http.StatusBadGateway, Times: triesAtFault},
		{Status: http.StatusFound, Times: triesAtFault, Header: http.Header{"Location": {f.hub.URL + "/expired"}}},
	} {
		fault.Operation = logOperation
		f.hub.Inject(fault)
		if got, err := f.repo.FailedJobs(f.ctx, run); err != nil || len(got) != 2 || !strings.Contains(got[0].Log, "could not be fetched") || got[1].Log != "FAIL" {
			t.Errorf("%+v: got %q, %v", fault, got, err)
		}
	}
}

func TestADownloadIsRetriedButNotPastAStopOrALimit(t *testing.T) {
	f := start(t)
	run := f.failCI(f.remote.Branches()[f.base], failedJob("test", "FAIL"))
	f.hub.Inject(fakehub.Fault{Operation: logOperation, Status: http.StatusFound, Header: http.Header{"Location": {f.hub.URL + "/expired"}}})
	if got, err := f.repo.FailedJobs(f.ctx, run); err != nil || got[0].Log != "FAIL" {
		t.Errorf("got %q, %v", got, err)
	}
	ctx, cancel := context.WithCancel(f.ctx)
	defer cancel()
	f.hub.Inject(fakehub.Fault{Operation: logOperation, Hook: cancel})
	if _, err := f.repo.FailedJobs(ctx, run); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f.hub.Inject(fakehub.Fault{Operation: logOperation, Status: http.StatusTooManyRequests})
	_, err := f.repo.FailedJobs(f.ctx, run)
	f.wantWait(err, minLimitWait, minLimitWait)
}

func TestALogTravelsEncryptedUnlessAllIsOnThisMachine(t *testing.T) {
	f := start(t)
	for _, c := range []struct {
		github, log string
		want        bool
	}{
		{"https://github.example.com", "https://logs.example.com/1", true},
		{"https://github.example.com", "http://logs.example.com/1", false},
		{"https://github.example.com", "http://127.0.0.1/1", false},
		{"http://127.0.0.1", "http://127.0.0.1/1", true},
		{"http://127.0.0.1", "http://logs.example.com/1", false},
	} {
		var err error
		f.app.addresses, err = addressesFor(c.github)
		f.must(err)
		// Every request is answered here, so none reaches the network.
		f.answer("", http.StatusOK, always("FAIL"))
		address, err := url.Parse(c.log)
		f.must(err)
		if log, _ := f.app.downloadLog(f.ctx, address, time.Time{}); (log == "FAIL") != c.want {
			t.Errorf("%+v: got %q", c, log)
		}
	}
}
