package web

import (
	"embed"
	"net/http"
)

//go:embed static
var staticFiles embed.FS

// Static serves the stylesheets, the script and the icon under /static/. They are open to all.
func Static() http.Handler {
	return http.FileServerFS(staticFiles)
}
