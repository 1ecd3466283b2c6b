package toolchain

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// rustEvent is one line of cargo's --message-format=json, which covers the build but not the tests.
type rustEvent struct {
	Reason     string
	PackageID  string `json:"package_id"`
	Executable string
	Success    bool
	Profile    struct{ Test bool }
	Message    struct{ Level, Rendered string }
	Target     struct {
		Name    string
		Kind    []string
		Doctest bool
	}
}

// packageName reads "SOURCE#NAME@VERSION", "SOURCE/NAME#VERSION" and the older "NAME VERSION (SOURCE)".
func (e rustEvent) packageName() string {
	if name, _, old := strings.Cut(e.PackageID, " "); old {
		return name
	}
	source, fragment, _ := strings.Cut(e.PackageID, "#")
	if name, _, named := strings.Cut(fragment, "@"); named {
		return name
	}
	return path.Base(source)
}

func (e rustEvent) suite() string {
	switch kind := strings.Join(e.Target.Kind, ""); kind {
	case "test", "bin", "example", "bench":
		return e.packageName() + " --" + kind + " " + e.Target.Name
	}
	return e.packageName() + " --lib"
}

func rustReadable(output []byte) (text []byte) {
	for line := range bytes.Lines(output) {
		var event rustEvent
		if json.Unmarshal(line, &event) != nil || event.Reason == "" {
			text = append(text, line...)
		} else if event.Message.Level != "warning" {
			text = append(text, event.Message.Rendered...)
		}
	}
	return text
}

// These may follow a line that a dying program left unfinished.
var (
	rustStarts = regexp.MustCompile(`(?:     Running .* \(\S*/([^/]+)\)|   Doc-tests (\S+))$`)
	rustDied   = regexp.MustCompile(`error: (doc)?test failed, to rerun pass`)
	// Cargo says this for any end but the status 101 of failed tests.
	rustKilled = regexp.MustCompile(`^  process didn't exit successfully: .*\((signal: |exit status: ([^1]|1[^0]|10[^1]))`)
)

type rustReader struct {
	Results
	// suites are by the name under which cargo announces them.
	suites map[string]string
	errors map[string]*excerpt
	// said is what cargo printed during the build, besides events.
	said    excerpt
	built   bool
	program *rustProgram
	// pending is the bytes read since a program last ended.
	pending int
}

func rustRead(run Run) Results {
	r := rustReader{suites: map[string]string{}, errors: map[string]*excerpt{}}
	eachLine(run.Output, func(line []byte) {
		var event rustEvent
		r.pending += len(line)
		switch {
		case r.Unreadable != "":
		case len(r.suites)+len(r.errors)+len(r.crashed) > maxTests || r.program != nil && len(r.program.order) > maxTests:
			r.Unreadable = tooManyTests
		case r.pending > maxPending:
			r.Unreadable = tooMuchOutput
		case r.built:
			r.takeLine(strings.TrimRight(string(line), "\r\n"))
		case json.Unmarshal(line, &event) == nil:
			r.takeEvent(event)
		default:
			r.said.add(string(line))
		}
	})
	if r.buildFailed {
		r.endFailedBuild()
	}
	r.endProgram()
	return r.Results
}

func (r *rustReader) takeEvent(event rustEvent) {
	switch {
	case event.Reason == "build-finished":
		r.built, r.buildFailed = event.Success, !event.Success
	case event.Reason == "compiler-message" && strings.HasPrefix(event.Message.Level, "error"):
		if r.errors[event.suite()] == nil {
			r.errors[event.suite()] = &excerpt{}
		}
		r.errors[event.suite()].add(event.Message.Rendered)
	case event.Reason != "compiler-artifact":
	case event.Profile.Test && event.Executable != "":
		r.suites[path.Base(event.Executable)] = event.suite()
	case event.Target.Doctest && strings.Contains(event.PackageID, "path+file:"):
		r.suites[strings.ReplaceAll(event.Target.Name, "-", "_")] = event.packageName() + " --doc"
	}
}

func (r *rustReader) endFailedBuild() {
	for _, suite := range slices.Sorted(maps.Keys(r.errors)) {
		r.addBroken(Build, suite, r.errors[suite].String())
	}
	if len(r.errors) == 0 {
		// A build script has failed.
		r.addBroken(Build, "cargo build", r.said.String())
	}
	tested := map[string]bool{}
	for _, suite := range r.suites {
		if name, target, _ := strings.Cut(suite, " "); target != "--doc" {
			tested[name+" --doc"], tested[suite] = true, true
		}
	}
	// A library none of whose other tests was built is only a dependency, or lacks what its tests depend on.
	r.crashed = slices.DeleteFunc(slices.Sorted(maps.Values(r.suites)), func(suite string) bool { return !tested[suite] })
}

func (r *rustReader) takeLine(line string) {
	if match := rustStarts.FindStringSubmatch(line); match != nil {
		if suite := r.suites[match[1]+strings.ReplaceAll(match[2], "-", "_")]; suite != "" {
			if r.program != nil {
				r.program.take(strings.TrimSuffix(line, match[0]))
			}
			r.endProgram()
			r.program = &rustProgram{suite: suite, tests: map[string]*rustTest{}}
			return
		}
	}
	if r.program != nil {
		r.program.died = r.program.died || rustDied.MatchString(line)
		r.program.killed = r.program.killed || r.program.died && rustKilled.MatchString(line)
		r.program.take(line)
	}
}

func (r *rustReader) endProgram() {
	if r.program != nil {
		r.program.report(&r.Results)
		r.pending = 0
	}
}
