//go:build linux

package runner

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const (
	maxHostLength = 253
	// firstOpenPort is the lowest port that the sandbox's user may listen on.
	firstOpenPort = 1024
	// maxLoopbackHosts keeps their listeners within one message.
	maxLoopbackHosts = 64
)

// destination is a host, in canonical spelling, and a port.
type destination struct {
	host string
	port uint16
}

// parseDestination reads "host" or "host:port". It leaves the port 0 if there is none.
func parseDestination(text string) (destination, bool) {
	var d destination
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")
	} else if n, err := strconv.ParseUint(port, 10, 16); err == nil && n > 0 {
		d.port = uint16(n)
	} else {
		return destination{}, false
	}
	if address, err := netip.ParseAddr(host); err == nil {
		d.host = address.Unmap().String()
		return d, address.Zone() == ""
	}
	d.host = strings.TrimSuffix(strings.ToLower(host), ".")
	badLabel := func(label string) bool {
		return label == "" || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != ""
	}
	return d, len(d.host) <= maxHostLength && !slices.ContainsFunc(strings.Split(d.host, "."), badLabel)
}

func (d destination) address() string { return net.JoinHostPort(d.host, strconv.Itoa(int(d.port))) }

func (d destination) onWebPort() bool { return d.port == 80 || d.port == 443 }

// entry spells the destination as an operator would list it.
func (d destination) entry() string {
	if d.onWebPort() {
		return d.host
	}
	return d.address()
}

// loopback returns the address at which programs look for d without asking a proxy.
func (d destination) loopback() (netip.AddrPort, bool) {
	address, _ := netip.ParseAddr(d.host)
	if d.host == "localhost" {
		address = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return netip.AddrPortFrom(address, d.port), address.IsLoopback()
}

// allowlist decides what a sandbox may reach. It does no I/O.
type allowlist struct {
	exact, suffixes []destination
	loopback        []destination // those of exact that need a listener inside
}

func parseAllowlist(entries []string) (allowlist, error) {
	var list allowlist
	listening := map[netip.AddrPort]bool{}
	for _, entry := range entries {
		text, isSuffix := strings.CutPrefix(strings.TrimSpace(entry), "*.")
		d, ok := parseDestination(text)
		if !ok {
			return allowlist{}, fmt.Errorf("%q is not a host: write it as example.com, example.com:8443 or *.example.com", entry)
		}
		if isSuffix {
			list.suffixes = append(list.suffixes, d)
			continue
		}
		list.exact = append(list.exact, d)
		if address, ok := d.loopback(); ok && !listening[address] {
			if d.port < firstOpenPort {
				return allowlist{}, fmt.Errorf("the loopback host %q needs a port of %d or above: use one, or another name of this machine", entry, firstOpenPort)
			}
			listening[address] = true
			list.loopback = append(list.loopback, d)
		}
	}
	if len(list.loopback) > maxLoopbackHosts {
		return allowlist{}, fmt.Errorf("at most %d loopback hosts can be listed", maxLoopbackHosts)
	}
	return list, nil
}

// grant is how a destination is listed.
type grant int

const (
	unlisted grant = iota
	bySuffix
	byName
)

func (l allowlist) grant(d destination) grant {
	portMatches := func(listed destination) bool { return listed.port == d.port || listed.port == 0 && d.onWebPort() }
	if slices.ContainsFunc(l.exact, func(e destination) bool { return e.host == d.host && portMatches(e) }) {
		return byName
	}
	if _, err := netip.ParseAddr(d.host); err == nil {
		return unlisted
	}
	if slices.ContainsFunc(l.suffixes, func(s destination) bool { return strings.HasSuffix(d.host, "."+s.host) && portMatches(s) }) {
		return bySuffix
	}
	return unlisted
}

// metadataAddresses are the cloud credential services that are not link-local.
var metadataAddresses = []string{"fd00:ec2::254", "fd00:ec2::23", "fd20:ce::254", "100.100.100.200"}

// reaches says whether a destination may resolve to the address. Anyone may own
// a name below a suffix and point it at this machine or its metadata service.
// Private addresses pass, because company mirrors have them.
func (g grant) reaches(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return g == byName || g == bySuffix && address.IsGlobalUnicast() && !slices.Contains(metadataAddresses, address.String())
}
