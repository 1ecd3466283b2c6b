package app

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v66/github"

	"github.com/draftproof/draftproof/internal/fakehub"
)

func TestAddressesFollowFromTheWebAddress(t *testing.T) {
	for web, want := range map[string]string{
		"https://github.com":           "https://github.com https://api.github.com/ https://api.github.com/graphql",
		"HTTPS://GitHub.com:443/\r\n":  "https://github.com https://api.github.com/ https://api.github.com/graphql",
		"https://octo.ghe.com":         "https://octo.ghe.com https://api.octo.ghe.com/ https://api.octo.ghe.com/graphql",
		"https://api.example.com:8443": "https://api.example.com:8443 https://api.example.com:8443/api/v3/ https://api.example.com:8443/api/graphql",
		"https://notghe.com":           "https://notghe.com https://notghe.com/api/v3/ https://notghe.com/api/graphql",
		"http://[::1]:80":              "http://[::1]:80 http://[::1]:80/api/v3/ http://[::1]:80/api/graphql",
	} {
		a, err := addressesFor(web)
		if got := fmt.Sprint(a.web, " ", a.rest, " ", a.graphQL); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", web, got, err, want)
		}
	}
}

func TestNewNamesTheWrongSetting(t *testing.T) {
	f := start(t)
	key := f.hub.PrivateKey
	for phrase, config := range map[string]Config{
		"not a web address": {"github.com", 1, key},
		"/api/v3":           {"https://github.example.com/api/v3", 1, key},
		"more than a host":  {"https://me:hunter2@github.example.com", 1, key},
		"unencrypted":       {"http://github.example.com", 1, key},
		"leading api.":      {"https://api.github.com", 1, key},
		"App ID":            {f.hub.URL, 0, key},
		"private key":       {f.hub.URL, 1, []byte("hunter2")},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an error that says %q and quotes no secret", err, phrase)
		}
	}
	_, err := New(Config{f.hub.URL, 1, []byte("\ufeff" + strings.ReplaceAll(string(key), "\n", "\r\n"))})
	f.must(err)
}

func TestIdentityIsAskedForOnce(t *testing.T) {
	f := start(t)
	for range 2 {
		me, err := f.app.Identity(f.ctx)
		if err != nil || me.Owner != "octo-org" || me.Slug == "" || me.BotLogin != me.Slug+"[bot]" {
			t.Fatalf("got %+v, %v", me, err)
		}
	}
	if n := f.calls("apps/get-authenticated"); n != 1 {
		t.Errorf("asked %d times", n)
	}
}

func TestWrongCredentialsAreNamed(t *testing.T) {
	f := start(t)
	stranger, err := New(Config{f.hub.URL, f.hub.AppID + 1, f.hub.PrivateKey})
	f.must(err)
	_, err = stranger.Identity(f.ctx)
	f.wantRefusal(err, "credentials")
}

func TestJWTFollowsGitHubsClock(t *testing.T) {
	key := start(t).hub.PrivateKey
	for _, skew := range []time.Duration{-3 * time.Hour, -2 * time.Minute, 0, 20 * time.Minute} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			now := time.Now().Add(skew)
			w.Header().Set("Date", now.UTC().Format(http.TimeFormat))
			var claims jwt.RegisteredClaims
			_, _, err := jwt.NewParser().ParseUnverified(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), &claims)
			if err != nil || claims.IssuedAt.After(now) || claims.ExpiresAt.Before(now) || claims.ExpiresAt.Sub(now) > 10*time.Minute {
				http.Error(w, `{"message":"'Expiration time' claim ('exp') is wrong"}`, http.StatusUnauthorized)
				return
			}
			fmt.Fprint(w, `{"slug":"draftproof"}`)
		}))
		defer server.Close()
		a, err := New(Config{server.URL, 1, key})
		if err == nil {
			_, err = a.Identity(t.Context())
		}
		if err != nil {
			t.Errorf("GitHub's clock is %s ahead: %v", skew, err)
		}
	}
}

func TestEveryRequestPinsTheVersionAndTheHost(t *testing.T) {
	f := start(t)
	f.intercept = func(r *http.Request) (*http.Response, error) {
		_, bounded := r.Context().Deadline()
		if r.Header.Get("X-GitHub-Api-Version") != "2022-11-28" || r.UserAgent() != "draftproof" || !bounded || !strings.HasPrefix(r.URL.String(), f.hub.URL+"/api/") {
			return nil, fmt.Errorf("%s: version %q, deadline %t", r.URL, r.Header.Get("X-GitHub-Api-Version"), bounded)
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	f.everything()
}

func TestCredentialsDoNotFollowARedirectToAnotherHost(t *testing.T) {
	var reached atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer elsewhere.Close()
	f := start(t)
	for _, operation := range []string{"apps/create-installation-access-token", "issues/get"} {
		location := fmt.Sprintf("%s/api/v3/repositories/%d/issues/1", elsewhere.URL, f.remote.ID)
		f.hub.Inject(fakehub.Fault{Operation: operation, Times: 1, Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {location}}})
		_, err := f.repo.Issue(f.ctx, 1)
		if reached.Load() > 0 {
			t.Fatalf("%s reached the other host", operation)
		}
		f.wantRefusal(err, "redirected")
	}
}

func TestATransferredIssueIsNotFollowed(t *testing.T) {
	f := start(t)
	location := fmt.Sprintf("%s/api/v3/repositories/%d0/issues/7", f.hub.URL, f.remote.ID)
	f.hub.Inject(fakehub.Fault{Operation: "issues/get", Times: 1, Status: http.StatusMovedPermanently, Header: http.Header{"Location": {location}}})
	_, err := f.repo.Issue(f.ctx, 1)
	f.wantRefusal(err, "redirected")
}

func TestAWriteIsNeverRepeatedAsARead(t *testing.T) {
	f := start(t)
	location := fmt.Sprintf("%s/api/v3/repositories/%d", f.hub.URL, f.remote.ID)
	f.hub.Inject(fakehub.Fault{Operation: "issues/create-comment", Times: 1, Status: http.StatusFound, Header: http.Header{"Location": {location}}})
	_, err := f.repo.PutComment(f.ctx, Place{Number: 1}, "run:1", 0, "Working.")
	f.wantRefusal(err, "redirected")
}

func TestARenameMidRunGoesOn(t *testing.T) {
	f := start(t)
	_, err := f.repo.Info(f.ctx)
	f.must(err)
	renames := 0
	f.intercept = func(r *http.Request) (*http.Response, error) {
		// Renaming after a token is minted makes its name stale, for reads and writes alike.
		if strings.HasPrefix(r.URL.Path, "/api/v3/repos/") {
			renames++
			f.must(f.remote.Rename(fmt.Sprint("widgets-", renames)))
		}
		return http.DefaultTransport.RoundTrip(r)
	}
	f.everything()
	for _, status := range []int{http.StatusMovedPermanently, http.StatusTemporaryRedirect} {
		if !slices.ContainsFunc(f.hub.Requests(), func(r fakehub.Request) bool { return r.Status == status }) {
			t.Errorf("no request met a %d", status)
		}
	}
	info, err := f.repo.Info(f.ctx)
	if want := fmt.Sprintf("%s/octo-org/widgets-%d.git", f.hub.URL, renames); err != nil || info.CloneURL != want || len(f.remote.Pulls()) != 1 {
		t.Errorf("got %+v, %v, %d pull requests; want %s and one", info, err, len(f.remote.Pulls()), want)
	}
}

func TestAnOversizedReplyIsRefused(t *testing.T) {
	f := start(t)
	f.answer("/issues/1", http.StatusOK, always(`{"body":"`+strings.Repeat("x", maxReplyBytes)+`"}`))
	_, err := f.repo.Issue(f.ctx, 1)
	f.wantRefusal(err, "larger than")
}

func TestCredentialsStayOutOfErrorsAndRecords(t *testing.T) {
	f := start(t)
	f.everything()
	var secrets []string
	echo := func(r *http.Request) string {
		secrets = append(secrets, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		return "bad header " + r.Header.Get("Authorization")
	}
	asJSON := func(r *http.Request) string {
		return fmt.Sprintf(`{"message":%q,"errors":[{"message":%[1]q}]}`, echo(r))
	}
	var said string
	for _, breakIt := range []func(){
		func() { f.answer("/graphql", http.StatusOK, asJSON) },
		func() { f.answer("/graphql", http.StatusBadGateway, asJSON) },
		func() { f.answer("/access_tokens", http.StatusBadRequest, asJSON) },
		func() {
			f.intercept = func(r *http.Request) (*http.Response, error) { return nil, errors.New(echo(r)) }
		},
	} {
		breakIt()
		err := f.repo.MoveBranch(f.ctx, ourBranch, f.remote.Branches()[ourBranch], f.remote.Branches()[f.base])
		if err == nil || !strings.Contains(err.Error(), "bad header") {
			t.Fatalf("got %v, want the complaint", err)
		}
		said += err.Error()
	}
	for _, action := range f.actions {
		said += fmt.Sprint(action.Detail, string(action.Content))
	}
	for _, token := range f.hub.Tokens() {
		secrets = append(secrets, token.Value)
	}
	for _, secret := range secrets {
		if strings.Contains(said, secret[len(secret)/4:][:40]) {
			t.Fatal("an error or a record holds a credential")
		}
	}
}

// Each place that calls GitHub is listed here. A new one needs a review of what it lets the App do.
func TestNothingMergesApprovesOrMarksReady(t *testing.T) {
	want := []string{
		"Actions.ListWorkflowJobs",
		"Apps.CreateInstallationToken", "Apps.FindRepositoryInstallation",
		"Apps.Get", "Apps.GetHookDelivery", "Apps.ListHookDeliveries", "Apps.ListHookDeliveries",
		"Apps.ListUserInstallations", "Apps.ListUserRepos", "Apps.RevokeInstallationToken", "Apps.UpdateHookConfig",
		"Checks.CreateCheckRun", "Checks.ListCheckRunsForRef",
		"Git.CreateBlob", "Git.CreateCommit", "Git.CreateRef", "Git.CreateTree", "Git.GetCommit", "Git.GetRef", "Git.GetRef", "Git.ListMatchingRefs",
		"Issues.CreateComment", "Issues.CreateLabel", "Issues.DeleteComment", "Issues.EditComment", "Issues.Get", "Issues.GetLabel", "Issues.ListComments",
		"PullRequests.Create", "PullRequests.DeleteComment", "PullRequests.Edit", "PullRequests.Get", "PullRequests.List", "PullRequests.List",
		"PullRequests.ListComments", "PullRequests.RequestReviewers",
		"Reactions.CreateIssueCommentReaction", "Reactions.CreatePullRequestCommentReaction",
		"Repositories.CompareCommits", "Repositories.CompareCommits", "Repositories.GetByID", "Repositories.GetByID", "Repositories.GetPermissionLevel", "Repositories.ListCommits",
		"Users.Get", "Users.Get",
		"mutation($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }",
		"raw MethodGet in attachments.go", "raw MethodGet in ci.go", "raw MethodGet in lfs.go", "raw MethodGet in poll_feed.go", "raw MethodGet in rules.go",
		"raw MethodPost in graphql.go", "raw MethodPost in labels.go", "raw MethodPost in lfs.go", "raw MethodPost in manifest.go", "raw MethodPost in reply.go", "raw MethodPost in signin.go",
	}
	var got []string
	mutation := regexp.MustCompile(`mutation.*\}`)
	names, _ := filepath.Glob("*.go")
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := parser.ParseFile(gotoken.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(source) {
			switch node := node.(type) {
			case *ast.BasicLit:
				got = append(got, mutation.FindAllString(node.Value, -1)...)
			case *ast.SelectorExpr:
				if field, ok := reflect.TypeFor[github.Client]().FieldByName(selected(node.X)); ok && strings.HasSuffix(field.Type.String(), "Service") {
					got = append(got, field.Name+"."+node.Sel.Name)
				}
			case *ast.CallExpr:
				if called := selected(node.Fun); strings.HasPrefix(called, "New") && strings.Contains(called, "Request") {
					method := node.Args[0]
					if called == "NewRequestWithContext" {
						method = node.Args[1]
					}
					got = append(got, "raw "+selected(method)+" in "+name)
				}
			}
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the package calls\n%s", strings.Join(got, "\n"))
	}
}

func selected(e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}
