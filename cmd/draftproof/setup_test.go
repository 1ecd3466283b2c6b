package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/browsertest"
	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/llm"
	"github.com/draftproof/draftproof/internal/setup"
)

func TestFromThePrintedLinkToADraft(t *testing.T) {
	const key = "key-of-the-model-0123456789"
	w := newWorld(t, fakemodel.Turn{Calls: []fakemodel.Call{{Name: llm.CheckTool, Arguments: `{"ok":true}`}}})
	maps.DeleteFunc(w.env, func(name, _ string) bool { return regexp.MustCompile(`GITHUB|APP|KEY|SECRET|MODEL`).MatchString(name) })
	repo, err := w.hub.CreateRepo("octo-org/calculator", fakehub.Seed{Files: calculator})
	w.must(err)
	repo.Grant("maintainer", "write")
	w.must(repo.Uninstall())

	var printed lockedBuffer
	w.process = w.command("serve")
	w.process.Stdout, w.process.Stderr = &printed, &w.logs
	w.must(w.process.Start())
	tab := browsertest.Open(t)
	var link, site string
	w.until("the link is printed", func() bool {
		link = regexp.MustCompile(`http://\S+`).FindString(printed.String())
		site, _, _ = strings.Cut(link, "/setup")
		return link != ""
	})

	equal(t, tab.Visit(link+"x"), http.StatusForbidden)
	tab.Look("setup-wrong-link")
	equal(t, tab.Visit(link), http.StatusOK)
	tab.Look("setup-form")
	tab.Fill("#github", w.hub.URL)
	tab.Fill("#organisation", "octo-org")
	tab.Fill("#public", "http://bot.example.com")
	tab.Fill("#model", "compatible/scripted")
	tab.Fill("#url", w.model.URL("compatible"))
	equal(t, tab.Follow("button"), http.StatusUnprocessableEntity)
	tab.Look("setup-mistake")

	w.model.Inject(fakemodel.Fault{Status: http.StatusUnauthorized, Message: "invalid key"})
	tab.Fill("#public", "")
	tab.Fill("#key", "a-wrong-key")
	equal(t, tab.Follow("button"), http.StatusUnprocessableEntity)
	tab.Shows("refused the key")
	tab.Look("setup-model-failed")
	tab.Fill("#key", key)
	equal(t, tab.Follow("button"), http.StatusOK)
	tab.Look("setup-review")

	tab.Follow("button")
	tab.Follow("#create")
	equal(t, tab.Follow("#install"), http.StatusOK)
	tab.Shows("Draftproof is installed", "Label an issue")
	tab.Look("setup-installed")

	w.model.Script(solve...)
	w.until("the label is there", func() bool { return fmt.Sprint(repo.Labels()) == "[draftproof]" })
	w.label(repo)
	w.until("the draft is open", func() bool { return len(repo.Pulls()) > 0 })
	w.draft(repo)
	equal(t, w.recorded("label.create", "done"), true)
	requests := w.model.Requests()
	equal(t, requests[len(requests)-1].Header.Get("Authorization"), "Bearer "+key)

	// The stored client signs people in, and the set-up page is gone.
	tab.Follow("a.button")
	tab.Follow("#github")
	equal(t, tab.Follow("#authorize"), http.StatusOK)
	tab.Shows("octo-org/calculator")
	equal(t, tab.Visit(link), http.StatusNotFound)
	equal(t, tab.Visit(site+"/setup/created"), http.StatusNotFound)
	lacks(t, w.logs.String()+printed.String(), key, fakehub.ClientSecret, "PRIVATE KEY")

	equal(t, w.signal(syscall.SIGTERM), 0)
	w.start()
}

func TestOnlyAServedAccountGetsTheLabelThatThePolicyNames(t *testing.T) {
	w := newWorld(t).withPolicy("defaults:\n  label: fix-me\n").start()
	ours, theirs := w.newRepo(nil), w.newRepoAs("stranger/calculator", "main", nil)
	w.exec(fmt.Sprintf(`INSERT INTO river_job (kind, queue, max_attempts, args) VALUES ('label', 'labels', 1,
		'{"installation_id": %d, "repository_id": %d, "repository": "stranger/calculator"}')`, theirs.InstallationID, theirs.ID))
	w.settle()
	equal(t, fmt.Sprint(ours.Labels(), theirs.Labels()), "[draftproof fix-me] [draftproof]")
}

func TestGivenSettingsComeBeforeStoredOnes(t *testing.T) {
	hub, err := fakehub.Start(fakehub.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer hub.Close()
	stored, _ := json.Marshal(setup.Stored{
		GitHubURL: "https://git.example.com", PublicURL: "https://bot.example.com",
		Model: setup.Model{Name: "openai/one", URL: "https://gateway.example.com", Key: "stored-key"},
		App:   app.Registration{ID: 7, PrivateKey: string(hub.PrivateKey), WebhookSecret: "stored-secret"},
	})
	for name, test := range map[string]struct {
		given    serveCommand
		variable string
		want     string
	}{
		"nothing":                 {want: "7 https://git.example.com stored-secret openai/one stored-key https://bot.example.com"},
		"the same, spelled apart": {given: serveCommand{AppID: " 7", GitHubURL: "https://Git.example.com/"}, want: "stored-secret"},
		"a new webhook secret":    {variable: "DRAFTPROOF_WEBHOOK_SECRET", want: " given openai/one"},
		"a new key":               {variable: "DRAFTPROOF_MODEL_KEY", want: "openai/one given "},
		"another model":           {given: serveCommand{Model: modelFlags{Model: "openai/two"}}, want: "openai/two stored-key"},
		"another URL":             {given: serveCommand{Model: modelFlags{ModelURL: "https://other.example.com"}}, want: "openai/one  https"},
		"another protocol":        {given: serveCommand{Model: modelFlags{Model: "anthropic/one"}}, want: "DRAFTPROOF_MODEL_KEY is not set"},
		"another App":             {given: serveCommand{AppID: "8"}, want: "DRAFTPROOF_PRIVATE_KEY_FILE is not set"},
		"another GitHub":          {given: serveCommand{GitHubURL: "https://github.com"}, want: "where the stored App is"},
		"its id on another GitHub": {
			given: serveCommand{AppID: "7", GitHubURL: "https://github.com"}, want: "DRAFTPROOF_PRIVATE_KEY_FILE is not set",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := withDefaults(t, test.given)
			if test.variable != "" {
				t.Setenv(test.variable, "given")
			}
			if err := os.WriteFile(setup.File(c.Storage.Data.DataDir), stored, 0o600); err != nil {
				t.Fatal(err)
			}
			s, err := c.resolve()
			contains(t, fmt.Sprintln(s.github.AppID, s.github.WebURL, s.webhookSecret, s.model.name, s.model.key, s.publicURL, err), test.want)
			equal(t, err != nil, strings.Contains(test.want, " is"))
		})
	}
}

func TestHalfAnAppGetsErrorsAndNoPage(t *testing.T) {
	_, err := withDefaults(t, serveCommand{}).resolve()
	equal(t, errors.Is(err, errNoApp), true)
	for _, given := range []serveCommand{{AppID: "7"}, {PrivateKeyFile: "key.pem"}, {WebhookSecretFile: "secret"}} {
		_, err := withDefaults(t, given).resolve()
		contains(t, fmt.Sprint(err), "cannot start", "DRAFTPROOF_MODEL is not set")
	}
}

// withDefaults is what `serve` would parse with no variables set, but for the given App and model.
func withDefaults(t *testing.T, given serveCommand) (c serveCommand) {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "DRAFTPROOF_") || strings.HasSuffix(name, "_API_KEY") {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	if _, err := kong.Must(&c, kong.Vars{"data_dir": t.TempDir()}).Parse(nil); err != nil {
		t.Fatal(err)
	}
	c.AppID, c.GitHubURL, c.PrivateKeyFile, c.WebhookSecretFile, c.Model = given.AppID, given.GitHubURL, given.PrivateKeyFile, given.WebhookSecretFile, given.Model
	return c
}
