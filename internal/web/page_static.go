package web

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/draftproof/draftproof/internal/query"
)

//go:embed static
var staticFiles embed.FS

// Static serves the stylesheets, the script and the icon under /static/. They are open to all.
func Static() http.Handler {
	return http.FileServerFS(staticFiles)
}

func serveStatic(w http.ResponseWriter, r *http.Request, _ query.Reader) error {
	if _, err := fs.Stat(staticFiles, "static/"+r.PathValue("file")); err != nil {
		return query.ErrNotFound
	}
	Static().ServeHTTP(w, r)
	return nil
}
