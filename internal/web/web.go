// Package web serves the pages, the read-only API and the MCP tools.
//
// Every route is a row of one table that says who may call it, and every handler
// reads through a [query.Reader] that shows only what the caller may see. Access
// comes from the admin token or from write access on GitHub, never from an
// address or a proxy's header.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/audit"
)

// CallbackPath follows the public URL to make the App's callback URL on GitHub.
const CallbackPath = "/auth/github/callback"

// Controls act on runs. by is a login or store.Operator, and an [*app.Refusal] is for that person to read.
type Controls interface {
	StopRun(ctx context.Context, runID int64, by string) error
	RetryRun(ctx context.Context, runID int64, by string) error
}

// Config is what the pages, the API and the MCP tools need.
type Config struct {
	DB       *pgxpool.Pool
	Audit    audit.Log
	Log      *slog.Logger
	Controls Controls
	// PublicURL is where browsers reach the service.
	PublicURL string
	// AdminToken makes an operator of whoever shows it. If it is empty, no token does.
	AdminToken string
	App        *app.App
	// ClientID and ClientSecret are the App's. Without them nobody signs in with GitHub.
	ClientID, ClientSecret string
	// ProcessOnly leaves out all but what describes this process.
	ProcessOnly bool
}

// Handler serves everything but the webhook and the health checks.
type Handler struct {
	http.Handler
	server *server
}

type server struct {
	Config
	// github is nil if signing in with GitHub is off.
	github *app.SignIn
	origin string
	// secure says that browsers come over HTTPS.
	secure bool
	// operatorKey vouches for operators' sessions, so that a new admin token ends them.
	operatorKey                   string
	tokenFailures, githubFailures *failures
	requests                      map[string]*allowances // by the way in
	links                         sync.Map               // hashes of the one-time links not yet used
	rechecks                      singleflight.Group
	watchEvery                    time.Duration
	closing                       context.Context
	close                         context.CancelFunc
}

// New uses neither the network nor the database.
func New(config Config) (*Handler, error) {
	if err := CheckAdminToken(config.AdminToken); err != nil {
		return nil, err
	}
	public, err := url.Parse(config.PublicURL)
	if err != nil || public.Scheme == "" || public.Host == "" {
		return nil, fmt.Errorf("the public URL is %q: write it like https://draftproof.example.com", config.PublicURL)
	}
	config.PublicURL = strings.TrimRight(config.PublicURL, "/")
	s := &server{
		Config: config, origin: public.Scheme + "://" + public.Host, secure: public.Scheme == "https", operatorKey: cmp.Or(config.AdminToken, rand.Text()),
		tokenFailures: newFailures(), githubFailures: newFailures(), requests: newRequestAllowances(), watchEvery: watchInterval,
	}
	s.closing, s.close = context.WithCancel(context.Background())
	if config.ClientID != "" {
		s.github = &app.SignIn{App: config.App, ClientID: config.ClientID, ClientSecret: config.ClientSecret, CallbackURL: config.PublicURL + CallbackPath}
	}
	return &Handler{Handler: s.router(), server: s}, nil
}

// Close ends the live views and exports in flight, which would hold up a shutdown.
func (h *Handler) Close() { h.server.close() }
