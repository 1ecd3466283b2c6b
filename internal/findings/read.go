// Package findings reads what compilers, type checkers and linters report, and tells
// the findings that a change brought from those that its base had. It runs nothing.
package findings

import (
	"regexp"
	"strings"

	"github.com/reviewdog/errorformat"
)

// Finding is one complaint about one place.
type Finding struct {
	// File is as the tool spelled it.
	File    string
	Line    int
	Message string
	Warning bool
	// Text is what the tool printed for it, made to stand alone.
	Text string
}

// Report is one run of a tool.
type Report struct {
	Failed   bool
	Findings []Finding
	// Partial says that the tool stopped early or capped its findings, or that its output was cut.
	Partial bool

	// countsWarnings says that the tool failed for its warnings too.
	countsWarnings bool
	// rest are the lines that belong to no finding.
	rest []string
}

// Patterns are in Vim's errorformat.
var (
	oneLine = compile(
		`%f(%l,%c): %m`,           // tsc
		`%f:%l:%c: %m`,            // Go, flake8, standard, Checkstyle
		`%f:%l:%c - %m`,           // pyright, tsc --pretty
		`%f:%l:%c %m`,             // Biome, Kotlin
		`%f:%l: %m`,               // mypy, javac
		`%f:[%l,%c] %m`,           // Maven
		`%f:[%l] %m`,              // Maven
		`%f: line %l, col %c, %m`, // JSHint, ESLint's compact form
	)
	// belowFile follows a line that names the file, as with ESLint, xo and stylelint.
	belowFile = compile(`%l:%c %m`, `✖ %#%l:%c %m`, `⚠ %#%l:%c %m`)
	// belowMessage follows the message, as with rustc, ruff and oxlint.
	belowMessage = compile(`--> %f:%l:%c`, `,-[%f:%l:%c]`, `╭─[%f:%l:%c]`)
)

func compile(patterns ...string) (all []*errorformat.Efm) {
	for _, pattern := range patterns {
		efm, err := errorformat.NewEfm(pattern)
		if err != nil {
			panic(err)
		}
		all = append(all, efm)
	}
	return all
}

var (
	colour = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|\x1b\]8;[^\a\x1b]*(\a|\x1b\\)`)
	// label is what build tools put before a finding.
	label = regexp.MustCompile(`^((\[[\w:]+\]|vet:|[ew]:) +)+`)
	// taskLabel is what pnpm and Turborepo put before each line of a package's script.
	taskLabel = regexp.MustCompile(`^\S+[ :][a-z][\w:-]*: +`)
	fileName  = regexp.MustCompile(`^[^:"'=]*\.[A-Za-z]\w*$`)
	heading   = regexp.MustCompile(`^(/[^:]+\.[A-Za-z]\w*|[^\s:]+\.[A-Za-z]\w*)(:\d+:\d+)?$`)
	mild      = regexp.MustCompile(`(?i)^(warn(ing)?|info(rmation)?|hint)\b|^[⚠!ℹi] `)
	mildLabel = regexp.MustCompile(`^(⚠|w: )|^(\[[\w:]+\] )?\[(WARN|WARNING|INFO)\]`)
	aside     = regexp.MustCompile(`^(note|help)\b[^:]*:`)
	// excerpt is a line of quoted source, or of the marks below it.
	excerpt = regexp.MustCompile(`^(> *)?\d* *[|│]`)
	partial = regexp.MustCompile(`too many errors|errors prevented further checking|^vet: |\(typecheck\)$|\(compile\)$|^error: could not compile|error TS1[01]\d\d:` +
		`|Diagnostics not shown|Skipping most remaining errors|only showing the first|\.\. SKIPPED$|^\[\.\.\. \d+ bytes left out \.\.\.\]$`)
	tooManyWarnings = regexp.MustCompile(`too many warnings|Exceeded maximum number of warnings|Some warnings were emitted`)
)

const (
	maxLineBytes = 2000
	maxTextBytes = 1200
)

// Read takes the findings out of a tool's output. It knows the usual layouts, so it need not know the tool.
func Read(output string, failed bool) Report {
	r := reader{Report: Report{Failed: failed}}
	for line := range strings.Lines(colour.ReplaceAllString(strings.TrimPrefix(output, "\uFEFF"), "")) {
		r.take(strings.ToValidUTF8(strings.TrimRight(line[:min(len(line), maxLineBytes)], " \t\r\n"), ""))
	}
	return r.Report
}

type reader struct {
	Report

	// file is the latest heading, and previous the latest line that was not empty.
	file, previous string
	// open says that further lines may belong to the last finding; awaited, that its message is still to come.
	open, awaited bool
}

func (r *reader) take(line string) {
	text := strings.TrimSpace(line)
	if text == "" {
		return
	}
	r.Partial = r.Partial || partial.MatchString(text)
	r.countsWarnings = r.countsWarnings || tooManyWarnings.MatchString(text)
	finding, found := r.parse(text)
	switch {
	case found && aside.MatchString(finding.Message):
		r.extend(line)
	case found:
		r.Findings, r.open, r.awaited = append(r.Findings, finding), true, strings.HasSuffix(text, "━")
	case r.awaited:
		last := &r.Findings[len(r.Findings)-1]
		last.Message, last.Warning, r.awaited = strings.TrimRight(last.Message, "━ ")+" "+text, mild.MatchString(text), false
		r.extend(line)
	case heading.MatchString(text):
		r.file, r.open, r.rest = heading.FindStringSubmatch(text)[1], false, append(r.rest, text)
	case r.open && (line != text || excerpt.MatchString(text) || aside.MatchString(text)):
		r.extend(line)
	default:
		r.open, r.rest = false, append(r.rest, text)
	}
	r.previous = text
}

func (r *reader) extend(line string) {
	if at := len(r.Findings) - 1; at >= 0 && len(r.Findings[at].Text)+len(line) < maxTextBytes {
		r.Findings[at].Text += "\n" + line
	}
}

func (r *reader) parse(text string) (Finding, bool) {
	if !strings.ContainsAny(text, "0123456789") || excerpt.MatchString(text) {
		return Finding{}, false
	}
	found := func(file string, line int, message, shown string) (Finding, bool) {
		message = strings.Join(strings.Fields(message), " ")
		return Finding{File: file, Line: line, Message: message, Warning: mild.MatchString(message) || mildLabel.MatchString(text), Text: shown}, true
	}
	if m := match(belowMessage, text); m != nil {
		return found(m.F, m.L, r.previous, r.previous+"\n  "+text)
	}
	if m := match(belowFile, text); m != nil && r.file != "" {
		return found(r.file, m.L, m.M, r.file+":"+strings.Join(strings.Fields(strings.TrimLeft(text, "✖⚠")), " "))
	}
	for _, prefix := range []*regexp.Regexp{label, taskLabel} {
		if m := match(oneLine, strings.TrimPrefix(prefix.ReplaceAllString(text, ""), "file://")); m != nil {
			return found(m.F, m.L, m.M, text)
		}
	}
	return Finding{}, false
}

func match(formats []*errorformat.Efm, text string) *errorformat.Match {
	for _, format := range formats {
		if m := format.Match(text); m != nil && (m.F == "" || fileName.MatchString(m.F)) {
			return m
		}
	}
	return nil
}

// Faults are the findings for which the tool failed: its errors, or its warnings if it has nothing else to fail for.
func (r Report) Faults() (faults []Finding) {
	if !r.Failed {
		return nil
	}
	for _, finding := range r.Findings {
		if !finding.Warning || r.countsWarnings {
			faults = append(faults, finding)
		}
	}
	if faults == nil {
		return r.Findings
	}
	return faults
}
