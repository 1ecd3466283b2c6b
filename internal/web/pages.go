package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/draftproof/draftproof/internal/pause"
	"github.com/draftproof/draftproof/internal/query"
)

// listLength is how many runs, rows or alerts a page lists.
const listLength = 50

// pageRoutes are the pages' rows of the route table.
func (s *server) pageRoutes() []route {
	return []route{
		{get, "/static/{file}", anyone, serveStatic},
		{get, "/", signedIn, s.showRuns},
		{get, "/runs/{id}", signedIn, s.showRun},
		{get, "/runs/{id}/events", signedIn, s.streamRun},
		{post, "/runs/{id}/stop", signedIn, s.controlRun(Controls.StopRun, "stop")},
		{post, "/runs/{id}/retry", signedIn, s.controlRun(Controls.RetryRun, "retry")},
		{get, "/audit", signedIn, s.showAudit},
		{get, "/audit/export", signedIn, serveExport},
		{get, "/audit/{id}", signedIn, s.showRow},
		{get, "/alerts", signedIn, s.showAlerts},
		{get, "/charts", signedIn, s.showCharts},
		{get, "/pause", signedIn, s.showPauses},
		{post, "/pause", signedIn, s.switchPause(pause.Set)},
		{post, "/resume", signedIn, s.switchPause(pause.Clear)},
	}
}

//go:embed templates
var templateFiles embed.FS

// pageTemplates has each page's template by name, together with the layout and the shared parts.
var pageTemplates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(templateFuncs()).ParseFS(templateFiles, "templates/shared/*.html"))
	files, _ := fs.Glob(templateFiles, "templates/*.html") // fails only for a bad pattern
	pages := map[string]*template.Template{}
	for _, file := range files {
		pages[strings.TrimSuffix(path.Base(file), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(templateFiles, file))
	}
	return pages
})

// frame is what the layout needs. A page's own template gets View.
type frame struct {
	Page   string
	Viewer query.Viewer
	Pauses []pause.Switch
	View   any
}

// render writes nothing unless the whole page can be drawn.
func (s *server) render(w http.ResponseWriter, r *http.Request, status int, page string, view any) (err error) {
	f := frame{Page: page, Viewer: viewerOf(r.Context()), View: view}
	// The page for an error must not need the database.
	if f.Viewer.Login != "" && page != "problem" {
		if f.Pauses, err = s.visiblePauses(r.Context(), f.Viewer); err != nil {
			return err
		}
	}
	var html bytes.Buffer
	if err := pageTemplates()[page].ExecuteTemplate(&html, "layout", f); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, err = html.WriteTo(w)
	return err
}

func (s *server) renderSignIn(w http.ResponseWriter, r *http.Request, status int, view signInView) error {
	return s.render(w, r, status, "sign-in", view)
}

func (s *server) renderProblem(w http.ResponseWriter, r *http.Request, p *problem) {
	if err := s.render(w, r, p.Status, "problem", p); err != nil {
		s.logFailure(r, err)
	}
}

// pageID is the path's {id}. One that is no number names nothing.
func pageID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil || id <= 0 {
		return 0, query.ErrNotFound
	}
	return id, nil
}

// link is path with form's filled fields, changed by pairs of a name and a value.
func link(path string, form url.Values, changes ...string) string {
	fields := url.Values{}
	for name := range form {
		fields.Set(name, form.Get(name))
	}
	for i := 0; i < len(changes); i += 2 {
		fields.Set(changes[i], changes[i+1])
	}
	for name := range fields {
		if fields.Get(name) == "" {
			fields.Del(name)
		}
	}
	return (&url.URL{Path: path, RawQuery: fields.Encode()}).String()
}
