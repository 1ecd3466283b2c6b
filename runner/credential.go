//go:build linux

package runner

import (
	"fmt"
	"net/http"
	"slices"
)

const maxRegistryFaults = 3

// Only these headers pass beside a credential. Others could change the method or the path,
// cut an echo of the credential into pieces (Range), or hand the sandbox a session (Set-Cookie).
var (
	headersOut  = []string{"Accept", "User-Agent", "Cache-Control", "If-None-Match", "If-Modified-Since"}
	headersBack = []string{
		"Content-Type", "Content-Length", "Content-Disposition", "Location", "Etag", "Last-Modified", "Cache-Control", "Vary", "Retry-After",
	}
)

// readRegistry makes one request with the registry's credential. A redirect goes back to the
// client, whose next request is judged by itself.
func (p *proxy) readRegistry(w http.ResponseWriter, r *http.Request, g prefixed, transport *http.Transport) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Set-up may only read from "+g.URL+".", http.StatusMethodNotAllowed)
		return
	}
	if mayClimb(r.URL.Path) {
		http.Error(w, "The path could lead out of "+g.URL+".", http.StatusBadRequest)
		return
	}
	authorization, secrets, err := g.credential()
	if err != nil {
		http.Error(w, p.noteFault("The token file for %s %v.", g.URL, err), http.StatusBadGateway)
		return
	}
	request := &http.Request{Method: r.Method, URL: r.URL, Host: r.Host, Header: http.Header{"Authorization": {authorization}}}
	for _, name := range headersOut {
		for _, value := range r.Header.Values(name) {
			request.Header.Add(name, value)
		}
	}
	reply, err := transport.RoundTrip(request.WithContext(r.Context()))
	if err != nil {
		if r.Context().Err() == nil {
			// The error may quote a malformed reply.
			http.Error(w, p.noteFault("%s cannot be reached: %.200s.", g.URL, secrets.String(err.Error())), http.StatusBadGateway)
		}
		return
	}
	defer reply.Body.Close()
	if slices.ContainsFunc(reply.Header.Values("Content-Encoding"), func(encoding string) bool { return encoding != "identity" }) && r.Method == http.MethodGet {
		http.Error(w, p.noteFault("%s answers in an encoding that was not asked for.", g.URL), http.StatusBadGateway)
		return
	}
	if reply.StatusCode == http.StatusUnauthorized || reply.StatusCode == http.StatusForbidden {
		p.noteFault("%s answered %d to the token in its token file.", g.URL, reply.StatusCode)
	}
	for _, name := range headersBack {
		for _, value := range reply.Header.Values(name) {
			w.Header().Add(name, secrets.String(value))
		}
	}
	w.WriteHeader(reply.StatusCode)
	if secrets.Mask(w, reply.Body) != nil {
		panic(http.ErrAbortHandler) // or a download that was cut short would look whole
	}
}

func (p *proxy) noteFault(format string, args ...any) string {
	fault := fmt.Sprintf(format, args...)
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.faults) < maxRegistryFaults && !slices.Contains(p.faults, fault) {
		p.faults = append(p.faults, fault)
	}
	return fault
}

func (p *proxy) registryFaults() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.faults)
}
