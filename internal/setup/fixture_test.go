package setup

import (
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/llm/compatible"
)

const modelKey = "key-of-the-model-0123456789"

// visit is one browser at a set-up page, with a local GitHub and a scripted model.
type visit struct {
	*testing.T
	hub     *fakehub.Hub
	model   *fakemodel.Server
	config  Config
	server  *atomic.Pointer[Server]
	browser *http.Client
}

type page struct {
	status   int
	header   http.Header
	body     string
	location string
}

func newVisit(t *testing.T, given Answers) *visit {
	t.Helper()
	v := &visit{T: t, server: &atomic.Pointer[Server]{}}
	var err error
	v.hub, err = fakehub.Start(fakehub.Config{Dir: t.TempDir()})
	v.must(err)
	t.Cleanup(v.hub.Close)
	v.model, err = fakemodel.Start(fakemodel.Turn{Calls: []fakemodel.Call{{Name: llm.CheckTool, Arguments: `{"ok":true}`}}})
	v.must(err)
	t.Cleanup(v.model.Close)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { v.server.Load().ServeHTTP(w, r) }))
	t.Cleanup(site.Close)
	v.config = Config{
		DataDir: t.TempDir(), Address: site.URL, Given: given, WebhookPath: "/webhooks/github", CallbackPath: "/callback",
		Static: http.NotFoundHandler(), Log: slog.New(slog.DiscardHandler),
		Connect: func(m Model) (llm.Model, error) {
			return compatible.New(llm.Endpoint{Model: m.Name, URL: m.URL, Key: m.Key}), nil
		},
	}
	v.restart()
	return v.inAnotherBrowser()
}

// atForm has opened the link.
func atForm(t *testing.T, given Answers) *visit {
	t.Helper()
	v := newVisit(t, given)
	v.want(v.get(v.link()), http.StatusSeeOther)
	return v
}

func (v *visit) restart() {
	server, err := New(v.config)
	v.must(err)
	v.server.Store(server)
}

func (v *visit) link() string { return v.server.Load().Link() }

func (v *visit) inAnotherBrowser() *visit {
	other := *v
	jar, _ := cookiejar.New(nil)
	other.browser = &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &other
}

func (v *visit) must(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *visit) send(method, address string, form url.Values, headers ...string) page {
	v.Helper()
	request, err := http.NewRequestWithContext(v.Context(), method, address, strings.NewReader(form.Encode()))
	v.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply, err := v.browser.Do(request)
	v.must(err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	v.must(err)
	if strings.Contains(string(body), modelKey) {
		v.Errorf("a page shows the model's key:\n%s", body)
	}
	return page{reply.StatusCode, reply.Header, string(body), reply.Header.Get("Location")}
}

func (v *visit) get(address string) page { return v.send(http.MethodGet, address, nil) }

// answers are right but for the changes, which are names and values in turn.
func (v *visit) answers(changes ...string) url.Values {
	form := url.Values{"github": {v.hub.URL}, "organisation": {"octo-org"}, "model": {"compatible/scripted"}, "url": {v.model.URL("compatible")}, "key": {modelKey}}
	for i := 0; i < len(changes); i += 2 {
		form.Set(changes[i], changes[i+1])
	}
	return form
}

func (v *visit) submit(changes ...string) page {
	v.Helper()
	return v.send(http.MethodPost, v.config.Address+formPath, v.answers(changes...))
}

// create submits the form, has GitHub create the App, and returns where GitHub sends the browser.
func (v *visit) create(changes ...string) string {
	v.Helper()
	review := v.want(v.submit(changes...), http.StatusOK)
	find := func(pattern string) string {
		return html.UnescapeString(regexp.MustCompile(pattern).FindStringSubmatch(review.body)[1])
	}
	form := url.Values{"manifest": {find(`name="manifest" value="(.*?)"`)}, "create": {""}}
	return v.want(v.send(http.MethodPost, find(`action="(.*?)"`), form), http.StatusFound).location
}

func (v *visit) want(got page, status int, texts ...string) page {
	v.Helper()
	if got.status != status {
		v.Fatalf("got status %d, want %d:\n%s", got.status, status, got.body)
	}
	for _, text := range texts {
		if !strings.Contains(got.body, text) {
			v.Errorf("%q is missing from:\n%s", text, got.body)
		}
	}
	return got
}

func (v *visit) stored() Stored {
	v.Helper()
	stored, err := Load(v.config.DataDir)
	v.must(err)
	return stored
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
