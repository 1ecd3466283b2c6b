package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/draftproof/draftproof/internal/query"
)

const (
	exportPath  = "/audit/export"
	exportTakes = rowFilters + " content_bytes format"
	openAPIPath = apiPath + "/openapi.json"
	jsonLines   = "application/x-ndjson"
)

func (s *server) apiRoutes() []route {
	routes := []route{
		{post, mcpPath, tokenOwner, s.serveMCP},
		{get, openAPIPath, signedIn, serveOpenAPI},
		{get, apiPath + exportPath, signedIn, serveExport},
	}
	for _, q := range questions() {
		routes = append(routes, route{get, apiPath + q.path, signedIn, q.serve})
	}
	return routes
}

func (q question) serve(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	given, err := queryArguments(r)
	if err != nil {
		return err
	}
	for _, name := range q.required() {
		given[name] = r.PathValue(name)
	}
	answer, err := q.answer(r.Context(), reader, given)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, answer)
}

func queryArguments(r *http.Request) (arguments, error) {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, badArgument("query", "%s; percent-encode each value", err)
	}
	given := arguments{}
	for name, all := range values {
		if given[name] = all[0]; len(all) > 1 {
			return nil, badArgument(name, "it takes one value, and has %d", len(all))
		}
	}
	return given, nil
}

func serveExport(w http.ResponseWriter, r *http.Request, reader query.Reader) error {
	given, queryErr := queryArguments(r)
	filter, filterErr := given.filter()
	content, contentErr := given.number("content_bytes", query.AllContent)
	if err := cmp.Or(queryErr, given.only(strings.Fields(exportTakes)), filterErr, contentErr); err != nil {
		return err
	}
	format, mediaType, write := cmp.Or(strings.ToLower(given["format"]), "jsonl"), jsonLines, query.WriteJSONL
	if format == "csv" {
		mediaType, write = "text/csv; charset=utf-8", query.WriteCSV
	} else if format != "jsonl" {
		return badArgument("format", "%.60q is neither jsonl nor csv", format)
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="audit.`+format+`"`)
	return write(w, reader.Export(r.Context(), filter, int(content)))
}
