//go:build linux

package runner

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"
)

const (
	dialTimeout = 30 * time.Second
	// lookupTimeout is short, as a host behind a proxy often has no DNS for outside names.
	lookupTimeout = 2 * time.Second
)

var errRefused = errors.New("the host is not listed")

// route is the way out to a listed destination.
type route struct {
	to    destination
	grant grant
	via   *url.URL // the service's own proxy, if it has one for this destination
}

func (p *proxy) route(ctx context.Context, scheme string, to destination) (route, error) {
	r := route{to: to, grant: p.allowed.grant(to)}
	if r.grant == unlisted {
		return route{}, errRefused
	}
	var err error
	r.via, err = p.upstream(&url.URL{Scheme: scheme, Host: to.address()})
	if err != nil || r.via != nil && r.via.Scheme != "http" && r.via.Scheme != "https" {
		// The setting may hold a password, and this error goes to the sandbox.
		return route{}, errors.New("the service's HTTPS_PROXY and HTTP_PROXY must be http:// or https:// URLs")
	}
	if r.via != nil && r.grant == bySuffix {
		// That proxy picks the address, so judge what we can see from here.
		ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
		defer cancel()
		addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", to.host)
		if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return !r.grant.reaches(a) }) {
			return route{}, errRefused
		}
	}
	return r, nil
}

// checkAddress judges the very address about to be dialled, so that DNS cannot
// give one answer to the check and another to the connection.
func (r route) checkAddress(_, address string, _ syscall.RawConn) error {
	parsed, err := netip.ParseAddrPort(address)
	if r.via == nil && (err != nil || !r.grant.reaches(parsed.Addr())) {
		return errRefused
	}
	return nil
}

func (r route) dialer() *net.Dialer {
	return &net.Dialer{Timeout: dialTimeout, Control: r.checkAddress}
}

// transport carries one plain HTTP request.
func (r route) transport() *http.Transport {
	return &http.Transport{
		Proxy:                  http.ProxyURL(r.via),
		DialContext:            r.dialer().DialContext,
		DisableKeepAlives:      true,
		DisableCompression:     true,
		MaxResponseHeaderBytes: maxHeaderBytes,
	}
}

// connect opens a stream to the destination.
func (r route) connect(ctx context.Context) (net.Conn, error) {
	if r.via == nil {
		return r.dialer().DialContext(ctx, "tcp", r.to.address())
	}
	dial, port := r.dialer().DialContext, "80"
	if r.via.Scheme == "https" {
		dial, port = (&tls.Dialer{NetDialer: r.dialer()}).DialContext, "443"
	}
	conn, err := dial(ctx, "tcp", net.JoinHostPort(r.via.Hostname(), cmp.Or(r.via.Port(), port)))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if err := r.requestTunnel(conn); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

func (r route) requestTunnel(conn net.Conn) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: r.to.address()}, Host: r.to.address(), Header: http.Header{}}
	if user := r.via.User; user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// Byte by byte, since what follows the reply belongs to the tunnel.
	response, err := http.ReadResponse(bufio.NewReader(byteReader{conn}), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the service's own proxy answered %d", response.StatusCode)
	}
	return nil
}

type byteReader struct{ conn net.Conn }

func (b byteReader) Read(p []byte) (int, error) { return b.conn.Read(p[:min(len(p), 1)]) }
