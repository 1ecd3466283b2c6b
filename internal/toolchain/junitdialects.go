package toolchain

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// JUnit XML has no standard. This file holds what each runner means by it.

// place names a case's suite by all that tells it from others and is the same in every run: the report, the file,
// the suites around it and its class. It also returns the case's file, if the report gives one.
func (c junitCase) place(p Project, glob string) (ID, string) {
	file := cmp.Or(c.File, c.suite.file)
	if file == "" && isNodeFile(c.suite.name) && (c.Class == c.suite.name || c.Class == "") {
		file = c.suite.name
	}
	if inside, isAbsolute := strings.CutPrefix(file, Workspace+"/"); isAbsolute {
		file = inside
	} else if file != "" && !path.IsAbs(file) {
		file = path.Join(p.Dir, file)
	}

	var suites []string
	for suite := c.suite; suite != nil; suite = suite.parent {
		// jest-junit names a suite after its first test's group, which a new test can change.
		isJest := suite.parent != nil && suite.parent.name == "jest tests" && !isNodeFile(suite.name) && file != "" || c.Class == c.Name && c.File != ""
		if !suite.isRoot && !isJest && !junitRunnerName.MatchString(suite.name) {
			suites = append(suites, junitTimestamp.ReplaceAllString(suite.name, ""))
		}
	}
	slices.Reverse(suites)
	parts := slices.Concat(reportLabels(glob, c.report), []string{file}, suites)
	if isTitle := strings.HasSuffix(c.Name, c.Class) || c.Class == "test"; !isTitle || strings.Join(parts, "") == "" {
		parts = append(parts, c.Class)
	}
	return ID{Suite: cmp.Or(joinDistinct(parts), c.suite.name), Name: c.Name}, file
}

var (
	// junitRunnerName matches a suite's name that says only what ran it.
	junitRunnerName = regexp.MustCompile(`^(pytest|rspec\d*|Mocha Tests|Root Suite|\(empty\))$`)
	junitTimestamp  = regexp.MustCompile(`[-_ ]\d{8}T?\d{6}$`)
	// A name with digits or capitals may hold a time, a shard or a random part.
	steadyLabel = regexp.MustCompile(`^[a-z][a-z_-]*$`)
	commonLabel = regexp.MustCompile(`^((build|target|out|output|tests?|results?|reports?|junit|xunit|surefire|xml)[-_]?)+$`)
)

// reportLabels returns the parts of a report's path that tell it from the others that a glob matches.
func reportLabels(glob, report string) []string {
	fixed, _ := doublestar.SplitPattern(glob)
	if glob == report {
		return nil
	}
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(report, fixed+"/"), path.Ext(report)), "/")
	return slices.DeleteFunc(parts, func(part string) bool { return !steadyLabel.MatchString(part) || commonLabel.MatchString(part) })
}

// joinDistinct leaves out each part that only repeats the one before it.
func joinDistinct(parts []string) string {
	var kept []string
	for _, part := range parts {
		switch last := len(kept) - 1; {
		case part == "" || last >= 0 && kept[last] == part:
		case last >= 0 && IsCode(kept[last]) && strings.ReplaceAll(strings.TrimSuffix(kept[last], path.Ext(kept[last])), "/", ".") == part:
		default:
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " › ")
}

func isNodeFile(name string) bool {
	return slices.Contains(nodeExtensions, path.Ext(name)) && !strings.Contains(name, " ")
}

func (s *junitSuite) isPytest() bool {
	return s.name == "pytest" || s.parent != nil && s.parent.name == "pytest tests"
}

// counted returns how many failures and errors a suite declares.
func (s *junitSuite) counted() int {
	switch {
	case s.isRoot && s.hasSuites:
		// gotestsum counts every line of Go's warnings here as an error.
		return s.failures
	case s.name == "Mocha Tests":
		// Some versions count each failure as both.
		return max(s.failures, s.errors)
	}
	return s.failures + s.errors
}

// noteGroups remembers the groups in a name such as Vitest's "cart > total > rounds".
func (s *junitSuite) noteGroups(name string) {
	name = shortName(name)
	for at := strings.LastIndex(name, " > "); at > 0 && len(s.groups) < maxTests; at = strings.LastIndex(name[:at], " > ") {
		if s.groups == nil {
			s.groups = map[string]bool{}
		}
		s.groups[name[:at]] = true
	}
}

var (
	jvmClass      = regexp.MustCompile(`^(\w+\.)*[A-Z][\w$]*$`)
	jvmMethod     = regexp.MustCompile(`^\w+\(\)$`)
	goFunction    = regexp.MustCompile(`^(Test|Example|Fuzz)\w*(/\S*)?$`)
	junitSetUp    = regexp.MustCompile(`^(initializationError$|(setUpClass|setUpModule)\b)|"before (all|each)" hook`)
	junitTearDown = regexp.MustCompile(`^(executionError$|(tearDownClass|tearDownModule)\b|Uncaught error outside test suite)|"after (all|each)" hook`)
)

const jestHookFailure = "Test execution failure: could be caused by test hooks"

// hasUniqueName reports whether the runner allows no other test of this name in the suite, so that a repeat is a rerun.
func (c junitCase) hasUniqueName() bool {
	return c.suite.isPytest() || c.Class == c.suite.name && c.Class != c.Name && (goFunction.MatchString(c.Name) || jvmMethod.MatchString(c.Name))
}

// namesFile reports whether the case is named after a whole file, as by Vitest, jest-junit and node:test.
func (c junitCase) namesFile() bool {
	return c.Class == "Test suite failed to run" || isNodeFile(c.Name) && (c.Class == "test" || c.Class == c.Name && c.Name == c.suite.name)
}

// standsForBreakage returns the stage of a case that the runner made up for an error outside any test, or else "".
func (c junitCase) standsForBreakage() Stage {
	problem := c.problem()
	switch {
	// jest-junit may write this one without a failure.
	case strings.Contains(c.Name, jestHookFailure):
		return Outside
	case c.status() != Failed:
		return ""
	case c.Name == "[build failed]", c.Name == "[setup failed]", c.Name == "TestMain" && goBuildFailed.MatchString(problem.Text):
		return Build
	case problem.Message == "collection failure", strings.HasSuffix(c.Class, "loader._FailedTest"), junitSetUp.MatchString(c.Name),
		c.namesFile() && c.Class == "test" && problem.Type != "hookFailed":
		return loadStage(c.output())
	case junitTearDown.MatchString(c.Name), c.Class == "pytest" && c.Name == "internal", c.suite.groups[c.Name], c.namesFile() && problem.Type == "hookFailed":
		return Outside
	case c.Name == "", c.Name == "classMethod", c.Name == "TestMain" && c.Class == "", c.Name == "Failure" && problem.Message == "Runtime error",
		c.namesFile(), c.Name == c.Class && c.Class == c.suite.name && jvmClass.MatchString(c.Name):
		return c.suite.stage(c.output())
	}
	return ""
}

// failedAround is for a real test that is blamed for an error around it. It returns that error's stage and the test's own status.
func (c junitCase) failedAround() (Stage, Status) {
	switch problem := c.problem(); {
	case strings.HasPrefix(problem.Message, "failed on teardown"), problem.Message == "test teardown failure":
		return Outside, Passed
	case problem.Type == "hookFailed", problem.Type == "cancelledByParent":
		return Outside, Skipped
	// CTest lists as skipped, and fails the run for, a test that it cannot start.
	case c.says("notrun") && slices.Contains([]string{"Unable to find executable", "Required Files Missing", "Fixture dependency failed"}, problem.Message):
		return Load, Skipped
	}
	return "", ""
}

// owner returns a case that is placed in the suite which this case says is broken.
func (c junitCase) owner() junitCase {
	switch {
	case c.namesFile():
		return junitCase{File: c.Name, report: c.report, suite: &junitSuite{}}
	case c.problem().Message == "collection failure":
		c.Class, c.Name = strings.TrimPrefix(c.Class+"."+c.Name, "."), ""
	case strings.Contains(c.Name, jestHookFailure):
		c.Class, c.Name = "", ""
	case c.Class == c.Name:
		c.Name = ""
	}
	return c
}
