package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/draftproof/draftproof/internal/proof"
	"github.com/draftproof/draftproof/internal/query"
)

type object = map[string]any

// serveOpenAPI describes the API from the table and the types that make its replies.
func serveOpenAPI(w http.ResponseWriter, _ *http.Request, _ query.Reader) error {
	types := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time]():       {Type: "string", Format: "date-time"},
		reflect.TypeFor[json.RawMessage](): {Type: "object"},
		// A part holds a proof of its own, and a type that holds itself has no finite schema.
		reflect.TypeFor[proof.Part](): {Type: "object", Required: []string{"name"}, Properties: map[string]*jsonschema.Schema{
			"name": {Type: "string"}, "unusable": {Type: "string"},
			"proof": {Type: "object", Description: "The project's own proof, with the fields of the whole one."},
		}},
	}}
	row, rowErr := jsonschema.For[query.Row](types)
	failure, failureErr := jsonschema.For[apiError](types)
	if err := errors.Join(rowErr, failureErr); err != nil {
		return err
	}
	row.Properties["content"] = &jsonschema.Schema{Type: "string", Description: "Untrusted text. It is cut short if it has fewer bytes than content_size."}
	types.TypeSchemas[reflect.TypeFor[query.Row]()] = &jsonschema.Schema{Ref: "#/components/schemas/Row"}

	export := question{name: "export_audit", path: exportPath, takes: strings.Fields(exportTakes), about: "Stream rows of the audit record, oldest first. In JSON Lines, each line is a Row."}
	text := object{"schema": object{"type": "string"}}
	paths := object{export.path: export.pathItem(object{jsonLines: text, "text/csv": text})}
	for _, q := range questions() {
		schema, err := jsonschema.ForType(q.gives, types)
		if err != nil {
			return err
		}
		paths[q.path] = q.pathItem(jsonContent(schema))
	}
	return writeJSON(w, http.StatusOK, object{
		"openapi":  "3.1.0",
		"info":     object{"title": "Draftproof", "version": "1", "description": "Read-only access to the runs and the audit record."},
		"servers":  []object{{"url": apiPath}},
		"security": []object{{"adminToken": []string{}}},
		"paths":    paths,
		"components": object{
			"securitySchemes": object{"adminToken": object{"type": "http", "scheme": "bearer"}},
			"schemas":         object{"Row": row},
			"responses":       object{"Error": object{"description": "What went wrong, and what to do.", "content": jsonContent(failure)}},
		},
	})
}

func jsonContent(schema *jsonschema.Schema) object {
	return object{"application/json": object{"schema": schema}}
}

func (q question) pathItem(content object) object {
	var fields []object
	for _, name := range q.takes {
		field := object{"name": name, "in": "query", "description": parameters[name].about, "schema": object{"type": parameters[name].kind}}
		if slices.Contains(q.required(), name) {
			field["in"], field["required"] = "path", true
		}
		fields = append(fields, field)
	}
	return object{"get": object{"operationId": q.name, "summary": q.about, "parameters": fields, "responses": object{
		"200":     object{"description": "The answer.", "content": content},
		"default": object{"$ref": "#/components/responses/Error"},
	}}}
}
