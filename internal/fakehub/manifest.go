package fakehub

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// The web pages that create and install the App, which the OpenAPI description leaves out.
const (
	OperationRegister = "apps/register-in-browser"
	OperationInstall  = "apps/install-in-browser"
)

// Manifest is what the hub reads of one. Whatever it says, the App that comes of it is the hub's one App.
type Manifest struct {
	Name         string            `json:"name"`
	URL          string            `json:"url"`
	RedirectURL  string            `json:"redirect_url"`
	SetupURL     string            `json:"setup_url"`
	CallbackURLs []string          `json:"callback_urls"`
	Public       bool              `json:"public"`
	Permissions  map[string]string `json:"default_permissions"`
	Events       []string          `json:"default_events"`
	Hook         *struct {
		URL string `json:"url"`
	} `json:"hook_attributes"`
	// Organisation is where it was posted; empty for a personal account.
	Organisation string `json:"-"`
}

type registrations struct {
	manifests []Manifest
	// code is that of the last manifest, until it is used.
	code     string
	noSecret bool
}

// Manifests lists the manifests that a person has created an App from.
func (h *Hub) Manifests() []Manifest {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.registrations.manifests)
}

// OmitWebhookSecret makes the next App come with a null secret, even if it has a webhook.
func (h *Hub) OmitWebhookSecret() { h.locked(func() { h.registrations.noSecret = true }) }

func (m Manifest) problem() string {
	switch {
	case m.URL == "", m.Hook != nil && m.Hook.URL == "":
		return `"url" wasn't supplied.`
	case len(m.Name) > 34:
		return "The name is longer than 34 characters."
	case m.Hook == nil && len(m.Events) > 0:
		return "Events need a webhook."
	case slices.ContainsFunc(m.Events, func(event string) bool { return strings.HasPrefix(event, "installation") }):
		return "Installation events cannot be subscribed to."
	}
	return ""
}

// register shows a manifest, and creates the App when its own form comes back.
func register(c *call) reply {
	form, _ := url.ParseQuery(string(c.body)) // what cannot be read holds no manifest
	manifest := Manifest{Organisation: c.args[0]}
	if json.Unmarshal([]byte(form.Get("manifest")), &manifest) != nil || manifest.problem() != "" {
		return webPage(http.StatusUnprocessableEntity, "Invalid GitHub App configuration", html.EscapeString(manifest.problem()))
	}
	if !form.Has("create") {
		return webPage(http.StatusOK, "Create GitHub App "+manifest.Name, fmt.Sprintf(
			`<form method="post"><input type="hidden" name="manifest" value="%s"><button id="create" name="create">Create GitHub App for %s</button></form>`,
			html.EscapeString(form.Get("manifest")), html.EscapeString(cmp.Or(manifest.Organisation, "your account"))))
	}
	h := c.hub
	h.registrations.manifests, h.registrations.code = append(h.registrations.manifests, manifest), rand.Text()
	h.oauth.callbackURLs, h.webhookURL = manifest.CallbackURLs, ""
	if h.hookless = manifest.Hook == nil; !h.hookless {
		h.webhookURL = manifest.Hook.URL
	}
	return redirect(manifest.RedirectURL, url.Values{"code": {h.registrations.code}, "state": {c.query("state")}})
}

func convertManifest(c *call) reply {
	h := c.hub
	if c.args[0] != h.registrations.code {
		return notFound()
	}
	h.registrations.code = ""
	var secret any
	if h.webhookURL != "" && !h.registrations.noSecret {
		secret = h.WebhookSecret
	}
	return created(merge(h.appJSON(), object{"pem": string(h.PrivateKey), "client_id": ClientID, "client_secret": ClientSecret, "webhook_secret": secret}))
}

func updateHookSecret(c *call) reply {
	var in struct{ Secret string }
	if !c.decode(&in) {
		return badJSON()
	} else if c.hub.webhookURL == "" {
		return notFound()
	}
	c.hub.WebhookSecret = cmp.Or(in.Secret, c.hub.WebhookSecret)
	return found(object{"url": c.hub.webhookURL, "content_type": "json", "insecure_ssl": "0", "secret": "********"})
}

// installInBrowser installs the App on each repository that lacks it, and goes on to the manifest's set-up URL.
func installInBrowser(c *call) reply {
	h := c.hub
	if len(h.registrations.manifests) == 0 {
		return notFound()
	} else if !c.writes() {
		return webPage(http.StatusOK, "Install Draftproof", `<form method="post"><button id="install">Install on all repositories</button></form>`)
	}
	var installationID int64
	for _, id := range slices.Sorted(maps.Keys(h.reposByID)) {
		if r := h.reposByID[id]; !r.installed() && !r.deleted {
			r.install(r.installation.account)
			installationID = r.InstallationID
		}
	}
	setupURL := h.registrations.manifests[len(h.registrations.manifests)-1].SetupURL
	return redirect(setupURL, url.Values{"installation_id": {fmt.Sprint(installationID)}, "setup_action": {"install"}})
}

func webPage(status int, title, body string) reply {
	return outsideAPI(status, "text/html", fmt.Sprintf(
		`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>%[1]s</title><h1>%[1]s</h1>%s`, html.EscapeString(title), body))
}

func redirect(address string, query url.Values) reply {
	return reply{status: http.StatusFound, stream: http.RedirectHandler(address+"?"+query.Encode(), http.StatusFound)}
}
