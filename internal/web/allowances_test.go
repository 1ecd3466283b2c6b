package web

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestRequestsAreLimitedForEachCallerAndWayIn(t *testing.T) {
	f := start(t)
	for _, way := range f.handler.server.requests {
		way.every, way.burst = time.Hour, 3
	}
	script := f.operator()
	script.header.Set("Authorization", "Bearer "+adminToken)
	// Each way in still has its allowance when the one before has none.
	for _, c := range []struct{ method, path string }{{get, apiPath + "/runs"}, {post, mcpPath}, {get, "/pause"}} {
		for request := range 4 {
			reply := script.open(c.method, c.path, "", "")
			reply.Body.Close()
			same(t, c.path+" is refused", reply.StatusCode == http.StatusTooManyRequests && reply.Header.Get("Retry-After") != "", request == 3)
		}
	}
	script.get(apiPath+"/runs").want(t, http.StatusTooManyRequests, "more than 50 requests a second")
}

func TestALargeOrDeepRequestIsRefused(t *testing.T) {
	script := start(t).operator()
	script.header.Set("Authorization", "Bearer "+adminToken)
	script.header.Set("Accept", "application/json, text/event-stream")
	for _, c := range []struct {
		path, body string
		status     int
	}{
		{signInPath, strings.Repeat("a", maxRequestBytes+1), http.StatusRequestEntityTooLarge},
		{mcpPath, strings.Repeat("a", maxRequestBytes+1), http.StatusRequestEntityTooLarge},
		{mcpPath, strings.Repeat("[", maxRequestBytes), http.StatusBadRequest},
	} {
		reply := script.open(post, c.path, "application/json", c.body)
		reply.Body.Close()
		same(t, c.path, reply.StatusCode, c.status)
	}
}
