package toolchain

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// jvmClassFailures are the names under which runners report a class that failed outside any of its tests.
var jvmClassFailures = []string{"", "initializationError", "executionError", "classMethod"}

// readJVMReports files each test under the module that its report is from, as CLASS.METHOD.
func (r *Results) readJVMReports(files fs.FS, glob string, module func(report string) string) {
	seen := map[ID]int{}
	r.readJUnitFiles(files, glob, func(report string, test junitCase) {
		class := test.id().Suite
		if test.status() == Failed && (test.Name == class || slices.Contains(jvmClassFailures, test.Name)) {
			r.addBroken(Load, class, jvmFailure(test))
			return
		}
		id := ID{Suite: module(report), Name: shortName(class + "." + jvmIdentityHash.ReplaceAllString(test.Name, "@"))}
		// Parameterised tests of one class can share a name.
		if r.Unreadable == "" {
			seen[id]++
		}
		if seen[id] > 1 {
			id.Name += fmt.Sprintf(" #%d", seen[id])
		}
		r.add(id, test.status(), jvmFailure(test))
	})
}

// jvmIdentityHash is how Java prints an argument that has no toString. It differs from run to run.
var jvmIdentityHash = regexp.MustCompile(`(/0x[0-9a-f]+)?@[0-9a-f]{5,8}\b`)

// jvmFailure puts the whole message on the first line, which some assertion libraries leave empty.
func jvmFailure(test junitCase) string {
	for _, problem := range slices.Concat(test.Failures, test.Errors) {
		if message := strings.Join(strings.Fields(problem.Message), " "); message != "" {
			return message + "\n" + test.output()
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
