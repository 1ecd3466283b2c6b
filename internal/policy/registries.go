package policy

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Registries say where set-up may fetch dependencies.
type Registries struct {
	Hosts   []string // beyond the usual ones: host, host:port or *.suffix
	GoProxy string
	GoSumDB string
	// The operator's mirrors of toolchains and of the other registries, as URLs.
	Node, Python, Rustup    string
	NPM, PyPI, Cargo, Maven string
	CAFile                  string
	Private                 []PrivateRegistry
}

func (r *Registries) read(n *node) error {
	return keys{
		"hosts":    into(&r.Hosts, listOf(textAs(parseHost))),
		"go_proxy": into(&r.GoProxy, textAs(parseMirror)),
		"go_sumdb": into(&r.GoSumDB, textAs(parseSumDB)),
		"npm":      into(&r.NPM, textAs(parseMirror)),
		"pypi":     into(&r.PyPI, textAs(parseMirror)),
		"cargo":    into(&r.Cargo, textAs(parseMirror)),
		"maven":    into(&r.Maven, textAs(parseMirror)),
		"private":  into(&r.Private, listOf(privateRegistry)),
		"node":     into(&r.Node, textAs(parseMirror)),
		"python":   into(&r.Python, textAs(parseMirror)),
		"rustup":   into(&r.Rustup, textAs(parseMirror)),
		"ca_file":  into(&r.CAFile, textAs(parseHostPath)),
	}.read(n)
}

func (r Registries) overlay(top Registries) Registries {
	return Registries{
		Hosts:   replace(r.Hosts, top.Hosts),
		GoProxy: cmp.Or(top.GoProxy, r.GoProxy),
		GoSumDB: cmp.Or(top.GoSumDB, r.GoSumDB),
		NPM:     cmp.Or(top.NPM, r.NPM),
		PyPI:    cmp.Or(top.PyPI, r.PyPI),
		Cargo:   cmp.Or(top.Cargo, r.Cargo),
		Maven:   cmp.Or(top.Maven, r.Maven),
		Private: replace(r.Private, top.Private),
		Node:    cmp.Or(top.Node, r.Node),
		Python:  cmp.Or(top.Python, r.Python),
		Rustup:  cmp.Or(top.Rustup, r.Rustup),
		CAFile:  cmp.Or(top.CAFile, r.CAFile),
	}
}

// The errors below never quote an address, as it may hold a password.

var hostName = regexp.MustCompile(`^(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

func parseHost(s string) (string, error) {
	s = strings.ToLower(s)
	if hostName.MatchString(s) {
		return s, nil
	}
	if host, port, err := net.SplitHostPort(s); err == nil && (hostName.MatchString(host) || net.ParseIP(host) != nil) {
		if number, err := strconv.ParseUint(port, 10, 16); err == nil && number > 0 {
			return s, nil
		}
	}
	return "", errors.New("this is not a host; write registry.example.com, registry.example.com:8443 or *.example.com, with no scheme or path")
}

func parseMirror(s string) (string, error) {
	u, err := url.Parse(s)
	switch {
	case strings.ContainsAny(s, "@?#"):
		return "", errors.New("the URL holds credentials or a query, which repository code in the sandbox would see; remove them, and list the URL with a token_file under registries.private")
	case strings.ContainsAny(s, ",|"):
		return "", errors.New(`only one mirror can be named; remove the others, and any "direct"`)
	case err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http":
		return "", errors.New("this is not an http or https URL; write one such as https://mirror.example.com/packages")
	}
	return s, nil
}

var sumDBName = regexp.MustCompile(`^[\w.-]+(/[\w./-]*)?(\+[\w+/=]+)?$`)

// parseSumDB accepts what GOSUMDB does: off, or NAME[+KEY] [URL].
func parseSumDB(s string) (string, error) {
	name, address, hasAddress := strings.Cut(s, " ")
	if !sumDBName.MatchString(name) {
		return "", errors.New(`this is not a checksum database; write off, or NAME[+KEY] [URL] as in "sum.golang.org https://mirror.example.com/sumdb"`)
	}
	if hasAddress {
		if _, err := parseMirror(strings.TrimSpace(address)); err != nil {
			return "", err
		}
	}
	return s, nil
}

func parseHostPath(s string) (string, error) {
	if !path.IsAbs(s) {
		return "", fmt.Errorf("%.60q is not an absolute path; write it in full, starting with /", s)
	}
	return path.Clean(s), nil
}
