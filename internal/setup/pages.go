package setup

import (
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed pages.html
var files embed.FS

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "pages.html")) })

// render lets the page's form go to formAction alone, a source in the terms of a content security policy.
func render(w http.ResponseWriter, status int, page, formAction string, data any) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy",
		"default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'; form-action "+formAction)
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	// With no referrer at all, a browser would also withhold a form's Origin.
	header.Set("Referrer-Policy", "strict-origin")
	w.WriteHeader(status)
	_ = pages().ExecuteTemplate(w, page, data) // a browser may leave at any time
}

// notice is a page that says why set-up cannot go on, and what to do.
type notice struct {
	Title, Cause, Text string
	// Again offers the way back to the form.
	Again bool
}

func (n notice) show(w http.ResponseWriter, status int) { render(w, status, "notice", "'none'", n) }

// Installed is the page at [InstalledPath]. Anyone can call it with any installation's id, so it looks nothing up and changes nothing.
func Installed(label string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		title, requested := "Draftproof is installed", r.URL.Query().Get("setup_action") == "request"
		if requested {
			title = "The installation awaits approval"
		}
		render(w, http.StatusOK, "installed", "'none'", map[string]any{"Title": title, "Requested": requested, "Label": label})
	}
}

func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + "."
}
