package setup

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"strings"
)

const cookieName = "draftproof_setup"

var (
	needsLink = notice{
		Title: "Draftproof is not set up yet",
		Text:  "Open the link that the service printed in its terminal when it started.",
	}
	spentLink = notice{
		Title: "This link does not work",
		Text:  "A set-up link lets in one browser, until the service stops. Go on in the browser that opened it first, or restart the service for a new link.",
	}
)

// enter trades the link's token for a cookie, and shows the form to the browser that holds it.
func (s *Server) enter(w http.ResponseWriter, r *http.Request) {
	hasToken := r.URL.Query().Has("token")
	switch admitted := s.admits(r); {
	case admitted && !hasToken:
		s.showForm(w, http.StatusOK, Answers{GitHubURL: "https://github.com"}, nil)
	case admitted || s.claim(w, r):
		http.Redirect(w, r, formPath, http.StatusSeeOther)
	case hasToken:
		spentLink.show(w, http.StatusForbidden)
	default:
		needsLink.show(w, http.StatusForbidden)
	}
}

func (s *Server) claim(w http.ResponseWriter, r *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.browser != "" || r.Method != http.MethodGet || !same(r.URL.Query().Get("token"), s.token) {
		return false
	}
	// After a restart, a browser that is still to come back from GitHub keeps the cookie that it left with.
	if s.browser = cookieOf(r); !same(digest(s.browser), s.pending().Browser) {
		s.browser = rand.Text()
	}
	// Lax, since it must come back with the browser from GitHub.
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: s.browser, Path: formPath, MaxAge: int(pendingFor.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.config.Address, "https://"+r.Host),
	})
	return true
}

func (s *Server) admits(r *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return same(cookieOf(r), s.browser)
}

func cookieOf(r *http.Request) string {
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

func same(shown, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(shown), []byte(secret)) == 1
}
