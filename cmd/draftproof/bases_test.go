package main

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

const (
	releaseBases   = "defaults:\n  base_branches: [main, 'release/*', 'draftproof/*']\n"
	retryOnRelease = "/draftproof retry --base release/2.x"
)

func TestWorkStartsAfreshOnANamedBaseAndStaysThere(t *testing.T) {
	s := newWorld(t, turn(write("main.txt", "1\n"), call("ask", "question", "Is this for main?"))).withPolicy(releaseBases).start().scene("calculator")
	release := s.push("release/2.x", repoFile, calculator[repoFile]+"plan_approval: true\n")
	s.push("main", "VERSION", "3\n")
	s.labelled().settle()

	s.model.Script(askAboutRounding, turn(call("propose_plan", "plan", "Add.")), turn(addTest, fixAdd), turn(finish))
	contains(t, s.exchange(s.issue, "maintainer", retryOnRelease+"\r\nKeep the old API."), "Should it round?")
	contains(t, s.latestPrompt(), "Keep the old API.")
	lacks(t, s.latestPrompt(), "main.txt")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry --base release/2.y"), "There is no branch `release/2.y`")
	contains(t, s.exchange(s.issue, "maintainer", "Never round."), "/draftproof approve")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "**Opened #2** as a draft into `release/2.x`", "2 files")
	equal(t, s.pull().Base, "release/2.x")
	equal(t, s.git(s.repo, "rev-parse", s.pull().Head+"~2"), release)
	contains(t, s.pull().Body, "Refs #1", "leaves the issue open")
	lacks(t, s.pull().Body, "Fixes")
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry --base main"), "Pull request 2 for this issue is open, against `release/2.x`")

	s.must(s.onPull().Close("maintainer"))
	s.model.Script(solve...)
	s.relabel(s.issue, "maintainer")
	s.settle()
	equal(t, s.pull().Base, "main")
	contains(t, s.pull().Body, "Fixes #1")
}

func TestABaseThatCannotBeUsedGetsAnAnswerAndNoRun(t *testing.T) {
	s := newWorld(t).start().scene("calculator")
	s.push("release/2.x", "VERSION", "2\n")
	s.push("draftproof/issue-9", "VERSION", "9\n")
	s.git(s.repo, "update-ref", "refs/tags/v2.0", "main")
	for option, answer := range map[string]string{
		"--base release/2.x": "It allows `main`", "--base v2.0": "is a tag", "--base draftproof/issue-9": "own branches", "--bsae main": "not a command",
		"release/2.x": "retry --base BRANCH", "--base release/2.x keep the signature": "guidance on the next line",
	} {
		contains(t, s.exchange(s.issue, "maintainer", "/draftproof retry "+option), answer, "Nothing was started.")
	}
	equal(t, s.runs(), "")
	g := s.pauseBeforeFinish()
	s.labelled().await(g)
	s.post(s.issue, "maintainer", "/draftproof retry --base main")
	s.until("it is answered", func() bool { return strings.Contains(strings.Join(ourComments(s.issue), ""), "A run is at work") })
}

func TestThePagesRetryKeepsTheBaseAndTheDefaultBranchsCICounts(t *testing.T) {
	w := newWorld(t, solve...).withPolicy(releaseBases)
	w.env["DRAFTPROOF_CLIENT_ID"], w.env["DRAFTPROOF_CLIENT_SECRET"] = fakehub.ClientID, fakehub.ClientSecret
	s := w.start().scene("calculator")
	s.push("release/2.x", repoFile, "setup: [[sh, -c, 'exit 3']]\n"+calculator[repoFile])
	s.push("main", ".github/workflows/preview.yml", "on: pull_request_target\njobs:\n  build:\n    steps:\n      - uses: actions/checkout@v4\n        with: {ref: '${{ github.event.pull_request.head.sha }}'}\n")
	contains(t, s.exchange(s.issue, "maintainer", retryOnRelease), "**Refused.**")
	s.push("release/2.x", repoFile, calculator[repoFile])

	site := "http://" + w.address
	w.hub.SetCallbackURLs(site + "/auth/github/callback")
	jar, err := cookiejar.New(nil)
	w.must(err)
	visit := func(method, address string, form url.Values) (landed string) {
		request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
		w.must(err)
		reply, err := (&http.Client{Jar: jar}).Do(request)
		w.must(err)
		defer reply.Body.Close()
		equal(t, reply.StatusCode, http.StatusOK)
		return reply.Request.URL.String()
	}
	visit(http.MethodPost, visit(http.MethodGet, site+"/auth/github", nil), url.Values{"login": {"maintainer"}})
	visit(http.MethodPost, site+"/runs/1/retry", nil)
	s.settle()
	contains(t, latestOfOurs(s.issue), "preview.yml")
	s.nothingPublished(s.repo)
	contains(t, s.exchange(s.issue, "maintainer", "/draftproof approve"), "into `release/2.x`")
}
