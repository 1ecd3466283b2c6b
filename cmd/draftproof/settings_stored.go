package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/setup"
)

const defaultGitHubURL = "https://github.com"

// withStored fills in what was not given from what set-up stored, and returns the stored secrets that still apply.
// What was stored for one App is not used for another.
func (c serveCommand) withStored() (serveCommand, setup.Stored, error) {
	stored, err := setup.Load(c.Storage.Data.DataDir)
	storedID := strconv.FormatInt(stored.App.ID, 10)
	origin, _ := app.Origin(cmp.Or(c.GitHubURL, stored.GitHubURL)) // resolveApp reports a wrong one
	storedOrigin, _ := app.Origin(stored.GitHubURL)
	switch {
	case stored.App.ID == 0:
	case origin != storedOrigin && c.AppID == "":
		err = fmt.Errorf("DRAFTPROOF_GITHUB_URL is not %s, where the stored App is: unset it, or delete %s to set up again", storedOrigin, setup.File(c.Storage.Data.DataDir))
		fallthrough
	case origin != storedOrigin, strings.TrimSpace(cmp.Or(c.AppID, storedID)) != storedID:
		stored = setup.Stored{Model: stored.Model}
	default:
		c.AppID = storedID
	}
	c.GitHubURL = cmp.Or(c.GitHubURL, stored.GitHubURL, defaultGitHubURL)
	c.PublicURL = cmp.Or(c.PublicURL, stored.PublicURL)
	c.Model = c.Model.over(stored.Model)
	return c, stored, err
}

// over lays the flags over a stored model, whose key goes only to the protocol and URL that it was given for.
func (f modelFlags) over(stored setup.Model) modelFlags {
	f.Model = cmp.Or(f.Model, stored.Name)
	protocol, _, _ := strings.Cut(f.Model, "/")
	storedProtocol, _, _ := strings.Cut(stored.Name, "/")
	if strings.EqualFold(protocol, storedProtocol) {
		if f.ModelURL = cmp.Or(f.ModelURL, stored.URL); f.ModelURL == stored.URL {
			f.storedKey = stored.Key
		}
	}
	return f
}

// secretOr is [secret], or else the stored value.
func secretOr(variable, file, stored string) (string, error) {
	value, err := secret(variable, file)
	return cmp.Or(value, stored), err
}

// errNoApp stands for all of the App's settings when none is given or stored. serve then offers the set-up page.
var errNoApp = errors.New("there is no GitHub App yet: open the link that `draftproof serve` prints to its log")

// namesApp is true for half-given settings too: they get errors, not a page that would make a second App.
func (c serveCommand) namesApp() bool {
	given := c.AppID + c.PrivateKeyFile + c.WebhookSecretFile + c.Web.ClientID + c.Web.ClientSecretFile +
		os.Getenv("DRAFTPROOF_PRIVATE_KEY") + os.Getenv("DRAFTPROOF_WEBHOOK_SECRET") + os.Getenv("DRAFTPROOF_CLIENT_SECRET")
	return strings.TrimSpace(given) != ""
}
