// Package toolchain knows languages: how to recognise a project, which argument
// lists set it up and test it, and how to read its results. It runs no repository code itself.
//
// A language is one [language] value in a file of its own; golang.go is the pattern.
package toolchain

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Paths inside the sandbox. They never vary, so that caches keep hitting.
const (
	Workspace = "/workspace"
	Home      = "/home/sandbox"
	// Tools holds Project.Files, read-only.
	Tools = "/draftproof"
	// Reports is empty when a test command starts, and is read when it ends.
	Reports = "/reports"
)

// language is all that Draftproof knows of one ecosystem. Only the functions marked optional may be nil.
type language struct {
	name string
	// manifests are the file names that make their folder a project.
	manifests []string
	// extensions are those of the source files that its tests can run.
	extensions []string
	// locate finds its programs on the operator's machine.
	locate func(finder) []Install
	// versioned is how a repository chooses among their versions.
	versioned *versioned
	// prepare adds what its package managers need in any project: registries, mirrors and offline settings.
	prepare func(*Project)
	// detect fills in the commands of a project that is in this language.
	detect func(*Project)
	// harness says how to read Project.Test, or returns nil if that is not a command that it knows.
	harness func(Project) *Harness
	// role sorts a file. It is also given data files, for which Source means "not part of my tests".
	role func(file string, content []byte) Role
	// checks finds the builds, type checks, linters and formatters that the project uses. Optional.
	checks func(Project, usage) []Check
	// hooks returns the parts of a test file that act on other tests, such as a TestMain. Optional.
	hooks func(file string, content []byte) string
	// inlineTests returns the tests that live inside a source file. Optional.
	inlineTests func(file string, content []byte) string
	// asserted tells a failed assertion from a crash. Optional: by default, the error's type says.
	asserted func(failure) bool
	// reaches reports whether the project's tests can run a source file of this language. Optional.
	reaches func(p Project, file string) bool
	// testsCompile reports whether the project's test command is sure to compile a file of this language. Optional.
	testsCompile func(p Project, file string, content []byte) bool
	// extraBuilds compile what edits in this language bear on, and the test command leaves out. Optional.
	extraBuilds func(p Project, edits []Edit) []ExtraBuild
}

var languages []*language

func register(l language) { languages = append(languages, &l) }

// Manifests lists the file names by which a project is recognised.
func Manifests() (names []string) {
	for _, l := range languages {
		names = append(names, l.manifests...)
	}
	return names
}

// Tree is the base commit, as far as detection needs it.
type Tree struct {
	// Files is sorted.
	Files []string
	Read  func(file string) ([]byte, error)
}

// Project says how one part of a repository is built and tested.
type Project struct {
	// Language is empty when none was recognised.
	Language string
	// Dir is where commands run, relative to the repository's root, which is ".".
	Dir   string
	Setup [][]string
	// Test is as a person would type it. It is nil when none was found.
	Test []string
	// Checks and Format are those of the repository's file. Where one is nil, Detected has what stands in for it.
	Checks, Format [][]string
	Detected       []Check
	// Generate runs on the edits before each proof.
	Generate []Generator
	// Services are started in this order.
	Services []Service
	// JUnit are globs, relative to Dir, of the reports that a test command of the repository's own writes.
	JUnit []string
	// Prime runs before any set-up, the repository's own too, to put in place settings that only a file can hold.
	Prime [][]string
	// Seal runs offline after the base's tests, to take out of the cache whatever is true of that commit only.
	Seal [][]string
	// Inputs are the files that decide what set-up fetches. Nil means that any file may.
	Inputs []string

	// Env is for every command; SetupEnv is added while there is a network.
	Env, SetupEnv []string
	// OwnEnv is the part of Env that the repository's file sets.
	OwnEnv []string
	// Path are folders inside the sandbox that come before the machine's programs.
	Path []string
	// Files appear in the folder Tools, by name.
	Files map[string]string
	// Hosts are the registries that set-up may reach.
	Hosts []string
	// Sources are the folders below Home or Workspace in which set-up leaves dependencies' source.
	Sources []string
	// Needs are the pinned toolchains that are still to be fetched.
	Needs []Need
	// OtherVersions complete the words "Not run:", for each pin that is not met.
	OtherVersions []string

	Machine  Machine
	tree     Tree
	language *language
}

// Harness gets per-test results out of a test command.
type Harness struct {
	// Argv is the command, with what it needs to report every test and not to stop at a failure.
	Argv []string
	Env  []string
	// Read turns a run into results, in flat memory.
	Read func(Run) Results
	// ReadsWorkspace asks for Run.Workspace.
	ReadsWorkspace bool
	// IgnoresFailures says that Argv exits 0 even when tests fail, so as to go on to the rest.
	IgnoresFailures bool
	// Suite names the suite that a test file's tests are reported under. It returns "" for a
	// file that any suite may depend on, such as a shared helper or fixture. Optional.
	Suite func(file string) string
	// Only returns a command that runs at least these tests, under the same IDs. A test
	// with no name stands for its whole suite. Optional, and nil means all tests.
	Only func([]ID) []string
	// Build returns a command that compiles these suites into a cache in the home folder, and runs none of the repository's code. Optional.
	Build func([]ID) []string
	// Rest returns commands for the tests that a crash kept the last command from reaching,
	// given all the results so far and those of that command. Optional.
	Rest func(all, last Results) [][]string
	// Readable turns the command's output into what a person would have seen. Optional.
	Readable func(output []byte) []byte
	// Cover says how a run of all tests can also measure these files, which may be in any language. Optional.
	Cover func(files []string) Measurement
}

// Run is what a test command leaves behind.
type Run struct {
	// Output is standard output and error as they come. It ends when the command has.
	Output io.Reader
	// Reports and Workspace hold the files that the command wrote there, and no others.
	// Read them only once Output has ended. Repository code made them: they may be huge or malformed.
	Reports, Workspace fs.FS
	// Source returns a file of the tree that was tested, or nothing. Only a [Measurement] is given it.
	Source func(file string) []byte
}

// OwnSources lists the dependency sources and the standard library of the project's own language.
func (p Project) OwnSources() []string {
	sources := slices.Clone(p.Sources)
	for _, install := range p.Machine.InUse() {
		if install.language == p.Language {
			sources = append(sources, install.Sources...)
		}
	}
	return sources
}

// Holds reports whether a file lies in the project's folder.
func (p Project) Holds(file string) bool {
	return p.Dir == "." || strings.HasPrefix(file, p.Dir+"/")
}

// has reports whether the project's folder holds a file.
func (p Project) has(name string) bool {
	_, found := slices.BinarySearch(p.tree.Files, path.Join(p.Dir, name))
	return found
}

// read returns a file of the project's folder, or nothing. What is wrong with it is left for the project's own tools to explain.
func (p Project) read(name string) []byte {
	content, _ := p.tree.Read(path.Join(p.Dir, name))
	return content
}

// filesNamed lists the repository's files whose base name matches one of the patterns.
func (p Project) filesNamed(patterns ...string) []string {
	found := []string{}
	for _, file := range p.tree.Files {
		if matchesName(file, patterns...) {
			found = append(found, file)
		}
	}
	return found
}
