package toolchain

import (
	"path"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/outline"
)

// Role is the part that a file plays in a proof.
type Role int

// All roles but Source go into the red tree.
const (
	Source Role = iota
	// TestFile is a test, or a helper or fixture of tests.
	TestFile
	// Hook acts on all tests, and so could change what they report.
	Hook
	// Snapshot is recorded output that tests are compared with.
	Snapshot
)

// Sorter tells what a changed file means for a project's tests.
type Sorter struct {
	project Project
	// tested is the language whose runner the test command is, if known.
	tested *language
	strict bool
	// ran is nil until Given has been called.
	ran *ranTests
}

// Sorter returns the sorter for the project's test command.
func (p Project) Sorter() Sorter {
	harness, tested := p.recognise()
	return Sorter{project: p, tested: tested, strict: harness != nil && len(p.JUnit) == 0}
}

// Role sorts a file by its name and content, and after [Sorter.Given] by what the runner ran.
func (s Sorter) Role(file string, content []byte) Role {
	switch role := s.roleByName(file, content); {
	case s.ran == nil:
		return role
	case role == Source && s.runsAsTest(file, content):
		return TestFile
	case role == TestFile && s.isShipped(file, content):
		return Source
	default:
		return role
	}
}

func (s Sorter) roleByName(file string, content []byte) Role {
	role := Source
	if s.tested != nil {
		role = s.tested.role(file, content)
	}
	switch {
	case isIn(file, "__snapshots__", "snapshots") && !IsCode(file), matchesName(file, "*.snap", "*.golden", "*.ambr", "*.approved.*"):
		return Snapshot
	case role == Source && (isFixture(file) || holdsCases(file)):
		return TestFile
	case role == Source && !s.strict && (isIn(file, "test", "tests", "spec") || matchesName(file, "test.*", "test_*", "*_test.*", "*_spec.*", "*.test.*", "*.spec.*")):
		return TestFile
	}
	return role
}

// Hooks returns the parts of a test file that act on other tests.
func (s Sorter) Hooks(file string, content []byte) string {
	if s.tested == nil || s.tested.hooks == nil {
		return ""
	}
	return s.tested.hooks(file, content)
}

// InlineTests returns the tests that live inside a source file.
func (s Sorter) InlineTests(file string, content []byte) string {
	if s.tested == nil || s.tested.inlineTests == nil {
		return ""
	}
	return s.tested.inlineTests(file, content)
}

// RewritesExamples reports whether an edit changes or drops a test that cannot be taken out of its source file,
// such as an example in Rust's doc comments.
func (s Sorter) RewritesExamples(file string, old, now []byte) bool {
	if before := s.InlineTests(file, old); path.Ext(file) != ".rs" {
		return before != "" && before != s.InlineTests(file, now)
	}
	kept := outline.Examples(file, now)
	return slices.ContainsFunc(outline.Examples(file, old), func(example string) bool {
		// Lines at its end take nothing from an example, unless it is meant to fail.
		fence, _, _ := strings.Cut(example, "\n")
		mayGrow := !strings.Contains(fence, "should_panic") && !strings.Contains(fence, "compile_fail")
		return !slices.ContainsFunc(kept, func(now string) bool { return now == example || mayGrow && strings.HasPrefix(now, example) })
	})
}

// Reaches reports whether the test command can run a file's code. An unknown command is trusted with its whole folder.
func (s Sorter) Reaches(file string) bool {
	if !s.project.Holds(file) || !s.strict {
		return s.project.Holds(file)
	}
	return slices.Contains(s.tested.extensions, path.Ext(file)) && (s.tested.reaches == nil || s.tested.reaches(s.project, file))
}

// Understands reports whether the test command could run a file that the project uses. An unknown command is trusted to.
func (s Sorter) Understands(file string) bool { return !s.IsTestData(file) || !IsCode(file) }

// IsTestData reports whether a test file is in another language than the tests, and so only their input.
func (s Sorter) IsTestData(file string) bool {
	return s.strict && !slices.Contains(s.tested.extensions, path.Ext(file))
}

var codeExtensions = strings.Fields(`.go .s .c .h .cc .cpp .cxx .hpp .m .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte
	.py .pyx .rs .java .kt .kts .scala .groovy .clj .rb .php .cs .fs .swift .dart .ex .exs .erl .hs .ml .lua .pl .r .jl .zig
	.sh .bash .ps1 .tf`)

// IsCode reports whether a file is program code, as against prose, data or a test's fixture.
func IsCode(file string) bool {
	return slices.Contains(codeExtensions, strings.ToLower(path.Ext(file))) && !isFixture(file)
}

// IsProse reports whether a file is written for people, so that no test can be expected to cover it.
func IsProse(file string) bool {
	return matchesName(strings.ToLower(file), "*.md", "*.markdown", "*.rst", "*.adoc") && !isFixture(file)
}

func isFixture(file string) bool { return isIn(file, "testdata", "fixtures", "__fixtures__") }

// holdsCases reports whether a file is data that is named as a test, such as a table of cases beside the code that runs them.
func holdsCases(file string) bool {
	return matchesName(file, "test.*", "tests.*", "test_*", "*_test.*", "*_tests.*", "*.test.*") &&
		matchesName(file, "*.yaml", "*.yml", "*.json", "*.toml", "*.xml", "*.csv", "*.txt", "*.txtar")
}

// isAside reports whether a file lies apart from the repository's main project.
func isAside(file string) bool {
	// Below this, folders are Java packages, such as com/example.
	file, _, _ = strings.Cut(file, "src/main/")
	return isFixture(file) || isIn(file, "example", "examples", "_examples", "docs", "doc", "website", "vendor", "third_party", "node_modules")
}

// isIn reports whether a file lies, at any depth, in a folder of one of these names.
func isIn(file string, folders ...string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(folders, folder) {
			return true
		}
	}
	return false
}

func matchesName(file string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, path.Base(file))
		return matched
	})
}
