package fakehub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
)

// Fault makes requests fail, or lets a test step in while one is under way.
type Fault struct {
	// Operation is as in Request; empty matches every request.
	Operation string
	// Times is how many requests it strikes: 0 means one, and a negative number all.
	Times int
	// Status 0 drops the connection.
	Status  int
	Header  http.Header
	Message string
	// AfterEffect carries out the request before failing.
	AfterEffect bool
	// Hook runs first, and may block or use the hub. With no Status and no
	// AfterEffect, the request is then answered as usual.
	Hook func()
	// Late makes the request fail at once, and take effect all the same when Late returns. It is listed only then.
	Late func()
}

// Inject queues a fault. A request meets only the oldest one that matches it.
// It panics on an unknown operation, since a test would then pass untested.
func (h *Hub) Inject(fault Fault) {
	served := func(r route) bool { return r.operation == fault.Operation }
	if fault.Operation != "" && !slices.ContainsFunc(h.routes, served) {
		panic(fmt.Sprintf("fakehub: no operation is named %q; routes.go lists them", fault.Operation))
	}
	fault.Times = cmp.Or(fault.Times, 1)
	h.locked(func() { h.faults = append(h.faults, &fault) })
}

// Spoil has choose give the fault, or nil, for each request that meets no injected one. It must not use the hub.
func (h *Hub) Spoil(choose func(Request) *Fault) { h.locked(func() { h.spoil = choose }) }

func (h *Hub) takeFault(request Request) *Fault {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, fault := range h.faults {
		if fault.Times != 0 && (fault.Operation == "" || fault.Operation == request.Operation) {
			fault.Times--
			return fault
		}
	}
	if h.spoil == nil {
		return nil
	}
	return h.spoil(request)
}

func (c *call) runLate(wait func(), handle handler, request Request) {
	wait()
	c.hub.change(func() {
		request.Served = !c.hub.closed && c.run(handle).succeeded()
		c.hub.requests = append(c.hub.requests, request)
	})
}

func (f *Fault) fails() bool {
	return f != nil && (f.Status != 0 || f.AfterEffect || f.Late != nil || f.Hook == nil)
}

func (f *Fault) reply() reply {
	if f.Status == 0 {
		return reply{}
	}
	answer := failure(f.Status, cmp.Or(f.Message, http.StatusText(f.Status)))
	answer.header = f.Header
	return answer
}
