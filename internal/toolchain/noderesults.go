package toolchain

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// nodeStepEnd is the line that node/steps.cjs prints after each step.
var nodeStepEnd = regexp.MustCompile(`^\[step (\d+) exited with status (\d+)\]\n`)

// nodeOutcome is what one step reported.
type nodeOutcome struct {
	Results
	step   nodeStep
	output excerpt
	failed bool
	// seen counts the tests of each name.
	seen map[ID]int
}

func readNodeRun(steps []nodeStep, run Run) (results Results) {
	outcomes := make([]nodeOutcome, len(steps))
	for at, step := range steps {
		outcomes[at] = nodeOutcome{step: step, seen: map[ID]int{}}
	}
	current, tap := 0, nodeTAPReader{}
	eachLine(run.Output, func(line []byte) {
		if current == len(steps) {
			return
		}
		outcome := &outcomes[current]
		if end := nodeStepEnd.FindSubmatch(line); end != nil && string(end[1]) == strconv.Itoa(current) {
			outcome.failed = string(end[2]) != "0"
			tap.finish(outcome)
			current, tap = current+1, nodeTAPReader{}
			return
		}
		line = nodeColour.ReplaceAll(line, nil)
		outcome.output.add(string(line))
		if outcome.step.runner != nil && outcome.step.runner.format == nodeTAP {
			tap.take(outcome, string(line))
		}
	})

	anyReport := false
	for at := range outcomes {
		outcome := &outcomes[at]
		outcome.readReport(run.Reports, strconv.Itoa(at))
		anyReport = anyReport || len(outcome.Tests)+len(outcome.Broken) > 0 || outcome.failed && outcome.step.runner == nil
		if outcome.failed && len(outcome.Broken)+outcome.Count(Failed) == 0 {
			outcome.addBroken(Outside, outcome.suite(""), outcome.output.String())
		}
		results.Merge(outcome.Results)
	}
	if !anyReport {
		// No runner got as far as a test file: that is a command that does not work, not code that does not build.
		results.Broken = nil
	}
	return results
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

// addTest numbers the tests that share a name.
func (o *nodeOutcome) addTest(file, name string, status Status, output string) {
	id := ID{shortName(o.suite(file)), shortName(cmp.Or(name, "(unnamed)"))}
	if o.Unreadable == "" {
		o.seen[id]++
	}
	if count := o.seen[id]; count > 1 {
		id.Name += fmt.Sprintf(" #%d", count)
	}
	if file != "" {
		file = id.Suite
	}
	o.addFrom(file, id, status, strings.TrimSpace(nodeColour.ReplaceAllString(output, "")))
}
