package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/draftproof/draftproof/internal/inert"
	"github.com/draftproof/draftproof/internal/proof"
)

// changedTests come before all else: they are what a reviewer must not miss.
func changedTests(p proof.Proof) string {
	var text document
	if len(p.Changed) > 0 {
		lines := []string{"**Check these first.** They pass on the base:", ""}
		for _, test := range first(p.Changed, maxListed) {
			lines = append(lines, "- "+inert.Code(test.Name, maxName)+": "+inert.Line(test.Note, maxName))
		}
		if more := len(p.Changed) - maxListed; more > 0 {
			lines = append(lines, fmt.Sprintf("- and %d more", more))
		}
		text.add(strings.Join(lines, "\n"))
	}
	text.add(withdrawnTests(p))
	return text.String()
}

func withdrawnTests(p proof.Proof) string {
	if len(p.Withdrawn) == 0 {
		return ""
	}
	return "**The latest round removes tests that this pull request had:** " + testNames(p.Withdrawn) + "."
}

// evidence has at most so many rows that name a test.
func (r Run) evidence(rows int) []string {
	if r.Erased {
		return []string{"The evidence for this verdict has been erased."}
	}
	p := *r.Proof
	var reason string
	if p.Verdict != proof.TestsChanged {
		reason = inert.Line(p.Reason, maxSentence)
	}
	table, named := functionTable(p, rows)
	blocks := []string{reason, table, projectTable(p), sentences(totals(p), coverage(p), checks(p)), newTests(p, named), notUndone(p, rows)}
	if len(p.Failures) > 0 {
		blocks = append(blocks, "**Failing:** "+testNames(p.Failures)+".")
	}
	blocks = append(blocks, generated(p), addedDependencies(p))
	if len(p.Flaky) > 0 {
		blocks = append(blocks, "**Flaky, so not counted:** "+testNames(p.Flaky)+".")
	}
	if len(p.StillFailing) > 0 {
		blocks = append(blocks, "**Failing on the base too:** "+testNames(p.StillFailing)+".")
	}
	if gaps := withProjectGaps(notRun(p), p); len(gaps) > 0 {
		blocks = append(blocks, "**Not run:** "+strings.Join(gaps, "; ")+".")
	}
	if len(p.Unchecked) > 0 {
		blocks = append(blocks, "**Not checked:** "+strings.Join(explained(p.Unchecked, ": "), "; ")+".")
	}
	if len(p.Hidden) > 0 {
		blocks = append(blocks, "**Hidden from the model and the tests:** "+names(p.Hidden)+".")
	}
	return blocks
}

const maxGist = 100

var (
	// framing is what test runners print around the message that a test gave.
	framing = regexp.MustCompile(`^(--- |FAIL|Traceback|File "|thread '|note: |stack backtrace|at |[-^~=_ ]*$)`)
	// testify's message has a label, and may only introduce the lines below it.
	labelled = regexp.MustCompile(`(?s)Error Trace:.*?\n\s*Error:(.*?)(\n\s*(Diff|Test):|$)`)
	location = regexp.MustCompile(`^\S+\.go:\d+: *`)
)

// gist picks the line of a failure that says what went wrong.
func gist(output string) string {
	if match := labelled.FindStringSubmatch(output); match != nil {
		return strings.Join(strings.Fields(match[1]), " ")
	}
	var words []string
	for line := range strings.Lines(output) {
		if line = location.ReplaceAllString(strings.TrimSpace(line), ""); framing.MatchString(line) {
			continue
		}
		// A line that ends in a colon only introduces the next.
		if words = append(words, line); !strings.HasSuffix(line, ":") {
			break
		}
	}
	return strings.Join(words, " ")
}

func notRun(p proof.Proof) []string {
	var gaps []string
	if idle := idleFiles(p); len(idle) > 0 {
		gaps = append(gaps, "the changes to "+names(idle))
	}
	if len(p.StillBroken) > 0 {
		gaps = append(gaps, "the tests of "+names(p.StillBroken)+", which do not build or load on the base either")
	}
	gaps = append(gaps, explained(p.Unrun, ", which ")...)
	if len(p.NeedDocker) > 0 {
		gaps = append(gaps, names(p.NeedDocker)+", for want of Docker")
	}
	for _, version := range first(p.OtherVersions, maxListed) {
		gaps = append(gaps, inert.Line(version, maxSentence))
	}
	if len(p.Unfinished) > 0 {
		gaps = append(gaps, "the tests after a crash in "+names(p.Unfinished))
	}
	if p.After != nil && p.After.Skipped > 0 {
		gaps = append(gaps, english.Plural(p.After.Skipped, "skipped test", ""))
	}
	if p.After != nil && p.Dir != "." {
		gaps = append(gaps, "anything outside "+inert.Code(p.Dir, maxName))
	}
	gaps = append(gaps, missing(p)...)
	if len(p.Submodules) > 0 {
		gaps = append(gaps, "anything that needs "+names(p.Submodules)+", as submodules are not checked out")
	}
	return gaps
}

const maxExplained = 4

// explained gives each finding's name with its note.
func explained(findings []proof.Finding, joint string) (all []string) {
	for _, finding := range first(findings, maxExplained) {
		all = append(all, inert.Code(finding.Name, maxName)+joint+inert.Line(finding.Note, maxName))
	}
	if more := len(findings) - maxExplained; more > 0 {
		all = append(all, fmt.Sprintf("%d more, which the run's record has", more))
	}
	return all
}

func testNames(tests []proof.Finding) string {
	all := make([]string, len(tests))
	for i, test := range tests {
		all[i] = test.Name
	}
	return names(all)
}

func tally(t proof.Tally) string {
	switch {
	case !t.Counted:
		return fmt.Sprintf("exit status %d", t.ExitCode)
	case t.Failed > 0:
		return fmt.Sprintf("%d pass, %d fail", t.Passed, t.Failed)
	}
	return fmt.Sprintf("%d pass", t.Passed)
}

// reproduction is for a checkout of the pull request's branch.
func reproduction(p proof.Proof, baseCommit string) string {
	if p.Projects != nil {
		return projectsReproduction(p, baseCommit)
	}
	if p.Test == nil && checkCommands(p) == nil {
		return ""
	}
	var lines []string
	add := func(commands ...[]string) {
		for _, argv := range commands {
			if argv != nil {
				lines = append(lines, proof.CommandLine(argv))
			}
		}
	}
	if p.Dir != "." {
		add([]string{"cd", p.Dir})
	}
	if len(p.Env) > 0 {
		add(append([]string{"export"}, p.Env...))
	}
	add(p.Setup...)
	if len(p.Services) > 0 {
		lines = append(lines, "# With these running, empty each time: "+strings.Join(p.Services, ", "))
	}
	add(p.Test)
	lines = append(lines, checkCommands(p)...)
	switch {
	case len(p.Fixed) == 0:
	case p.Undone != nil:
		lines = append(lines, fmt.Sprintf("# Undo %q in %q, and the deciding tests fail.", p.Undone.Name, p.Undone.File))
	case len(p.SourceFiles) == 0:
		lines = append(lines, "# Copy the deciding tests to the old code, and they fail.")
	default:
		lines = append(lines, "# Without the fix, the tests fail:")
		files := slices.Clone(p.SourceFiles)
		for i, file := range files {
			files[i] = ":/" + file
		}
		add(slices.Concat([]string{"git", "restore", "--source", fmt.Sprintf("%.12s", baseCommit), "--"}, files), p.Test)
	}
	return strings.Join(lines, "\n")
}

func first[T any](all []T, most int) []T { return all[:min(len(all), most)] }
