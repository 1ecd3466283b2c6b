package toolchain

import (
	"path"
	"slices"

	"golang.org/x/mod/modfile"
)

func goChecks(p Project, u usage) []Check {
	packages := "./..."
	if p.has("go.work") {
		packages = "work"
	}
	linter := func(name string, argv ...string) Check {
		return Check{
			Name: name, Kind: LintCheck, Argv: argv, Warms: true,
			sources: []string{".go", ".s", ".c", ".h"}, settings: []string{"go.mod", "go.work", ".golangci.*", "staticcheck.conf"},
		}
	}
	checks := []Check{linter("go vet", "go", "vet", packages)}
	if call, found := u.call("vet"); found {
		// The repository may turn analyzers off.
		options := slices.DeleteFunc(call.plainArguments(), func(word string) bool { return !goSwitchedOff(word) })
		checks[0].Argv = slices.Insert(checks[0].Argv, 2, options...)
	}
	if argv, isTool := goTool(p, "golangci-lint"); isTool || p.hasAbove(".golangci.*") || u.uses("golangci-lint") {
		checks = append(checks, linter("golangci-lint", append(argv, "run", "--fix=false", "--max-issues-per-linter=0", "--max-same-issues=0")...))
	}
	if argv, isTool := goTool(p, "staticcheck"); isTool || p.hasAbove("staticcheck.conf") || u.uses("staticcheck") {
		checks = append(checks, linter("staticcheck", append(argv, packages)...))
	}
	return append(checks, Check{Name: "gofmt", Kind: FormatCheck, Argv: []string{"gofmt", "-w"}, TakesFiles: true, sources: []string{".go"}})
}

func goSwitchedOff(option string) bool {
	matched, _ := path.Match("-*=false", option)
	return matched
}

// goTool returns the command that starts a program, and whether go.mod pins it.
func goTool(p Project, name string) (argv []string, isPinned bool) {
	if module, err := modfile.Parse("go.mod", p.read("go.mod"), nil); err == nil &&
		slices.ContainsFunc(module.Tool, func(tool *modfile.Tool) bool { return path.Base(tool.Path) == name }) {
		return []string{"go", "tool", name}, true
	}
	return []string{name}, false
}
