package fakehub

import (
	"net/http"
	"testing"
)

func TestFaultsStrikeInOrder(t *testing.T) {
	w := newWorld(t)
	w.hub.Inject(Fault{Operation: "repos/get", Times: 2, Status: 429, Header: http.Header{"Retry-After": {"7"}}, Message: "Slow down"})
	w.hub.Inject(Fault{Operation: "repos/get"})
	w.get(repoAPI + "/pulls").want(200)
	equal(t, w.get(repoAPI).want(429, "Slow down").header.Get("Retry-After"), "7")
	w.get(repoAPI).want(429)
	w.get(repoAPI).want(0)
	w.get(repoAPI).want(200)
	for n, status := range []int{429, 0} {
		got := w.hub.Requests()[3+n]
		equal(t, got, Request{Method: "GET", Path: repoAPI, Operation: "repos/get", Status: status, Token: w.token, RepositoryID: got.RepositoryID, Arrived: got.Arrived})
	}

	w.hub.Inject(Fault{Times: -1, Status: 503})
	w.get(repoAPI).want(503)
	w.get(repoAPI + "/pulls").want(503)
}

func TestFaultBeforeOrAfterTheEffect(t *testing.T) {
	w := newWorld(t)
	issue := must(w.repo.OpenIssue("outsider", "Bug", ""))
	for _, c := range []struct {
		fault    Fault
		comments int
	}{
		{Fault{Status: 502}, 0},
		{Fault{}, 0},
		{Fault{Status: 502, AfterEffect: true}, 1},
		{Fault{AfterEffect: true}, 2},
	} {
		w.hub.Inject(c.fault)
		w.post(repoAPI+"/issues/1/comments", object{"body": "Hello"}).want(c.fault.Status)
		equal(t, len(issue.Comments()), c.comments)
	}
}

func TestALateWriteOutlivesItsToken(t *testing.T) {
	w := newWorld(t)
	issue, release := must(w.repo.OpenIssue("outsider", "Bug", "")), make(chan struct{})
	w.hub.Spoil(func(Request) *Fault { return &Fault{Status: 504, Late: func() { <-release }} })
	w.post(repoAPI+"/issues/1/comments", object{"body": "Hello"}).want(504)
	w.hub.ExpireTokens()
	equal(t, len(issue.Comments()), 0)
	changed := w.hub.Changed()
	close(release)
	<-changed
	equal(t, len(issue.Comments()), 1)
}

func TestHookMayBlockAndUseTheHub(t *testing.T) {
	w := newWorld(t)
	entered, release, answered := make(chan struct{}), make(chan struct{}), make(chan answer)
	w.hub.Inject(Fault{Operation: "git/get-ref", Hook: func() {
		close(entered)
		<-release
	}})
	go func() { answered <- w.get(repoAPI + "/git/ref/heads/main") }()
	<-entered
	changed := w.hub.Changed()
	select {
	case <-changed:
		t.Fatal("Changed is closed before any change")
	default:
	}
	moved := must(w.repo.Push("maintainer", "main", map[string]string{"a": "a"}))
	<-changed
	close(release)
	(<-answered).want(200).has("object.sha", moved)
}

func TestUnknownOperationPanics(t *testing.T) {
	w := newWorld(t)
	defer func() {
		if recover() == nil {
			t.Error("a fault that can never strike was accepted")
		}
	}()
	w.hub.Inject(Fault{Operation: "pulls/creat"})
}
