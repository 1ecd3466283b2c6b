package toolchain

import (
	"strings"
)

// PrivateRegistry says which packages to look for at an address other than the usual one.
type PrivateRegistry struct {
	URL                  string
	NPMScopes, GoModules []string
}

// usePrivateGo returns the GOPROXY that asks the private registries first.
func (p *Project) usePrivateGo(usual string) string {
	var proxies, modules []string
	for _, registry := range p.Machine.Mirrors.Private {
		if len(registry.GoModules) > 0 {
			proxies, modules = append(proxies, registry.URL), append(modules, registry.GoModules...)
		}
	}
	if len(modules) > 0 {
		p.Env = append(p.Env, "GONOSUMDB="+strings.Join(modules, ","))
	}
	return strings.Join(append(proxies, usual), ",")
}

// usePrivateScopes writes a file, since shells drop a variable with a scope in its name.
func (p *Project) usePrivateScopes() {
	var npmrc strings.Builder
	for _, registry := range p.Machine.Mirrors.Private {
		for _, scope := range registry.NPMScopes {
			npmrc.WriteString(scope + ":registry=" + strings.TrimSuffix(registry.URL, "/") + "/\n")
		}
	}
	if npmrc.Len() > 0 {
		p.Files["node/npmrc"] = npmrc.String()
		p.Env = append(p.Env, "npm_config_userconfig="+Tools+"/node/npmrc")
	}
}
