package web

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/draftproof/draftproof/internal/query"
)

// MinAdminTokenLength puts a random token beyond guessing.
const MinAdminTokenLength = 32

// CheckAdminToken says what is wrong with a [Config.AdminToken], if anything.
func CheckAdminToken(token string) error {
	const remedy = "make one with `openssl rand -hex 32`"
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return errors.New("DRAFTPROOF_ADMIN_TOKEN must be one word of printable ASCII: " + remedy)
	}
	if token != "" && len(token) < MinAdminTokenLength {
		return fmt.Errorf("DRAFTPROOF_ADMIN_TOKEN has %d characters and needs %d: %s", len(token), MinAdminTokenLength, remedy)
	}
	return nil
}

func (s *server) checkToken(r *http.Request, token string) error {
	if s.AdminToken == "" {
		return &problem{http.StatusUnauthorized, "The service has no admin token. Set DRAFTPROOF_ADMIN_TOKEN and restart it."}
	}
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.AdminToken))
	// Behind a proxy every caller is one peer, so no stranger's failures may count against the right token.
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 {
		return nil
	}
	if err := s.tokenFailures.count(r, true); err != nil {
		return err
	}
	s.Log.Warn("a wrong admin token was refused", "peer", r.RemoteAddr, "via", via(r))
	return &problem{http.StatusUnauthorized, "That is not the admin token."}
}

func (s *server) signInWithToken(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	next := r.PostFormValue("next")
	if err := s.checkToken(r, r.PostFormValue("token")); err != nil {
		return s.refuseSignIn(w, r, next, err)
	}
	return s.signIn(w, r, next, session{Viewer: theOperator()}, "token")
}

// OneTimeLink is an address that signs in one browser as an operator. It works once, and only in this process.
func (h *Handler) OneTimeLink() string {
	key := rand.Text()
	h.server.links.Store(sha256.Sum256([]byte(key)), nil)
	return h.server.PublicURL + linkPath + "?key=" + key
}

func (s *server) signInWithLink(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	next := r.URL.Query().Get("next")
	if _, unused := s.links.LoadAndDelete(sha256.Sum256([]byte(r.URL.Query().Get("key")))); unused {
		return s.signIn(w, r, next, session{Viewer: theOperator()}, "link")
	}
	if _, err := s.sessionViewer(r); err == nil { // a second click, in the browser that made the first
		http.Redirect(w, r, localPath(next), http.StatusSeeOther)
		return nil
	}
	return s.refuseSignIn(w, r, next, forbidden("This link has been used, or the service has restarted since it was made."))
}
