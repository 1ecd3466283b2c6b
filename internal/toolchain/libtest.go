package toolchain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// rustWholeProgram names the one test of a target that has a main function of its own and lists no tests.
const rustWholeProgram = "(main)"

var (
	rustAnnounces = regexp.MustCompile(`^running \d+ tests?$`)
	rustTestLine  = regexp.MustCompile(`^test (.+?)(?: - should panic| - compile fail| - compile)? +\.\.\. ?(.*)$`)
	rustSection   = regexp.MustCompile(`^---- (.+?)(?: stdout)? ----$`)
	rustPanic     = regexp.MustCompile(`^thread '.*panicked at (.*):$`)
	rustSides     = regexp.MustCompile(`\A(assertion .*)\n +(left: .*)\n +(right: .*)`)
	rustDocLine   = regexp.MustCompile(`^(.*?)(?: -)? \(line (\d+)\)$`)
)

// rustProgram reads what one test program prints. On stable Rust, libtest has no format for machines.
type rustProgram struct {
	suite string
	tests map[string]*rustTest
	order []*rustTest
	// listing is true from "running N tests" to the failures' output, and unfinished until "test result:".
	announced, listing, unfinished bool
	// died says that cargo reported the program's failure.
	died bool
	// killed says that it ended otherwise than failed tests make it.
	killed bool
	// current is the test that has no result yet, or else the one whose output is being shown.
	current *rustTest
	// trailing is a result at the end of the last line, which a child process may have left unfinished.
	trailing Status
	output   excerpt
}

type rustTest struct {
	name   string
	status Status
	// printed is its output before its first panic.
	printed, panic excerpt
	panickedAt     string
}

func (p *rustProgram) take(line string) {
	p.output.add(line + "\n")
	match := rustTestLine.FindStringSubmatch(line)
	ends := line == "failures:" || strings.HasPrefix(line, "test result: ")
	if p.listing && p.current != nil && p.trailing != "" && (match != nil || ends) {
		p.current.status, p.current = p.trailing, nil
	}
	switch {
	case p.listing && p.current != nil:
		p.await(line, match != nil)
	case !p.unfinished && rustAnnounces.MatchString(line):
		p.announced, p.listing, p.unfinished = true, true, true
	case !p.unfinished:
	case ends:
		p.listing, p.current, p.unfinished = false, nil, line == "failures:"
		// What came before is from a cargo that a test ran.
		p.killed = false
	case !p.listing:
		p.takeFailure(line)
	case match != nil:
		p.current, p.trailing = &rustTest{name: match[1]}, ""
		p.tests[match[1]], p.order = p.current, append(p.order, p.current)
		p.await(match[2], false)
	}
}

// await looks for the running test's result. Before it comes whatever escapes capture, such as the tests of a nested run.
func (p *rustProgram) await(text string, nested bool) {
	switch {
	case text == "ok":
		p.current.status, p.current = Passed, nil
	case text == "FAILED":
		p.current.status, p.current = Failed, nil
	case text == "ignored" || strings.HasPrefix(text, "ignored, "):
		p.current.printed.add(strings.TrimPrefix(text[len("ignored"):], ", "))
		p.current.status, p.current = Skipped, nil
	case text != "":
		p.current.printed.add(text + "\n")
		if p.trailing = ""; !nested && strings.HasSuffix(text, "ok") {
			p.trailing = Passed
		} else if !nested && strings.HasSuffix(text, "FAILED") {
			p.trailing = Failed
		}
	}
}

// takeFailure reads the failures' output and the list of their names, which overrules anything that a test printed.
func (p *rustProgram) takeFailure(line string) {
	if match := rustSection.FindStringSubmatch(line); match != nil && p.tests[match[1]] != nil {
		p.current = p.tests[match[1]]
		return
	}
	test, panicked := p.current, rustPanic.FindStringSubmatch(line)
	switch {
	case test == nil:
		if listed := p.tests[strings.TrimSpace(line)]; listed != nil {
			listed.status = Failed
		}
	case strings.HasPrefix(line, "note: run with `RUST_BACKTRACE"):
	case test.panickedAt != "":
		test.panic.add(line + "\n")
	case panicked != nil:
		test.panickedAt = panicked[1]
	default:
		test.printed.add(line + "\n")
	}
}

// message puts the assertion first, with its two sides on the same line.
func (t *rustTest) message() string {
	printed := strings.TrimSpace(t.printed.String())
	if t.panickedAt == "" {
		return printed
	}
	assertion := rustSides.ReplaceAllString(strings.TrimSpace(t.panic.String()), "$1 ($2, $3)")
	return strings.TrimSpace(assertion + "\nat " + t.panickedAt + "\n" + printed)
}

func (p *rustProgram) report(results *Results) {
	isDoc := strings.HasSuffix(p.suite, " --doc")
	if isDoc {
		p.nameExamples()
	}
	anyFailed, cutOff := false, false
	for _, test := range p.order {
		status, message := cmp.Or(test.status, Failed), test.message()
		anyFailed = anyFailed || status == Failed
		if isDoc && strings.HasSuffix(message, "Couldn't compile the test.") {
			results.addBroken(Build, p.suite+" "+test.name, message)
			continue
		}
		if test.status == "" {
			cutOff = true
			message = "The test program died in this test.\n" + message
			results.crashed = append(results.crashed, p.suite)
		}
		results.add(results.distinct(ID{p.suite, test.name}), status, message)
	}
	switch {
	case !p.announced && !isDoc:
		results.add(ID{p.suite, rustWholeProgram}, map[bool]Status{false: Passed, true: Failed}[p.died], strings.TrimSpace(p.output.String()))
	case !anyFailed && p.died, !cutOff && (p.killed || p.unfinished):
		results.addBroken(Outside, p.suite, p.output.String())
	}
}

// nameExamples replaces a doc test's line number, which any edit above it moves, with its place among its item's examples.
func (p *rustProgram) nameExamples() {
	lines := map[*rustTest]int{}
	for _, test := range p.order {
		if match := rustDocLine.FindStringSubmatch(test.name); match != nil {
			test.name = match[1]
			lines[test], _ = strconv.Atoi(match[2])
		}
	}
	slices.SortStableFunc(p.order, func(a, b *rustTest) int { return cmp.Compare(lines[a], lines[b]) })
	seen := map[string]int{}
	for _, test := range p.order {
		if seen[test.name]++; seen[test.name] > 1 {
			test.name = fmt.Sprintf("%s (example %d)", test.name, seen[test.name])
		}
	}
}
