// Package setup is the page that creates the GitHub App, and the settings that it stores.
//
// In the order of a visit: link.go lets one browser in; form.go checks the answers and the
// model, and sends the browser to GitHub with a manifest; finish.go stores the App that
// comes back. The service then takes over the address, and of all this only [Installed] stays.
package setup

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/llm"
)

const (
	formPath    = "/setup"
	createdPath = "/setup/created"
	// InstalledPath is where GitHub sends a person who has installed the App.
	InstalledPath = "/setup/installed"
)

// Config is what the page needs.
type Config struct {
	DataDir string
	// Address is where the service expects browsers, unless the form names a public URL.
	Address string
	// Given holds the answers that the settings fix already. Of the model's key, it matters only whether there is one.
	Given Answers
	// Connect makes the client that the service would use if this model were stored.
	Connect func(Model) (llm.Model, error)
	// WebhookPath and CallbackPath are the service's routes that GitHub must know.
	WebhookPath, CallbackPath string
	// Static serves /static/.
	Static http.Handler
	Log    *slog.Logger
}

// Server serves the set-up page until it has stored an App.
type Server struct {
	http.Handler
	config Config
	token  string
	done   chan struct{}

	mu sync.Mutex
	// browser is the cookie of the browser that used the link.
	browser string
	// unsaved keeps, by its code, an App that GitHub has handed over, in case storing it fails.
	unsaved map[string]app.Registration
}

// New fails if the data folder cannot be written, since GitHub tells an App's secrets only once.
func New(config Config) (*Server, error) {
	s := &Server{config: config, token: rand.Text(), done: make(chan struct{}), unsaved: map[string]app.Registration{}}
	// Writing it back is the test, and drops the key of a visit that was given up.
	if err := write(s.pendingFile(), s.pending()); err != nil {
		return nil, fmt.Errorf("DRAFTPROOF_DATA_DIR must be a folder that this user can write: %w", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /static/", config.Static)
	routes.HandleFunc("GET "+formPath, s.untilDone(s.enter))
	routes.HandleFunc("POST "+formPath, s.untilDone(s.submit))
	routes.HandleFunc("GET "+createdPath, s.untilDone(s.finish))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { needsLink.show(w, http.StatusServiceUnavailable) })
	s.Handler = http.NewCrossOriginProtection().Handler(routes)
	return s, nil
}

// Link lets in the first browser that opens it.
func (s *Server) Link() string {
	return strings.TrimRight(s.config.Address, "/") + formPath + "?token=" + s.token
}

// Done is closed once an App is stored.
func (s *Server) Done() <-chan struct{} { return s.done }

func (s *Server) isDone() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (s *Server) untilDone(handle http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.isDone() {
			http.NotFound(w, r)
			return
		}
		handle(w, r)
	}
}

// pendingFor is generous: GitHub's own hour starts only when the App is created.
const pendingFor = 24 * time.Hour

// pending is a browser that has left for GitHub. It is kept on disk, so that it can come back to a restarted service.
type pending struct {
	// Browser is the digest of its cookie. State alone would let whoever saw it on GitHub hand us an App of their own.
	Browser  string    `json:"browser"`
	State    string    `json:"state"`
	Expires  time.Time `json:"expires"`
	Settings Stored    `json:"settings"`
	Webhook  bool      `json:"webhook"`
}

func (s *Server) pendingFile() string { return filepath.Join(s.config.DataDir, "setup-pending.json") }

// pending is zero, which nobody can prove to be theirs, if there is none that can still be used.
func (s *Server) pending() (p pending) {
	if read(s.pendingFile(), &p) != nil || time.Now().After(p.Expires) {
		return pending{}
	}
	return p
}

func (s *Server) close() {
	if err := os.Remove(s.pendingFile()); err != nil {
		s.config.Log.Warn("cannot delete set-up's notes", "error", err)
	}
	close(s.done)
}
