package web

import (
	"fmt"
	"net/http"
)

// pageRoutes are the pages' rows of the route table.
func (s *server) pageRoutes() []route { return nil }

// renderSignIn writes the sign-in page.
func (s *server) renderSignIn(w http.ResponseWriter, _ *http.Request, status int, view signInView) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	_, err := fmt.Fprintln(w, "Sign in.", view.Message)
	return err
}

// renderProblem writes the page for an error. viewerOf(r.Context()) says who is signed in.
func (s *server) renderProblem(w http.ResponseWriter, _ *http.Request, p *problem) {
	http.Error(w, p.Message, p.Status)
}
