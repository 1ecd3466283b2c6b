package toolchain

import (
	"bytes"
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

func prepareNodeManagers(p *Project) {
	registry := strings.TrimSuffix(p.useRegistry(p.Machine.Mirrors.NPM, "https://registry.npmjs.org", "registry.yarnpkg.com"), "/")
	p.usePrivateScopes()
	repo := readNodeRepo(*p)
	p.Files["node/bin/pnpm"], p.Files["node/bin/yarn"] = p.Files["node/manager.sh"], p.Files["node/manager.sh"]
	p.Path = append(p.Path, Tools+"/node/bin")
	p.Env = append(p.Env,
		"DRAFTPROOF_PNPM="+repo.pnpmPackage(), "DRAFTPROOF_YARN="+repo.yarnPackage(),
		"npm_config_registry="+registry, "pnpm_config_registry="+registry,
		"npm_config_offline=true", "pnpm_config_offline=true", "npm_config_fetch_retries=0",
		"npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false",
		"npm_config_engine_strict=false", "pnpm_config_verify_deps_before_run=false",
	)
	p.SetupEnv = append(p.SetupEnv,
		"npm_config_offline=false", "pnpm_config_offline=false", "npm_config_fetch_retries=2",
		// Git hooks are of no use here, and browsers do not come from a registry.
		"HUSKY=0", "SKIP_INSTALL_SIMPLE_GIT_HOOKS=1", "PUPPETEER_SKIP_DOWNLOAD=1", "PUPPETEER_SKIP_CHROMIUM_DOWNLOAD=1",
		"PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD=1", "CYPRESS_INSTALL_BINARY=0", "ELECTRON_SKIP_BINARY_DOWNLOAD=1", "CHROMEDRIVER_SKIP_DOWNLOAD=true",
	)
	if node, found := p.Machine.install("node"); found {
		useNode(p, node)
	}
	// Yarn 2 and later refuse settings that they do not know.
	if !repo.isBerry() {
		p.Env = append(p.Env, "YARN_REGISTRY="+registry, "YARN_IGNORE_ENGINES=true")
		return
	}
	// Plug'n'Play would keep dependencies in archives that only Yarn can run or read.
	p.Env = append(p.Env, "YARN_NODE_LINKER=node-modules", "YARN_NPM_REGISTRY_SERVER="+registry, "YARN_ENABLE_TELEMETRY=0", "YARN_ENABLE_NETWORK=0")
	p.SetupEnv = append(p.SetupEnv, "YARN_ENABLE_NETWORK=1")
	if address, err := url.Parse(registry); err == nil && address.Scheme == "http" {
		p.SetupEnv = append(p.SetupEnv, "YARN_UNSAFE_HTTP_WHITELIST="+address.Hostname())
	}
}

var nodePin = regexp.MustCompile(`^(npm|pnpm|yarn)@([\w.^~<>= -]+)`)

// pinned returns the package manager that package.json names, and its version.
func (r nodeRepo) pinned() (name, version string) {
	manifest := r.manifest(r.root)
	engine := manifest.Get("devEngines.packageManager")
	pin := cmp.Or(manifest.Get("packageManager").String(), engine.Get("name").String()+"@"+engine.Get("version").String())
	if match := nodePin.FindStringSubmatch(pin); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

func (r nodeRepo) rootHas(name string) bool { return r.top.has(path.Join(r.root, name)) }

func (r nodeRepo) manager() string {
	switch name, _ := r.pinned(); {
	case name != "":
		return name
	case r.rootHas("pnpm-lock.yaml"), r.rootHas("pnpm-workspace.yaml"):
		return "pnpm"
	case r.rootHas("yarn.lock") && !r.rootHas("package-lock.json"), r.rootHas(".yarnrc.yml"):
		return "yarn"
	}
	return "npm"
}

func (r nodeRepo) isBerry() bool {
	if name, version := r.pinned(); name == "yarn" {
		return !strings.HasPrefix(strings.TrimLeft(version, "^~>= "), "1.")
	}
	return r.rootHas(".yarnrc.yml") || bytes.Contains(r.read(r.root, "yarn.lock"), []byte("\n__metadata:"))
}

func (r nodeRepo) yarnPackage() string {
	switch name, version := r.pinned(); {
	case bytes.Contains(r.read(r.root, ".yarnrc.yml"), []byte("yarnPath:")):
		// Yarn 1 hands over to the release that the repository holds.
		return "yarn@1"
	case name == "yarn" && r.isBerry():
		return "@yarnpkg/cli-dist@" + version
	case name == "yarn":
		return "yarn@" + version
	case r.isBerry():
		return "@yarnpkg/cli-dist@4"
	}
	return "yarn@1"
}

var pnpmLockVersion = regexp.MustCompile(`^lockfileVersion: ['"]?([\d.]+)`)

func (r nodeRepo) pnpmPackage() string {
	if name, version := r.pinned(); name == "pnpm" {
		return "pnpm@" + version
	}
	var major string
	if match := pnpmLockVersion.FindSubmatch(r.read(r.root, "pnpm-lock.yaml")); match != nil {
		major = map[string]string{"5.3": "6", "5.4": "7", "6.0": "8", "6.1": "8"}[string(match[1])]
	}
	return "pnpm@" + cmp.Or(major, "10")
}

func (r nodeRepo) install() []string {
	switch manager := r.manager(); {
	case manager == "pnpm" && r.rootHas("pnpm-lock.yaml"), manager == "yarn" && r.rootHas("yarn.lock") && !r.isBerry():
		return []string{manager, "install", "--frozen-lockfile"}
	case manager == "yarn" && r.rootHas("yarn.lock"):
		return []string{"yarn", "install", "--immutable"}
	case manager == "yarn" && r.isBerry():
		return []string{"yarn", "install", "--no-immutable"}
	case manager != "npm":
		return []string{manager, "install"}
	}
	argv := []string{"npm", "install"}
	if r.hasNPMLock() {
		argv = []string{"npm", "ci"}
	}
	if r.root != r.dir {
		// In a member, npm leaves out the tools that the workspace shares.
		argv = append(argv, "--prefix", nodeRelative(r.dir, r.root))
	}
	return argv
}

func (r nodeRepo) hasNPMLock() bool {
	return r.rootHas("package-lock.json") || r.rootHas("npm-shrinkwrap.json")
}

// makeLintersOptional lets npm go on without a linter that it cannot install, such as one that
// depends on a git repository. Set-up's edits to package.json are not kept.
func (r nodeRepo) makeLintersOptional() [][]string {
	if r.manager() != "npm" || r.hasNPMLock() {
		return nil
	}
	var optional, required []string
	tools := r.manifest(r.dir).Get("devDependencies").Map()
	for _, name := range nodeNeedlessPrograms {
		if version, listed := tools[name]; listed {
			optional, required = append(optional, "optionalDependencies."+name+"="+version.String()), append(required, "devDependencies."+name)
		}
	}
	if optional == nil {
		return nil
	}
	return [][]string{append([]string{"npm", "pkg", "set"}, optional...), append([]string{"npm", "pkg", "delete"}, required...)}
}

func nodeRelative(from, to string) string {
	relative, _ := filepath.Rel(path.Join(Workspace, from), path.Join(Workspace, to))
	return relative
}
