package toolchain

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nodeStepEnd is the line that node/steps.cjs prints after each step.
var nodeStepEnd = regexp.MustCompile(`^\[step (\d+) exited with status (\d+)(, not for a failed test)?\]\n`)

// nodeOutcome is what one step reported.
type nodeOutcome struct {
	Results
	step nodeStep
	// label tells the step's tests from those of an earlier step that may run the same files.
	label  string
	output excerpt
	status int
	// faulted says that the step failed for more than its failed tests.
	faulted bool
	tap     nodeTAPReader
	vitest  vitestErrors
}

func readNodeRun(steps []nodeStep, run Run) (results Results) {
	outcomes := make([]nodeOutcome, len(steps))
	for at, step := range steps {
		outcomes[at].step = step
		if slices.ContainsFunc(steps[:at], step.overlaps) {
			outcomes[at].label = " (" + outcomes[at].suite("") + ")"
		}
	}
	current := 0
	eachLine(run.Output, func(line []byte) {
		if current == len(steps) {
			return
		}
		outcome := &outcomes[current]
		if end := nodeStepEnd.FindSubmatch(line); end != nil && string(end[1]) == strconv.Itoa(current) {
			outcome.status, _ = strconv.Atoi(string(end[2]))
			outcome.faulted = outcome.faulted || end[3] != nil
			outcome.tap.finish(outcome)
			current++
		} else {
			outcome.take(string(nodeColour.ReplaceAll(line, nil)))
		}
	})

	anyReport := false
	for at := range outcomes {
		outcome := &outcomes[at]
		outcome.readReport(run.Reports, strconv.Itoa(at))
		anyReport = anyReport || len(outcome.Tests)+len(outcome.Broken) > 0 || outcome.status != 0 && outcome.step.prepares()
		if outcome.status != 0 {
			outcome.explainFailure()
		}
		for _, test := range outcome.Tests {
			results.put(test)
		}
		for _, broken := range outcome.Broken {
			results.addBroken(broken.Stage, broken.Suite, broken.Output)
		}
		results.Unreadable = cmp.Or(outcome.Unreadable, results.Unreadable)
	}
	if !anyReport {
		// No runner got as far as a test file: that is a command that does not work, not code that does not build.
		results.Broken = nil
	}
	return results
}

// overlaps reports whether two different commands can run one test file.
func (s nodeStep) overlaps(other nodeStep) bool {
	return other.runner != nil && (s.dir == other.dir && s.line() != other.line() ||
		s.dir != other.dir && ((Project{Dir: s.dir}).Holds(other.dir) || (Project{Dir: other.dir}).Holds(s.dir)))
}

// nodeCrashed matches the last line that Node prints when it dies of an uncaught error.
var nodeCrashed = regexp.MustCompile(`^Node\.js v\d+\.\d+`)

func (o *nodeOutcome) take(line string) {
	o.output.add(line)
	if strings.TrimSpace(line) != "" {
		o.faulted = nodeCrashed.MatchString(line)
	}
	switch runner := o.step.runner; {
	case runner == nodeVitest:
		o.vitest.take(line)
	case runner != nil && runner.format == nodeTAP:
		o.tap.take(o, line)
	}
}

// explainFailure notes whatever made the step fail that its report does not hold.
func (o *nodeOutcome) explainFailure() {
	o.vitest.report(o)
	switch failed := o.Count(Failed); {
	case o.step.prepares():
		o.addBroken(Build, o.suite(""), o.output.String())
	case o.faulted, wasKilled(o.status, failed+len(o.Broken)), len(o.Broken) == 0 && !o.anyFails():
		o.addBroken(Outside, o.suite(""), o.output.String())
	}
}

// suite names a test file by its path in the repository. Without a file, it names the step.
func (o *nodeOutcome) suite(file string) string {
	file = strings.TrimPrefix(file, "file://")
	switch {
	case file == "" && o.step.dir == ".":
		return o.step.line()
	case file == "":
		return o.step.dir + ": " + o.step.line()
	case path.IsAbs(file):
		return strings.TrimPrefix(file, Workspace+"/")
	}
	return path.Join(o.step.dir, file)
}

var nodeColour = regexp.MustCompile(`\x1b\[[\d;]*m`)

func (o *nodeOutcome) test(file, name string, status Status, output string) Test {
	id := ID{o.suite(file), cmp.Or(name, "(unnamed)") + o.label}
	if file != "" {
		file = id.Suite
	}
	output = strings.TrimSpace(nodeColour.ReplaceAllString(output, ""))
	if status == nodeRetried {
		return retried(file, id, output)
	}
	return newTest(file, id, status, output)
}

// nodeRetried is the status, in reports only, of a test that failed and then passed.
const nodeRetried Status = "retried"

// addTest numbers the tests that share a name.
func (o *nodeOutcome) addTest(file, name string, status Status, output string) {
	test := o.test(file, name, status, output)
	test.ID = o.distinct(test.ID)
	o.put(test)
}
