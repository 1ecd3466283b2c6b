package toolchain

import (
	"bytes"
	"regexp"
	"slices"
)

var rustDeniesWarnings = regexp.MustCompile(`^RUSTFLAGS=.*(-D ?|--deny[ =])warnings`)

func rustChecks(p Project, u usage) (checks []Check) {
	call, isCalled := u.call("cargo", "clippy")
	if isCalled || u.uses("clippy") || p.hasAbove("clippy.toml", ".clippy.toml") || bytes.Contains(p.read("Cargo.toml"), []byte("lints.clippy]")) {
		// Set-up may have had to write the lockfile.
		argv := append([]string{"cargo", "clippy"}, call.plainArguments("--fix", "--allow-dirty", "--allow-staged", "--locked", "--frozen", "--message-format=", "--target=", "--verbose", "-v")...)
		if !isCalled && slices.Contains(p.Test, "--workspace") {
			argv = append(argv, "--workspace")
		}
		if slices.ContainsFunc(call.env, func(variable nodeWord) bool { return rustDeniesWarnings.MatchString(variable.source) }) {
			if !slices.Contains(argv, "--") {
				argv = append(argv, "--")
			}
			argv = append(argv, "-Dwarnings")
		}
		checks = append(checks, Check{
			Name: "clippy", Kind: LintCheck, Argv: argv, Warms: true, sources: []string{".rs"}, settings: []string{"Cargo.toml", "*clippy.toml"},
		})
	}
	return append(checks, Check{Name: "rustfmt", Kind: FormatCheck, Argv: []string{"cargo", "fmt", "--all"}, sources: []string{".rs"}})
}
