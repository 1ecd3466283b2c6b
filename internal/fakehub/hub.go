// Package fakehub is a local GitHub for tests and the demo: one App, its
// installations, and repositories that are real bare git repositories. It
// listens on loopback with the addresses of an Enterprise Server, and refuses
// what GitHub refuses: a bad JWT, a token that is expired, revoked or too
// narrow, a write to an archived repository, a branch that breaks a ruleset.
//
// It shares no code with the client, so the two cannot agree on a mistake.
package fakehub

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// The App's name, and the login under which it comments and commits.
const (
	AppSlug  = "draftproof"
	BotLogin = AppSlug + "[bot]"
)

const appID = 4242

// Config says where a hub keeps its repositories and who watches it.
type Config struct {
	Dir string
	// Owner is the account that owns the App; "octo-org" by default.
	Owner string
	// Observe sees every REST and GraphQL exchange before the client gets the
	// reply. A dropped connection has status 0.
	Observe func(r *http.Request, requestBody []byte, status int, header http.Header, responseBody []byte)
}

// Hub is a running GitHub. It and everything it returns are safe for concurrent use.
type Hub struct {
	URL   string
	AppID int64
	// PrivateKey is PKCS#1 PEM. The hubs of one process share it.
	PrivateKey    []byte
	WebhookSecret string

	config    Config
	gitPath   string
	publicKey *rsa.PublicKey
	routes    []route
	server    *http.Server
	logServer *http.Server
	logURL    string
	webhooks  *http.Transport

	// mu guards the fields below and the state of every Repo and Issue.
	mu            sync.Mutex
	closed        bool
	changed       chan struct{}
	clock         time.Time
	lastID        int64
	namedIDs      map[string]int64
	installations []*installation
	reposByID     map[int64]*Repo
	reposByName   map[string]*Repo // lower case, former names included
	tokens        []*token
	tokensByValue map[string]*token
	oauth         oauth
	registrations registrations
	logLinks      map[string]logLink    // by path
	attachments   map[string]attachment // by id
	faults        []*Fault
	spoil         func(Request) *Fault
	requests      []Request
	courier       func(Delivery, func() int)
	webhookURL    string
	outbox        []Delivery
	deliveries    []Delivery
	attempts      []attempt
	hookless      bool
	quota         quota
	lag           time.Duration
}

// Making a key takes longer than most tests do.
var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// Start serves a new, empty hub until Close.
func Start(config Config) (*Hub, error) {
	if config.Dir == "" {
		return nil, errors.New("the local GitHub needs a folder for its repositories: set Config.Dir")
	}
	config.Owner = cmp.Or(config.Owner, "octo-org")
	var err error
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(config.Dir, 0o755); err != nil {
		return nil, err
	}
	gitPath, err := exec.LookPath("git")
	if err != nil {
		return nil, fmt.Errorf("the local GitHub needs git, so install it: %w", err)
	}
	key, err := appKey()
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	logListener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	h := &Hub{
		URL:           "http://" + listener.Addr().String(),
		AppID:         appID,
		PrivateKey:    pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		WebhookSecret: rand.Text(),
		config:        config,
		logURL:        "http://" + logListener.Addr().String(),
		logLinks:      map[string]logLink{},
		attachments:   map[string]attachment{},
		gitPath:       gitPath,
		publicKey:     &key.PublicKey,
		routes:        routes(),
		webhooks:      &http.Transport{DisableKeepAlives: true},
		changed:       make(chan struct{}),
		lastID:        1 << 32, // past 32 bits, as GitHub's ids are
		tokensByValue: map[string]*token{},
		namedIDs:      map[string]int64{},
		oauth:         oauth{codes: map[string]consent{}},
		reposByID:     map[int64]*Repo{},
		reposByName:   map[string]*Repo{},
	}
	h.server = &http.Server{Handler: http.HandlerFunc(h.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = h.server.Serve(listener) }() // ends with ErrServerClosed
	h.logServer = &http.Server{Handler: http.HandlerFunc(h.serveLog), ReadHeaderTimeout: time.Minute}
	go func() { _ = h.logServer.Serve(logListener) }()
	return h, nil
}

// Close stops serving. It does not wait for a blocked Hook, whose request then has no effect.
func (h *Hub) Close() {
	h.locked(func() { h.closed = true })
	_ = h.server.Close()
	_ = h.logServer.Close()
}

// Changed is closed at the next change of state, a finished request or
// delivery included. Take it before looking at the state, then wait on it.
func (h *Hub) Changed() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.changed
}

// Request is one answered request. Status is 0 if the connection was dropped.
type Request struct {
	Method, Path string
	// Operation is the OpenAPI operationId, OperationGraphQL or OperationFetch.
	Operation string
	Status    int
	// Token is the installation token or the JWT that came with it.
	Token string
	// Write marks a REST write or a GraphQL mutation, refused or not. Minting and revoking a token are neither.
	Write bool
	// Body is kept for writes only.
	Body string
	// RepositoryID is 0 unless the token covers just one repository.
	RepositoryID int64
	Arrived      time.Time
	// Served means that it was carried out with success, whatever the client was told.
	Served bool
}

// Requests lists the requests in the order in which they were answered.
func (h *Hub) Requests() []Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.requests)
}
