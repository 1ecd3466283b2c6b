package web

import (
	"fmt"
	"hash/maphash"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A peer may fail to sign in failureBurst times at once, and then once every failureInterval.
	failureBurst    = 10
	failureInterval = 2 * time.Second
	// Whoever is signed in may make requestBurst requests at once, and then requestsPerSecond.
	requestBurst      = 500
	requestsPerSecond = 50
)

var (
	errTooManyFailures = &problem{http.StatusTooManyRequests, "Too many sign-ins from this address have failed. Wait a few seconds."}
	errTooManyRequests = &problem{http.StatusTooManyRequests, fmt.Sprintf(
		"You have made more than %d requests a second. Wait a few seconds, and ask for larger pages or an export.", requestsPerSecond)}
)

// allowances bound how often each caller may do something.
// Callers share a fixed number of them, so that many callers cost no memory.
type allowances struct {
	seed  maphash.Seed
	every time.Duration
	burst int

	mu       sync.Mutex
	limiters [1024]*rate.Limiter
}

// allow reports whether the caller has any allowance left, and if told to, spends one.
func (a *allowances) allow(caller string, spend bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	slot := maphash.String(a.seed, caller) % uint64(len(a.limiters))
	if a.limiters[slot] == nil {
		a.limiters[slot] = rate.NewLimiter(rate.Every(a.every), a.burst)
	}
	return a.limiters[slot].Tokens() >= 1 && (!spend || a.limiters[slot].Allow())
}

// failures bounds what failed sign-ins cost in log lines and calls to GitHub.
type failures struct{ allowances }

func newFailures() *failures {
	return &failures{allowances{seed: maphash.MakeSeed(), every: failureInterval, burst: failureBurst}}
}

// count refuses a peer that is past its allowance.
func (f *failures) count(r *http.Request, failed bool) error {
	if !f.allow(peer(r).String(), failed) {
		return errTooManyFailures
	}
	return nil
}

// newRequestAllowances has one set for each way in, so that a runaway script cannot keep its owner from the pause page.
func newRequestAllowances() map[string]*allowances {
	ways := map[string]*allowances{}
	for _, way := range []string{"page", "api", "mcp"} {
		ways[way] = &allowances{seed: maphash.MakeSeed(), every: time.Second / requestsPerSecond, burst: requestBurst}
	}
	return ways
}

// peer is the connection's other end, never a header's word. One IPv6 host has a whole /64.
func peer(r *http.Request) netip.Prefix {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // those without an address count as one
	address := remote.Addr().Unmap()
	network, _ := address.Prefix(min(64, address.BitLen()))
	return network
}
