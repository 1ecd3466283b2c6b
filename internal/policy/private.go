package policy

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// PrivateRegistry is a URL prefix that set-up may read with a credential that it never sees.
type PrivateRegistry struct {
	URL       string `json:"url"`
	TokenFile string `json:"token_file"`
	Auth      string `json:"auth"` // bearer or basic
	Username  string `json:"username,omitempty"`
	// NPMScopes and GoModules are the packages to look for there.
	NPMScopes []string `json:"npm_scopes,omitempty"`
	GoModules []string `json:"go_modules,omitempty"`
}

func privateRegistry(n *node) (r PrivateRegistry, err error) {
	err = keys{
		"url":        into(&r.URL, textAs(parsePrefix)),
		"token_file": into(&r.TokenFile, textAs(parseTokenFile)),
		"auth":       into(&r.Auth, textAs(parseAuth)),
		"username":   into(&r.Username, textAs(matching(`^[^:\s]+$`, "this is not a user name; write one without spaces or colons"))),
		"npm_scopes": into(&r.NPMScopes, listOf(textAs(matching(`^@[\w.~-]+$`, `this is not a scope; write one such as "@octo-org", in quotes`)))),
		"go_modules": into(&r.GoModules, listOf(textAs(matching(`^[\w.~*/-]+$`, "this is not a module prefix; write one such as github.com/octo-org")))),
	}.read(n)
	switch {
	case err != nil:
		return r, err
	case r.URL == "" || r.TokenFile == "":
		return r, n.errorf("a private registry needs both url and token_file; add the missing one")
	case r.Auth == "bearer" && r.Username != "":
		return r, n.errorf("a bearer token has no username; remove it, or write auth: basic")
	case r.Username != "":
		r.Auth = "basic"
	case r.Auth == "":
		r.Auth = "bearer"
	}
	return r, nil
}

func matching(pattern, complaint string) func(string) (string, error) {
	return func(s string) (string, error) {
		if !regexp.MustCompile(pattern).MatchString(s) {
			return "", errors.New(complaint)
		}
		return s, nil
	}
}

func parsePrefix(s string) (string, error) {
	address, err := url.Parse(s)
	if err != nil || address.User != nil || strings.ContainsAny(s, "?#,|* \n") || strings.Contains(s, "/..") ||
		address.Scheme != "https" && address.Scheme != "http" || address.Hostname() == "" {
		return "", errors.New("this is not a URL prefix; write one such as https://npm.example.com/packages/, with no credentials, query or wildcard")
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	if address.Scheme == "http" && !ip.IsLoopback() && !strings.EqualFold(address.Hostname(), "localhost") {
		return "", errors.New("http would send the token unencrypted; use https (http works for this machine only)")
	}
	return s, nil
}

// parseTokenFile quotes nothing, as the token itself may have been put here.
func parseTokenFile(s string) (string, error) {
	file, err := parseHostPath(s)
	if err != nil {
		return "", errors.New("this is not an absolute path; put the token in a file and write its path in full, starting with /")
	}
	return file, nil
}

func parseAuth(s string) (string, error) {
	if s = strings.ToLower(s); s != "bearer" && s != "basic" {
		return "", errors.New("this is not a kind of credential; write bearer or basic")
	}
	return s, nil
}

func parseRepositoryGlob(s string) (string, error) {
	if _, err := parseGlob(s); err != nil {
		return "", err
	}
	if !repositoryName.MatchString(s) {
		return "", fmt.Errorf(`%.60q is not OWNER/NAME; write octo-org/protos, or "octo-org/*" for all of an account's`, s)
	}
	return strings.TrimSuffix(strings.ToLower(s), ".git"), nil
}

// AllowsSubmodule reports whether the repository OWNER/NAME may be fetched as a submodule.
func (r Rules) AllowsSubmodule(fullName string) bool {
	return slices.ContainsFunc(r.Submodules, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, strings.ToLower(fullName)) })
}

// WantsLFS returns what tells whether the file names a path under lfs.
func (r Repo) WantsLFS() func(path string) bool {
	named := compileGlobs(r.LFS)
	return func(path string) bool { return named.match(Fold(path)) }
}
