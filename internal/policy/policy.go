package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const maxPolicyBytes = 1 << 20

// Policy is the operator's file. It is safe for concurrent use.
type Policy struct {
	accounts     []string
	toolchains   []string
	environments map[string]Environment
	defaults     layer
	repositories []override
	installation Budget
	prices       map[string]Price // by model, in lower case
}

type override struct {
	pattern string // of OWNER/NAME, in lower case
	layer
}

// Default returns the policy that applies when the operator has written none.
func Default() *Policy { return &Policy{} }

// Parse reads the operator's file. Its errors start with name and the line.
func Parse(name string, data []byte) (*Policy, error) {
	root, err := load(name, data, maxPolicyBytes)
	if err != nil {
		return nil, err
	}
	p := Default()
	rules := p.defaults.keys()
	for _, f := range root.fields {
		if rules[f.key.text] != nil {
			return nil, f.key.errorf("%q is a rule for repositories; move it under `defaults:`", f.key.text)
		}
	}
	if err := p.keys().read(root); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Policy) keys() keys {
	return keys{
		"accounts":            into(&p.accounts, atLeastOne(textAs(parseAccount), "name the accounts, or remove the key to serve the App's owner")),
		"toolchains":          into(&p.toolchains, listOf(textAs(parseToolchain))),
		"environments":        into(&p.environments, environments),
		"defaults":            p.defaults.read,
		"repositories":        p.readRepositories,
		"installation_budget": p.installation.read,
		"prices":              into(&p.prices, prices),
	}
}

// Serves reports whether the service works for the repositories of account.
func (p *Policy) Serves(account, appOwner string) bool {
	if len(p.accounts) == 0 {
		return account != "" && strings.EqualFold(account, appOwner)
	}
	return slices.Contains(p.accounts, strings.ToLower(account))
}

// For returns the rules for the repository OWNER/NAME: the defaults, overlaid by
// each entry that matches, in the file's order.
func (p *Policy) For(fullName string) Rules {
	rules := defaultRules().overlay(p.defaults)
	fullName = strings.ToLower(fullName)
	for _, o := range p.repositories {
		if doublestar.MatchUnvalidated(o.pattern, fullName) {
			rules = rules.overlay(o.layer)
		}
		rules.AllPrivate = append(rules.AllPrivate, o.registries.Private...)
	}
	rules.AllPrivate = append(rules.AllPrivate, p.defaults.registries.Private...)
	rules.Environments = p.environmentsFor(fullName)
	return rules
}

// Toolchains returns the host folders that the sandbox mounts read-only.
func (p *Policy) Toolchains() []string { return slices.Clone(p.toolchains) }

var (
	accountName    = regexp.MustCompile(`^[\w-]+$`)
	repositoryName = regexp.MustCompile(`^[^/\s@:]+/[^/\s]+$|^\*\*$`)
)

func (p *Policy) readRepositories(n *node) error {
	fields, err := mapping(n, "octo-org/api: {ci: run}")
	if err != nil {
		return err
	}
	for _, f := range fields {
		pattern, err := textAs(parseGlob)(f.key)
		if err != nil {
			return err
		}
		if !repositoryName.MatchString(pattern) {
			return f.key.errorf(`%.60q is not OWNER/NAME; write octo-org/api, or "octo-org/*" for all of an account's`, pattern)
		}
		o := override{pattern: strings.ToLower(pattern)}
		if err := o.read(f.value); err != nil {
			return err
		}
		p.repositories = append(p.repositories, o)
	}
	return nil
}

func parseAccount(s string) (string, error) {
	if !accountName.MatchString(s) {
		return "", fmt.Errorf("%.60q is not the login of a user or organization; list each by name, as in [octo-org, octocat]", s)
	}
	return strings.ToLower(s), nil
}

func parseToolchain(s string) (string, error) {
	folder, err := parseHostPath(s)
	switch {
	case folder == "/":
		return "", fmt.Errorf("%.60q would show the whole machine to repository code; name the toolchain's own folder", s)
	case strings.Contains(folder, ":"):
		return "", fmt.Errorf("%.60q cannot go on PATH, as it holds a colon; list each folder by itself", s)
	}
	return folder, err
}
