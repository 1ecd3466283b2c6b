package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/draftproof/draftproof/internal/query"
)

// signInView is what the sign-in page shows.
type signInView struct {
	// GitHubURL is for a link, not a form. It is empty if signing in with GitHub is off.
	GitHubURL string
	// Token says whether there is an admin token. Its form posts the fields "token" and "next" to /sign-in.
	Token bool
	Next  string
	// Message says why the last attempt failed.
	Message string
}

func (s *server) signInView(next, message string) signInView {
	view := signInView{Token: s.AdminToken != "", Next: localPath(next), Message: message}
	if s.github != nil {
		// GitHub returns to the public URL, so the attempt's cookie must be set there.
		view.GitHubURL = s.PublicURL + githubPath + "?" + url.Values{"next": {view.Next}}.Encode()
	}
	return view
}

func (s *server) offerSignIn(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	return s.renderSignIn(w, r, http.StatusOK, s.signInView(r.URL.Query().Get("next"), ""))
}

func (s *server) refuseSignIn(w http.ResponseWriter, r *http.Request, next string, err error) error {
	p := s.problemOf(r, err)
	return s.renderSignIn(w, r, p.Status, s.signInView(next, p.Message))
}

// signIn always makes a new session, so that a cookie planted beforehand gains nothing.
func (s *server) signIn(w http.ResponseWriter, r *http.Request, next string, who session, method string) error {
	if err := s.endSession(r); err != nil {
		return err
	}
	key, err := s.startSession(r.Context(), who, method)
	if err != nil {
		return err
	}
	s.setCookie(w, sessionCookie, string(key), sessionLifetime)
	http.Redirect(w, r, localPath(next), http.StatusSeeOther)
	return nil
}

func (s *server) signOut(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	if err := s.endSession(r); err != nil {
		return err
	}
	s.setCookie(w, sessionCookie, "", -time.Second)
	http.Redirect(w, r, signInPath, http.StatusSeeOther)
	return nil
}

// maxNextBytes keeps the address to return to within a cookie.
const maxNextBytes = 1000

// localPath is next if a browser would read it as a path of this site, and otherwise the home page.
func localPath(next string) string {
	// Browsers read a backslash as a slash, and skip tabs and line ends.
	misread := func(r rune) bool { return r == '\\' || unicode.IsControl(r) }
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.ContainsFunc(next, misread) || len(next) > maxNextBytes {
		return "/"
	}
	return next
}

// cookieName has the prefix that keeps a sibling host from setting the cookie, where HTTPS allows it.
func (s *server) cookieName(name string) string {
	if s.secure {
		return "__Host-" + name
	}
	return name
}

// setCookie with a negative lifetime removes the cookie.
func (s *server) setCookie(w http.ResponseWriter, name, value string, lifetime time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(name), Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteLaxMode,
	})
}

func (s *server) cookie(r *http.Request, name string) string {
	cookie, err := r.Cookie(s.cookieName(name))
	if errors.Is(err, http.ErrNoCookie) {
		return ""
	}
	return cookie.Value
}
