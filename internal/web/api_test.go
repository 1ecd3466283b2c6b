package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/draftproof/draftproof/internal/query"
	"github.com/draftproof/draftproof/internal/record"
	"github.com/draftproof/draftproof/internal/store"
)

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func TestOpenAPIDocumentDescribesTheReplies(t *testing.T) {
	f := seed(t)
	f.addRun(blogName, 1, store.Queued)
	api := f.bearer(adminToken)
	document, err := openapi3.NewLoader().LoadFromData([]byte(api.get(openAPIPath).want(t, http.StatusOK).body))
	f.check(err)
	f.check(document.Validate(t.Context()))

	described := 0
	for name, c := range f.accessByRoute() {
		path, isAPI := strings.CutPrefix(name, "GET "+apiPath)
		if !isAPI || apiPath+path == openAPIPath {
			continue
		}
		described++
		operation := document.Paths.Value(path).Get
		address, _, _ := strings.Cut(c.address, "?")
		if address == "" {
			address = apiPath + path
		}
		conforms := func(reply response) {
			t.Helper()
			answer := operation.Responses.Status(reply.status)
			if answer == nil {
				answer = operation.Responses.Default()
			}
			mediaType := reply.header.Get("Content-Type")
			content := answer.Value.Content.Get(mediaType)
			if content == nil {
				t.Fatalf("%s: %s is not described", path, mediaType)
			}
			schema := content.Schema.Value
			if mediaType == jsonLines {
				schema = document.Components.Schemas["Row"].Value
			}
			for line := range strings.Lines(reply.body) {
				if !strings.Contains(mediaType, "json") {
					break
				}
				value := decoded[object](t, line)
				if err := schema.VisitJSON(value); err != nil {
					t.Errorf("%s: %v", path, err)
				}
				if value["undescribed"] = 1; schema.VisitJSON(value) == nil {
					t.Errorf("%s: the schema takes anything", path)
				}
			}
		}
		conforms(api.get(address).want(t, http.StatusOK))
		conforms(api.get(address+"?repository=x").want(t, http.StatusBadRequest, "repository"))
		conforms(f.nobody().get(address).want(t, http.StatusUnauthorized))
		examples := map[string]string{"commit": "c0ffee", "outcome": "done", "since": "7d", "until": "2999-01", "state": "published", "format": "csv", "cursor": fmt.Sprint(f.row)}
		for _, field := range operation.Parameters {
			value, special := examples[field.Value.Name]
			if !special {
				value = map[string]string{"integer": "1", "boolean": "true", "string": "a"}[field.Value.Schema.Value.Type.Slice()[0]]
			}
			if field.Value.In == "query" {
				conforms(api.get(address+"?"+field.Value.Name+"="+value).want(t, http.StatusOK))
			}
		}
	}
	if document.Paths.Len() != described {
		t.Errorf("the document has %d paths, and the API %d", document.Paths.Len(), described)
	}
}

func TestAPIPagesByCursor(t *testing.T) {
	f := start(t)
	run, api := f.addRun(shopName, 1, store.Halted), f.bearer(adminToken)
	add := func() int64 { return f.addRow(run, record.Action{Name: record.FileRead, Outcome: record.Done}) }
	var want, got []int64
	for range 5 {
		want = slices.Insert(want, 0, add())
	}
	for cursor, more := "", true; more; more = cursor != "" {
		page := decoded[query.Page[query.Row]](t, api.get(apiPath+"/audit?action=file&limit=2&cursor="+cursor).want(t, http.StatusOK).body)
		for _, row := range page.Items {
			got = append(got, row.ID)
		}
		cursor = page.Next
		add()
	}
	if !slices.Equal(got, want) {
		t.Errorf("got rows %v, want %v", got, want)
	}
}

func TestAPINamesAMistake(t *testing.T) {
	api := start(t).bearer(adminToken)
	for address, says := range map[string]string{
		"/audit?limit=1001": "limit: ", "/audit?limit=-1": "limit: ", "/alerts?limit=many": "limit: ", "/audit?cursor=x": "cursor: ",
		"/audit?since=1/2/2027": "since: ", "/audit?actor=%00": "actor: ", "/audit?actor=%zz": "percent-encode", "/audit?run=1&run=2": "one value",
		"/audit?content_bytes=1000000": "at most 167772", "/runs?state=done": "state: ", "/runs?path=a": "not one of", "/runs/x": "id: ",
		"/commits/main": "commit: ", "/audit/export?format=xml": "format: ", "/audit/export?outcome=odd": "outcome: ", "/audit/export?limit=1": "not one of",
	} {
		decoded[apiError](t, api.get(apiPath+address).want(t, http.StatusBadRequest, says).body)
	}
	decoded[apiError](t, api.get(apiPath+"/runs/0").want(t, http.StatusNotFound).body)
	decoded[apiError](t, api.get("/api/v2/runs").want(t, http.StatusNotFound).body)
	api.post(runsPath, nil).want(t, http.StatusMethodNotAllowed)
}

func TestReadingContentIsOnTheRecord(t *testing.T) {
	f := seed(t)
	writer := f.person("maintainer")
	writer.get(apiPath+"/audit").want(t, http.StatusOK).wantNone(t, "a plain listing", "private content")
	writer.get(apiPath+"/audit?content_bytes=9").want(t, http.StatusOK, `"content":"private c"`)
	writer.get(fmt.Sprint("/runs/", f.run.RunID)).want(t, http.StatusOK)
	f.bearer(adminToken).get(apiPath+"/audit/export?format=csv&content_bytes=99").want(t, http.StatusOK, ",private content\n")
	const want = "maintainer api, maintainer page, (operator) api"
	if got := f.text(`SELECT string_agg(actor || ' ' || (detail ->> 'via'), ', ' ORDER BY id) FROM audit_log WHERE action = 'audit.read'`); got != want {
		t.Errorf("the reads are %s, want %s", got, want)
	}
}

func TestAnExportThatBreaksOffIsNoSuccess(t *testing.T) {
	f := start(t)
	f.exec(`INSERT INTO audit_log (repository, actor, action, outcome, path, detail)
		SELECT '', '', 'file.read', 'done', '', jsonb_build_object('text', repeat('x', 20000)) FROM generate_series(1, 2500)`)
	reply := f.bearer(adminToken).open(get, apiPath+exportPath, "", "")
	defer reply.Body.Close()
	f.db.Close()
	if _, err := io.Copy(io.Discard, reply.Body); reply.StatusCode != http.StatusOK || err == nil {
		t.Errorf("status %d, and the body ended with %v", reply.StatusCode, err)
	}
}
