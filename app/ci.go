package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/google/go-github/v66/github"
)

const (
	maxFailedJobs   = 5
	downloadTimeout = 2 * time.Minute
)

// errNoLog is worth another try, with a fresh address. It quotes nothing, since the address is signed.
var errNoLog = errors.New("the log's host did not deliver it")

// FailedJob is a job of a workflow run. Both fields are untrusted text.
type FailedJob struct {
	Name string
	// Log is what led up to the failure, or a sentence that says why it is missing.
	Log string
}

// FailedJobs returns the first few jobs that failed or timed out in a workflow run's latest attempt.
func (r *Repo) FailedJobs(ctx context.Context, workflowRun int64) ([]FailedJob, error) {
	reader := &access{repo: r, permissions: toReadCI}
	defer reader.revoke(ctx)

	var jobs []*github.WorkflowJob
	err := reader.do(ctx, func(s session) (err error) {
		jobs, err = s.failedJobs(ctx, workflowRun)
		return err
	})
	if err != nil {
		return nil, err
	}
	var failed []FailedJob
	for _, job := range jobs {
		log, err := r.jobLog(ctx, reader, job)
		if err != nil {
			return nil, err
		}
		failed = append(failed, FailedJob{Name: job.GetName(), Log: log})
	}
	return failed, nil
}

func (s session) failedJobs(ctx context.Context, workflowRun int64) (failed []*github.WorkflowJob, err error) {
	err = eachPage(func(page github.ListOptions) (*github.Response, error) {
		options := &github.ListWorkflowJobsOptions{Filter: "latest", ListOptions: page}
		listed, reply, err := s.Actions.ListWorkflowJobs(ctx, s.owner, s.name, workflowRun, options)
		if err != nil {
			return nil, err
		}
		for _, job := range listed.Jobs {
			if isFailure(job.GetConclusion()) && len(failed) < maxFailedJobs {
				failed = append(failed, job)
			}
		}
		return reply, nil
	})
	return failed, err
}

func isFailure(conclusion string) bool { return conclusion == "failure" || conclusion == "timed_out" }

// jobLog fails only if the caller has given up or must wait. The other jobs' logs are of use without this one.
func (r *Repo) jobLog(ctx context.Context, reader *access, job *github.WorkflowJob) (string, error) {
	download, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	var log string
	err := reader.do(download, func(s session) error {
		address, err := s.logAddress(download, job.GetID())
		if err == nil {
			log, err = r.app.downloadLog(download, address, failedAt(job))
		}
		return err
	})
	if _, limited := errors.AsType[*RateLimit](err); limited {
		return "", err
	}
	if err != nil {
		log = "This job's log could not be fetched from GitHub. It may have expired or been deleted."
	}
	return log, ctx.Err()
}

// failedAt is when the job's first failed step ended, or zero.
func failedAt(job *github.WorkflowJob) time.Time {
	for _, step := range job.Steps {
		if isFailure(step.GetConclusion()) {
			return step.GetCompletedAt().Time
		}
	}
	return time.Time{}
}

// logAddress asks without go-github's own method, which hides a rate limit or a fault in a plain error.
func (s session) logAddress(ctx context.Context, job int64) (*url.URL, error) {
	request, err := s.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/actions/jobs/%d/logs", s.owner, s.name, job), nil)
	if err != nil {
		return nil, err
	}
	_, err = s.Do(ctx, request, nil)
	if sent, ok := errors.AsType[*redirect](err); ok && sent.target != nil {
		return sent.target, nil
	}
	if err == nil {
		return nil, errors.New("GitHub names no address for the log")
	}
	return nil, err
}

// downloadLog sends no token and follows no further redirect.
func (a *App) downloadLog(ctx context.Context, address *url.URL, failedAt time.Time) (string, error) {
	local := a.addresses.rest.Scheme == "http" && isLoopback(address.Hostname())
	if address.Scheme != "https" && !local {
		return "", errors.New("the log's address is not encrypted")
	}
	request := &http.Request{Method: http.MethodGet, URL: address, Header: http.Header{"User-Agent": {userAgent}}}
	reply, err := a.network.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return "", errNoLog
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return "", errNoLog
	}
	log, err := excerpt(reply.Body, failedAt)
	if err != nil {
		return "", errNoLog
	}
	return log, nil
}
