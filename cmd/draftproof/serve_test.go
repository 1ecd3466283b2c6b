package main

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWrongSettingsAreNamedWithTheirRemedy(t *testing.T) {
	for name, test := range map[string]struct {
		set  map[string]string
		says []string
	}{
		"all that are missing, at once": {
			map[string]string{"DRAFTPROOF_APP_ID": "", "DRAFTPROOF_PRIVATE_KEY_FILE": "", "DRAFTPROOF_WEBHOOK_SECRET": " ", "DRAFTPROOF_POLL": "off", "DRAFTPROOF_MODEL": "", "DRAFTPROOF_CLIENT_ID": "Iv1.abc"},
			[]string{"DRAFTPROOF_APP_ID is not set", "DRAFTPROOF_PRIVATE_KEY_FILE is not set", "DRAFTPROOF_WEBHOOK_SECRET is not set", "DRAFTPROOF_MODEL is not set"},
		},
		"an unsigned webhook":   {map[string]string{"DRAFTPROOF_WEBHOOK_SECRET": ""}, []string{"DRAFTPROOF_WEBHOOK_SECRET is not set", "DRAFTPROOF_POLL=on"}},
		"a role":                {map[string]string{"DRAFTPROOF_ROLE": "boss"}, []string{"all, web or worker"}},
		"a worker with no key":  {map[string]string{"DRAFTPROOF_ROLE": "worker"}, []string{"keys new"}},
		"a role, no database":   {map[string]string{"DRAFTPROOF_ROLE": "web", "DRAFTPROOF_DATABASE_URL": "", "DRAFTPROOF_DATABASE_OWNER_URL": ""}, []string{"share one Postgres"}},
		"a way to poll":         {map[string]string{"DRAFTPROOF_POLL": "yes"}, []string{"auto, on or off"}},
		"a client id":           {map[string]string{"DRAFTPROOF_APP_ID": "Iv1.abc"}, []string{"not the client id"}},
		"another App's id":      {map[string]string{"DRAFTPROOF_APP_ID": "999"}, []string{"GitHub does not accept DRAFTPROOF_APP_ID"}},
		"a key that is none":    {map[string]string{"DRAFTPROOF_PRIVATE_KEY_FILE": "/etc/passwd"}, []string{"DRAFTPROOF_PRIVATE_KEY_FILE"}},
		"a path for a key":      {map[string]string{"DRAFTPROOF_PRIVATE_KEY_FILE": "", "DRAFTPROOF_PRIVATE_KEY": "key.pem"}, []string{"_FILE instead"}},
		"the API's address":     {map[string]string{"DRAFTPROOF_GITHUB_URL": "http://127.0.0.1:1/api/v3", "DRAFTPROOF_RUNS": "x"}, []string{"DRAFTPROOF_GITHUB_URL: ", "DRAFTPROOF_RUNS"}},
		"a key for a path":      {map[string]string{"DRAFTPROOF_PRIVATE_KEY_FILE": "-----BEGIN hunter2hunter2"}, []string{"not its content"}},
		"a model alone":         {map[string]string{"DRAFTPROOF_MODEL": "gpt-5"}, []string{"openai/ID"}},
		"a model with no key":   {map[string]string{"DRAFTPROOF_MODEL": "anthropic/x", "DRAFTPROOF_MODEL_URL": ""}, []string{"ANTHROPIC_API_KEY"}},
		"both forms":            {map[string]string{"DRAFTPROOF_WEBHOOK_SECRET_FILE": "/etc/passwd"}, []string{"keep one"}},
		"a missing policy":      {map[string]string{"DRAFTPROOF_POLICY": "/nowhere.yml"}, []string{"DRAFTPROOF_POLICY", "/nowhere.yml"}},
		"a bad address":         {map[string]string{"DRAFTPROOF_LISTEN": "8080"}, []string{"DRAFTPROOF_LISTEN", "HOST:PORT"}},
		"a bad alert URL":       {map[string]string{"DRAFTPROOF_ALERT_URL": "hunter2hunter2"}, []string{"DRAFTPROOF_ALERT_URL"}},
		"a bad database URL":    {map[string]string{"DRAFTPROOF_DATABASE_URL": "postgres://u:hunter2hunter2@h:port/d"}, []string{"DRAFTPROOF_DATABASE_URL is not a Postgres URL"}},
		"no database listens":   {map[string]string{"DRAFTPROOF_DATABASE_URL": "postgres://u:hunter2hunter2@/d?host=/nowhere"}, []string{"DRAFTPROOF_DATABASE_URL does not answer"}},
		"a file for the folder": {map[string]string{"DRAFTPROOF_DATA_DIR": "/etc/passwd"}, []string{"DRAFTPROOF_DATA_DIR"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			maps.Copy(w.env, test.set)
			output, exitCode := w.cli("serve")
			equal(t, exitCode, 1)
			contains(t, output, test.says...)
			lacks(t, output, "hunter2")
		})
	}
}

func TestWithoutASandboxTheServiceRefusesToStart(t *testing.T) {
	w := newWorld(t)
	git, err := exec.LookPath("git")
	w.must(err)
	w.must(os.Symlink(git, filepath.Join(w.dir, "git")))
	w.env["PATH"] = w.dir
	output, exitCode := w.cli("serve")
	equal(t, exitCode, 1)
	contains(t, output, "bubblewrap", "install")
}

func TestTheProvidersKeyGoesOnlyToTheProvider(t *testing.T) {
	w := newWorld(t, solve...)
	w.env["DRAFTPROOF_MODEL"], w.env["DRAFTPROOF_MODEL_URL"] = "openai/scripted", w.model.URL("openai")
	w.env["OPENAI_API_KEY"] = "key-for-the-provider"
	repo := w.start().newRepo(nil)
	w.label(repo)
	w.draft(repo)
	lacks(t, w.model.Requests()[0].Header.Get("Authorization"), "key-for-the-provider")
}

func TestSecretFilesWorkAsEditorsSaveThem(t *testing.T) {
	w := newWorld(t, solve...)
	delete(w.env, "DRAFTPROOF_WEBHOOK_SECRET")
	w.env["DRAFTPROOF_WEBHOOK_SECRET_FILE"] = w.file("secret", "\uFEFF"+w.hub.WebhookSecret+"\r\n")
	w.file("key.pem", "\uFEFF"+strings.ReplaceAll(string(w.hub.PrivateKey), "\n", "\r\n"))
	repo := w.start().newRepo(nil)
	w.label(repo)
	w.draft(repo)
}

func (w *world) status(path string) int {
	w.t.Helper()
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodGet, "http://"+w.address+path, nil)
	w.must(err)
	reply, err := http.DefaultClient.Do(request)
	w.must(err)
	defer reply.Body.Close()
	return reply.StatusCode
}

func TestReadinessFollowsTheDatabase(t *testing.T) {
	w := newWorld(t).withEmbeddedDatabase().start()
	equal(t, w.status("/readyz"), http.StatusOK)
	// The server cannot start again until it has this file back.
	settings := filepath.Join(w.dir, "data", "postgres", "data", "pg_hba.conf")
	w.must(os.Rename(settings, settings+".away"))
	w.must(syscall.Kill(w.postmaster(), syscall.SIGKILL))
	w.until("the service is not ready", func() bool { return w.status("/readyz") == http.StatusServiceUnavailable })
	equal(t, w.status("/healthz"), http.StatusOK)

	w.label(w.newRepo(nil))
	deliveries := w.hub.Deliveries()
	equal(t, deliveries[len(deliveries)-1].Status, http.StatusServiceUnavailable)

	w.until("a start has failed", func() bool { return strings.Contains(w.logs.String(), "cannot start the embedded database") })
	w.must(os.Rename(settings+".away", settings))
	w.until("the service is ready", func() bool { return w.status("/readyz") == http.StatusOK })
	w.model.Script(solve...)
	issue := w.scene("later").labelled().issue
	w.until("a run has ended", func() bool { return strings.Contains(latestOfOurs(issue), "Opened") })
	equal(t, w.signal(syscall.SIGTERM), 0)
}

func (w *world) postmaster() (pid int) {
	content, err := os.ReadFile(filepath.Join(w.dir, "data", "postgres", "data", "postmaster.pid"))
	w.must(err)
	line, _, _ := strings.Cut(string(content), "\n")
	w.must(json.Unmarshal([]byte(line), &pid))
	return pid
}

func TestTheEmbeddedDatabaseKeepsItsDataAndCanBeListed(t *testing.T) {
	w := newWorld(t, solve...).withEmbeddedDatabase()
	output, exitCode := w.cli("runs")
	equal(t, exitCode, 1)
	contains(t, output, "there is no database")

	repo := w.start().newRepo(nil)
	issue := w.label(repo)
	w.until("the run has ended", func() bool { return strings.Contains(strings.Join(ourComments(issue), ""), "Opened") })
	whileServing, _ := w.cli("runs")
	contains(t, whileServing, "octo-org/calculator#1", "maintainer", "published", "passing", "/pull/2")
	equal(t, w.signal(syscall.SIGTERM), 0)
	whileStopped, _ := w.cli("runs")
	equal(t, whileStopped, whileServing)

	w.start()
	for flags, rows := range map[string]int{
		"runs --repo Octo-Org/Calculator --issue 1 --actor Maintainer --state published --since 1d": 1,
		"runs --state halted": 0, "runs --issue 2": 0, "runs --since 2999-01-01": 0,
		"audit --action file.edit --run 1": 2, "audit --action file --path add.sh": 2,
		"audit --action pull --outcome intent --since 1h": 1, "audit --actor nobody": 0,
	} {
		listing, _ := w.cli(append(strings.Fields(flags), "--json")...)
		got := 0
		for line := range strings.Lines(listing) {
			equal(t, json.Valid([]byte(line)), true)
			got++
		}
		if got != rows {
			t.Errorf("%s: got %d rows, want %d", flags, got, rows)
		}
	}
	output, exitCode = w.cli("audit", "--since", "a while back")
	equal(t, exitCode, 2)
	contains(t, output, "7d")
}
