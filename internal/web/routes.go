package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/draftproof/draftproof/internal/query"
)

// handler reads through a reader that shows only what the caller may see; reader.Viewer says who that is.
// An error returned before the first write becomes the reply, as [server.fail] describes.
type handler func(w http.ResponseWriter, r *http.Request, reader query.Reader) error

// audience is who may call a route. A route that names none admits nobody.
type audience int

const (
	anyone     audience = iota + 1 // with a reader that sees nothing, signed in or not
	signedIn                       // operators, and people for the repositories that they may write to
	tokenOwner                     // by the admin token's header alone
)

// route is a row of the table. Its path is chi's: r.PathValue reads a {name}.
type route struct {
	method, path string
	who          audience
	handle       handler
}

const (
	get  = http.MethodGet
	post = http.MethodPost

	signInPath = "/sign-in"
	githubPath = "/auth/github"
	linkPath   = "/auth/link"
	apiPath    = "/api/v1"
	mcpPath    = "/mcp"
)

func (s *server) routes() []route {
	if s.ProcessOnly {
		return s.processRoutes()
	}
	return slices.Concat([]route{
		{get, signInPath, anyone, s.offerSignIn},
		{post, signInPath, anyone, s.signInWithToken},
		{post, "/sign-out", anyone, s.signOut},
		{get, githubPath, anyone, s.leaveForGitHub},
		{get, CallbackPath, anyone, s.returnFromGitHub},
		{get, linkPath, anyone, s.signInWithLink},
	}, s.apiRoutes(), s.pageRoutes(), s.processRoutes())
}

func (s *server) router() chi.Router {
	router := chi.NewRouter()
	router.Use(s.setHeaders, s.refuseCrossOrigin)
	for _, route := range s.routes() {
		router.Method(route.method, route.path, s.guard(route))
	}
	router.NotFound(func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, query.ErrNotFound) })
	return router
}

// via names the way in, as the record does.
func via(r *http.Request) string {
	switch {
	case r.URL.Path == mcpPath:
		return "mcp"
	case strings.HasPrefix(r.URL.Path, "/api/"), strings.HasPrefix(r.URL.Path, profilesPath), r.URL.Path == metricsPath:
		return "api"
	default:
		return "page"
	}
}

func isPage(r *http.Request) bool { return via(r) == "page" }
