package attempt

import (
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/toolchain"
	"github.com/draftproof/draftproof/runner"
)

// privatePackages is what package managers are told of the private registries: never a credential.
func privatePackages(registries policy.Registries) (all []toolchain.PrivateRegistry) {
	for _, r := range registries.Private {
		all = append(all, toolchain.PrivateRegistry{URL: r.URL, NPMScopes: r.NPMScopes, GoModules: r.GoModules})
	}
	return all
}

func credentials(registries policy.Registries) (all []runner.Registry) {
	for _, r := range registries.Private {
		all = append(all, runner.Registry{URL: r.URL, TokenFile: r.TokenFile, Basic: r.Auth == "basic", Username: r.Username})
	}
	return all
}
