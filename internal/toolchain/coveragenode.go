package toolchain

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

var (
	errUnmapped    = errors.New("it was compiled without a source map that fits")
	errUnknownCode = errors.New("the tests ran built code that has no source map")
)

// nodeCover has node/cover.cjs watch every process and thread of the runners.
func nodeCover(steps []nodeStep, files []string) Measurement {
	if files = withExtension(files, append([]string{""}, nodeExtensions...)...); len(files) == 0 {
		return Measurement{Unavailable: OtherLanguage}
	}
	// It comes last, since a script may set the variable too.
	preload := `NODE_OPTIONS="--require ` + Tools + `/node/cover.cjs $NODE_OPTIONS"`
	watched := slices.Clone(steps)
	for i, step := range watched {
		switch {
		case step.prepares():
		case step.whole != "":
			watched[i].whole = "export " + preload + "; " + step.whole
		default:
			watched[i].env = append(slices.Clip(step.env), nodeWord{source: preload})
		}
	}
	list, _ := json.Marshal(files)
	return Measurement{
		Argv: nodeArgv(watched, nil), Inputs: map[string][]byte{"covered.json": list},
		ReadsWorkspace: slices.ContainsFunc(steps, nodeStep.prepares),
		Read:           func(run Run) (Lines, error) { return readNodeCoverage(run, files) },
		LeftOut:        OtherLanguage,
	}
}

// nodeCoverageEvent is one line of what node/cover.cjs writes.
type nodeCoverageEvent struct {
	Event, Thread, File string
	Ran, NotRun         []int
}

// nodeCoverage gathers those lines.
type nodeCoverage struct {
	run   Run
	lines Lines
	// pending are the files that a thread has loaded since it last reported.
	pending map[string]map[string]bool
	// plain are the files that ran as they are, with no map to another.
	plain   map[string]bool
	started bool
	doubt   error
}

func readNodeCoverage(run Run, files []string) (Lines, error) {
	c := nodeCoverage{run: run, lines: neverLoaded(files), pending: map[string]map[string]bool{}, plain: map[string]bool{}}
	err := eachCoverageLine(run.Reports, "coverage.jsonl", func(line string) bool {
		var event nodeCoverageEvent
		return json.Unmarshal([]byte(line), &event) == nil && c.take(event)
	})
	if err != nil {
		return nil, err
	} else if !c.started {
		return nil, errNoCoverage
	}
	for _, loaded := range c.pending {
		for file := range loaded {
			c.doubtFile(file, errUnseenProcess)
		}
	}
	ranBuiltCode := c.ranBuiltCode()
	for _, file := range files {
		switch {
		case !slices.Contains(nodeExtensions, SourceKind(file, run.Source(file))):
			delete(c.lines, file)
		case nodeDeclarations(file):
			c.lines.note(file, noLine, false)
		case ranBuiltCode:
			c.doubtFile(file, errUnknownCode)
		}
	}
	return c.lines, c.doubt
}

func nodeDeclarations(file string) bool { return matchesName(file, "*.d.ts", "*.d.[cm]ts") }

func (c *nodeCoverage) take(event nodeCoverageEvent) bool {
	switch event.Event {
	case "start":
		c.started = true
	case "blind":
		for file := range c.lines {
			c.doubtFile(file, errUnseenProcess)
		}
	case "plain":
		c.plain[event.File] = true
	case "load":
		if c.pending[event.Thread] == nil {
			c.pending[event.Thread] = map[string]bool{}
		}
		if c.lines[event.File] != nil {
			c.pending[event.Thread][event.File] = true
		}
	case "reported":
		delete(c.pending, event.Thread)
	case "lost":
		c.doubtFile(event.File, errUnseenProcess)
	case "unmapped":
		c.doubtFile(event.File, errUnmapped)
	case "lines":
		c.lines.note(event.File, noLine, false)
		for _, line := range event.Ran {
			c.lines.note(event.File, line, true)
		}
		for _, line := range event.NotRun {
			c.lines.note(event.File, line, false)
		}
	}
	return len(c.pending)+len(c.plain) <= maxTests
}

func (c *nodeCoverage) doubtFile(file string, why error) {
	if c.lines[file] != nil {
		c.lines.Doubt(file)
		c.doubt = why
	}
}

// ranBuiltCode reports whether code ran that a build has made, and that may stand for any source file.
func (c *nodeCoverage) ranBuiltCode() bool {
	for file := range c.plain {
		if !IsCode(file) || nodeRole(file, nil) != Source || strings.Contains(file, ".timestamp-") {
			continue
		}
		if c.run.Source(file) == nil {
			return true
		}
		if c.run.Workspace != nil {
			if _, err := fs.Stat(c.run.Workspace, file); err == nil {
				return true
			}
		}
	}
	return false
}
