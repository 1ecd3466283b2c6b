package web

import (
	"errors"
	"net/http"
	"time"

	"github.com/draftproof/draftproof/internal/query"
)

// exportAudit downloads every row that a search matches.
func exportAudit(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	form := r.URL.Query()
	filter, err := query.ParseFilter(form.Get, time.Now().UTC())
	if err != nil {
		return badRequest(err)
	}
	format, mediaType, write := form.Get("format"), "text/csv; charset=utf-8", query.WriteCSV
	if format == "jsonl" {
		mediaType, write = "application/jsonl", query.WriteJSONL
	} else if format != "csv" {
		return badRequest(errors.New("format must be csv or jsonl"))
	}
	contentBytes := 0
	if form.Get("content") != "" {
		contentBytes = query.AllContent
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="draftproof-audit.`+format+`"`)
	return write(w, reader.Export(r.Context(), filter, contentBytes))
}
