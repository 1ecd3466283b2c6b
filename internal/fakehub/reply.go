package fakehub

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const (
	defaultPageSize = 30
	maxPageSize     = 100
)

// object is a JSON object.
type object = map[string]any

type reply struct {
	status int
	header http.Header
	body   any
	// stream, if set, writes the reply once the hub's lock is released.
	stream http.Handler
}

func found(body any) reply   { return reply{status: http.StatusOK, body: body} }
func created(body any) reply { return reply{status: http.StatusCreated, body: body} }

func failure(status int, message string, details ...object) reply {
	body := object{"message": message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(status)}
	if len(details) > 0 {
		body["errors"] = details
	}
	return reply{status: status, body: body}
}

func notFound() reply        { return failure(http.StatusNotFound, "Not Found") }
func badJSON() reply         { return failure(http.StatusBadRequest, "Problems parsing JSON") }
func broken(err error) reply { return failure(http.StatusInternalServerError, err.Error()) }

func unprocessable(message string, details ...object) reply {
	return failure(http.StatusUnprocessableEntity, message, details...)
}

// invalidField and invalid are the two forms of "Validation Failed".
func invalidField(resource, field, code string) reply {
	return unprocessable("Validation Failed", object{"resource": resource, "field": field, "code": code})
}

func invalid(resource, message string) reply {
	return unprocessable("Validation Failed", object{"resource": resource, "code": "custom", "message": message})
}

// refusal is a failed reply as an error, for a person's action that shares the API's rules.
func (r reply) refusal() error {
	if r.status < http.StatusBadRequest {
		return nil
	}
	return errors.New(string(encode(r.body)))
}

func (r reply) with(header, value string) reply {
	r.header = http.Header{}
	r.header.Set(header, value)
	return r
}

// paged answers with the page of items that the request asks for.
func paged[T any](c *call, items []T, render func(T) object) reply {
	size := defaultPageSize
	if asked := number(c.query("per_page")); asked > 0 {
		size = int(min(asked, maxPageSize))
	}
	last := max(1, (len(items)+size-1)/size)
	page := int(min(max(1, number(c.query("page"))), int64(last)+1))
	body := rendered(items[min((page-1)*size, len(items)):min(page*size, len(items))], render)

	var links []string
	link := func(relation string, page int) {
		query := c.request.URL.Query()
		query.Set("page", strconv.Itoa(page))
		links = append(links, fmt.Sprintf("<%s>; rel=%q", c.addressByID(query.Encode()), relation))
	}
	if page < last {
		link("next", page+1)
		link("last", last)
	}
	if page > 1 {
		link("prev", page-1)
		link("first", 1)
	}
	if len(links) == 0 {
		return found(body)
	}
	return found(body).with("Link", strings.Join(links, ", "))
}

// rendered is never null.
func rendered[T any](items []T, render func(T) object) []object {
	list := []object{}
	for _, item := range items {
		list = append(list, render(item))
	}
	return list
}

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the hub builds only values that JSON can hold
	}
	return data
}
