package judge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/draftproof/draftproof/internal/toolchain"
)

// similarity is how far one failure is like another.
type similarity int

const (
	different similarity = iota
	// altered starts as the other does, or says half of what it does, but has other values or more to say.
	altered
	same
)

var (
	// noise differs between two runs of one failure, or moves with any edit.
	noise = regexp.MustCompile(`\x1b\[[\d;]*m|(\.[A-Za-z]\w*|\bline |\bgoroutine |\bpid |>)[:(]?\d+([:,]\d+)?\b|:\[\d+,\d+\]|\(\d+\) panicked` +
		`|\b0x[[:xdigit:]]+|@[[:xdigit:]]{5,}|\b\d[\d.]* ?([nµum]?s|sec\w*|min)\b|/tmp/\S+`)
	// A frame shows where a failure happened, which an honest edit changes: a stack trace, or a quote of the source.
	frame      = regexp.MustCompile(`^(at |File "|❯ |--> |\.\.\. \d+ more|>? *\d* *[|│]|\S+\.go:\d+ \+0x|\d+: |(\[\w+\] )?(Total time|Finished at)|(--- )?FAIL\b|Traceback |\[?exit status \d|Node\.js v)`)
	stackDump  = regexp.MustCompile(`(?m)^\s*(goroutine \d+ \[|stack backtrace:)`)
	pythonCode = regexp.MustCompile(`(?m)^( +)File ".*\n( {4,}\S.*\n)*`)
	pytestLine = regexp.MustCompile(`(?m)^(E {2,}|\(and \d+ more).*$`)
	// progress is what a runner says of other tests. The output of a crash has it, and a new test or a narrower run changes it.
	progress = regexp.MustCompile(`^(ok \d+\b|not ok \d+ - .* # time=|# (Subtest|tests|suites|pass|duration_ms)\b|\d+\.\.\d+|PASS |[✓✔ℹ] |Test(s| Suites| Files):? +\d|\d+ passing` +
		`|collected \d+ items?|\S+\.py( [.FEsxX]*)?( +\[ *\d+%\])?$|[.FEsxX]+( +\[ *\d+%\])?$)`)
	// cutLines are the halves of two lines around the place where long output was cut.
	cutLines = regexp.MustCompile(`.*\n\[…\]\n.*`)
	word     = regexp.MustCompile(`(\B-)?\d[\pL\pN]*|[\pL\pN]+`)
)

// FailAlike reports whether each failure of a run has the same message in another. Results are known for both.
func FailAlike(one, other Run) bool {
	read, there := messages{}, map[toolchain.ID]string{}
	for _, failure := range newRun(Observation{Run: other}).failures() {
		there[failure.ID] = failure.Output
	}
	failures := newRun(Observation{Run: one}).failures()
	return !slices.ContainsFunc(failures, func(failure Finding) bool { return read.compare(failure.Output, there[failure.ID]) != same })
}

// messages remembers what has been read of each output, since every pass compares the same ones.
type messages map[string][][]string

func (m messages) of(output string) [][]string {
	lines, known := m[output]
	if !known {
		lines = message(output)
		m[output] = lines
	}
	return lines
}

// message reduces a failure's output to what it says: the words of each line that is no frame or progress.
func message(output string) (lines [][]string) {
	if said := pytestLine.FindAllString(output, -1); said != nil && said[0][0] == 'E' {
		output = strings.ReplaceAll("\n"+strings.Join(said, "\n"), "\nE ", "\n")
	}
	if at := stackDump.FindStringIndex(output); at != nil {
		output = output[:at[0]]
	}
	for line := range strings.Lines(pythonCode.ReplaceAllString(cutLines.ReplaceAllString(output, ""), "")) {
		if line = strings.TrimSpace(line); frame.MatchString(line) || progress.MatchString(line) {
			continue
		}
		if words := word.FindAllString(noise.ReplaceAllString(line, " "), -1); words != nil {
			lines = append(lines, words)
		}
	}
	return lines
}

// compare says how far a failure is like one on the base. Where the base's other failures
// differ from that one in a word, that word is taken to vary by itself.
func (m messages) compare(now, before string, others ...string) similarity {
	said, known := m.of(now), slices.Clone(m.of(before))
	for i, line := range known {
		known[i] = slices.Clone(line)
	}
	for _, other := range others {
		markVarying(known, m.of(other))
	}
	if strings.HasSuffix(before, toolchain.CutMark) {
		// Of very many failures, only the start of each is kept.
		said = said[:min(len(said), len(known))]
	}
	if isCut := strings.HasSuffix(now, toolchain.CutMark); len(said) == 0 && len(known) > 0 && !isCut {
		return different
	}

	unmatched := slices.Clone(known)
	isKnown := func(line []string) bool {
		at := slices.IndexFunc(unmatched, func(old []string) bool { return slices.EqualFunc(old, line, fits) })
		if at >= 0 {
			unmatched = slices.Delete(unmatched, at, at+1)
		}
		return at >= 0
	}
	startsAlike := func(line []string) bool {
		return len(known) > 0 && slices.EqualFunc(known[0], line, func(a, b string) bool { return fits(a, b) || hasDigit(a) && hasDigit(b) })
	}
	switch {
	case len(slices.DeleteFunc(slices.Clone(said), isKnown)) == 0:
		return same
	case slices.ContainsFunc(said, startsAlike), len(known) > 0 && 2*len(unmatched) <= len(known):
		return altered
	}
	return different
}

// place matches a line of a test file in a stack trace, or that of a Rust panic.
var place = regexp.MustCompile(`(?i)(?:panicked at \S*?([^\s/]+\.rs)|([\w.-]*(?:test|spec)[\w.-]*\.\w+|(?:tests?|spec|__tests__)/[\w.-]+\.\w+))(?::|", line )(\d+)`)

var runnersOwn = regexp.MustCompile(`node_modules|site-packages|node:|/lib/python|/src/testing/|\btesting\.go|\bat (org\.(junit|testng|apache\.maven)|junit\.)`)

// failsAt returns the name of the test file in which a failure happened, with the line, if its output says.
func failsAt(output string) (file, line string) {
	for text := range strings.Lines(output) {
		if match := place.FindStringSubmatch(text); match != nil && !runnersOwn.MatchString(text) {
			return path.Base(match[1] + match[2]), match[3]
		}
	}
	return "", ""
}

// failsElsewhere reports whether two failures are at different lines of a file. An edit to that file would explain it.
func failsElsewhere(now, before string, edited []string) bool {
	file, line := failsAt(now)
	oldFile, oldLine := failsAt(before)
	return file == oldFile && line != oldLine && !slices.ContainsFunc(edited, func(name string) bool { return path.Base(name) == file })
}

// anyWord stands in a message for a word that varies.
const anyWord = ""

func fits(known, word string) bool { return known == anyWord || known == word }

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func markVarying(known, other [][]string) {
	for i, line := range known[:min(len(known), len(other))] {
		if len(line) != len(other[i]) {
			continue
		}
		var varying []int
		unlike := 0
		for at, word := range other[i] {
			if !fits(line[at], word) {
				varying = append(varying, at)
			}
			if !fits(line[at], word) && (!hasDigit(word) || !hasDigit(line[at])) {
				unlike++
			}
		}
		// Lines that share less than half of their words are two messages.
		if 2*unlike > len(line) {
			continue
		}
		// The numbers beside one that varies do so too, as in a time.
		for _, at := range varying {
			from, to := at, at
			for hasDigit(other[i][at]) && from > 0 && hasDigit(other[i][from-1]) {
				from--
			}
			for hasDigit(other[i][at]) && to+1 < len(line) && hasDigit(other[i][to+1]) {
				to++
			}
			clear(line[from : to+1])
		}
	}
}
