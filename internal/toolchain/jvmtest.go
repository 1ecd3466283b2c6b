package toolchain

import (
	"cmp"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// readJVMReports files each test under the module that its report is from, as CLASS.METHOD.
func (r *Results) readJVMReports(files fs.FS, glob string, module func(report string) string) {
	junitReader{Results: r, describe: jvmFailure, place: func(test junitCase) (ID, string) {
		return ID{module(test.report), cmp.Or(test.Class, test.suite.name) + "." + jvmIdentityHash.ReplaceAllString(test.Name, "@")}, ""
	}, placeBroken: func(test junitCase) string {
		return module(test.report) + " " + cmp.Or(test.Class, test.suite.name)
	}}.readFiles(files, glob)
}

// jvmIdentityHash is how Java prints an argument that has no toString. It differs from run to run.
var jvmIdentityHash = regexp.MustCompile(`(/0x[0-9a-f]+)?@[0-9a-f]{5,8}\b`)

// jvmFailure puts the whole message on the first line, which some assertion libraries leave empty.
func jvmFailure(test junitCase) string {
	for _, problem := range slices.Concat(test.Failures, test.Errors) {
		if message := strings.Join(strings.Fields(problem.Message), " "); message != "" {
			return xmlColour.ReplaceAllString(message, "") + "\n" + test.output()
		}
	}
	return test.output()
}

// jvmTestClass finds the outermost class in a test's name. It relies on packages being in lower case and classes not.
var jvmTestClass = regexp.MustCompile(`^((?:[a-z_]\w*\.)+[A-Z]\w*)[.$]`)

// maxJVMClasses keeps a list of classes well inside the limit on a command's arguments.
const maxJVMClasses = 200

// jvmClasses returns the classes that hold the tests, or nil if all tests have to run.
func jvmClasses(tests []ID) []string {
	classes := map[string]bool{}
	for _, test := range tests {
		match := jvmTestClass.FindStringSubmatch(test.Name)
		if match == nil || len(classes) == maxJVMClasses {
			return nil
		}
		classes[match[1]] = true
	}
	return slices.Sorted(maps.Keys(classes))
}

// maxJVMModules bounds the broken modules that are noted from one log.
const maxJVMModules = 2000

// jvmSourceSuite names only a source file's module: any module's tests may extend or use another's.
func jvmSourceSuite(module func(file string) string) func(file string) string {
	return func(file string) string {
		if jvmRole(file, nil) != Source || isFixture(file) {
			return ""
		}
		return module(file)
	}
}

var jvmCompiles = regexp.MustCompile(`(?i)compile|kapt|ksp|generate|resources`)

// jvmStage tells a goal or task that builds from one that runs tests or follows them.
func jvmStage(task string) Stage {
	if jvmCompiles.MatchString(task) {
		return Build
	}
	return Outside
}

// addUnexplained notes a build's other failures where some tests ran, so that a failed test cannot hide them.
// Where none ran, it is the command or its set-up that does not work, which is told by reporting nothing.
func (r *Results) addUnexplained(failures []Breakage) {
	for _, failure := range failures {
		if len(r.Tests) > 0 {
			r.addBroken(failure.Stage, failure.Suite, failure.Output)
		}
	}
}
