package app

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// signInAs goes through the local GitHub's page, and returns the person's token.
func signInAs(t *testing.T, hub *fakehub.Hub, login string) (SignIn, string) {
	t.Helper()
	github, err := New(Config{WebURL: hub.URL, AppID: hub.AppID, PrivateKey: hub.PrivateKey})
	if err != nil {
		t.Fatal(err)
	}
	s := SignIn{App: github, ClientID: fakehub.ClientID, ClientSecret: fakehub.ClientSecret, CallbackURL: "https://draftproof.example/back"}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.AuthorizeURL("state", "verifier"), strings.NewReader("login="+login))
	reply, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	reply.Body.Close()
	back, _ := url.Parse(reply.Header.Get("Location"))
	token, err := s.Exchange(t.Context(), back.Query().Get("code"), "verifier")
	if got, _ := s.Login(t.Context(), token); err != nil || got != login {
		t.Fatalf("signed in as %q: %v", got, err)
	}
	return s, token
}

func TestWritableReadsEveryPageOfEveryInstallation(t *testing.T) { checkWritable(t, fakehub.Config{}) }

func checkWritable(t *testing.T, config fakehub.Config) {
	config.Dir = t.TempDir()
	hub, err := fakehub.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	defer hub.Close()
	var want []int64
	for n := range pageSize + 3 {
		owner, role := "octo-org", []string{"write", "read", "admin", "triage", "maintain"}[n%5]
		if n == 2 {
			owner = "other-org"
		}
		repo, err := hub.CreateRepo(fmt.Sprint(owner, "/repo-", n), fakehub.Seed{})
		if err != nil {
			t.Fatal(err)
		}
		if repo.Grant("maintainer", role); role != "read" && role != "triage" {
			want = append(want, repo.ID)
		}
	}
	s, token := signInAs(t, hub, "maintainer")
	if got, err := s.Writable(t.Context(), token); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestTheClientSecretFollowsNoRedirect(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	hub, err := fakehub.Start(fakehub.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer hub.Close()
	s, _ := signInAs(t, hub, "maintainer")
	hub.Inject(fakehub.Fault{Operation: fakehub.OperationExchange, Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL}}})
	if _, err := s.Exchange(t.Context(), "code", "verifier"); err == nil {
		t.Error("the exchange succeeded")
	}
}
