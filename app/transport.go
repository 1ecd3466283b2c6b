package app

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	apiVersion     = "2022-11-28"
	userAgent      = "draftproof"
	requestTimeout = time.Minute
	// maxReplyBytes holds a full page of the longest comments.
	maxReplyBytes = 32 << 20
)

// transport carries every request. It adds the credential, and keeps it from other hosts and out of errors.
type transport struct {
	app *App
	// token is empty for calls as the App, whose JWT is already on the request.
	token string
	// home is the only address that a redirect may lead to; empty allows none.
	home string
	// installationID is whose rate limit the token uses, or 0.
	installationID int64
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if request.Header.Get("Accept") != withHTML {
		request.Header.Set("Accept", "application/vnd.github+json")
	}
	request.Header.Set("X-GitHub-Api-Version", apiVersion)
	if t.token != "" {
		request.Header.Set("Authorization", "Bearer "+t.token)
	}
	// A proxy on the way may quote our request back in its complaint.
	conceal := func(text string) string { return text }
	if credential := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer "); credential != "" {
		conceal = strings.NewReplacer(credential, "[redacted]").Replace
	}

	reply, err := t.send(request)
	if err != nil {
		return nil, errors.New(conceal(err.Error()))
	}
	defer reply.Body.Close()
	t.app.clock.follow(reply.Header)
	if err := t.checkRedirect(reply); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxReplyBytes+1))
	if err != nil {
		return nil, errors.New(conceal(err.Error()))
	}
	if len(body) > maxReplyBytes {
		return nil, &Refusal{
			Reason: fmt.Sprintf("GitHub's reply is larger than %d MiB.", maxReplyBytes>>20),
			Remedy: "Check that DRAFTPROOF_GITHUB_URL is the address of GitHub.",
		}
	}
	// GraphQL reports its errors with status 200.
	if reply.StatusCode >= http.StatusBadRequest || request.URL.String() == t.app.addresses.graphQL {
		body = []byte(conceal(string(body)))
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, nil
}

// checkRedirect lets through only what a rename causes: the same request, to the repository's address by id.
func (t *transport) checkRedirect(reply *http.Response) error {
	if reply.StatusCode/100 != 3 || reply.StatusCode == http.StatusNotModified {
		return nil
	}
	// After any other redirect, net/http would repeat a write as a GET, whose success would pass for the write's.
	keepsMethod := reply.Request.Method == http.MethodGet ||
		reply.StatusCode == http.StatusTemporaryRedirect || reply.StatusCode == http.StatusPermanentRedirect
	target, err := reply.Location()
	if err == nil && keepsMethod && t.home != "" && strings.HasPrefix(target.String()+"/", t.home+"/") {
		return nil
	}
	return &redirect{target: target, Refusal: &Refusal{
		Reason: "GitHub redirected a request to a place outside the repository, and Draftproof did not follow.",
		Remedy: "If the issue was transferred, label it again in its new repository. Otherwise check DRAFTPROOF_GITHUB_URL.",
	}}
}

// redirect is a refusal to take a token to target, which is nil if the reply named no place.
type redirect struct {
	*Refusal
	target *url.URL
}

func (r *redirect) Unwrap() error { return r.Refusal }
