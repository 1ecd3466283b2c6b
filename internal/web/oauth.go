package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/query"
)

const (
	// attemptCookie holds a sign-in in progress, so that a stranger who starts one costs the service nothing.
	attemptCookie   = "draftproof_sign_in"
	attemptLifetime = 10 * time.Minute
	// githubTimeout bounds a sign-in or a recheck, which a person waits for.
	githubTimeout = time.Minute
)

var errNoGitHub = &problem{http.StatusNotFound, "Signing in with GitHub is off. Set DRAFTPROOF_CLIENT_ID and DRAFTPROOF_CLIENT_SECRET."}

func (s *server) leaveForGitHub(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	if s.github == nil {
		return errNoGitHub
	}
	state, verifier := rand.Text(), rand.Text()+rand.Text()
	attempt := url.Values{"state": {state}, "verifier": {verifier}, "next": {localPath(r.URL.Query().Get("next"))}}
	s.setCookie(w, attemptCookie, attempt.Encode(), attemptLifetime)
	http.Redirect(w, r, s.github.AuthorizeURL(state, verifier), http.StatusSeeOther)
	return nil
}

func (s *server) returnFromGitHub(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	if s.github == nil {
		return errNoGitHub
	}
	attempt, _ := url.ParseQuery(s.cookie(r, attemptCookie)) // one that cannot be read has no state
	next, answer := attempt.Get("next"), r.URL.Query()
	if state := attempt.Get("state"); state == "" || subtle.ConstantTimeCompare([]byte(state), []byte(answer.Get("state"))) != 1 {
		return s.refuseSignIn(w, r, next, forbidden("This sign-in did not start in this browser, or took more than ten minutes. Sign in again."))
	}
	s.setCookie(w, attemptCookie, "", -time.Second)
	if answer.Get("code") == "" {
		return s.refuseSignIn(w, r, next, forbidden("The sign-in was not authorised on GitHub."))
	}
	// Each try spends some of the App's allowance of exchanges on GitHub.
	if err := s.githubFailures.count(r, false); err != nil {
		return s.refuseSignIn(w, r, next, err)
	}
	person, err := s.identify(r.Context(), answer.Get("code"), attempt.Get("verifier"))
	if err != nil {
		_ = s.githubFailures.count(r, true) // it is refused either way
		s.Log.Warn("a sign-in with GitHub failed", "peer", r.RemoteAddr, "login", person.Login, "error", err)
		return s.refuseSignIn(w, r, next, signInProblem(err))
	}
	return s.signIn(w, r, next, person, "github")
}

func (s *server) identify(ctx context.Context, code, verifier string) (person session, err error) {
	ctx, cancel := context.WithTimeout(ctx, githubTimeout)
	defer cancel()
	if person.token, err = s.github.Exchange(ctx, code, verifier); err != nil {
		return person, err
	}
	if person.Login, err = s.github.Login(ctx, person.token); err != nil {
		return person, err
	}
	// Anyone on GitHub can authorise an App. Without this, strangers could fill the record with sign-ins.
	if person.Repositories, err = s.github.Writable(ctx, person.token); err == nil && len(person.Repositories) == 0 {
		err = &app.Refusal{Reason: person.Login + " has write access to no repository that has this App.", Remedy: "Ask a repository's administrator for it."}
	}
	return person, err
}

func signInProblem(err error) *problem {
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		return forbidden(refusal.Error())
	}
	return &problem{http.StatusBadGateway, "GitHub did not complete the sign-in. Try again in a moment."}
}
