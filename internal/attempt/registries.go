package attempt

import (
	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/internal/proof"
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

// checkTokensUnseen refuses the run if any command, with a network or without, could read a registry's token file.
func (a *attempt) checkTokensUnseen() error {
	var shown []string
	for _, install := range a.Installs() {
		shown = append(append(shown, install.Dir), install.Sources...)
	}
	for _, environment := range a.Rules.Environments {
		shown = append(shown, environment.Root)
	}
	for _, registry := range a.Rules.AllPrivate {
		if (runner.Registry{TokenFile: registry.TokenFile}).IsExposed(shown) {
			return &proof.Obstacle{
				Reason: "A private registry's token file lies in a folder that the sandbox can read.",
				Remedy: "Ask the operator to move it out of the system's, the toolchains' and the environments' folders, and to correct `token_file` in the policy.",
			}
		}
	}
	return nil
}

func credentials(registries policy.Registries) (all []runner.Registry) {
	for _, r := range registries.Private {
		all = append(all, runner.Registry{URL: r.URL, TokenFile: r.TokenFile, Basic: r.Auth == "basic", Username: r.Username})
	}
	return all
}
