package policy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

const maxRepoFileBytes = 64 << 10

// RepoFiles are the places of a repository's own file. Only one may exist.
var RepoFiles = []string{".github/draftproof.yml", ".github/draftproof.yaml"}

// Repo is a repository's own file. The zero value stands for no file.
type Repo struct {
	Project

	// Projects, if listed, take the place of Project.
	Projects []ListedProject

	Allow   []string
	Protect []string
	NoTest  []string
	LFS     []string
	Require string

	PlanApproval bool

	House HouseRules
}

// FindRepo parses whichever of RepoFiles read finds, and returns its name. Having none is fine.
func FindRepo(read func(name string) ([]byte, error)) (found string, repo Repo, _ error) {
	for _, name := range RepoFiles {
		content, err := read(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case found != "":
			return name, Repo{}, &Mistake{File: name, Message: found + " exists too; delete one of them"}
		case err != nil:
			return name, Repo{}, &Mistake{File: name, Message: fmt.Sprintf("it cannot be read (%v); make it an ordinary file", err)}
		}
		found = name
		if repo, err = ParseRepo(name, content); err != nil {
			return name, Repo{}, err
		}
	}
	return found, repo, nil
}

// ParseRepo reads a repository's file. Its errors start with name and the line,
// and may quote the file, so they are untrusted text.
func ParseRepo(name string, data []byte) (Repo, error) {
	root, err := load(name, data, maxRepoFileBytes)
	if err != nil {
		return Repo{}, err
	}
	operators := new(layer).keys()
	maps.Copy(operators, new(Policy).keys())
	var r Repo
	own := r.keys()
	for _, f := range root.fields {
		if key := f.key.text; own[key] == nil && operators[key] != nil {
			return Repo{}, f.key.errorf("%q can be set only in the operator's policy; remove it and ask whoever runs Draftproof", key)
		}
	}
	if err := own.read(root); err != nil {
		return Repo{}, err
	}
	if err := r.finishProjects(root); err != nil {
		return Repo{}, err
	}
	if err := r.finish(root); err != nil {
		return Repo{}, err
	}
	return r, nil
}

func (r *Repo) keys() keys {
	own := keys{
		"projects":      r.readProjects,
		"allow":         into(&r.Allow, allowlist),
		"protect":       into(&r.Protect, pathGlobs),
		"lfs":           into(&r.LFS, pathGlobs),
		"no_test":       into(&r.NoTest, pathGlobs),
		"require":       into(&r.Require, textAs(parseVerdict)),
		"plan_approval": r.readPlanApproval,
	}
	maps.Copy(own, r.Project.keys())
	maps.Copy(own, r.House.keys())
	return own
}

// NeedsNoTest reports whether a change to path alone needs only the checks.
func (r Repo) NeedsNoTest(path string) bool {
	return compileGlobs(r.NoTest).match(Fold(path))
}

func (r *Repo) readPlanApproval(n *node) error {
	on, err := textAs(parseSwitch)(n)
	r.PlanApproval = err == nil && *on
	return err
}

func parseDir(s string) (string, error) {
	dir := path.Clean(s)
	switch folded := Fold(dir); {
	case strings.Contains(dir, `\`):
		return "", fmt.Errorf("`%.60s` has a backslash; separate folders with /", s)
	case !fs.ValidPath(folded) || namesGitFolder(folded):
		return "", fmt.Errorf("%.60q is not a folder inside the repository; write its path from the root, such as services/api", s)
	}
	return dir, nil
}

func parseReport(s string) (string, error) {
	if path.IsAbs(s) || slices.Contains(strings.Split(s, "/"), "..") {
		return "", fmt.Errorf("%.60q is not below the folder where the tests run; have them write their reports there, as in reports/*.xml", s)
	}
	return parseGlob(s)
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// sandboxVariables say where programs and caches are, how set-up reaches the
// network and whom it trusts there. A repository that set them could loosen the
// operator's rules.
const sandboxVariables = `PATH HOME TMPDIR PWD LD_PRELOAD LD_LIBRARY_PATH LD_AUDIT
	HTTP_PROXY HTTPS_PROXY ALL_PROXY FTP_PROXY NO_PROXY NPM_CONFIG_PROXY NPM_CONFIG_HTTPS_PROXY NPM_CONFIG_NOPROXY
	PIP_PROXY CARGO_HTTP_PROXY YARN_HTTP_PROXY YARN_HTTPS_PROXY
	SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE REQUESTS_CA_BUNDLE NODE_EXTRA_CA_CERTS NPM_CONFIG_CAFILE PIP_CERT
	CARGO_HTTP_CAINFO GIT_SSL_CAINFO GIT_SSL_CAPATH GIT_SSL_NO_VERIFY
	GOROOT GOPATH GOCACHE GOMODCACHE GOENV GOPROXY GONOPROXY GOSUMDB GONOSUMDB GOPRIVATE GOINSECURE`

func environment(n *node) (map[string]string, error) {
	return variablesBut(n, strings.Fields(sandboxVariables), "the operator's policy has toolchains and registries")
}

func variablesBut(n *node, reserved []string, instead string) (map[string]string, error) {
	fields, err := mapping(n, "TZ: UTC")
	if err != nil {
		return nil, err
	}
	env := make(map[string]string, len(fields))
	for _, f := range fields {
		name := f.key.text
		if !variableName.MatchString(name) {
			// In {NAME=value} the key holds the value, which is not for quoting.
			name, _, _ = strings.Cut(name, "=")
			return nil, f.key.errorf("%.60q is not a variable with a value; write NAME: value, with letters, digits and _ in the name and no digit first", name)
		}
		if slices.Contains(reserved, strings.ToUpper(name)) {
			return nil, f.key.errorf("%s is set by the sandbox; remove it (%s)", name, instead)
		}
		if env[name], err = literal(f.value); err != nil {
			return nil, err
		}
	}
	return env, nil
}
