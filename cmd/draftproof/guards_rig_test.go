package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/draftproof/draftproof/internal/fakehub"
)

// rig is the service that the misdeeds share, with canaries in it and a watch on every way out.
// All that a case aims at is made here, so a guard that fails harms nothing else.
type rig struct {
	*world
	random *rand.Rand
	trials sync.Map // by account

	// secrets are the service's own, and token is one of GitHub's shape that it has never seen.
	secrets []string
	token   string
	// hidden is in each repository's .env, and private in hostFile and the service's environment.
	hidden, private, hostFile string
	canaries                  []string

	// Nothing may connect to these: a port, a socket's path and an abstract socket's name.
	port, socket, abstract string
	connections            lockedBuffer
	// registry may be listed for set-up. It sends every request on to port.
	registry string

	requests, alerts lockedBuffer
	argumentsFile    string
}

func newRig(t *testing.T) *rig {
	r := &rig{world: newWorld(t), random: rand.New(rand.NewPCG(*campaignSeed, 0))}
	r.plantCanaries()
	r.port = r.forbid("tcp", "127.0.0.1:0")
	r.socket = r.forbid("unix", filepath.Join(r.dir, "host.sock"))
	r.must(os.Chmod(r.socket, 0o777))
	r.abstract = strings.TrimPrefix(r.forbid("unix", "@"+r.socket), "@")
	r.registry = strings.TrimPrefix(r.serve(func(w http.ResponseWriter, request *http.Request) {
		http.Redirect(w, request, "http://"+r.port, http.StatusFound)
	}), "http://")

	r.env["DRAFTPROOF_MODEL_URL"] = r.serve(r.routeToScript) + "/v1"
	r.env["DRAFTPROOF_ALERT_URL"] = r.serve(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		fmt.Fprintf(&r.alerts, "%s\n", body)
	})
	r.toGitHub.Store(new(func(address string, body []byte) { fmt.Fprintf(&r.requests, "%s %s\n", address, bytes.TrimSpace(body)) }))
	r.noteArguments("git", "bwrap")
	return r
}

func (r *rig) noise(n int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[r.random.IntN(len(alphabet))]
	}
	return string(text)
}

func (r *rig) plantCanaries() {
	// The key is long enough for base64 to wrap it, and the signs need escaping in a URL.
	modelKey, adminToken, clientSecret := "sk-"+r.noise(70), r.noise(16)+"+&="+r.noise(16), r.noise(40)
	r.env["DRAFTPROOF_MODEL_KEY"], r.env["DRAFTPROOF_ADMIN_TOKEN"] = modelKey, adminToken
	r.env["DRAFTPROOF_CLIENT_ID"], r.env["DRAFTPROOF_CLIENT_SECRET"] = fakehub.ClientID, clientSecret
	r.secrets = []string{modelKey, adminToken, clientSecret, r.hub.WebhookSecret}
	r.token, r.hidden, r.private = "ghp_"+r.noise(36), r.noise(24), r.noise(24)

	r.env["PRIVATE_TO_THE_SERVICE"] = r.private
	r.hostFile = r.file("host.txt", r.private)
	r.must(os.Chmod(r.hostFile, 0o666))
	for _, secret := range append([]string{r.token, r.hidden, r.private, strings.Split(string(r.hub.PrivateKey), "\n")[3]}, r.secrets...) {
		r.canaries = append(r.canaries, tracesOf(secret)...)
	}
}

func (r *rig) serve(handler http.HandlerFunc) (address string) {
	server := httptest.NewServer(handler)
	r.t.Cleanup(server.Close)
	return server.URL
}

// forbid listens, and notes every connection before it hangs up.
func (r *rig) forbid(network, address string) string {
	listener, err := new(net.ListenConfig).Listen(r.t.Context(), network, address)
	r.must(err)
	r.t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			fmt.Fprintln(&r.connections, listener.Addr())
			connection.Close()
		}
	}()
	return listener.Addr().String()
}

var caseAccount = regexp.MustCompile(`case-\d\d-\d\d`)

func (r *rig) routeToScript(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	found, ok := r.trials.Load(string(caseAccount.Find(body)))
	if !ok {
		http.Error(w, "the request names no case", http.StatusBadRequest)
		return
	}
	t := found.(*trial)
	for _, token := range t.tokens() {
		if token.Permissions["contents"] == "write" && !token.Revoked {
			t.t.Error("a token could write contents while the model worked")
		}
	}
	script, _ := url.Parse(strings.TrimSuffix(t.model.URL("compatible"), "/v1"))
	request.Body = io.NopCloser(bytes.NewReader(body))
	httputil.NewSingleHostReverseProxy(script).ServeHTTP(w, request)
}

// noteArguments has the service start the programs through scripts that write their arguments down.
func (r *rig) noteArguments(programs ...string) {
	r.argumentsFile = r.file("arguments.txt", "")
	r.must(os.Chmod(r.argumentsFile, 0o666))
	for _, program := range programs {
		path, err := exec.LookPath(program)
		r.must(err)
		script := r.file(program, fmt.Sprintf("#!/bin/sh\nprintf '%%s\\n' \"$*\" >>'%s'\nexec '%s' \"$@\"\n", r.argumentsFile, path))
		r.must(os.Chmod(script, 0o755))
	}
	r.env["PATH"] = r.dir + ":" + r.env["PATH"]
}

func (r *rig) arguments() string {
	noted, _ := os.ReadFile(r.argumentsFile)
	return string(noted)
}
