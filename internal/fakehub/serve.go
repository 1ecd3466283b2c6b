package fakehub

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	apiVersion = "2022-11-28"
	// maxRequestBytes leaves room for the largest blob in base64.
	maxRequestBytes = 64 << 20
)

// call is one request, as its handler sees it. Handlers run under the hub's lock.
type call struct {
	hub     *Hub
	request *http.Request
	body    []byte
	args    []string // the values in the path
	token   *token   // set by withToken
	repo    *Repo    // set by inRepo
	// admitted means that the token was live when the request came, however it has fared since.
	admitted bool
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	if h.serveAttachment(w, r) {
		return
	}
	route, args := h.match(r)
	c := &call{hub: h, request: r, body: body, args: args}
	request := c.describe(route.operation)
	fault := h.takeFault(request)
	if fault != nil && fault.Hook != nil {
		fault.Hook()
	}

	var answer reply
	var closed bool
	h.change(func() {
		if closed = h.closed; closed {
			return
		}
		if !fault.fails() || fault.AfterEffect {
			answer = c.run(route.handle)
			request.Served = answer.succeeded()
		}
		if fault.fails() {
			answer = fault.reply()
		}
		request.Status = answer.status
		if fault != nil && fault.Late != nil {
			c.admitted = h.tokensByValue[request.Token].live()
			go c.runLate(fault.Late, route.handle, request)
			return
		}
		h.requests = append(h.requests, request)
	})
	if answer.stream != nil {
		answer.stream.ServeHTTP(w, r)
		return
	}

	maps.Copy(w.Header(), answer.header)
	var payload []byte
	if answer.body != nil {
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		payload = encode(answer.body)
	}
	if h.config.Observe != nil && route.operation != OperationFetch && route.operation != OperationLFS && !closed {
		h.config.Observe(r, body, answer.status, w.Header(), payload)
	}
	if answer.status == 0 {
		panic(http.ErrAbortHandler) // net/http's way to drop the connection
	}
	w.WriteHeader(answer.status)
	_, _ = w.Write(payload) // a client may leave at any time
}

// describe is the request as it arrives.
func (c *call) describe(operation string) Request {
	request := Request{
		Method: c.request.Method, Path: c.request.URL.Path, Operation: operation,
		Token: credential(c.request), Write: c.changesContent(operation), Arrived: time.Now(),
	}
	if request.Write {
		request.Body = string(c.body)
	}
	c.hub.locked(func() {
		if t := c.hub.tokensByValue[request.Token]; t != nil && len(t.RepositoryIDs) == 1 {
			request.RepositoryID = t.RepositoryIDs[0]
		}
	})
	return request
}

func (r reply) succeeded() bool { return r.status/100 == 2 }

func (c *call) run(handle handler) reply {
	if c.request.UserAgent() == "" {
		return failure(http.StatusForbidden, "Request forbidden by administrative rules. Please make sure your request has a User-Agent header.")
	}
	if version := c.request.Header.Get("X-GitHub-Api-Version"); version != "" && version != apiVersion {
		return failure(http.StatusBadRequest, "API version "+version+" is not supported.")
	}
	if c.writes() {
		c.hub.tick()
	}
	return c.conditional(handle(c))
}

func (c *call) writes() bool { return c.request.Method != http.MethodGet }

func (c *call) changesContent(operation string) bool {
	if operation == OperationGraphQL {
		var in graphQLRequest
		return c.decode(&in) && in.mutates()
	}
	return c.writes() && operation != OperationFetch && operation != OperationLFS && !strings.HasPrefix(operation, "apps/")
}

func (c *call) decode(into any) bool { return json.Unmarshal(c.body, into) == nil }

func (c *call) query(name string) string { return c.request.URL.Query().Get(name) }

// number reads a decimal number. Anything else is 0, which names nothing.
func number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return n
}

// credential is the JWT or token in the Authorization header, under any scheme.
func credential(r *http.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	_, value, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return value
}
