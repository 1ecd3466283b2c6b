package toolchain

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nodeRunner says how to get every test's result out of one test runner.
type nodeRunner struct {
	// drop are the script's options that would stand in the way, spelled as for nodeWithout.
	drop []string
	// first goes before the script's options, last after them. $DRAFTPROOF_REPORT is the file to report to.
	first, last string
	format      nodeFormat
	// filter turns a test file's path into an argument that selects it. Optional.
	filter func(file string) string
}

type nodeFormat int

const (
	// nodeLines is what the scripts in node/ write.
	nodeLines nodeFormat = iota
	nodeJestJSON
	// nodeTAP is on standard output.
	nodeTAP
)

var (
	nodeJest = &nodeRunner{
		drop: strings.Fields(`--bail -b --coverage --collectCoverage --watch --watchAll --updateSnapshot -u --onlyChanged -o
			--changedSince= --json --outputFile= --ci --passWithNoTests --testFailureExitCode=`),
		last:   `--ci --bail=0 --coverage=false --watchAll=false --testFailureExitCode=0 --passWithNoTests --json --outputFile="$DRAFTPROOF_REPORT"`,
		format: nodeJestJSON, filter: regexp.QuoteMeta,
	}
	nodeVitest = &nodeRunner{
		drop: strings.Fields(`run watch dev --run --watch -w --ui --bail --coverage --coverage.enabled --update -u --changed
			--reporter= --outputFile= --outputFile.json= --typecheck --passWithNoTests`),
		first:  "run",
		last:   `--bail=0 --coverage.enabled=false --passWithNoTests --reporter=default --reporter=json --outputFile.json="$DRAFTPROOF_REPORT"`,
		format: nodeJestJSON, filter: func(file string) string { return file },
	}
	nodeMocha = &nodeRunner{drop: strings.Fields("--watch -w"), first: "--require " + Tools + "/node/mocha.cjs"}
	nodeTape  = &nodeRunner{first: "-r " + Tools + "/node/tape.cjs"}
	nodeTest  = &nodeRunner{
		drop: strings.Fields(`--watch --test-reporter= --test-reporter-destination= --test-update-snapshots --experimental-test-coverage
			--test-coverage-lines= --test-coverage-branches= --test-coverage-functions=`),
		first: "--test-reporter=spec --test-reporter-destination=stdout --test-reporter=" + Tools + "/node/nodetest.cjs --test-reporter-destination=stdout",
	}
	nodeTapOptions = strings.Fields("--bail -b --reporter= -R= --100 --coverage --cov --check-coverage --coverage-report= --snapshot")
	nodeTap        = &nodeRunner{drop: nodeTapOptions, last: "--reporter=tap --no-bail --disable-coverage --allow-empty-coverage", format: nodeTAP}
	nodeOldTap     = &nodeRunner{drop: nodeTapOptions, last: "--reporter=tap --no-bail --no-coverage", format: nodeTAP}
	nodeAVA        = &nodeRunner{drop: strings.Fields("--fail-fast --watch -w --verbose -v --tap -t --update-snapshots -u"), last: "--tap --no-fail-fast", format: nodeTAP}

	nodeRunners = map[string]*nodeRunner{
		"jest": nodeJest, "vitest": nodeVitest, "mocha": nodeMocha, "_mocha": nodeMocha, "ts-mocha": nodeMocha,
		"tape": nodeTape, "tap": nodeTap, "ava": nodeAVA,
	}
)

// nodeFirstNewTap is the version of tap that renamed its coverage options.
const nodeFirstNewTap = 18

// runnerOf returns the runner that a command starts, if any, and where the runner's options begin.
func (r nodeRepo) runnerOf(step nodeStep) (*nodeRunner, int) {
	program := nodeProgram(step.word(0))
	switch runner := nodeRunners[program]; {
	case runner == nodeTap:
		version := cmp.Or(r.dependencies(step.dir)["tap"], r.dependencies(r.root)["tap"])
		major, _, _ := strings.Cut(strings.TrimLeft(version, "^~>=v "), ".")
		if number, err := strconv.Atoi(major); err == nil && number < nodeFirstNewTap {
			return nodeOldTap, 1
		}
		return runner, 1
	case runner != nil:
		return runner, 1
	case slices.Contains([]string{"react-scripts", "craco"}, program) && step.word(1) == "test":
		return nodeJest, 2
	case program == "dotenv":
		at := slices.IndexFunc(step.words, func(word nodeWord) bool { return nodeRunners[word.text] != nil })
		if at > 0 {
			return nodeRunners[step.word(at)], at + 1
		}
	case program != "node" && program != "tsx":
	case step.has("--test"):
		return nodeTest, 1
	default:
		return r.runnerOfFile(step)
	}
	return nil, 0
}

// runnerOfFile is for a command that has Node run a file: a runner's own, or tests that run themselves.
func (r nodeRepo) runnerOfFile(step nodeStep) (*nodeRunner, int) {
	for at, word := range step.words {
		if runner := nodeRunners[nodeProgram(word.text)]; runner != nil && strings.Contains(word.text, "node_modules/") {
			return runner, at + 1
		}
	}
	file := step.word(len(step.words) - 1)
	for _, name := range []string{file, file + ".js", path.Join(file, "index.js")} {
		if nodeRole(name, nil) != TestFile {
			continue
		}
		for _, match := range nodeImport.FindAllSubmatch(r.read(step.dir, name), -1) {
			if runner := map[string]*nodeRunner{"tape": nodeTape, "node:test": nodeTest}[string(match[1])]; runner != nil {
				return runner, 1
			}
		}
	}
	return nil, 0
}

// reporting returns the step's command line with what its runner needs. It may leave out all but the files in only.
func (s nodeStep) reporting(only []string) string {
	own := nodeWithout(s.words[s.options:], s.runner.drop...)
	var filters []nodeWord
	if s.runner.filter != nil && !s.has("--runTestsByPath") {
		for _, file := range only {
			filters = append(filters, nodeWords(s.runner.filter(nodeRelative(s.dir, file)))...)
		}
	}
	s.words = slices.Concat(s.words[:s.options], []nodeWord{{source: s.runner.first}}, filters, own, []nodeWord{{source: s.runner.last}})
	s.words = slices.DeleteFunc(s.words, func(word nodeWord) bool { return word.source == "" })
	return s.line()
}
