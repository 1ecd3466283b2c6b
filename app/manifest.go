package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v66/github"
)

// Permissions is what the App needs on each repository, under GitHub's names.
// Workflows is left out on purpose: without it, GitHub refuses any push that changes one.
func Permissions() map[string]string {
	return map[string]string{
		"actions": "read", "checks": "write", "contents": "write", "issues": "write", "metadata": "read", "pull_requests": "write",
	}
}

// Events is what an App with a webhook subscribes to. Those about installations come unasked, and GitHub refuses a manifest that lists them.
func Events() []string {
	return []string{
		"issues", "issue_comment", "pull_request", "pull_request_review", "pull_request_review_comment", "push", "repository", "workflow_run",
	}
}

// Manifest describes the App that a person's browser asks GitHub to create.
type Manifest struct {
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	HomeURL      string            `json:"url"`
	RedirectURL  string            `json:"redirect_url"`
	SetupURL     string            `json:"setup_url"`
	CallbackURLs []string          `json:"callback_urls"`
	Public       bool              `json:"public"`
	Permissions  map[string]string `json:"default_permissions"`
	Events       []string          `json:"default_events,omitempty"`
	Hook         map[string]string `json:"hook_attributes,omitempty"`
}

// NewManifest describes an App that only its owner can install. With no webhookURL it has no webhook, and so no events.
func NewManifest(name, webhookURL string) Manifest {
	manifest := Manifest{Name: name, Description: "Label an issue, get a tested draft pull request.", Permissions: Permissions()}
	if webhookURL != "" {
		manifest.Hook, manifest.Events = map[string]string{"url": webhookURL}, Events()
	}
	return manifest
}

// Origin is a [Config.WebURL] in its one spelling, so that two can be compared.
func Origin(webURL string) (string, error) {
	addresses, err := addressesFor(webURL)
	return addresses.web, err
}

// RegistrationURL is where a browser posts a manifest: for an organisation or, with none, for whoever is signed in.
func RegistrationURL(origin, organisation, state string) string {
	if organisation != "" {
		origin += "/organizations/" + url.PathEscape(organisation)
	}
	return origin + "/settings/apps/new?state=" + url.QueryEscape(state)
}

// Registration is a new App with its secrets, which GitHub tells only once.
type Registration struct {
	ID int64 `json:"id"`
	// Page is the App's page on GitHub.
	Page          string `json:"html_url"`
	PrivateKey    string `json:"pem"`
	WebhookSecret string `json:"webhook_secret,omitempty"`
	ClientID      string `json:"client_id"`
	ClientSecret  string `json:"client_secret"`
}

// InstallURL is where a person chooses the App's repositories.
func (r Registration) InstallURL() string { return r.Page + "/installations/new" }

// Register trades the code that GitHub gave the browser for the App. A code that is used or too old is [ErrNotFound].
func Register(ctx context.Context, webURL, code string) (Registration, error) {
	addresses, err := addressesFor(webURL)
	if err != nil {
		return Registration{}, err
	}
	nobody := &App{addresses: addresses, network: http.DefaultTransport, clock: &githubClock{}, firstWait: firstRetryWait}
	var registration Registration
	err = nobody.retry(ctx, func() error {
		client := nobody.client(&transport{app: nobody})
		request, err := client.NewRequest(http.MethodPost, "app-manifests/"+url.PathEscape(code)+"/conversions", nil)
		if err != nil {
			return err
		}
		if _, err = client.Do(ctx, request, &registration); hasStatus(err, http.StatusNotFound) {
			return ErrNotFound
		}
		return err
	})
	switch {
	case errors.Is(err, ErrNotFound):
		return Registration{}, err
	case err != nil:
		// Until it is used, the code is worth the App's key.
		return Registration{}, errors.New(strings.ReplaceAll(err.Error(), url.PathEscape(code), "[redacted]"))
	case registration.ID == 0 || registration.PrivateKey == "":
		return Registration{}, fmt.Errorf("the reply of %s holds no App", addresses.web)
	}
	return registration, nil
}

// SetWebhookSecret replaces the secret that GitHub signs deliveries with.
func (a *App) SetWebhookSecret(ctx context.Context, secret string) error {
	return a.retry(ctx, func() error {
		return a.withJWT(func(client *github.Client) error {
			_, _, err := client.Apps.UpdateHookConfig(ctx, &github.HookConfig{Secret: &secret})
			return err
		})
	})
}
