package toolchain

import (
	"path"
	"slices"
	"strings"
)

// CheckKind says what a check looks at.
type CheckKind string

// OtherCheck is a command of the repository's file whose purpose is not known.
const (
	BuildCheck  CheckKind = "build"
	TypeCheck   CheckKind = "type check"
	LintCheck   CheckKind = "lint"
	FormatCheck CheckKind = "format"
	OtherCheck  CheckKind = "check"
)

// Check is a build, type check, linter or formatter that a repository uses.
type Check struct {
	// Name is short, such as "tsc".
	Name string
	Kind CheckKind
	// Argv checks all that lies in Dir. A formatter's rewrites files in place.
	Argv []string
	// Dir starts at the repository's root.
	Dir string
	// TakesFiles says that a formatter's Argv is to be followed by the files.
	TakesFiles bool
	// Quick, followed by files, lints only those. It may also complain of files that Argv leaves out, so only its success counts. Optional.
	Quick []string
	// Fetch gets the tool during set-up, and may fail. Optional.
	Fetch []string
	// Warms says that a run on the base, during set-up, leaves a cache that speeds up later runs.
	Warms bool

	// sources are the extensions of the files that it reads, and settings the patterns of other names that bear on it.
	sources, settings []string
	// uses are the folders outside Dir whose files bear on it.
	uses []string
}

// maxChecks bounds those detected in one project, which may be a workspace of many packages.
const maxChecks = 100

// WithChecks detects the checks and the formatters, each unless the repository's file has stated its own.
func (p Project) WithChecks() Project {
	if p.language == nil || p.language.checks == nil {
		return p
	}
	for _, check := range p.language.checks(p, readUsage(p)) {
		if check.Kind == FormatCheck && p.Format != nil || check.Kind != FormatCheck && p.Checks != nil || len(p.Detected) == maxChecks {
			continue
		}
		if check.Dir == "" {
			check.Dir = p.Dir
		}
		p.Detected = append(p.Detected, check)
	}
	return withPythonWrappers(p)
}

// Reads reports whether a file is one of those that the check looks at.
func (c Check) Reads(file string) bool {
	return slices.Contains(c.sources, path.Ext(file)) && Project{Dir: c.Dir}.Holds(file) &&
		(c.Kind != FormatCheck || !isFixture(file) && !isIn(file, "vendor", "third_party", "node_modules"))
}

// DependsOn reports whether a change to a file can alter what the check says.
func (c Check) DependsOn(file string) bool {
	if c.Reads(file) || c.Kind == FormatCheck {
		return c.Reads(file)
	}
	if matchesName(file, c.settings...) {
		return Project{Dir: c.Dir}.Holds(file) || Project{Dir: path.Dir(file)}.Holds(c.Dir+"/")
	}
	return slices.Contains(c.sources, path.Ext(file)) && slices.ContainsFunc(c.uses, func(dir string) bool { return Project{Dir: dir}.Holds(file) })
}

// On returns a command followed by files, which are spelled from the check's folder.
func (c Check) On(argv, files []string) []string {
	argv = slices.Clone(argv)
	for _, file := range files {
		if file = strings.TrimPrefix(file, c.Dir+"/"); strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		argv = append(argv, file)
	}
	return argv
}

// KindOf tells from its words what a command of the repository's file checks.
func KindOf(argv []string) CheckKind {
	for word := range strings.FieldsSeq(strings.Join(argv, " ")) {
		switch word = path.Base(word); {
		case slices.Contains([]string{"tsc", "vue-tsc", "mypy", "pyright", "typecheck", "type-check"}, word):
			return TypeCheck
		case strings.Contains(word, "lint"), slices.Contains([]string{"vet", "staticcheck", "clippy", "ruff", "flake8", "biome", "xo", "standard"}, word):
			return LintCheck
		case word == "build", word == "compile":
			return BuildCheck
		}
	}
	return OtherCheck
}

// hasAbove reports whether the project's folder, or one around it, holds a file whose name matches a pattern.
func (p Project) hasAbove(patterns ...string) bool {
	return slices.ContainsFunc(p.filesNamed(patterns...), func(file string) bool { return Project{Dir: path.Dir(file)}.Holds(p.Dir + "/") })
}
