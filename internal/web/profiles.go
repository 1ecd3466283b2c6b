package web

import (
	"net/http"
	"net/http/pprof"

	"github.com/draftproof/draftproof/internal/query"
)

const profilesPath = "/debug/pprof/"

// processRoutes describe the process that answers, so a worker has them too.
func (s *server) processRoutes() []route {
	return []route{
		{get, metricsPath, tokenOwner, s.serveMetrics},
		{get, profilesPath + "profile", tokenOwner, plain(pprof.Profile)},
		{get, profilesPath + "{name}", tokenOwner, plain(pprof.Index)},
	}
}

func plain(serve http.HandlerFunc) handler {
	return func(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
		serve(w, r)
		return nil
	}
}
