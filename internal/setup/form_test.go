package setup

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/fakemodel"
)

func TestTheLinkLetsInOneBrowser(t *testing.T) {
	v := newVisit(t, Answers{})
	form := v.config.Address + formPath
	v.want(v.get(form), http.StatusForbidden, "Open the link")
	v.want(v.get(form+"?token="), http.StatusForbidden)
	v.want(v.get(v.link()+"x"), http.StatusForbidden, "for a new link")
	v.want(v.submit(), http.StatusForbidden)
	v.want(v.send(http.MethodHead, v.link(), nil), http.StatusForbidden)

	v.want(v.get(v.link()), http.StatusSeeOther)
	v.want(v.get(v.link()), http.StatusSeeOther)
	v.want(v.get(form), http.StatusOK, "<form")

	other := v.inAnotherBrowser()
	other.want(other.get(v.link()), http.StatusForbidden, "for a new link")
	other.want(other.submit(), http.StatusForbidden)
	v.want(v.send(http.MethodPost, form, v.answers(), "Sec-Fetch-Site", "same-site"), http.StatusForbidden)
	v.want(v.submit("key", strings.Repeat("k", maxFormBytes)), http.StatusBadRequest, "too long")
	equal(t, len(v.model.Requests()), 0)
}

func TestOnlyTheHealthCheckAnswersBeforeSetUp(t *testing.T) {
	v := newVisit(t, Answers{})
	v.want(v.get(v.config.Address+"/healthz"), http.StatusOK)
	v.want(v.get(v.config.Address+"/readyz"), http.StatusServiceUnavailable)
	v.want(v.send(http.MethodPost, v.config.Address+v.config.WebhookPath, nil), http.StatusServiceUnavailable)
}

func TestAFailedModelKeepsTheFormButNotTheKey(t *testing.T) {
	for says, spoil := range map[string]func(*fakemodel.Server){
		"refused the key: check the API key": func(m *fakemodel.Server) {
			m.Inject(fakemodel.Fault{Status: http.StatusUnauthorized, Message: "<b>wrong key</b> " + modelKey})
		},
		"without calling the tool": func(m *fakemodel.Server) { m.Script(fakemodel.Turn{Text: "Ready."}) },
	} {
		v := atForm(t, Answers{})
		spoil(v.model)
		got := v.want(v.submit("organisation", "some-org"), http.StatusUnprocessableEntity,
			says, `value="some-org"`, `value="compatible/scripted"`, "Enter the API key again")
		equal(t, strings.Contains(got.body, "<b>") || strings.Contains(got.body, "manifest"), false)
		equal(t, v.server.Load().pending(), pending{})
		equal(t, len(v.hub.Requests()), 0)
	}
}

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	s := &Server{config: Config{WebhookPath: "/webhooks/github"}}
	for _, test := range []struct{ github, organisation, public, want string }{
		{"github.com", "", "", "https://github.com  "},
		{"https://GitHub.com/", "@octo-org", "bot.example.com/", "https://github.com octo-org https://bot.example.com"},
		{"github.com", "https://github.com/octo-org/", "https://bot.example.com/webhooks/github", "https://github.com octo-org https://bot.example.com"},
		{"git.example.com", "git.example.com/octo-org", "https://10.0.0.5:8443", "https://git.example.com octo-org https://10.0.0.5:8443"},
		{"", "", "", "github: "},
		{"http://git.example.com", "", "", "github: unencrypted"},
		{"https://git.example.com;form-action", "", "", "github: not a web address"},
		{"github.com", "octo-org/widgets", "", "organisation: such as octo-org"},
		{"github.com", "", "http://bot.example.com", "public: unencrypted"},
		{"github.com", "", "http://localhost:8080", "public: cannot reach"},
		{"github.com", "", "https://[::1]", "public: cannot reach"},
		{"github.com", "", "https://192.168.1.5", "public: cannot reach"},
		{"github.com", "", "https://example.com/bot", "public: no path"},
		{"github.com", "", "ftp://example.com", "public: not a web address"},
	} {
		got, webhook, wrong := s.check(Answers{test.github, test.organisation, test.public, Model{Name: "openai/x"}})
		if field, says, refused := strings.Cut(test.want, ": "); refused {
			if len(wrong) != 1 || wrong[field] == "" || !strings.Contains(wrong[field], says) {
				t.Errorf("%v: got %q", test, wrong)
			}
			continue
		}
		equal(t, got.GitHubURL+" "+got.Organisation+" "+got.PublicURL, test.want)
		equal(t, webhook, test.public != "")
		equal(t, len(wrong), 0)
	}
}

func TestTheSettingsOverruleTheForm(t *testing.T) {
	v := atForm(t, Answers{PublicURL: "http://bot.example.com", Model: Model{Name: "compatible/given", Key: modelKey}})
	v.want(v.get(v.config.Address+formPath), http.StatusOK, `value="compatible/given"`, "DRAFTPROOF_MODEL_KEY")
	v.want(v.get(v.create("public", "https://other.example.com", "key", "typed")), http.StatusSeeOther)
	equal(t, v.stored().Model, Model{Name: "compatible/given", URL: v.model.URL("compatible")})
	manifest := v.hub.Manifests()[0]
	equal(t, manifest.Hook, nil)
	equal(t, strings.Join(manifest.CallbackURLs, " "), "http://bot.example.com/callback")
}

func TestAFormMayGoToOnePlace(t *testing.T) {
	v := atForm(t, Answers{})
	for target, got := range map[string]page{"'self'": v.get(v.config.Address + formPath), v.hub.URL: v.submit(), "'none'": v.get(v.config.Address)} {
		policy := got.header.Get("Content-Security-Policy")
		equal(t, strings.HasPrefix(policy, "default-src 'none';") && strings.HasSuffix(policy, "; form-action "+target), true)
		equal(t, got.header.Get("Cache-Control"), "no-store")
	}
}

func TestAFolderThatCannotBeWrittenIsFoundBeforeTheAppIsMade(t *testing.T) {
	v := atForm(t, Answers{})
	v.must(os.RemoveAll(v.config.DataDir))
	v.want(v.submit(), http.StatusUnprocessableEntity, "data folder cannot be written")
	if _, err := New(v.config); err == nil || !strings.Contains(err.Error(), "DRAFTPROOF_DATA_DIR") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedFileIsNamedButNotQuoted(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(File(dir), []byte(`{"model": hunter2`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, "settings.json")) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
