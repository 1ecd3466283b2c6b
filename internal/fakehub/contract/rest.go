//go:build contract

package contract

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// Observer fits fakehub's Config.Observe. It fails the test for each request
// or reply that departs from the description. GraphQL is not described, and passes.
func Observer(t testing.TB) func(r *http.Request, requestBody []byte, status int, header http.Header, responseBody []byte) {
	t.Helper()
	if _, err := operations(); err != nil {
		t.Fatal(err)
	}
	return func(r *http.Request, requestBody []byte, status int, header http.Header, responseBody []byte) {
		if r.URL.Path == "/api/graphql" {
			return
		}
		if _, err := CheckExchange(r, requestBody, status, header, responseBody); err != nil {
			t.Errorf("%s %s: %v", r.Method, r.URL, err)
		}
	}
}

// CheckExchange names the operation of a REST request, and reports how the
// request or its reply departs from the description. A status that the
// description does not list passes, since it leaves out most failures.
func CheckExchange(r *http.Request, requestBody []byte, status int, header http.Header, responseBody []byte) (operationID string, err error) {
	ctx := context.WithoutCancel(r.Context())
	request := r.Clone(ctx)
	request.Body = io.NopCloser(bytes.NewReader(requestBody))
	input, err := route(request)
	if err != nil {
		return "", err
	}
	operationID = input.Route.Operation.OperationID
	if err := openapi3filter.ValidateRequest(ctx, input); err != nil {
		return operationID, fmt.Errorf("the request breaks %s: %w", operationID, err)
	}
	if status == 0 {
		return operationID, nil
	}
	if status < 300 && input.Route.Operation.Responses.Status(status) == nil {
		return operationID, fmt.Errorf("the reply breaks %s: it does not succeed with status %d", operationID, status)
	}
	reply := &openapi3filter.ResponseValidationInput{RequestValidationInput: input, Status: status, Header: header, Options: input.Options}
	if err := openapi3filter.ValidateResponse(ctx, reply.SetBodyBytes(responseBody)); err != nil {
		return operationID, fmt.Errorf("the reply breaks %s: %w", operationID, err)
	}
	return operationID, nil
}

type operation struct {
	routers.Route
	pattern *regexp.Regexp
}

// operations has its own patterns, as kin-openapi's routers cannot match a
// slash inside a parameter. The longest fixed text comes first.
var operations = sync.OnceValues(func() ([]operation, error) {
	description, err := load("rest.json")
	if err != nil {
		return nil, err
	}
	describeCommitList(description)
	describeActivity(description)
	var all []operation
	for path, item := range description.Paths.Map() {
		for method, described := range item.Operations() {
			pattern := "^/api/v3" + path + "$"
			for _, parameter := range described.Parameters {
				name, value := parameter.Value.Name, "[^/]+"
				if parameter.Value.Extensions["x-multi-segment"] == true {
					value = ".+"
				}
				pattern = strings.Replace(pattern, "{"+name+"}", "(?P<"+name+">"+value+")", 1)
			}
			all = append(all, operation{
				routers.Route{Spec: description, Path: path, PathItem: item, Method: method, Operation: described},
				regexp.MustCompile(pattern),
			})
		}
	}
	parameter := regexp.MustCompile(`\{\w+\}`)
	fixed := func(o operation) int { return len(parameter.ReplaceAllString(o.Path, "")) }
	slices.SortFunc(all, func(a, b operation) int { return fixed(b) - fixed(a) })
	return all, nil
})

// describeCommitList adds repos/list-commits, which the description leaves
// out although it has the schema of each item.
func describeCommitList(description *openapi3.T) {
	commits := openapi3.NewArraySchema().WithItems(description.Components.Schemas["commit"].Value)
	list := &openapi3.Operation{OperationID: "repos/list-commits"}
	list.AddResponse(http.StatusOK, openapi3.NewResponse().WithJSONSchema(commits))
	for _, name := range []string{"owner", "repo"} {
		list.AddParameter(openapi3.NewPathParameter(name).WithSchema(openapi3.NewStringSchema()))
	}
	list.AddParameter(openapi3.NewQueryParameter("sha").WithSchema(openapi3.NewStringSchema()))
	for _, name := range []string{"page", "per_page"} {
		list.AddParameter(openapi3.NewQueryParameter(name).WithSchema(openapi3.NewIntegerSchema()))
	}
	description.AddOperation("/repos/{owner}/{repo}/commits", http.MethodGet, list)
}

// describeActivity adds repos/list-activities, which the description leaves out with its schema.
func describeActivity(description *openapi3.T) {
	activity := openapi3.NewObjectSchema().WithProperty("id", openapi3.NewIntegerSchema()).
		WithPropertyRef("actor", description.Components.Schemas["nullable-simple-user"])
	activity.Required = []string{"id", "actor"}
	for _, name := range []string{"node_id", "before", "after", "ref", "timestamp", "activity_type"} {
		activity.WithProperty(name, openapi3.NewStringSchema())
		activity.Required = append(activity.Required, name)
	}
	list := &openapi3.Operation{OperationID: "repos/list-activities"}
	list.AddResponse(http.StatusOK, openapi3.NewResponse().WithJSONSchema(openapi3.NewArraySchema().WithItems(activity)))
	for _, name := range []string{"owner", "repo"} {
		list.AddParameter(openapi3.NewPathParameter(name).WithSchema(openapi3.NewStringSchema()))
	}
	for _, name := range []string{"ref", "after"} {
		list.AddParameter(openapi3.NewQueryParameter(name).WithSchema(openapi3.NewStringSchema()))
	}
	list.AddParameter(openapi3.NewQueryParameter("per_page").WithSchema(openapi3.NewIntegerSchema()))
	description.AddOperation("/repos/{owner}/{repo}/activity", http.MethodGet, list)
}

// byID is the undescribed alias of /repos/OWNER/NAME.
var byID = regexp.MustCompile(`^/api/v3/repositories/\d+`)

func route(r *http.Request) (*openapi3filter.RequestValidationInput, error) {
	all, err := operations()
	if err != nil {
		return nil, err
	}
	path := byID.ReplaceAllString(r.URL.EscapedPath(), "/api/v3/repos/owner/name")
	for _, o := range all {
		values := o.pattern.FindStringSubmatch(path)
		if values == nil || o.Method != r.Method {
			continue
		}
		parameters := map[string]string{}
		for n, name := range o.pattern.SubexpNames()[1:] {
			parameters[name], _ = url.PathUnescape(values[n+1]) // EscapedPath is always well formed
		}
		for name := range r.URL.Query() {
			if o.Operation.Parameters.GetByInAndName("query", name) == nil {
				return nil, fmt.Errorf("the request breaks %s: it has no parameter %q", o.Operation.OperationID, name)
			}
		}
		options := &openapi3filter.Options{MultiError: true, SkipSettingDefaults: true}
		return &openapi3filter.RequestValidationInput{Request: r, PathParams: parameters, Route: &o.Route, Options: options}, nil
	}
	return nil, fmt.Errorf("no operation is described at %s %s", r.Method, path)
}
