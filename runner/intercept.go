//go:build linux

package runner

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
)

// private is what a proxy needs to stand between a sandbox and the registries that want a credential.
type private struct {
	registries []prefixed
	inward     *tls.Config
	transports map[destination]*http.Transport
}

// admit makes the proxy answer for the registries' hosts itself. It checks their certificates
// against trusted, and returns the authority that the sandbox must trust in their place.
func (p *proxy) admit(registries []prefixed, trusted []byte) (authority []byte, err error) {
	if len(registries) == 0 {
		return nil, nil
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(trusted)
	p.private = private{registries: registries, transports: map[destination]*http.Transport{}}
	var hosts []string
	for _, r := range registries {
		route, err := p.route(p.ctx, r.scheme, r.at)
		if err != nil {
			return nil, err
		}
		transport := route.transport()
		transport.TLSClientConfig, transport.TLSHandshakeTimeout = &tls.Config{RootCAs: roots}, dialTimeout
		// Replies are unpacked here, or an echo of the credential could not be found in them.
		transport.DisableKeepAlives, transport.DisableCompression, transport.MaxIdleConnsPerHost = false, false, maxConnections
		context.AfterFunc(p.ctx, transport.CloseIdleConnections)
		p.private.transports[r.at], hosts = transport, append(hosts, r.at.host)
	}
	p.private.inward, authority, err = throwAwayAuthority(hosts)
	return authority, err
}

// schemeAt is empty where there is no private registry.
func (p private) schemeAt(to destination) string {
	if i := slices.IndexFunc(p.registries, func(r prefixed) bool { return r.at == to }); i >= 0 {
		return p.registries[i].scheme
	}
	return ""
}

func (p *proxy) interceptTunnel(w http.ResponseWriter, to destination) {
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	if _, err := io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n"); err == nil {
		p.intercept(readAhead{client, io.MultiReader(io.LimitReader(buffered, int64(buffered.Reader.Buffered())), client)}, to)
	}
}

// intercept answers a connection that is meant for a private registry's host, until it ends.
func (p *proxy) intercept(client net.Conn, to destination) {
	defer context.AfterFunc(p.ctx, func() { client.Close() })()
	scheme, conn := p.private.schemeAt(to), client
	if scheme == "https" {
		conn = tls.Server(client, p.private.inward)
	}
	ended := make(chan struct{})
	end := sync.OnceFunc(func() { close(ended) })
	server := p.server(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { p.relayPrivate(w, r, scheme, to) }))
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed || state == http.StateHijacked {
			end()
		}
	}
	_ = server.Serve(&oneConnection{Conn: conn}) // It returns once the connection is accepted.
	<-ended
}

// relayPrivate carries a request to where the connection was meant to go, whatever host the request names.
func (p *proxy) relayPrivate(w http.ResponseWriter, r *http.Request, scheme string, to destination) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.URL.User, r.URL.Opaque, r.Host = scheme, to.address(), nil, "", to.address()
	if scheme == "https" && to.port == 443 || scheme == "http" && to.port == 80 {
		r.Host = r.Host[:strings.LastIndex(r.Host, ":")]
	}
	transport := p.private.transports[to]
	if i := slices.IndexFunc(p.private.registries, func(g prefixed) bool { return g.holds(scheme, to, r.URL) }); i >= 0 {
		p.readRegistry(w, r, p.private.registries[i], transport)
		return
	}
	(&httputil.ReverseProxy{
		Rewrite:      func(request *httputil.ProxyRequest) { request.Out.URL.RawQuery = request.In.URL.RawQuery },
		Transport:    transport,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { p.fail(w, to, err) },
		ErrorLog:     silent(),
	}).ServeHTTP(w, r)
}

// readAhead is a connection of which some has been read already.
type readAhead struct {
	net.Conn
	from io.Reader
}

func (c readAhead) Read(p []byte) (int, error) { return c.from.Read(p) }

// oneConnection is a listener that accepts once.
type oneConnection struct {
	net.Conn
	accepted bool
}

func (l *oneConnection) Accept() (net.Conn, error) {
	if l.accepted {
		return nil, net.ErrClosed
	}
	l.accepted = true
	return l.Conn, nil
}

func (l *oneConnection) Addr() net.Addr { return l.LocalAddr() }
func (l *oneConnection) Close() error   { return nil }
