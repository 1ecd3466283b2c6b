package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/erase"
	"github.com/draftproof/draftproof/internal/ledger"
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/poll"
	"github.com/draftproof/draftproof/internal/redact"
	"github.com/draftproof/draftproof/internal/setup"
)

type serveCommand struct {
	Role roleFlag `embed:""`

	Listen    string `env:"DRAFTPROOF_LISTEN" default:"127.0.0.1:8080" help:"The address to listen on."`
	PublicURL string `env:"DRAFTPROOF_PUBLIC_URL" placeholder:"URL" help:"Where GitHub reaches the service, if not at that address."`

	GitHubURL         string `env:"DRAFTPROOF_GITHUB_URL" name:"github-url" placeholder:"URL" help:"GitHub's web address, if it is not https://github.com."`
	AppID             string `env:"DRAFTPROOF_APP_ID" placeholder:"NUMBER" help:"The GitHub App's id."`
	PrivateKeyFile    string `env:"DRAFTPROOF_PRIVATE_KEY_FILE" placeholder:"FILE" help:"The App's private key."`
	WebhookSecretFile string `env:"DRAFTPROOF_WEBHOOK_SECRET_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_WEBHOOK_SECRET, the App's webhook secret."`

	Model        modelFlags   `embed:""`
	Policy       policyFlag   `embed:""`
	Storage      storageFlags `embed:""`
	Signing      signingFlag  `embed:""`
	Web          webFlags     `embed:""`
	AlertURLFile string       `env:"DRAFTPROOF_ALERT_URL_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_ALERT_URL, which is sent alerts as JSON that Slack accepts."`
	Runs         string       `env:"DRAFTPROOF_RUNS" default:"4" help:"How many runs to work on at once."`

	ProgressAfter string `env:"DRAFTPROOF_PROGRESS_AFTER" default:"1m" help:"How long a set-up or proof takes before the status comment shows its progress."`

	Retention retentionFlags `embed:""`
	Poll      pollFlag       `embed:""`
}

// settings is everything that the service is told, checked and with its secrets read.
type settings struct {
	role              role
	listen, publicURL string
	listener          net.Listener // open already, if set-up has served on it
	github            app.Config
	webhookSecret     string
	poll              poll.Mode
	stored            setup.Stored // what set-up kept, as far as it applies; given settings come first
	model             model
	policy            *policy.Policy
	storage           storage
	signingKey        string
	keys              *ledger.Keys
	web               webSettings
	alertURL          string
	runs              int
	retention         erase.Retention
	progressAfter     time.Duration
	drain             time.Duration
}

// resolve reports every wrong setting at once, so that one round of fixes is enough.
// It includes what set-up stored, and fills in all that is right even when it fails. With only the App missing, the error is [errNoApp].
func (c serveCommand) resolve() (settings, error) {
	c, stored, storedErr := c.withStored()
	s := settings{listen: c.Listen, publicURL: c.PublicURL, drain: 5 * time.Second}
	var problems []error
	note := func(err error) { problems = append(problems, err) }
	var err error

	note(storedErr)
	s.role, err = c.Role.resolve()
	note(err)
	// With no App, the set-up page asks for it and for the model.
	noteUnlessAskedFor := func(err error) {
		if c.namesApp() || s.role != "" {
			note(err)
		}
	}

	s.stored = stored
	if err := app.CheckWebURL(c.GitHubURL); err != nil {
		note(fmt.Errorf("DRAFTPROOF_GITHUB_URL: %w", err))
	}
	s.github, err = c.resolveApp(stored.App.PrivateKey)
	noteUnlessAskedFor(err)
	s.poll, err = c.Poll.resolve()
	note(err)
	if s.webhookSecret, err = secretOr("DRAFTPROOF_WEBHOOK_SECRET", c.WebhookSecretFile, stored.App.WebhookSecret); err == nil && s.webhookSecret == "" && s.poll == poll.Off && s.role.takesRequests() {
		err = errNoWebhookSecret
	}
	noteUnlessAskedFor(err)
	if s.role.works() {
		s.model, err = c.Model.resolve()
		noteUnlessAskedFor(err)
	}
	s.web, err = c.Web.resolve(stored.App)
	note(err)
	s.policy, err = c.Policy.resolve()
	note(err)
	if s.progressAfter, err = time.ParseDuration(strings.TrimSpace(c.ProgressAfter)); err != nil || s.progressAfter < time.Second {
		note(fmt.Errorf("DRAFTPROOF_PROGRESS_AFTER: %.60q is not a time of a second or more; write one such as 30s or 5m", c.ProgressAfter))
	}
	s.retention, err = c.Retention.resolve()
	note(err)
	if s.storage, err = c.Storage.resolve(); err == nil && s.role != "" && s.storage.url == "" {
		err = errRoleNeedsDatabase
	}
	note(err)
	if s.signingKey, err = c.Signing.resolve(); s.signingKey != "" || err == nil && s.role == workerRole {
		if s.keys, err = ledger.ReadKeys(s.storage.dataDir, s.signingKey); errors.Is(err, fs.ErrNotExist) {
			s.keys, err = nil, errWorkerNeedsKey
		}
	}
	note(err)
	if s.alertURL, err = secret("DRAFTPROOF_ALERT_URL", c.AlertURLFile); s.alertURL != "" {
		_, err = httpURL("DRAFTPROOF_ALERT_URL", s.alertURL)
	}
	note(err)
	if c.PublicURL != "" {
		_, err = httpURL("DRAFTPROOF_PUBLIC_URL", c.PublicURL)
		note(err)
	}
	if s.runs, err = strconv.Atoi(c.Runs); err != nil || s.runs < 1 || s.runs > maxRuns {
		note(fmt.Errorf("DRAFTPROOF_RUNS is %q: it must be a number from 1 to %d", c.Runs, maxRuns))
	}
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		note(fmt.Errorf("DRAFTPROOF_LISTEN is %q: write it as HOST:PORT, such as 127.0.0.1:8080", c.Listen))
	}

	if err := errors.Join(problems...); err != nil {
		return s, wrongSettings(strings.Split(err.Error(), "\n"))
	}
	if !c.namesApp() {
		return s, errNoApp
	}
	return s, nil
}

// wrongSettings holds one problem a line.
type wrongSettings []string

func (w wrongSettings) Error() string {
	return "cannot start:\n  - " + strings.Join(w, "\n  - ") + "\nSee docs/setup.md, or try `draftproof demo`, which needs no settings"
}

const maxRuns = 1000

func (c serveCommand) resolveApp(storedKey string) (app.Config, error) {
	id, idErr := strconv.ParseInt(strings.TrimSpace(c.AppID), 10, 64)
	if c.AppID == "" {
		idErr = errors.New(`DRAFTPROOF_APP_ID is not set: set it to the "App ID" on the GitHub App's settings page`)
	} else if idErr != nil || id < 1 {
		idErr = fmt.Errorf(`DRAFTPROOF_APP_ID is %q: it must be the number shown as "App ID", not the client id`, c.AppID)
	}
	key, keyErr := secretOr("DRAFTPROOF_PRIVATE_KEY", c.PrivateKeyFile, storedKey)
	if keyErr == nil && key == "" {
		keyErr = errors.New("DRAFTPROOF_PRIVATE_KEY_FILE is not set: generate a private key on the App's settings page and name the .pem file")
	} else if c.PrivateKeyFile == "" && !strings.Contains(key, "-----") {
		keyErr = errors.New("DRAFTPROOF_PRIVATE_KEY holds no key: to name a file, set DRAFTPROOF_PRIVATE_KEY_FILE instead")
	}
	config := app.Config{WebURL: c.GitHubURL, AppID: id, PrivateKey: []byte(key)}
	if err := errors.Join(idErr, keyErr); err != nil || app.CheckWebURL(c.GitHubURL) != nil {
		return config, err
	}
	if _, err := app.New(config); err != nil {
		return config, fmt.Errorf("DRAFTPROOF_PRIVATE_KEY_FILE: %w", err)
	}
	return config, nil
}

func (s settings) redactor() *redact.Redactor {
	return redact.New(append(slices.Concat(s.storage.secrets(), s.stored.Secrets(), s.keys.Secrets()), string(s.github.PrivateKey), s.webhookSecret, s.model.key, s.alertURL, s.web.adminToken, s.web.clientSecret)...)
}

type policyFlag struct {
	Policy string `env:"DRAFTPROOF_POLICY" placeholder:"FILE" help:"The operator's policy. Without it, the safe built-in one applies."`
}

func (f policyFlag) resolve() (*policy.Policy, error) {
	if f.Policy == "" {
		return policy.Default(), nil
	}
	content, err := os.ReadFile(f.Policy)
	if err != nil {
		return nil, fmt.Errorf("DRAFTPROOF_POLICY must name a file that can be read: %w", err)
	}
	parsed, err := policy.Parse(f.Policy, content)
	if err != nil {
		return nil, fmt.Errorf("DRAFTPROOF_POLICY: %w", err)
	}
	return parsed, nil
}

// address is where browsers and GitHub reach the service.
func (s settings) address(listening string) string {
	if on, err := netip.ParseAddrPort(listening); err == nil && on.Addr().IsUnspecified() {
		listening = fmt.Sprint("127.0.0.1:", on.Port())
	}
	return strings.TrimSuffix(cmp.Or(s.publicURL, "http://"+listening), "/")
}

func (s settings) webhookURL(listening string) string { return s.address(listening) + webhookPath }
