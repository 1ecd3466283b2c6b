package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
	"github.com/draftproof/draftproof/internal/web"
)

type webFlags struct {
	AdminTokenFile   string `env:"DRAFTPROOF_ADMIN_TOKEN_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_ADMIN_TOKEN, which opens the pages, the API and MCP to operators."`
	ClientID         string `env:"DRAFTPROOF_CLIENT_ID" placeholder:"ID" help:"The App's client id, for signing in with GitHub."`
	ClientSecretFile string `env:"DRAFTPROOF_CLIENT_SECRET_FILE" placeholder:"FILE" help:"Holds DRAFTPROOF_CLIENT_SECRET, the App's client secret."`
}

// webSettings say how people sign in. With none, only the one-time link does.
type webSettings struct{ adminToken, clientID, clientSecret string }

func (f webFlags) resolve(stored app.Registration) (webSettings, error) {
	token, tokenErr := secret("DRAFTPROOF_ADMIN_TOKEN", f.AdminTokenFile)
	clientSecret, clientErr := secretOr("DRAFTPROOF_CLIENT_SECRET", f.ClientSecretFile, stored.ClientSecret)
	s := webSettings{adminToken: token, clientID: cmp.Or(strings.TrimSpace(f.ClientID), stored.ClientID), clientSecret: clientSecret}
	if clientErr == nil && (s.clientID == "") != (s.clientSecret == "") {
		clientErr = errors.New("DRAFTPROOF_CLIENT_ID and DRAFTPROOF_CLIENT_SECRET go together: set both from the App's settings page, or neither")
	}
	return s, errors.Join(tokenErr, web.CheckAdminToken(token), clientErr)
}

func (s *service) newWeb(given settings, github *app.App, record audit.Log) (*web.Handler, error) {
	return web.New(web.Config{
		DB: s.db.Pool, Audit: record, Log: s.log, Controls: s.workers, App: github,
		PublicURL:  given.address(s.listener.Addr().String()),
		AdminToken: given.web.adminToken, ClientID: given.web.clientID, ClientSecret: given.web.clientSecret,
		ProcessOnly: !given.role.takesRequests(),
	})
}

// offerOperatorLink is the way in for an operator who has set no token. A log is kept and read by others, so only a terminal gets it.
func (s *service) offerOperatorLink(given settings, out io.Writer) {
	if given.role.takesRequests() && given.web.adminToken == "" && isTerminal(out) {
		fmt.Fprintf(out, "\nTo open the pages as the operator, use this link. It works once; DRAFTPROOF_ADMIN_TOKEN works every time.\n\n    %s\n\n", s.web.OneTimeLink())
	}
}
