package web

import (
	"hash/maphash"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A peer may fail to sign in failureBurst times at once, and then once every failureInterval.
const (
	failureBurst    = 10
	failureInterval = 2 * time.Second
)

var errTooManyFailures = &problem{http.StatusTooManyRequests, "Too many sign-ins from this address have failed. Wait a few seconds."}

// failures bounds what failed sign-ins cost in log lines and calls to GitHub.
// Peers share a fixed number of allowances, so that many of them cost no memory.
type failures struct {
	seed  maphash.Seed
	every time.Duration

	mu         sync.Mutex
	allowances [1024]*rate.Limiter
}

func newFailures() *failures { return &failures{seed: maphash.MakeSeed(), every: failureInterval} }

// count refuses a peer that is past its allowance.
func (f *failures) count(r *http.Request, failed bool) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	slot := maphash.Comparable(f.seed, peer(r)) % uint64(len(f.allowances))
	if f.allowances[slot] == nil {
		f.allowances[slot] = rate.NewLimiter(rate.Every(f.every), failureBurst)
	}
	if f.allowances[slot].Tokens() < 1 {
		return errTooManyFailures
	}
	if failed {
		f.allowances[slot].Allow()
	}
	return nil
}

// peer is the connection's other end, never a header's word. One IPv6 host has a whole /64.
func peer(r *http.Request) netip.Prefix {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // those without an address count as one
	address := remote.Addr().Unmap()
	network, _ := address.Prefix(min(64, address.BitLen()))
	return network
}
