package toolchain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

func goHarness(p Project) *Harness {
	if len(p.Test) < 2 || p.Test[0] != "go" || p.Test[1] != "test" {
		return nil
	}
	// Without -count=1, Go prints cached results and runs nothing.
	argv := slices.Concat([]string{"go", "test", "-json", "-count=1"}, slices.DeleteFunc(slices.Clone(p.Test[2:]), func(arg string) bool {
		return strings.HasPrefix(strings.TrimLeft(arg, "-"), "failfast")
	}))
	repeats := goRepeats.MatchString(strings.Join(p.Test, " "))
	read := func(run Run) Results { return readGoTest(run, repeats) }
	harness := &Harness{Argv: argv, Read: read, Readable: readableGoTest, Suite: func(file string) string {
		if !strings.HasSuffix(file, ".go") || isIn(file, "testdata") || isFixture(file) && !strings.HasSuffix(file, "_test.go") {
			return ""
		}
		return goPackage(p, path.Dir(file))
	}}
	harness.Cover = func(files []string) Measurement { return goCover(p, argv, files) }
	// Only a command whose packages can be told from its flags' values can be narrowed.
	flags := slices.DeleteFunc(slices.Clone(argv), goPackageArgument.MatchString)
	if !slices.ContainsFunc(flags, goSelects.MatchString) {
		harness.Only = func(tests []ID) []string { return onlyGoTests(flags, tests) }
		harness.Build = func(suites []ID) []string {
			// `true` is started in place of each test binary.
			return append(onlyGoTests(flags, suites), "-json=false", "-exec=true")
		}
		harness.Rest = func(all, last Results) [][]string {
			return append(restOfGoTests(flags, all, last), unmaskGoTests(p, flags, last)...)
		}
	}
	return harness
}

var (
	goRepeats         = regexp.MustCompile(` --?(test\.)?(count[ =]([2-9]|1\d)|cpu[ =]\d+,)`)
	goPackageArgument = regexp.MustCompile(`^(work|\.|\./.*)$`)
	// goSelects matches a choice of tests, a package by its import path, and a flag whose value may look like a package.
	goSelects = regexp.MustCompile(`^(--$|--?(run|skip|args)(=|$)|--?(C|o|exec|coverpkg|\w*profile|outputdir|overlay|modfile)$|[^-].*/)`)
)

// maxPattern keeps a list of test names well inside the limit on a command's arguments.
const maxPattern = 60 << 10

// withGoPackages puts the packages first: after a flag of the tests' own, `go test` takes none.
func withGoPackages(flags []string, packages ...string) []string {
	return slices.Concat(flags[:2], packages, flags[2:])
}

func onlyGoTests(flags []string, tests []ID) []string {
	packages := map[string]bool{}
	for _, test := range tests {
		packages[test.Suite] = true
	}
	argv := withGoPackages(flags, slices.Sorted(maps.Keys(packages))...)
	if pattern := goPattern(tests); len(pattern) < maxPattern && !slices.ContainsFunc(tests, func(id ID) bool { return id.Name == "" }) {
		argv = append(argv, "-run", pattern)
	}
	return argv
}

// restOfGoTests goes on after a panic, which ends its whole package.
func restOfGoTests(flags []string, all, last Results) (commands [][]string) {
	for _, suite := range last.crashed {
		var done []ID
		for _, test := range all.Tests {
			if test.Suite == suite {
				done = append(done, test.ID)
			}
		}
		if pattern := goPattern(done); len(pattern) < maxPattern {
			commands = append(commands, append(withGoPackages(flags, suite), "-skip", pattern))
		}
	}
	return commands
}

// unmaskGoTests runs the passing tests of a package that has failing ones again. A TestMain makes its
// own checks, as for leaked goroutines, only when all tests have passed, and has no other way to fail.
func unmaskGoTests(p Project, flags []string, last Results) (commands [][]string) {
	for _, suite := range last.masked {
		passed := slices.DeleteFunc(slices.Clone(last.Tests), func(test Test) bool {
			return test.Suite != suite || test.Status != Passed || strings.Contains(test.Name, "/") || ordinal.MatchString(test.Name)
		})
		var tests []ID
		for _, test := range passed {
			tests = append(tests, test.ID)
		}
		if len(tests) > 0 && len(goPattern(tests)) < maxPattern && goHasTestMain(p, suite) {
			commands = append(commands, onlyGoTests(flags, tests))
		}
	}
	return commands
}

func goHasTestMain(p Project, suite string) bool {
	return slices.ContainsFunc(p.filesNamed("*_test.go"), func(file string) bool {
		folder := path.Dir(file)
		if path.Base(folder) != path.Base(suite) && !(Project{Dir: folder, tree: p.tree}).has("go.mod") || goPackage(p, folder) != suite {
			return false
		}
		content, _ := p.tree.Read(file)
		return bytes.Contains(content, []byte("\nfunc TestMain("))
	})
}

func goPattern(tests []ID) string {
	names := map[string]bool{}
	for _, test := range tests {
		top, _, _ := strings.Cut(ordinal.ReplaceAllString(test.Name, ""), "/")
		names[regexp.QuoteMeta(top)] = true
	}
	return "^(" + strings.Join(slices.Sorted(maps.Keys(names)), "|") + ")$"
}

// goEvent is one line of `go test -json`.
type goEvent struct {
	Action, Package, Test, Output string
	// ImportPath names the build that a build-output event is from; FailedBuild points back to it.
	ImportPath, FailedBuild string
}

func readableGoTest(output []byte) (text []byte) {
	for line := range bytes.Lines(output) {
		var event goEvent
		if json.Unmarshal(line, &event) != nil {
			text = append(text, line...)
		} else if trimmed := strings.TrimSpace(event.Output); !strings.HasPrefix(trimmed, "=== ") && !strings.HasPrefix(trimmed, "--- PASS") {
			text = append(text, event.Output...)
		}
	}
	return text
}

var (
	goBuildFailed = regexp.MustCompile(`(?m)^FAIL\s.*\[(build|setup) failed\]$`)
	// goFault matches what the runtime and the race detector print.
	goFault    = regexp.MustCompile(`(?m)^(panic: |fatal error: |WARNING: DATA RACE|signal: |goleak: )`)
	goSkipLine = regexp.MustCompile(`(?m)^\s*--- SKIP: .*\n?`)
)

type goReader struct {
	Results
	// repeats says that the command runs each test several times.
	repeats bool
	// running holds the output of each test, package and build that has not ended.
	running map[ID]*excerpt
	// paused are the parallel tests that wait for their turn.
	paused   map[ID]bool
	packages map[string]*goProgress
	// plain is the output that is not JSON, which is where Go before 1.24 puts compile errors.
	plain excerpt
	// pending is the bytes of names and output in running and packages.
	pending int
}

// goProgress is how far a package's test binary has got.
type goProgress struct {
	started, failing bool
	// panicked says that a test has taken the blame for a panic; faulted, that something went wrong outside any test.
	panicked, faulted bool
	// finished says that it got as far as its last line.
	finished bool
}

func newGoReader(repeats bool) *goReader {
	return &goReader{repeats: repeats, running: map[ID]*excerpt{}, paused: map[ID]bool{}, packages: map[string]*goProgress{}}
}

func readGoTest(run Run, repeats bool) Results {
	reader := newGoReader(repeats)
	eachLine(run.Output, func(line []byte) {
		var event goEvent
		switch {
		case reader.Unreadable != "":
		case len(reader.running)+len(reader.packages) > maxTests:
			reader.Unreadable = tooManyTests
		case reader.pending > maxPending:
			reader.Unreadable = tooMuchOutput
		case json.Unmarshal(line, &event) == nil:
			reader.take(event)
		default:
			if reader.plain.add(string(line)); goBuildFailed.Match(line) && bytes.HasPrefix(line, []byte("FAIL")) {
				reader.addBroken(Build, string(bytes.Fields(line)[1]), reader.plain.String())
			}
		}
	})
	reader.markParentsOfDockerTests()
	return reader.Results
}

func (r *goReader) take(event goEvent) {
	event.Package = shortName(event.Package)
	id := ID{event.Package, shortName(event.Test)}
	switch event.Action {
	case "run":
		r.output(id)
	case "pause":
		r.output(id)
		r.paused[id] = true
	case "cont":
		delete(r.paused, id)
	case "build-output":
		r.note(goBuild(event.ImportPath), event.Output)
	case "output":
		r.takeOutput(id, event.Output)
	case "pass", "fail", "skip":
		status := map[string]Status{"pass": Passed, "fail": Failed, "skip": Skipped}[event.Action]
		if event.Test != "" {
			r.endTest(id, status)
		} else {
			r.endPackage(event, status)
		}
	}
}

func (r *goReader) takeOutput(id ID, line string) {
	if _, ended := r.index[id]; ended && r.running[id] == nil {
		id.Name = ""
	}
	switch progress := r.progress(id.Suite); {
	case id.Name == "":
		progress.finished = progress.finished || line == "FAIL\n"
		progress.faulted = progress.faulted || goFault.MatchString(line)
	case strings.HasPrefix(line, "panic: ") && strings.Contains(r.output(id).String(), "--- FAIL"):
		progress.panicked = true
	}
	if !strings.HasPrefix(line, "=== ") {
		r.note(id, line)
	}
}

func (r *goReader) progress(suite string) *goProgress {
	if r.packages[suite] == nil {
		r.packages[suite], r.pending = &goProgress{}, r.pending+len(suite)
	}
	return r.packages[suite]
}

func (r *goReader) output(id ID) *excerpt {
	if r.running[id] == nil {
		r.running[id], r.pending = &excerpt{}, r.pending+len(id.Suite)+len(id.Name)
	}
	return r.running[id]
}

func goBuild(importPath string) ID { return ID{Suite: "build " + shortName(importPath)} }

func (r *goReader) note(id ID, text string) {
	output := r.output(id)
	r.pending -= output.size()
	output.add(text)
	r.pending += output.size()
}

func (r *goReader) forget(id ID) {
	size := r.output(id).size()
	r.pending -= len(id.Suite) + len(id.Name) + size
	delete(r.running, id)
	delete(r.paused, id)
}

func (r *goReader) endTest(id ID, status Status) {
	output, progress := r.output(id).String(), r.progress(id.Suite)
	progress.started, progress.failing = true, progress.failing || status == Failed
	if status == Skipped {
		output = goSkipLine.ReplaceAllString(output, "")
	}
	if r.repeats {
		r.add(id, status, output)
	} else {
		// A package and its external test package can each have a test of one name.
		r.putUnordered(newTest("", id, status, output), "")
	}
	r.forget(id)
}

func (r *goReader) endPackage(event goEvent, status Status) {
	own, progress := ID{Suite: event.Package}, r.progress(event.Package)
	output := r.output(goBuild(event.FailedBuild)).String() + r.output(own).String()
	r.forget(own)
	if status != Failed {
		return
	}
	cutOff := slices.DeleteFunc(slices.Collect(maps.Keys(r.running)), func(id ID) bool { return id.Suite != event.Package })
	slices.SortFunc(cutOff, func(a, b ID) int { return cmp.Compare(a.Name, b.Name) })
	blamed := progress.panicked
	for _, id := range cutOff {
		// A test that was cut off gets another run if another has taken the blame, or if it was only waiting.
		if progress.panicked || r.paused[id] {
			r.forget(id)
		} else {
			r.note(id, output)
			r.endTest(id, Failed)
			blamed = true
		}
	}
	switch {
	case event.FailedBuild != "":
		r.addBroken(Build, event.Package, output)
	case !progress.started && goBuildFailed.MatchString(output):
		r.addBroken(Build, event.Package, r.plain.String()+output)
	case !progress.started:
		r.addBroken(Load, event.Package, output)
	case !progress.failing, progress.finished && progress.faulted, !progress.finished && !blamed:
		r.addBroken(Outside, event.Package, output)
	case progress.finished && len(r.masked) < maxMasked:
		r.masked = append(r.masked, event.Package)
	}
	if progress.failing && !progress.finished && len(r.crashed) < maxTests {
		r.crashed = append(r.crashed, event.Package)
	}
}

// maxMasked bounds the packages that may run again.
const maxMasked = 1000
