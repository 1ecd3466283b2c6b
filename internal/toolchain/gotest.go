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
	harness := &Harness{Argv: argv, Read: readGoTest, Readable: readableGoTest, Suite: func(file string) string {
		if !strings.HasSuffix(file, ".go") || isFixture(file) {
			return ""
		}
		return goPackage(p, path.Dir(file))
	}}
	// Only a command whose packages can be told from its flags' values can be narrowed.
	flags := slices.DeleteFunc(slices.Clone(argv), goPackageArgument.MatchString)
	if !slices.ContainsFunc(flags, goSelects.MatchString) {
		harness.Only = func(tests []ID) []string { return onlyGoTests(flags, tests) }
		harness.Build = func(suites []ID) []string {
			// `true` is started in place of each test binary.
			return append(onlyGoTests(flags, suites), "-json=false", "-exec=true")
		}
		harness.Rest = func(all, last Results) [][]string { return restOfGoTests(flags, all, last) }
	}
	return harness
}

var (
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

func goPattern(tests []ID) string {
	names := map[string]bool{}
	for _, test := range tests {
		top, _, _ := strings.Cut(test.Name, "/")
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
	goSkipLine    = regexp.MustCompile(`(?m)^\s*--- SKIP: .*\n?`)
)

type goReader struct {
	Results
	// running holds the output of each test, package and build that has not ended.
	running                    map[ID]*excerpt
	started, failing, panicked map[string]bool
	// finished are the packages whose test binary got as far as its last line.
	finished map[string]bool
	// pending is the bytes of names and output in running and finished.
	pending int
}

func readGoTest(run Run) Results {
	reader := goReader{running: map[ID]*excerpt{}, started: map[string]bool{}, failing: map[string]bool{}, panicked: map[string]bool{}, finished: map[string]bool{}}
	eachLine(run.Output, func(line []byte) {
		var event goEvent
		switch {
		case reader.Unreadable != "":
		case len(reader.running)+len(reader.finished) > maxTests:
			reader.Unreadable = tooManyTests
		case reader.pending > maxPending:
			reader.Unreadable = tooMuchOutput
		case json.Unmarshal(line, &event) == nil:
			reader.take(event)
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
	case "build-output":
		r.note(goBuild(event.ImportPath), event.Output)
	case "output":
		if event.Test == "" && event.Output == "FAIL\n" {
			r.finished[event.Package], r.pending = true, r.pending+len(event.Package)
		}
		if _, ended := r.index[id]; ended && r.running[id] == nil {
			id.Name = ""
		}
		if !strings.HasPrefix(event.Output, "=== ") {
			r.note(id, event.Output)
		}
	case "pass", "fail", "skip":
		status := map[string]Status{"pass": Passed, "fail": Failed, "skip": Skipped}[event.Action]
		if event.Test != "" {
			r.endTest(id, status)
		} else {
			r.endPackage(event, status)
		}
	}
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
}

func (r *goReader) endTest(id ID, status Status) {
	output := r.output(id).String()
	r.started[id.Suite] = true
	if status == Skipped {
		output = goSkipLine.ReplaceAllString(output, "")
	}
	if status == Failed {
		r.failing[id.Suite] = true
		r.panicked[id.Suite] = r.panicked[id.Suite] || strings.Contains(output, "\npanic: ") && strings.Contains(output, "--- FAIL")
	}
	r.add(id, status, output)
	r.forget(id)
}

func (r *goReader) endPackage(event goEvent, status Status) {
	own := ID{Suite: event.Package}
	output := r.output(goBuild(event.FailedBuild)).String() + r.output(own).String()
	r.forget(own)
	if status != Failed {
		return
	}
	cutOff := slices.DeleteFunc(slices.Collect(maps.Keys(r.running)), func(id ID) bool { return id.Suite != event.Package })
	slices.SortFunc(cutOff, func(a, b ID) int { return cmp.Compare(a.Name, b.Name) })
	for _, id := range cutOff {
		// Where a test has taken the blame for a panic, the others that it cut off get another run.
		if r.panicked[event.Package] {
			r.forget(id)
		} else {
			r.note(id, output)
			r.endTest(id, Failed)
		}
	}
	switch {
	case event.FailedBuild != "" || goBuildFailed.MatchString(output):
		r.addBroken(Build, event.Package, output)
	case !r.started[event.Package]:
		r.addBroken(Load, event.Package, output)
	case !r.failing[event.Package]:
		r.addBroken(Outside, event.Package, output)
	case !r.finished[event.Package] && len(r.crashed) < maxTests:
		r.crashed = append(r.crashed, event.Package)
	}
}
