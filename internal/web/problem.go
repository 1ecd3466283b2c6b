package web

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/draftproof/draftproof/app"
	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/query"
)

// problem is an error whose message is meant for the caller.
type problem struct {
	Status  int
	Message string
}

func (p *problem) Error() string { return p.Message }

func badRequest(err error) *problem     { return &problem{http.StatusBadRequest, err.Error()} }
func forbidden(message string) *problem { return &problem{http.StatusForbidden, message} }

// problemOf says what the caller may know of an error. Any other error goes to the log.
func (s *server) problemOf(r *http.Request, err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	if refusal, ok := errors.AsType[*app.Refusal](err); ok {
		return &problem{http.StatusConflict, refusal.Error()}
	}
	if mistake, ok := errors.AsType[*query.InputError](err); ok {
		return badRequest(mistake)
	}
	if errors.Is(err, query.ErrNotFound) {
		return &problem{http.StatusNotFound, "This does not exist, or you have no write access to its repository."}
	}
	s.logFailure(r, err)
	return &problem{http.StatusInternalServerError, "Something went wrong. The service's log has the cause."}
}

// logFailure leaves the query out, since a sign-in's holds a code.
func (s *server) logFailure(r *http.Request, err error) {
	if r.Context().Err() == nil {
		s.Log.Error("a request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
}

// fail answers with an error: a [*problem] as it says, a [*query.InputError] with 400,
// an [*app.Refusal] with 409, [query.ErrNotFound] with 404, and any other with 500 and no detail.
func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	p := s.problemOf(r, err)
	w.Header().Del("Content-Disposition")
	if p.Status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", strconv.Itoa(int(failureInterval.Seconds())))
	}
	switch {
	case !isPage(r):
		if p.Status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", `Bearer realm="draftproof"`)
		}
		_ = writeJSON(w, p.Status, apiError{p.Message}) // the caller may have left
	case p.Status == http.StatusUnauthorized && r.Method == get:
		http.Redirect(w, r, signInPath+"?"+url.Values{"next": {r.URL.RequestURI()}}.Encode(), http.StatusSeeOther)
	case p.Status == http.StatusUnauthorized:
		http.Redirect(w, r, signInPath, http.StatusSeeOther)
	default:
		s.renderProblem(w, r, p)
	}
}

type apiError struct {
	Error string `json:"error"`
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return inert.WriteJSON(w, value)
}
