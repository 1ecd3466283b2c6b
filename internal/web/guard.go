package web

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/store"
)

// watchInterval is how often a reply that is still being written looks at its session again.
const watchInterval = 10 * time.Second

var errNobody = &problem{http.StatusUnauthorized, "Send the admin token as `Authorization: Bearer TOKEN`."}

func theOperator() query.Viewer { return query.Viewer{Login: store.Operator, Operator: true} }

type viewerKey struct{}

// viewerOf is who made the request: nobody, on a route that is open to anyone.
func viewerOf(ctx context.Context) query.Viewer {
	viewer, _ := ctx.Value(viewerKey{}).(query.Viewer)
	return viewer
}

// guard lets a route's audience through to its handler, for as long as they stay so.
func (s *server) guard(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		viewer, err := s.admit(r, route.who)
		if err == nil && route.who != anyone && !s.requests[via(r)].allow(viewer.Login, true) {
			err = errTooManyRequests
		}
		ctx, cancel := context.WithCancel(context.WithValue(r.Context(), viewerKey{}, viewer))
		defer cancel()
		r = r.WithContext(ctx)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		if route.who != anyone {
			go s.watch(r.Clone(ctx), cancel)
		}

		reply := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		err = route.handle(reply, r, query.Reader{DB: s.DB, Audit: s.Audit, Viewer: viewer, Via: via(r)})
		if err != nil && reply.Status() == 0 {
			s.fail(w, r, err)
		} else if err != nil {
			s.logFailure(r, err)
			panic(http.ErrAbortHandler) // drops the connection, so that a part cannot pass for the whole
		}
	}
}

func (s *server) admit(r *http.Request, who audience) (viewer query.Viewer, err error) {
	token, hasToken := bearerToken(r)
	switch {
	case who == anyone:
		return viewer, nil
	case hasToken:
		if err := s.checkToken(r, token); err != nil {
			return viewer, err
		}
		return theOperator(), nil
	case who == signedIn:
		return s.sessionViewer(r)
	default:
		return viewer, errNobody
	}
}

// bearerToken counts for the API and MCP alone.
func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token, !isPage(r) && strings.EqualFold(scheme, "Bearer")
}

// watch ends a long reply, such as a live timeline, once its viewer signs out or loses a repository.
func (s *server) watch(r *http.Request, end context.CancelFunc) {
	defer end()
	ticker := time.NewTicker(s.watchEvery)
	defer ticker.Stop()
	for {
		select {
		case <-r.Context().Done():
			return
		case <-s.closing.Done():
			return
		case <-ticker.C:
		}
		if _, hasToken := bearerToken(r); hasToken {
			continue // the admin token cannot change while the process lives
		}
		now, err := s.sessionViewer(r)
		lost := func(id int64) bool {
			_, kept := slices.BinarySearch(now.Repositories, id)
			return !kept
		}
		if err != nil || slices.ContainsFunc(viewerOf(r.Context()).Repositories, lost) {
			return
		}
	}
}
