package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// nodeTAPReader reads the TAP of tap, whose outermost points are files with their tests indented, and AVA's, which is flat.
type nodeTAPReader struct {
	// open are the subtests around the current line, outermost first.
	open []nodeSubtest
	// point is the last result, which diagnostics may still follow.
	point *nodePoint
}

type nodeSubtest struct {
	name string
	// failure is the first one inside it.
	failure string
}

type nodePoint struct {
	depth   int
	name    string
	status  Status
	reason  string
	details excerpt
	inYAML  bool
}

const (
	nodeTAPIndent = 4
	// nodeMaxNesting bounds the subtests that are open at once.
	nodeMaxNesting = 100
)

var (
	nodeTAPPoint    = regexp.MustCompile(`^(not )?ok \d+(?: -)? ?(.*?)(?: ?# (?i:(skip|todo)\b|time=)(.*))?$`)
	nodeAVABreakage = regexp.MustCompile(`^(Uncaught exception in |Unhandled rejection in |No tests found in )|exited (with a non-zero exit code|due to)|Exited because no new tests|(^|› )(before|after)(Each)?(\.always)? hook( for |$)`)
	// nodeTAPKilled matches the details of a file whose process did not just exit for its failed tests.
	nodeTAPKilled = regexp.MustCompile(`(?m)^(signal: SIG|exitCode: ([2-9]|1\d))`)
)

func (r *nodeTAPReader) take(o *nodeOutcome, line string) {
	line = strings.TrimRight(line, "\r\n")
	text := strings.TrimLeft(line, " ")
	indent := len(line) - len(text)
	if point := r.point; point != nil {
		beside := indent <= point.depth*nodeTAPIndent+2
		switch {
		case beside && text == "---":
			point.inYAML = true
			return
		case point.inYAML && (!beside || text != "..."):
			point.details.add(line[min(indent, point.depth*nodeTAPIndent+2):] + "\n")
			return
		}
		r.finish(o)
	}
	depth := indent / nodeTAPIndent
	if name, starts := strings.CutPrefix(text, "# Subtest"); starts && depth <= min(len(r.open), nodeMaxNesting) {
		r.open = append(r.open[:depth], nodeSubtest{name: strings.TrimPrefix(name, ": ")})
	} else if match := nodeTAPPoint.FindStringSubmatch(text); match != nil && depth <= len(r.open) {
		r.point = &nodePoint{depth: depth, name: strings.TrimSuffix(match[2], " {"), status: Passed}
		if match[3] != "" {
			r.point.status, r.point.reason = Skipped, match[4]
		} else if match[1] != "" {
			r.point.status = Failed
		}
	}
}

// finish takes the last point. Assertions inside a test count as part of it.
func (r *nodeTAPReader) finish(o *nodeOutcome) {
	point := r.point
	if point == nil {
		return
	}
	r.point = nil
	details, inside := point.details.String(), ""
	closes := len(r.open) > point.depth
	if closes {
		inside, r.open = r.open[point.depth].failure, r.open[:point.depth]
	}
	output := cmp.Or(inside, point.name+"\n"+details)
	if point.status == Skipped {
		output, details = point.reason, point.reason
	}
	if point.status == Failed && point.depth > 0 {
		parent := &r.open[point.depth-1]
		parent.failure = cmp.Or(parent.failure, output)
	}

	switch {
	case o.step.runner == nodeAVA && point.status == Failed && nodeAVABreakage.MatchString(point.name):
		o.addBroken(Outside, o.suite(""), output)
	case o.step.runner == nodeAVA:
		o.addTest("", point.name, point.status, cmp.Or(details, output))
	case point.depth == 0:
		if point.status == Failed && inside == "" {
			o.addBroken(o.stageOf(point.name, o.output.String()), o.suite(point.name), output+o.output.String())
		} else if point.status == Failed && nodeTAPKilled.MatchString(details) {
			o.addBroken(Outside, o.suite(point.name), details)
		}
	case point.depth == 1 && !closes && point.status == Failed && strings.Contains(details, "tapCaught:"):
		o.addBroken(Outside, o.suite(r.open[0].name), output)
	case closes || point.depth == 1 || point.status == Skipped:
		var names []string
		for _, subtest := range r.open[1:] {
			names = append(names, subtest.name)
		}
		o.addTest(r.open[0].name, strings.Join(slices.Concat(names, []string{point.name}), "/"), point.status, output)
	}
}

// stageOf says how far the file that has just ended had got.
func (o *nodeOutcome) stageOf(file, output string) Stage {
	if len(o.Tests) > 0 && o.Tests[len(o.Tests)-1].Suite == o.suite(file) {
		return Outside
	}
	return loadStage(output)
}
