package runner

import (
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const registryToken = "first-token-0123456789"

// guarded is a registry that notes the credential of each request.
type guarded struct {
	*httptest.Server
	mu   sync.Mutex
	seen []string
}

func newGuarded(t *testing.T, secure bool, answer http.HandlerFunc) *guarded {
	g := &guarded{}
	g.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		g.seen = append(g.seen, strings.TrimSpace(r.Method+" "+r.RequestURI+" "+r.Header.Get("Authorization")))
		g.mu.Unlock()
		if answer != nil {
			answer(w, r)
		}
	}))
	if g.Config.ErrorLog = silent(); secure {
		g.StartTLS()
	} else {
		g.Start()
	}
	t.Cleanup(g.Close)
	return g
}

func (g *guarded) requests() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer func() { g.seen = nil }()
	return strings.Join(g.seen, "\n")
}

func tokenFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "token")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// throughProxy returns a client that goes as a sandbox would, trusting only the throw-away authority.
func throughProxy(t *testing.T, config Egress) (*http.Client, *proxy) {
	e, err := startEgress(config, func(*url.URL) (*url.URL, error) { return nil, nil })
	must(t, err)
	t.Cleanup(func() { e.stop() })
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	e.proxy.serve(listener)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(e.certificates[max(strings.LastIndex(string(e.certificates), "-----BEGIN"), 0):])
	return &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: listener.Addr().String()}), TLSClientConfig: &tls.Config{RootCAs: roots},
	}}, e.proxy
}

// ask returns the status, and the headers and body as text. The pairs are headers to send.
func ask(t *testing.T, client *http.Client, method, address string, pairs ...string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	must(t, err)
	for i := 0; i < len(pairs); i += 2 {
		request.Header.Set(pairs[i], pairs[i+1])
	}
	request.Host = request.Header.Get("Host")
	reply, err := client.Do(request)
	must(t, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	must(t, err)
	return reply.StatusCode, fmt.Sprint(reply.Header, string(body))
}

func egressTo(t *testing.T, g *guarded, file string) Egress {
	config := Egress{Registries: []Registry{{URL: g.URL + "/npm", TokenFile: file}}}
	if g.TLS != nil {
		config.CAFile = caFile(t, g.Server)
	}
	return config
}

func TestCredentialGoesOnlyWithReadsUnderThePrefix(t *testing.T) {
	for _, secure := range []bool{false, true} {
		other := newGuarded(t, false, nil)
		g := newGuarded(t, secure, func(w http.ResponseWriter, r *http.Request) {
			if to := r.URL.Query().Get("to"); to != "" {
				http.Redirect(w, r, to, http.StatusFound)
			}
		})
		config := egressTo(t, g, tokenFile(t, registryToken))
		config.Hosts = []string{hostOf(other.Server)}
		client, _ := throughProxy(t, config)
		const with = " Bearer " + registryToken
		for _, c := range []struct {
			method, path string
			status       int
			seen         string
		}{
			{"GET", "/npm/@a%2fb?c=d", 200, "GET /npm/@a%2fb?c=d" + with},
			{"HEAD", "/npm", 200, "HEAD /npm" + with},
			{"GET", "/npm-other/a", 200, "GET /npm-other/a"},
			{"POST", "/other", 200, "POST /other"},
			{"GET", "/npm/a?to=/files", 200, "GET /npm/a?to=/files" + with + "\nGET /files"},
			{"GET", "/npm/a?to=" + other.URL + "/npm/a", 200, "GET /npm/a?to=" + other.URL + "/npm/a" + with},
			{"PUT", "/npm/a", 405, ""},
			{"POST", "/npm/a", 405, ""},
			{"DELETE", "/npm/a", 405, ""},
			{"GET", "/npm/../admin", 400, ""},
			{"GET", "/npm/%2e%2e%2Fadmin", 400, ""},
			{"GET", "/npm/%252e%252e/admin", 400, ""},
			{"GET", "/npm/..;/admin", 400, ""},
			{"GET", "/npm/a%5c..%5c..%5cadmin", 400, ""},
		} {
			status, _ := ask(t, client, c.method, g.URL+c.path)
			wantEqual(t, fmt.Sprint(c.path, status, g.requests()), fmt.Sprint(c.path, c.status, c.seen))
		}
		wantEqual(t, other.requests(), "GET /npm/a")
	}
}

func TestHeadersCannotTurnAReadIntoSomethingElse(t *testing.T) {
	g := newGuarded(t, true, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<", r.Host, r.Header.Get("X-Http-Method-Override"), r.Header.Get("Range"), " ", r.Header.Get("Accept"), ">")
	})
	client, _ := throughProxy(t, egressTo(t, g, tokenFile(t, registryToken)))
	_, page := ask(t, client, "GET", g.URL+"/npm/a", "Host", "other.test", "X-Http-Method-Override", "DELETE", "Range", "bytes=0-3", "Accept", "text/plain")
	_, echoed, _ := strings.Cut(page, "<")
	wantEqual(t, echoed, hostOf(g.Server)+" text/plain>")
}

func TestAnEchoedCredentialIsMasked(t *testing.T) {
	g := newGuarded(t, true, func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		echo := r.Header.Get("Authorization") + " " + password
		w.Header().Set("Etag", echo)
		w.Header().Set("Set-Cookie", "session=granted")
		switch r.URL.Path {
		case "/npm/gzip":
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			fmt.Fprint(packed, echo)
			packed.Close()
		case "/npm/other":
			w.Header().Set("Content-Encoding", "br")
			fmt.Fprint(w, "granted")
		case "/npm/malformed":
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprint(conn, password+"\r\n\r\n")
			conn.Close()
		default:
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, echo)
		}
	})
	config := egressTo(t, g, tokenFile(t, registryToken))
	config.Registries[0].Basic, config.Registries[0].Username = true, "robot"
	client, p := throughProxy(t, config)
	for path, want := range map[string]string{"plain": "Basic ****", "gzip": "Basic ****", "other": "encoding", "malformed": "cannot be reached"} {
		_, page := ask(t, client, "GET", g.URL+"/npm/"+path, "Accept-Encoding", "gzip")
		page += fmt.Sprint(p.registryFaults())
		for _, secret := range []string{registryToken, base64.StdEncoding.EncodeToString([]byte("robot:" + registryToken)), "granted"} {
			if strings.Contains(page, secret) || !strings.Contains(page, want) {
				t.Errorf("%s gave %s", path, page)
			}
		}
	}
}

func TestTokenFileIsReadAsSavedAndAnew(t *testing.T) {
	g, file := newGuarded(t, false, nil), tokenFile(t, "")
	client, _ := throughProxy(t, egressTo(t, g, file))
	for content, want := range map[string]string{
		"\uFEFF token-one \r\n\r\n": "Bearer token-one", "bearer token-two\n": "Bearer token-two",
		"\xff\xfet\x00o\x00k\x00e\x00n\x00-\x001\x006\x00\r\x00\n\x00": "Bearer token-16",
		"\n": "at least 8", "token-one\ntoken-two": "one line", strings.Repeat("x", maxTokenBytes+1): "16 KiB",
	} {
		must(t, os.WriteFile(file, []byte(content), 0o600))
		if _, page := ask(t, client, "GET", g.URL+"/npm/a"); !strings.Contains(page+g.requests(), want) {
			t.Errorf("%.40q gave %s", content, page)
		}
	}
	must(t, os.Remove(file))
	_, page := ask(t, client, "GET", g.URL+"/npm/a")
	wantEqual(t, strings.Contains(page, "cannot be read: no such file") && !strings.Contains(page, file), true)
}

func TestCredentialGoesToNoUntrustedServer(t *testing.T) {
	g := newGuarded(t, true, nil)
	config := egressTo(t, g, tokenFile(t, registryToken))
	config.CAFile = ""
	client, _ := throughProxy(t, config)
	for _, address := range []string{g.URL, "http://" + hostOf(g.Server)} {
		status, _ := ask(t, client, "GET", address+"/npm/a")
		wantEqual(t, status >= 400 && g.requests() == "", true)
	}
}

func TestSandboxReadsARegistryWithoutTheToken(t *testing.T) {
	r := newRunner(t)
	for _, secure := range []bool{false, true} {
		g := newGuarded(t, secure, nil)
		c := play(t, "get", g.URL+"/npm/a")
		c.Argv = append([]string{"sh", "-c", `env | cat - /etc/ca-bundle.pem | grep -e first-token -e PRIVATE; exec "$@"`, "sh"}, c.Argv...)
		c.Egress = new(egressTo(t, g, tokenFile(t, registryToken)))
		wantEqual(t, succeed(t, r, c), "200")
		wantEqual(t, g.requests(), "GET /npm/a Bearer "+registryToken)
	}
}

func TestTokenFileInAMountedFolderIsExposed(t *testing.T) {
	tools, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	token := filepath.Join(tools, "token")
	wantEqual(t, os.WriteFile(token, []byte(registryToken), 0o600), nil)
	wantEqual(t, os.Symlink(token, link), nil)
	for file, want := range map[string]bool{token: true, link: true, "/usr/local/etc/token": true, tools + "-private/token": false} {
		if got := (Registry{TokenFile: file}).IsExposed([]string{"", tools}); got != want {
			t.Errorf("%s: exposed is %t", file, got)
		}
	}
}
