// Package app is the GitHub App: it makes every call to GitHub.
//
// Credentials go to the configured host and nowhere else. Each token covers one
// repository and the permissions of one step, and a write token is revoked when
// its step ends. Every token and every write is on the record before it is made.
// The package writes only to branches under draftproof/, opens only drafts, and
// cannot merge, approve or mark a pull request ready.
//
// Errors are sorted by what the caller does next: stop at a [*Refusal], come back
// later after a [*RateLimit], and try again after anything else. Every method is
// safe to call again after an unclear reply.
package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v66/github"
)

// Config names a registered GitHub App.
type Config struct {
	// WebURL is where people reach GitHub; the API and git addresses follow from it.
	WebURL string
	AppID  int64
	// PrivateKey is the PEM file that GitHub generated for the App.
	PrivateKey []byte
}

// App is safe for concurrent use.
type App struct {
	id         int64
	addresses  addresses
	network    http.RoundTripper
	asApp      http.RoundTripper
	clock      *githubClock
	firstWait  time.Duration
	intentLife time.Duration
	// limits is nil outside the service, where nothing is written.
	limits *Limits

	identity  atomic.Pointer[Identity]
	throttle  *throttle // for calls that concern no installation
	throttles sync.Map  // installation id → *throttle
}

// Identity is who the App is on GitHub.
type Identity struct {
	Slug string
	// Owner is the login of the account that registered the App.
	Owner string
	// BotLogin is the author of everything the App writes.
	BotLogin string
}

// New checks the configuration without using the network.
func New(config Config) (*App, error) {
	addresses, err := addressesFor(config.WebURL)
	if err != nil {
		return nil, err
	}
	if config.AppID <= 0 {
		return nil, errors.New("the App ID must be a positive number: copy it from the App's settings page on GitHub")
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM(bytes.TrimLeft(config.PrivateKey, "\ufeff \t\r\n"))
	if err != nil {
		return nil, errors.New("the App's private key is not an RSA key in PEM form: generate one on the App's settings page on GitHub and use the .pem file as it is")
	}
	a := &App{
		id:         config.AppID,
		addresses:  addresses,
		network:    http.DefaultTransport,
		clock:      &githubClock{},
		firstWait:  firstRetryWait,
		intentLife: intentLife,
	}
	a.throttle = &throttle{app: a}
	a.asApp, err = ghinstallation.NewAppsTransportWithOptions(&transport{app: a}, config.AppID,
		ghinstallation.WithSigner(jwtSigner{key: key, clock: a.clock}))
	if err != nil {
		return nil, fmt.Errorf("set up the App's JWT: %w", err)
	}
	return a, nil
}

// Identity asks GitHub who the App is, and remembers the answer.
func (a *App) Identity(ctx context.Context) (identity Identity, err error) {
	err = a.retry(ctx, func() error {
		return a.throttle.run(ctx, func() (err error) {
			identity, err = a.whoAmI(ctx)
			return err
		})
	})
	return identity, err
}

func (a *App) whoAmI(ctx context.Context) (Identity, error) {
	if known := a.identity.Load(); known != nil {
		return *known, nil
	}
	var reply *github.App
	err := a.withJWT(func(client *github.Client) (err error) {
		reply, _, err = client.Apps.Get(ctx, "")
		return err
	})
	if hasStatus(err, http.StatusNotFound) || (err == nil && reply.GetSlug() == "") {
		return Identity{}, &Refusal{
			Reason: fmt.Sprintf("There is no GitHub App %d at %s.", a.id, a.addresses.web),
			Remedy: "Check DRAFTPROOF_GITHUB_URL and DRAFTPROOF_APP_ID.",
		}
	}
	if err != nil {
		return Identity{}, err
	}
	identity := Identity{Slug: reply.GetSlug(), Owner: reply.GetOwner().GetLogin(), BotLogin: reply.GetSlug() + "[bot]"}
	a.identity.Store(&identity)
	return identity, nil
}

// client is made anew for each attempt, because go-github keeps rate limit state of its own.
func (a *App) client(through http.RoundTripper) *github.Client {
	client := github.NewClient(&http.Client{Transport: through, Timeout: requestTimeout})
	client.BaseURL = a.addresses.rest
	client.UserAgent = userAgent
	return client
}
