package workspace

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const token = "token-of-this-test"

var encodedToken = base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))

// handler serves the origin over HTTP to those who hold the token.
func (o *origin) handler() http.Handler {
	program, err := exec.LookPath("git")
	check(o.t, err)
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + o.dir, "GIT_HTTP_EXPORT_ALL=1"}}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Basic "+encodedToken {
			http.Error(w, "no token", http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	})
}

func remote(url string) Source {
	return Source{Key: "1", URL: url, Token: func(context.Context) (string, error) { return token, nil }}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func holdsToken(text string) bool {
	return strings.Contains(text, token) || strings.Contains(text, encodedToken)
}

func TestTokenIsOnlyInTheRequestHeader(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	commit, backend := o.commit(tree{"a": file("1")}), o.handler()
	var fetches atomic.Int32
	src := remote(serve(t, func(w http.ResponseWriter, r *http.Request) {
		processes, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, path := range processes {
			if arguments, _ := os.ReadFile(path); strings.Contains(string(arguments), r.Host) {
				fetches.Add(1)
				if holdsToken(string(arguments)) {
					t.Errorf("the token is in %q", arguments)
				}
			}
		}
		backend.ServeHTTP(w, r)
	}))
	checkOut(t, s, src, commit)
	if fetches.Load() == 0 {
		t.Error("git's arguments were never seen")
	}
	for path, stored := range onDisk(t, s.dir) {
		if holdsToken(stored.content) {
			t.Errorf("the token is in %s", path)
		}
	}

	noToken := errors.New("no token today")
	src.Token = func(context.Context) (string, error) { return "", noToken }
	checkOut(t, s, src, commit)
	if _, err := s.Checkout(t.Context(), src, o.commit(tree{})); !errors.Is(err, noToken) {
		t.Errorf("got %v, want the token's error", err)
	}
}

func TestEchoedTokenStaysOutOfErrors(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "refused "+token+" in "+r.Header.Get("Authorization"), http.StatusForbidden)
	})
	_, err := newStore(t).Checkout(t.Context(), remote(url), strings.Repeat("2", 40))
	wantError(t, err, "refused [redacted] in Basic [redacted]")
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("git followed the redirect") })
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere+r.URL.RequestURI(), http.StatusMovedPermanently)
	})
	_, err := newStore(t).Checkout(t.Context(), remote(url), strings.Repeat("2", 40))
	wantError(t, err, "301")
}

func TestFetchUsesTheServicesAuthorityAndProxy(t *testing.T) {
	o := newOrigin(t)
	commit := o.commit(tree{"a": file("1")})
	server := httptest.NewTLSServer(o.handler())
	defer server.Close()
	_, err := newStore(t).Checkout(t.Context(), remote(server.URL), commit)
	wantError(t, err, "certificate")

	authority := filepath.Join(tempDir(t), "ca.pem")
	check(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	t.Setenv("GIT_SSL_CAINFO", "")
	t.Setenv("SSL_CERT_FILE", authority)
	checkOut(t, newStore(t), remote(server.URL), commit)

	proxy := serve(t, o.handler().ServeHTTP)
	t.Setenv("HTTP_PROXY", proxy)
	t.Setenv("http_proxy", proxy)
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")
	checkOut(t, newStore(t), remote("http://git.invalid"), commit)
}

func TestCancelledFetchIsStartedAgain(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	files := tree{"a": file("1")}
	commit := o.commit(files)
	ctx, cancel := context.WithCancel(t.Context())
	stalled := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := s.Checkout(ctx, remote(stalled), commit); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantTree(t, onDisk(t, checkOut(t, s, o.source(), commit).Dir), files)
}

func TestFetchKilledBeforeItsLastStepsIsRepeated(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	commit := o.commit(tree{"a": file("1")})
	c := checkOut(t, s, o.source(), commit)
	check(t, c.Close())
	ref, partial := filepath.Join(c.mirror.path, commitRef(commit)), filepath.Join(c.mirror.path, "objects/pack/tmp_pack_1")
	check(t, errors.Join(
		os.Rename(ref, ref+".lock"), os.WriteFile(partial, nil, 0o600), os.WriteFile(filepath.Join(c.mirror.path, "shallow.lock"), nil, 0o600),
	))

	checkOut(t, s, o.source(), commit)
	if _, err := os.Stat(partial); err == nil || !hasCommit(c.mirror.path, commit) {
		t.Error("the unfinished fetch was left as it was")
	}
}

func TestFetchIsShallowAndBounded(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	s.limits.bytes = 100_000
	noise := make([]byte, 1<<20)
	rand.Read(noise)
	large := o.commit(tree{"a": file(string(noise))})
	_, err := s.Checkout(t.Context(), remote(serve(t, o.handler().ServeHTTP)), large)
	wantRefusal(t, err, "download is larger")

	small := tree{"a": file("1")}
	wantTree(t, onDisk(t, checkOut(t, s, o.source(), o.git("", "commit-tree", "-m", "Shrink", "-p", large, o.tree(small))).Dir), small)
}

func TestFullMirrorStartsOver(t *testing.T) {
	o, s := newOrigin(t), newStore(t)
	withNone := s.FetchesLittle(o.source().Key)
	c := checkOut(t, s, o.source(), o.commit(tree{"a": file("1")}))
	check(t, c.Close())
	withOne := s.FetchesLittle(c.key)
	for i := range maxMirrorCommits {
		check(t, os.WriteFile(filepath.Join(c.mirror.path, commitRef(fmt.Sprint(i))), []byte(c.Commit+"\n"), 0o600))
	}
	if whenFull := s.FetchesLittle(c.key); withNone || !withOne || whenFull {
		t.Errorf("a fetch is little with no mirror: %t; with one commit: %t; when full: %t", withNone, withOne, whenFull)
	}
	next := tree{"a": file("2")}
	wantTree(t, onDisk(t, checkOut(t, s, o.source(), o.commit(next)).Dir), next)
	if hasCommit(c.mirror.path, c.Commit) {
		t.Error("the mirror kept its old commits")
	}
}
