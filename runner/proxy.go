//go:build linux

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections  = 256 // on each listener; more wait their turn
	maxHeaderBytes  = 64 << 10
	maxRefusedHosts = 20
)

// proxy carries one sandbox's connections to the listed hosts.
type proxy struct {
	allowed  allowlist
	upstream func(*url.URL) (*url.URL, error)
	ctx      context.Context // ends every connection
	cancel   context.CancelFunc
	private  private

	mu      sync.Mutex
	refused []string
	faults  []string
}

func newProxy(allowed allowlist, upstream func(*url.URL) (*url.URL, error)) *proxy {
	ctx, cancel := context.WithCancel(context.Background())
	return &proxy{allowed: allowed, upstream: upstream, ctx: ctx, cancel: cancel}
}

// stop closes everything and returns the refused hosts.
func (p *proxy) stop() []string {
	p.cancel()
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(slices.Values(p.refused))
}

// silent keeps a sandbox from writing to the service's log.
func silent() *log.Logger { return log.New(io.Discard, "", 0) }

func (p *proxy) server(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return p.ctx },
		ReadHeaderTimeout: time.Minute,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          silent(),
	}
}

// serve speaks the HTTP proxy protocol on the listener until stop.
func (p *proxy) serve(listener net.Listener) {
	server := p.server(p)
	context.AfterFunc(p.ctx, func() { server.Close() })
	go server.Serve(netutil.LimitListener(listener, maxConnections)) //nolint:errcheck // it ends only by Close
}

// forward joins each connection on the listener to a loopback host outside, until stop.
func (p *proxy) forward(listener net.Listener, to destination) {
	listener = netutil.LimitListener(listener, maxConnections)
	context.AfterFunc(p.ctx, func() { listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				if p.private.schemeAt(to) != "" {
					p.intercept(client, to)
				} else if server, err := (route{to: to, grant: byName}).connect(p.ctx); err == nil {
					p.join(client, client, server)
				}
			}()
		}
	}()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	tunnel := r.Method == http.MethodConnect
	to, ok := parseDestination(r.URL.Host)
	if !ok || !tunnel && r.URL.Scheme != "http" {
		http.Error(w, "This proxy takes CONNECT host:port, or a request for an http:// URL.", http.StatusBadRequest)
		return
	}
	scheme, port := "http", uint16(80)
	if tunnel {
		scheme, port = "https", 443
	}
	to.port = cmp.Or(to.port, port)
	route, err := p.route(r.Context(), scheme, to)
	switch {
	case err != nil:
		p.fail(w, to, err)
	case tunnel && p.private.schemeAt(to) != "":
		p.interceptTunnel(w, to)
	case p.private.schemeAt(to) == scheme:
		p.relayPrivate(w, r, scheme, to)
	case tunnel:
		p.tunnel(w, route)
	default:
		p.relay(w, r, route)
	}
}

func (p *proxy) tunnel(w http.ResponseWriter, route route) {
	server, err := route.connect(p.ctx)
	if err != nil {
		p.fail(w, route.to, err)
		return
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	if _, err := io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n"); err == nil {
		p.join(client, buffered, server)
	}
}

func (p *proxy) relay(w http.ResponseWriter, r *http.Request, route route) {
	(&httputil.ReverseProxy{
		Rewrite: func(request *httputil.ProxyRequest) {
			request.Out.URL.Host = route.to.address()
			request.Out.URL.RawQuery = request.In.URL.RawQuery
		},
		Transport:    route.transport(),
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { p.fail(w, route.to, err) },
		ErrorLog:     silent(),
	}).ServeHTTP(w, r)
}

// join copies both ways until the server has finished.
func (p *proxy) join(client io.WriteCloser, fromClient io.Reader, server net.Conn) {
	defer server.Close()
	defer context.AfterFunc(p.ctx, func() { client.Close(); server.Close() })()
	go func() {
		_, _ = io.Copy(server, fromClient)
		if half, ok := server.(interface{ CloseWrite() error }); ok {
			_ = half.CloseWrite()
		}
	}()
	_, _ = io.Copy(client, server)
}

func (p *proxy) fail(w http.ResponseWriter, to destination, err error) {
	if !errors.Is(err, errRefused) {
		http.Error(w, fmt.Sprintf("Cannot reach %s: %v", to.entry(), err), http.StatusBadGateway)
		return
	}
	p.mu.Lock()
	if len(p.refused) < maxRefusedHosts && !slices.Contains(p.refused, to.entry()) {
		p.refused = append(p.refused, to.entry())
	}
	p.mu.Unlock()
	http.Error(w, to.entry()+" is not among the hosts that this sandbox may reach.", http.StatusForbidden)
}
