package web

import (
	"fmt"
	"net/http"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// maxRequestBytes is far above any form or tool call.
const maxRequestBytes = 64 << 10

var errLargeRequest = &problem{http.StatusRequestEntityTooLarge, fmt.Sprintf("The request is larger than %d KiB. Send less.", maxRequestBytes>>10)}

func (s *server) setHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		// With no-referrer, a browser would hide the origin of our own forms too.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		if s.secure {
			header.Set("Strict-Transport-Security", "max-age=31536000")
			header.Set("Cross-Origin-Opener-Policy", "same-origin")
		}
		if r.ContentLength > maxRequestBytes {
			s.fail(w, r, errLargeRequest)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
		next.ServeHTTP(w, r)
	})
}

// refuseCrossOrigin trusts the public origin by name, since a proxy may rewrite the Host that it would be compared with.
func (s *server) refuseCrossOrigin(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(s.origin) // it has a scheme and a host, and no more
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, forbidden("This request came from another site. Open the page here and try again."))
	}))
	return protection.Handler(next)
}
