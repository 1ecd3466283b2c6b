package toolchain

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
)

// nodeMaxOnly keeps a list of test files well inside the limit on a command's arguments.
const nodeMaxOnly = 100

func nodeHarness(p Project) *Harness {
	steps := readNodeRepo(p).plan(p.Test)
	if steps == nil {
		return nil
	}
	builds := slices.ContainsFunc(steps, nodeStep.prepares)
	return &Harness{
		Argv:     nodeArgv(steps, nil),
		Readable: func(output []byte) []byte { return nodeColour.ReplaceAll(output, nil) },
		Read:     func(run Run) Results { return readNodeRun(steps, run) },
		Cover:    func(files []string) Measurement { return nodeCover(steps, files) },
		Suite: func(file string) string {
			// Built tests are reported under other names than their sources.
			if builds || !nodeIsSuite(file) || !IsCode(file) || slices.ContainsFunc(steps, nodeNamesNoFiles) {
				return ""
			}
			return file
		},
		Only: func(tests []ID) []string {
			var files []string
			for _, test := range tests {
				files = append(files, test.Suite)
			}
			slices.Sort(files)
			files = slices.Compact(files)
			if len(files) > nodeMaxOnly || slices.ContainsFunc(files, func(file string) bool { return !IsCode(file) }) {
				return nil
			}
			return nodeArgv(steps, files)
		},
	}
}

func nodeNamesNoFiles(step nodeStep) bool { return step.runner == nodeAVA }

// nodeArgv has node/steps.cjs run the steps, as the package manager would have.
func nodeArgv(steps []nodeStep, only []string) []string {
	type command struct {
		Dir    string   `json:"dir"`
		Line   string   `json:"line"`
		Report string   `json:"report,omitempty"`
		Only   []string `json:"only,omitempty"`
		// Builds says that later steps need this one; Quiet, that it exits 0 when only tests fail.
		Builds bool `json:"builds,omitempty"`
		Quiet  bool `json:"quiet,omitempty"`
	}
	// A file outside every runner's folder could belong to any of them.
	for _, file := range only {
		if !slices.ContainsFunc(steps, func(step nodeStep) bool { return step.runner != nil && (Project{Dir: step.dir}).Holds(file) }) {
			only = nil
		}
	}
	argv := []string{"node", Tools + "/node/steps.cjs"}
	for at, step := range steps {
		next := command{Dir: path.Join(Workspace, step.dir), Line: step.line(), Quiet: step.runner == nodeJest}
		next.Builds = step.prepares()
		if only != nil && step.checks {
			next.Line = "true"
		}
		if step.runner != nil {
			next.Only = slices.DeleteFunc(slices.Clone(only), func(file string) bool { return !(Project{Dir: step.dir}).Holds(file) })
			next.Line, next.Report = step.reporting(next.Only), path.Join(Reports, strconv.Itoa(at))
			if only != nil && len(next.Only) == 0 {
				next.Line = "true"
			}
		}
		encoded, _ := json.Marshal(next)
		argv = append(argv, string(encoded))
	}
	return argv
}
